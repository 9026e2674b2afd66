"""Runs in the order of their dates or versions, and where each case changed among them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from functools import cached_property

from packaging.version import InvalidVersion, Version

from .comparison import Change, Kind, kind_of
from .merging import merge
from .result import Result
from .runs import Run, Setup

ORDERS = ("date", "version")


@dataclass(frozen=True)
class Point:
    """One target's results in one run."""

    label: str
    setup: Setup
    results: dict[tuple[str, int], Result]

    @property
    def date(self) -> datetime:
        """A run without one comes first."""
        try:
            date = datetime.fromisoformat(self.setup.started.replace("Z", "+00:00"))
        except ValueError:
            date = datetime.min
        return date.replace(tzinfo=date.tzinfo or timezone.utc)

    @property
    def version(self) -> Version:
        """What follows a `+`, such as a commit, has no order."""
        try:
            return Version(Version(next(iter(self.results.values())).version).public)
        except InvalidVersion:
            return Version("0")


@dataclass(frozen=True)
class Course:
    """How one case fared at one rank count."""

    case: str
    nproc: int
    #: One for each point.
    results: list[Result | None]

    @cached_property
    def changes(self) -> dict[int, Change]:
        """By the position of the point. Each is against the last run that had a verdict."""
        changes, last = {}, None
        for position, result in enumerate(self.results):
            if result and result.has_verdict:
                if last and (kind := kind_of(last, result)) is not Kind.SAME:
                    changes[position] = Change(kind, self.case, self.nproc, last, result)
                last = result
        return changes


@dataclass(frozen=True)
class Trend:
    #: What its points have in common.
    name: str
    order: str
    points: list[Point]

    @cached_property
    def courses(self) -> list[Course]:
        """Those that changed, the latest change first."""
        cells = sorted({cell for point in self.points for cell in point.results})
        every = (Course(*cell, [one.results.get(cell) for one in self.points]) for cell in cells)
        return sorted((one for one in every if one.changes), key=lambda one: -max(one.changes))


def trends_of(runs: Sequence[Run], order: str | None) -> list[Trend]:
    """Without an `order`, it is by version if no two runs have the same."""
    lines = defaultdict(list)
    for run in runs:
        for label in run.frameworks():
            results = {(one.case, one.nproc): one for one in run.only(label).results.values()}
            lines[next(iter(results.values())).line].append(
                Point(label, run.setups[label], results)
            )
    return [_trend(name, points, order) for name, points in lines.items()]


def joined_shards(runs: Sequence[Run]) -> Iterator[Run]:
    """The shards of one run are those of one build that follow each other."""
    groups: dict[str, list[list[Run]]] = defaultdict(list)
    for run in sorted(runs, key=lambda one: one.header.get("started", "")):
        if not (shard := run.header.get("shard")):
            yield run
            continue
        own = groups[repr([shard[1], {k: one.identity() for k, one in run.setups.items()}])]
        if not own or any(one.header["shard"] == shard for one in own[-1]):
            own.append([])
        own[-1].append(run)
    yield from (merge(shards) for own in groups.values() for shards in own)


def _trend(name: str, points: list[Point], order: str | None) -> Trend:
    order = order or ORDERS[len({point.version for point in points}) == len(points)]
    points.sort(key=lambda one: (one.date, one.version))
    if order == "version":
        points.sort(key=lambda one: one.version)
    return Trend(name, order, points)
