"""Gives pytest our options, and reads them back."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from ..options import LIMITS, OPTIONS, count, rank_counts, seconds
from ..targets.specs import Spec, parse_specs
from ..targets.venue import Venue
from ..worlds.limits import Limits


def add_options(parser: pytest.Parser) -> None:
    """Each is also `--ddp-NAME`, and only that if the project has an option of that name."""
    taken = {
        name
        for group in (parser._anonymous, *parser._groups)
        for one in group.options
        for name in one.names()
    }
    group = parser.getgroup("ddp-conformance", "multi-rank tests")
    for flag, settings in OPTIONS.items():
        group.addoption(_prefixed(flag), *([] if flag in taken else [flag]), **settings)


def _prefixed(flag: str) -> str:
    return f"--ddp-{flag[2:]}"


@dataclass(frozen=True)
class Options:
    specs: list[Spec]
    venue: Venue
    #: Of whole worlds.
    sizes: list[int]
    report_dir: Path | None
    cases: list[str]
    excluded: list[str]
    issue_files: list[str]
    has_bundled_issues: bool
    launcher: str
    isolate: bool
    forks: bool
    repeat: int
    confirms: bool
    examples: int
    full_patience: bool
    limits: Limits

    @classmethod
    def read(cls, config: pytest.Config) -> "Options":
        def get(flag: str) -> Any:
            return config.getoption(_prefixed(flag))

        folder = get("--report-dir")
        given = {name: flag for name, (flag, _) in LIMITS.items() if get(flag) is not None}
        limits = {name: seconds(flag, get(flag)) for name, flag in given.items()}
        venue, pythons = Venue.read(get), get("--target-python") or ()
        return cls(
            specs=parse_specs(get("--framework") or (), pythons, on_hosts=bool(venue.hosts)),
            venue=venue,
            sizes=venue.world_sizes(rank_counts(get("--nproc"))),
            report_dir=Path(folder).expanduser().absolute() if folder else None,
            cases=get("--case") or [],
            excluded=get("--exclude") or [],
            issue_files=get("--known-issues") or [],
            has_bundled_issues=not get("--no-bundled-issues"),
            launcher=get("--launcher"),
            isolate=get("--isolate"),
            forks=not get("--no-fork"),
            repeat=count("--repeat", get("--repeat")),
            confirms=not get("--no-confirm"),
            examples=count("--examples", get("--examples")),
            full_patience=get("--full-patience"),
            limits=replace(Limits.usual(venue.device), **limits),
        )

    def recorded(self) -> dict[str, Any]:
        """Those that the header of a results file holds."""
        names = ("launcher", "isolate", "forks", "repeat", "confirms", "examples", "full_patience")
        return {**{name: getattr(self, name) for name in names}, "limits": asdict(self.limits)}
