"""The command-line options, shared by pytest and `ddp-conformance test`."""

import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from ..errors import SetupError
from ..targets.specs import Spec, parse_specs
from ..targets.venue import OPTIONS as VENUE_OPTIONS
from ..targets.venue import Venue
from ..worlds.limits import Limits

#: More would exhaust the open files of an ordinary login, and is probably a slip.
_MOST_RANKS = 128
LIMITS = {
    "patience": ("--patience", "call it a hang when all ranks have been idle this long"),
    "busy_patience": ("--busy-patience", "the same, while background threads are busy"),
    "start": ("--start-limit", "the time that ranks have to start"),
    "body": ("--case-limit", "the time for each call of a case; a heavy one has five times it"),
    "teardown": ("--teardown-limit", "the time that ranks have to exit"),
}
OPTIONS: dict[str, dict[str, Any]] = {
    "--framework": {
        "action": "append",
        "metavar": "TARGETS",
        "help": "comma-separated NAME, NAME==VERSION or NAME@FILE.whl",
    },
    "--nproc": {
        "metavar": "N[,N]",
        "default": "2",
        "help": "the rank counts on each host (default: 2)",
    },
    **VENUE_OPTIONS,
    "--target-python": {
        "action": "append",
        "metavar": "PATH",
        "help": "use the framework in this interpreter, installing nothing; may be repeated",
    },
    "--report-dir": {"metavar": "DIR", "help": "where results.jsonl goes (default: the cache)"},
    "--case": {
        "action": "append",
        "metavar": "ID",
        "help": "run only this file, test or case; * matches anything; may be repeated",
    },
    "--exclude": {
        "action": "append",
        "metavar": "ID",
        "help": "leave this file, test or case out; may be repeated",
    },
    "--known-issues": {
        "action": "append",
        "metavar": "FILE",
        "help": "known issues of your own, which come before the bundled ones; may be repeated",
    },
    "--no-bundled-issues": {"action": "store_true", "help": "ignore the bundled known issues"},
    "--launcher": {
        "choices": ("direct", "native"),
        "default": "direct",
        "help": "native starts every world with the framework's own launcher",
    },
    "--isolate": {"action": "store_true", "help": "give each case fresh interpreters"},
    "--no-fork": {"action": "store_true", "help": "start every rank as a new interpreter"},
    "--repeat": {
        "metavar": "N",
        "default": "1",
        "help": "run each case N times in fresh interpreters, and report the flaky ones",
    },
    "--no-confirm": {
        "action": "store_true",
        "help": "for a quick first look: do not confirm new defects in fresh interpreters",
    },
    "--examples": {
        "metavar": "N",
        "default": "10",
        "help": "how many random models the generated cases try (default: 10)",
    },
    "--full-patience": {
        "action": "store_true",
        "help": "wait the full --busy-patience even where a hang is the known issue",
    },
    **{
        flag: {
            "metavar": "SECONDS",
            "help": f"{text} (default: {getattr(Limits, name)}; on a device,"
            f" {getattr(Limits.usual('cuda'), name)})",
        }
        for name, (flag, text) in LIMITS.items()
    },
}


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
    issue_files: list[Path]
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
            issue_files=[Path(name).expanduser() for name in get("--known-issues") or ()],
            has_bundled_issues=not get("--no-bundled-issues"),
            launcher=get("--launcher"),
            isolate=get("--isolate"),
            forks=not get("--no-fork"),
            repeat=_count("--repeat", get("--repeat")),
            confirms=not get("--no-confirm"),
            examples=_count("--examples", get("--examples")),
            full_patience=get("--full-patience"),
            limits=replace(Limits.usual(venue.device), **limits),
        )

    def recorded(self) -> dict[str, Any]:
        """Those that the header of a results file holds."""
        names = ("launcher", "isolate", "forks", "repeat", "confirms", "examples", "full_patience")
        return {**{name: getattr(self, name) for name in names}, "limits": asdict(self.limits)}


def rank_counts(text: str) -> list[int]:
    sizes = [_count("--nproc", part) for part in text.split(",")]
    if max(sizes) > _MOST_RANKS:
        raise SetupError(f"--nproc can be {_MOST_RANKS} at most, not {max(sizes)}")
    return list(dict.fromkeys(sizes))


def _count(flag: str, text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise SetupError(f"{flag} needs a whole number of 1 or more, not {text!r}")
    return int(text)


def seconds(flag: str, text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise SetupError(f"{flag} needs a number of seconds above 0, not {text!r}")
    return number
