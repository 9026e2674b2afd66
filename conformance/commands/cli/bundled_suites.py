"""Runs the bundled suites on behalf of another command."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from conformance.errors import SetupError
from conformance.plugin.options import NO_CONFIG
from conformance.results.merging import read_and_merge
from conformance.results.runs import Run
from conformance.results.writer import FILE_NAME
from conformance.targets.target import Target

from .internal_errors import memory_hint


class Interrupted(KeyboardInterrupt):
    def __init__(self, run: Run) -> None:
        #: The results so far.
        self.run = run


def run_suites(target: Target, arguments: Sequence[str], folder: Path | None = None) -> Run:
    """In a new process, as pytest cannot run twice in one. With a `folder`, show progress."""
    with tempfile.TemporaryDirectory() as scratch:
        path = (folder or Path(scratch)) / FILE_NAME
        earlier = _identity(path)
        # A known hang would be called sooner, and this may be the build that has fixed it.
        options = [*target.options, *arguments, "--full-patience", f"--report-dir={path.parent}"]
        with subprocess.Popen(
            [
                sys.executable,
                "-m",
                "conformance",
                "test",
                NO_CONFIG,
                *options,
                "-q",
                "--no-summary",
            ],
            stdout=sys.stderr.fileno() if folder else subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process:
            try:
                errors = process.communicate()[1]
            except KeyboardInterrupt:
                process.kill()  # its ranks go with it, and each result is on disk by now
                process.wait()
                if _identity(path) in (None, earlier):
                    raise
                raise Interrupted(read_and_merge([path])) from None
        if _identity(path) in (None, earlier):
            cause = (errors.strip() or f"no case ran.{memory_hint()}").rpartition("\n")[2]
            raise SetupError(cause.removeprefix("ERROR: ").removeprefix("Exit: "))
        return read_and_merge([path])


def _identity(path: Path) -> tuple[int, int] | None:
    """An earlier run's file must not be taken for this one's."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None
