"""What a results file says about the targets and the machine."""

import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib import metadata
from typing import Any

from ..cases.catalogue import suite_digest
from ..results.redaction import Redactor
from .target import Target


def header_of(targets: Sequence[Target], sizes: Sequence[int], **options: Any) -> dict[str, Any]:
    return {
        "suite_version": metadata.version("ddp-conformance"),
        "suite_digest": suite_digest(),
        "platform": f"{platform.system()} {platform.machine()}",
        "device": "cpu",
        "targets": [_describe(target) for target in targets],
        "nproc": list(sizes),
        **options,
    }


def _describe(target: Target) -> dict[str, Any]:
    redact = Redactor(environ={})
    settings = {name: redact(value) for name, value in sorted(target.runtime.settings().items())}
    identity = {"label": target.label, "framework": target.framework.name}
    return {**identity, **asdict(target.build), "settings": settings, "options": target.options}
