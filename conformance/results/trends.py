"""Runs in the order of their dates or versions, and where each case changed among them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import cached_property

from packaging.version import Version

from .comparison import Change, Kind, change_of
from .merging import merge
from .releases import in_order
from .result import Result
from .runs import Run, Setup

ORDERS = ("date", "version")
_LONGEST_RUN = timedelta(hours=12)


@dataclass(frozen=True)
class Point:
    """One target's results in one run."""

    label: str
    setup: Setup
    results: dict[tuple[str, int], Result]

    @property
    def tested_cells(self) -> set[tuple[str, int]]:
        judged = (cell for cell, result in self.results.items() if result.has_verdict)
        return {cell for cell in judged if not self.results[cell].status.is_untested}

    @property
    def version(self) -> Version:
        return in_order(next(iter(self.results.values())).version)[1]


@dataclass(frozen=True)
class Course:
    """How one case fared at one rank count."""

    case: str
    nproc: int
    #: One for each point.
    results: list[Result | None]
    #: By the position of the point. Each is against the last one that had a verdict.
    changes: dict[int, Change]
    #: By the same position, that of the last point with a verdict.
    since: dict[int, int]

    @classmethod
    def of(cls, cell: tuple[str, int], points: Sequence[Point]) -> "Course":
        course = cls(*cell, [point.results.get(cell) for point in points], {}, {})
        firm = [n for n, result in enumerate(course.results) if result and result.has_verdict]
        for old, new in itertools.pairwise(firm):
            setups = points[old].setup, points[new].setup
            change = change_of(cell, course.results[old], course.results[new], *setups)
            if change.kind is not Kind.SAME:
                course.changes[new] = change
                course.since[new] = old
        return course

    @property
    def last_change(self) -> Change:
        return self.changes[max(self.changes)]


@dataclass(frozen=True)
class Trend:
    #: What its points have in common.
    name: str
    order: str
    points: list[Point]

    @cached_property
    def courses(self) -> list[Course]:
        """Those that changed: the latest changes first, and among those the regressions."""
        cells = sorted({cell for point in self.points for cell in point.results})
        courses = (Course.of(cell, self.points) for cell in cells)
        changed = [course for course in courses if course.changes]
        changed.sort(key=lambda course: list(Kind).index(course.last_change.kind))
        return sorted(changed, key=lambda course: -max(course.changes))

    @cached_property
    def common_cells(self) -> set[tuple[str, int]]:
        """Those that every run tested. Only they can show a rise or a fall."""
        return set.intersection(*(point.tested_cells for point in self.points))


def trends_of(runs: Sequence[Run], order: str | None) -> list[Trend]:
    """Without an `order`, it is by version if each run is of another final release."""
    lines = defaultdict(list)
    for run in runs:
        for label in run.frameworks():
            results = list(run.only(label).results.values())
            by_cell = {(result.case, result.nproc): result for result in results}
            lines[results[0].line].append(Point(label, run.setups[label], by_cell))
    return [_trend(name, points, order) for name, points in lines.items()]


def joined_shards(runs: Sequence[Run]) -> Iterator[Run]:
    """The shards of one run are those of one build that began at about the same time."""
    groups: dict[str, list[list[Run]]] = defaultdict(list)
    for run in sorted(runs, key=_start_of):
        if not (shard := run.header.get("shard")):
            yield run
            continue
        builds = {label: setup.identity() for label, setup in run.setups.items()}
        wholes = groups[repr([shard[1], builds])]
        is_next = not wholes or any(shard_run.header["shard"] == shard for shard_run in wholes[-1])
        if is_next or _start_of(run) - _start_of(wholes[-1][0]) > _LONGEST_RUN:
            wholes.append([])
        wholes[-1].append(run)
    yield from (merge(shards) for wholes in groups.values() for shards in wholes)


def _trend(name: str, points: list[Point], order: str | None) -> Trend:
    versions = {point.version for point in points}
    releases = [
        version for version in versions if any(version.release) and not version.is_prerelease
    ]
    order = order or ("version" if len(releases) == len(points) else "date")
    points.sort(key=lambda point: (_date(point.setup.started), point.version))
    if order == "version":
        points.sort(key=lambda point: in_order(str(point.version)))
    return Trend(name, order, points)


def _start_of(run: Run) -> datetime:
    return _date(run.header.get("started", ""))


def _date(text: str) -> datetime:
    """A run without one comes first."""
    try:
        date = datetime.fromisoformat(text.replace("Z", "+00:00"))
    except ValueError:
        date = datetime.min
    return date.replace(tzinfo=date.tzinfo or timezone.utc)
