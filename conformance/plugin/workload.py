"""How long cases are expected to take, and how they are dealt out to workers by that."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.cases.catalogue import catalogue
from conformance.cases.promises import Declaration
from conformance.results.published import recorded_seconds
from conformance.targets.specs import Spec

#: By its cost, the seconds of a case of which nothing is recorded. A sweep's take the first.
USUAL_SECONDS = (0.05, 1.5, 3.0)
#: Where the record of a quick case has more, that was mostly the start of a world.
_LONGEST_QUICK_SECONDS = 0.15
#: A test is slow if its cases take so long on average.
_SLOW_SECONDS = 0.5


@dataclass(frozen=True)
class Task:
    #: The target and rank count.
    column: str
    test: str
    seconds: float


class Timetable:
    """The expected seconds of the bundled cases on one target."""

    def __init__(self, spec: Spec) -> None:
        version = str(spec.version or spec.framework.default_version)
        self._recorded = recorded_seconds(spec.framework.name, version, spec.strategy)
        self._declarations = {entry.id: entry.declaration for entry in catalogue()}

    def seconds_of(self, case: str) -> float:
        declaration = self._declarations.get(case.partition("[")[0], Declaration())
        usual = USUAL_SECONDS[0 if declaration.sweep else declaration.cost]
        seconds = self._recorded.get(case, usual)
        return seconds if declaration.cost else min(seconds, _LONGEST_QUICK_SECONDS)


def deal(tasks: Sequence[Task], workers: int) -> list[list[int]]:
    """For each worker, the positions of its tasks: one stretch, as long as each other's.

    In a stretch, neighbours share their target and their worlds. Each column begins with its slow
    tests, so that what is left to steal at the end is small.
    """
    of_tests = defaultdict(list)
    for task in tasks:
        of_tests[task.column, task.test].append(task.seconds)
    is_quick = {test: statistics.fmean(times) < _SLOW_SECONDS for test, times in of_tests.items()}
    columns = {name: n for n, name in enumerate(dict.fromkeys(task.column for task in tasks))}
    order = sorted(
        range(len(tasks)),
        key=lambda n: (columns[tasks[n].column], is_quick[tasks[n].column, tasks[n].test]),
    )
    ends = list(itertools.accumulate(tasks[n].seconds for n in order))
    stretches: list[list[int]] = [[] for _ in range(workers)]
    for position, end in zip(order, ends, strict=True):
        middle = (end - tasks[position].seconds / 2) / (ends[-1] or 1)
        stretches[min(int(middle * workers), workers - 1)].append(position)
    return stretches
