"""Uses the machine for the bundled cases: how many of xdist's workers start."""

from collections.abc import Sequence
from pathlib import Path

import pytest

from conformance.cases.catalogue import catalogue
from conformance.results.patterns import Selection
from conformance.supervisor.jobs.paths import bundled_folder

from .capacity import worlds_at_once
from .pytest_options import Options
from .workload import USUAL_SECONDS, Timetable

#: A worker has to import pytest and the framework, which less work than this does not repay.
SECONDS_PER_WORKER = 20
#: For fewer, reading the recorded times takes longer than workers are likely to save.
_FEWEST_CASES = 8
#: With any of these options of pytest's, the user has chosen, or needs one process.
_CHOICES = (
    "tx",
    "distload",
    "usepdb",
    "trace",
    "collectonly",
    "keyword",
    "lf",
    "stepwise",
    "maxfail",
)


def usual_workers(config: pytest.Config, options: Options) -> int:
    """0 is none but the main process. A user's own tests may not be fit to run side by side."""
    has_chosen = any(getattr(config.option, name, None) for name in _CHOICES)
    is_here = options.cluster_options.device == "cpu" and not options.cluster_options.hosts
    patterns = _bundled_patterns(config)
    if has_chosen or config.option.capture == "no" or not is_here or not patterns or options.models:
        return 0
    most = worlds_at_once(max(options.sizes))
    workers = min(most, int(_seconds_of(options, patterns) / SECONDS_PER_WORKER))
    return workers if workers > 1 else 0


def _bundled_patterns(config: pytest.Config) -> list[str]:
    """What pytest's arguments choose of the bundled suites. Nothing, if one names anything else."""
    suites, patterns = bundled_folder("conformance.suites").resolve(), []
    for argument in config.args:
        name, separator, test = argument.partition("::")
        path = Path(config.invocation_params.dir, name).resolve()
        if suites not in (path, path.parent):
            return []
        patterns.append("*" if path == suites else path.name + separator + test)
    return patterns


def _seconds_of(options: Options, patterns: Sequence[str]) -> float:
    named, selection = Selection(tuple(patterns)), options.selection
    cases = {
        case: entry.declaration
        for entry in catalogue()
        if selection.admits(entry.declaration) and selection.may_mean_some_of(entry.id)
        for case in selection.cases_of(entry)
        if case in named and selection.may_mean(case)
    }
    if len(cases) * len(options.specs) < _FEWEST_CASES:
        return 0
    # New interpreters for each case outweigh what was recorded.
    least = USUAL_SECONDS[1] if options.isolate or options.repeat > 1 else 0
    seconds = 0.0
    for spec in options.specs:
        times, subjects = Timetable(spec), spec.framework.subjects_under(spec.strategy)
        in_scope = (case for case in cases if cases[case].subject in subjects)
        seconds += sum(max(times.seconds_of(case), least) for case in in_scope)
    shards = options.shard[1] if options.shard else 1
    return seconds * len(options.sizes) * options.repeat / shards
