"""Uses the machine for the bundled cases: how many of xdist's workers start, and what each gets."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest
from xdist.scheduler import WorkStealingScheduling

from conformance.results.patterns import Selection
from conformance.supervisor.jobs.paths import bundled_folder

from .capacity import worlds_at_once
from .collection import case_id, columns_of
from .pytest_options import Options
from .workload import USUAL_SECONDS, Task, Timetable, deal

#: A worker has to import pytest and the framework, which less work than this does not repay.
SECONDS_PER_WORKER = 20
#: With any of these options of pytest's, the user has chosen, or needs one process.
_CHOICES = ("tx", "distload", "usepdb", "trace", "collectonly", "keyword", "lf", "stepwise")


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
        case: declaration
        for case, declaration in selection.declarations().items()
        if selection.admits(declaration) and case in named and selection.may_mean(case)
    }
    # New interpreters for each case outweigh what was recorded.
    least = USUAL_SECONDS[1] if options.isolate or options.repeat > 1 else 0
    seconds = 0.0
    for spec in options.specs if cases else ():
        times, subjects = Timetable(spec), spec.framework.subjects_under(spec.strategy)
        in_scope = (case for case in cases if cases[case].subject in subjects)
        seconds += sum(max(times.seconds_of(case), least) for case in in_scope)
    shards = options.shard[1] if options.shard else 1
    return seconds * len(options.sizes) * options.repeat / shards


class Scheduling(WorkStealingScheduling):  # type: ignore[misc]
    """Work stealing, from stretches that take alike long by the recorded times."""

    def __init__(self, config: pytest.Config, log: Any, options: Options) -> None:
        super().__init__(config, log)
        self._columns = columns_of(options)
        self._times = {spec.key: Timetable(spec) for spec in options.specs}
        self._has_dealt = False

    def check_schedule(self) -> None:
        if self.collection and not self._has_dealt:
            self._has_dealt = True
            stretches = deal(list(map(self._task_of, self.collection)), len(self.nodes))
            self.pending[:] = [position for stretch in stretches for position in stretch]
            for node, stretch in zip(self.nodes, stretches, strict=True):
                self._send_tests(node, len(stretch))
        super().check_schedule()

    def _task_of(self, node_id: str) -> Task:
        """A node id is all that this process learns of a test."""
        file = node_id.partition("::")[0].rpartition("/")[2]
        for column in self._columns:
            if node_id.endswith(f"{column.id}]"):
                case = case_id(node_id, file, column)
                seconds = self._times[column.key].seconds_of(case)
                return Task(column.id, case.partition("[")[0], seconds)
        return Task("", node_id, USUAL_SECONDS[0])
