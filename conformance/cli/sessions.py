"""Runs the bundled suites on behalf of another command."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..errors import SetupError
from ..plugin.options import OPTIONS
from ..results.merging import read_and_merge
from ..results.runs import Run
from ..results.writer import FILE_NAME
from ..targets.preparation import prepare_targets
from ..targets.specs import Spec, parse_specs
from ..targets.target import Target
from ..targets.venue import Venue


def add_test_options(parser: argparse.ArgumentParser, *flags: str) -> None:
    """Let a command take these options of `test`, to be passed on by `test_options`."""
    for flag in flags:
        parser.add_argument(flag, **OPTIONS[flag])
    parser.set_defaults(passed_on=flags)


def test_options(options: argparse.Namespace) -> list[str]:
    words = []
    for flag in options.passed_on:
        value = getattr(options, _attribute(flag))
        values = value if isinstance(value, list) else [value]
        words += [flag if one is True else f"{flag}={one}" for one in values if one]
    return words


def add_venue_options(parser: argparse.ArgumentParser, flags: Iterable[str]) -> None:
    for flag in flags:
        parser.add_argument(flag, **OPTIONS[flag])


def venue_of(options: argparse.Namespace) -> Venue:
    return Venue.read(lambda flag: getattr(options, _attribute(flag), None))


def one_spec(text: str, python: str | None, venue: Venue, flag: str = "--framework") -> Spec:
    specs = parse_specs([text], [python] if python else (), on_hosts=bool(venue.hosts))
    if len(specs) != 1:
        raise SetupError(f"{flag} takes one target here, not {text!r}")
    return specs[0]


def prepare(spec: Spec, venue: Venue) -> Target:
    return prepare_targets([spec], venue=venue)[0]


def run_suites(target: Target, arguments: Sequence[str], folder: Path | None = None) -> Run:
    """In a new process, as pytest cannot run twice in one. With a `folder`, show progress."""
    with tempfile.TemporaryDirectory() as scratch:
        path = (folder or Path(scratch)) / FILE_NAME
        earlier = _identity(path)
        # A known hang would be called sooner, and this may be the build that has fixed it.
        options = [*target.options, *arguments, "--full-patience", f"--report-dir={path.parent}"]
        ended = subprocess.run(
            [sys.executable, "-m", "conformance", "test", *options, "-q", "--no-summary"],
            stdout=sys.stderr.fileno() if folder else subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        if _identity(path) in (None, earlier):
            cause = (ended.stderr.strip() or "no case ran").rpartition("\n")[2]
            raise SetupError(cause.removeprefix("ERROR: ").removeprefix("Exit: "))
        return read_and_merge([path])


def _attribute(flag: str) -> str:
    return flag[2:].replace("-", "_")


def _identity(path: Path) -> tuple[int, int] | None:
    """An earlier run's file must not be taken for this one's."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None
