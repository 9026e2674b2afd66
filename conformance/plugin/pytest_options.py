"""Gives pytest our options, and reads them back."""

import contextlib
import io
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pytest

from conformance.errors import SetupError
from conformance.folders import user_path
from conformance.results.patterns import Selection
from conformance.supervisor.jobs.limits import Limits
from conformance.targets.cluster_options import ClusterOptions
from conformance.targets.specs import Spec, parse_specs

from .options import (
    LIMITS,
    NO_CONFIG,
    OPTIONS,
    count,
    rank_counts_or_auto,
    seconds,
    selection_of,
    shard_of,
)
from .own_models import offer_model
from .parser import Parser
from .pyproject import configured_words, nearest_configuration

#: The options that a run must keep when it is resumed.
DECISIVE = (
    "launcher",
    "isolate",
    "forks",
    "repeat",
    "confirms",
    "examples",
    "full_patience",
    "shard",
)
_READ = pytest.StashKey["Options"]()


def add_options(parser: pytest.Parser) -> None:
    """Each is also `--ddp-NAME`, and only that if the project has an option of that name."""
    free = [flag for flag in OPTIONS if not _is_taken(parser, flag)]
    group = parser.getgroup("ddp-conformance", "multi-rank tests")
    for flag, settings in OPTIONS.items():
        # Every value is kept, so that `Options` can tell when one replaces another.
        keeping = {} if "action" in settings else {"action": "append", "default": None}
        names = [_prefixed(flag), flag] if flag in free else [_prefixed(flag)]
        group.addoption(*names, **settings | keeping)


def add_configured(config: pytest.Config) -> None:
    """Those of pyproject.toml count as given, unless the command line has them."""
    path = None if config.getoption(_prefixed(NO_CONFIG)) else nearest_configuration()
    if not path:
        return
    given = [flag[2:].replace("-", "_") for flag in OPTIONS if config.getoption(_prefixed(flag))]
    parser = Parser(prog="ddp-conformance test", allow_abbrev=False)
    for flag, settings in OPTIONS.items():
        parser.add_argument(flag, **settings)
    is_worker = hasattr(config, "workerinput")  # its controller has already named the options
    with contextlib.redirect_stderr(io.StringIO() if is_worker else sys.stderr):
        found = parser.parse_args(configured_words(path, "test", parser, given))
    for flag, settings in OPTIONS.items():
        name = flag[2:].replace("-", "_")
        if (value := getattr(found, name)) != parser.get_default(name):
            setattr(config.option, f"ddp_{name}", value if "action" in settings else [value])


def _is_taken(parser: pytest.Parser, flag: str) -> bool:
    try:
        return not parser.parse_known_and_unknown_args([f"{flag}=1"])[1]
    except pytest.UsageError as error:  # it may take no value, or not this one
        return f"{flag}:" in str(error) or f"{flag}/" in str(error)


def _value_of(config: pytest.Config, flag: str) -> Any:
    """As is pytest's way, the command line overrides `addopts`, but here not without a word."""
    given = config.getoption(_prefixed(flag))
    if "action" in OPTIONS[flag]:
        return given
    *earlier, value = given or [OPTIONS[flag].get("default")]
    if replaced := [other for other in earlier if other != value]:
        warning = pytest.PytestConfigWarning(f"{flag}={value} replaces {', '.join(replaced)}")
        config.issue_config_time_warning(warning, stacklevel=1)
    return value


def _prefixed(flag: str) -> str:
    return f"--ddp-{flag[2:]}"


@dataclass(frozen=True)
class Options:
    specs: list[Spec]
    cluster_options: ClusterOptions
    #: Of whole worlds.
    sizes: list[int]
    #: Whether each case gets as many ranks as it needs.
    fits_sizes: bool
    report_dir: Path | None
    resumes: bool
    selection: Selection
    #: The user's own, each as `MODULE:FUNCTION`.
    models: list[str]
    #: Which part, of how many.
    shard: tuple[int, int] | None
    is_qualifying: bool
    issue_files: list[str]
    has_bundled_issues: bool
    #: Whether the published results say what the bundled cases should give.
    uses_records: bool
    launcher: str
    isolate: bool
    forks: bool
    repeat: int
    confirms: bool
    examples: int
    full_patience: bool
    limits: Limits

    @classmethod
    def of(cls, config: pytest.Config) -> "Options":
        """They are read once, since that may warn, and takes a wheel's digest."""
        if _READ not in config.stash:
            config.stash[_READ] = cls._read(config)
        return config.stash[_READ]

    @classmethod
    def _read(cls, config: pytest.Config) -> "Options":
        get = {flag: _value_of(config, flag) for flag in OPTIONS}.__getitem__
        folder = get("--report-dir")
        given = {name: flag for name, (flag, _) in LIMITS.items() if get(flag) is not None}
        limits = {name: seconds(flag, get(flag)) for name, flag in given.items()}
        cluster_options, pythons = ClusterOptions.read(get), get("--target-python") or ()
        counts, fits_sizes = rank_counts_or_auto(get("--nproc"))
        if get("--resume") and not folder:
            raise SetupError("--resume needs the --report-dir of the run that it continues")
        models, selection = list(map(offer_model, get("--model") or ())), selection_of(get)
        if models and not selection.cases:
            selection = replace(selection, cases=("test_zoo.py",))
        return cls(
            specs=parse_specs(
                get("--framework") or (),
                pythons,
                on_hosts=bool(cluster_options.hosts),
                strategies=get("--strategy") or (),
                requirements=get("--with") or (),
            ),
            cluster_options=cluster_options,
            sizes=cluster_options.world_sizes(counts),
            fits_sizes=fits_sizes,
            report_dir=user_path(folder).absolute() if folder else None,
            resumes=get("--resume"),
            selection=selection,
            models=models,
            shard=None if get("--shard") is None else shard_of(get("--shard")),
            is_qualifying=get("--qualifying"),
            issue_files=get("--known-issues") or [],
            has_bundled_issues=not get("--no-bundled-issues"),
            uses_records=not (get("--no-bundled-issues") or get("--recording")),
            launcher=get("--launcher"),
            isolate=get("--isolate"),
            forks=not get("--no-fork"),
            repeat=count("--repeat", get("--repeat")),
            confirms=not get("--no-confirm"),
            examples=count("--examples", get("--examples")),
            full_patience=get("--full-patience"),
            limits=replace(Limits.usual(cluster_options.device), **limits),
        )

    def recorded(self) -> dict[str, Any]:
        """Those that the header of a results file holds."""
        return {
            **{name: getattr(self, name) for name in DECISIVE},
            "nproc_auto": self.fits_sizes,
            "limits": asdict(self.limits),
            "selection": asdict(self.selection),
            "qualifying": asdict(self.selection) if self.is_qualifying else None,
        }
