"""What a results file says about the targets and the machine."""

import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib import metadata
from typing import Any

from conformance.cases.catalogue import suite_digest
from conformance.results.runs import CATALOGUE_REVISION

from .target import Target


def header_of(targets: Sequence[Target], sizes: Sequence[int], **options: Any) -> dict[str, Any]:
    cluster_options = targets[0].cluster_options
    return {
        "suite_version": metadata.version("ddp-conformance"),
        "suite_digest": suite_digest(),
        "catalogue_revision": CATALOGUE_REVISION,
        "platform": f"{platform.system()} {targets[0].runtime.host.ask(platform.machine)}",
        "device": cluster_options.device,
        "hosts": cluster_options.host_count,
        "plugins": list(cluster_options.plugins),
        "targets": [_describe(target) for target in targets],
        "nproc": list(sizes),
        **options,
    }


def _describe(target: Target) -> dict[str, Any]:
    chosen = target.runtime.settings()
    redact = target.redactor().secrets_only
    settings = {name: redact(value) for name, value in sorted(chosen.items())}
    identity = {"label": target.label, "framework": target.framework.name}
    models = dict.fromkeys(devices.model for devices in target.devices)
    shared = " (shared)" if target.cluster_options.shares_devices else ""
    return {
        **identity,
        **asdict(target.build),
        "backend": target.runtime.node.backend,
        "strategy": target.strategy,
        "requirements": target.requirements,
        "device_model": ", ".join(filter(None, models)) + shared,
        "precision": target.devices[0].precision,
        "settings": settings,
        "options": target.options,
    }
