"""Finds a host's interpreters, and runs short programs in them."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from conformance.runtime.entry.ddp_conformance_rank import FOLDER_VARIABLE

_IMPORT_LIMIT_SECONDS = 300


class Ended(NamedTuple):
    code: int
    output: str
    errors: str
    #: What it wrote to `answer.json`.
    answer: str


def first_program(paths: Sequence[str]) -> str | None:
    return next((p for p in paths if Path(p).is_file() and os.access(p, os.X_OK)), None)


def run(command: list[str], variables: dict[str, str], plan: bytes = b"") -> Ended:
    """In a scratch folder, because importing a framework can write logs."""
    with tempfile.TemporaryDirectory(prefix="ddp-conformance-") as folder:
        Path(folder, "plan.json").write_bytes(plan)
        try:
            ended = subprocess.run(
                command,
                env={**variables, FOLDER_VARIABLE: folder},
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=_IMPORT_LIMIT_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise OSError(str(error)) from None
        answer = Path(folder, "answer.json")
        text = answer.read_text() if answer.exists() else ""
    return Ended(ended.returncode, ended.stdout, ended.stderr, text)
