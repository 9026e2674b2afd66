"""One test on one target at one rank count: what its attempts get, and the result they give."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pytest

from ..jobs.paths import is_bundled_suite, shorten_paths
from ..results.coverage import Cell
from ..results.known_issues import KnownIssue, find_known_issue
from ..results.result import Result
from ..results.status import Status
from ..worlds.live import WorldSpec
from ..worlds.pool import Freshness, Pool
from ..worlds.world import World
from .attempts import Attempt
from .marker import MarkerOptions, declared_by
from .options import Options
from .selection import CASE

_FATAL = (Status.ERROR, Status.CRASH, Status.HANG)


class CasePlan:
    def __init__(
        self, item: pytest.Item, spec: WorldSpec, options: Options, issues: Sequence[KnownIssue]
    ) -> None:
        target, marker = spec.target, MarkerOptions.of(item)
        self.spec = spec
        self.declaration = declaration = declared_by(item)
        release = target.framework.name, target.build.version
        self._cell = Cell(
            item.stash[CASE], *release, spec.size, spec.start, **target.circumstances()
        )
        self.known = find_known_issue(issues, self._cell)
        # Ranks that are about to be lost had better be ones that no other case has run in.
        is_fatal = declaration.provokes_hang or (self.known and self.known.status in _FATAL)
        self.freshness = Freshness.UNUSED if declaration.fresh or is_fatal else Freshness.ANY
        if options.isolate:
            self.freshness = Freshness.PRISTINE
        limits = options.limits.for_heavy_case() if declaration.heavy else options.limits
        self._limits = marker.applied_to(limits)
        self._is_patient = options.full_patience or target.is_on_device
        self._file = None if is_bundled_suite(item.path) else shorten_paths(str(item.path))
        self._began = time.monotonic()

    def world(self, pool: Pool, size: int, freshness: Freshness) -> World:
        expects_hang = self.known and self.known.status is Status.HANG and size == self.spec.size
        limits = self._limits
        if (expects_hang or self.declaration.provokes_hang) and not self._is_patient:
            limits = limits.expecting_hang()
        spec = replace(self.spec, size=size)
        return World(pool, spec, self._cell.case, limits, freshness, self._file is None)

    def result(self, verdict: Attempt, **tally: Any) -> Result:
        """`tally` says how the other attempts went. The known issue sees the unredacted text."""
        target, cell, declaration = self.spec.target, self._cell, self.declaration
        seen = verdict.status, verdict.summary, verdict.details
        result = Result(
            **vars(cell),
            **tally,
            target=target.label,
            status=verdict.status,
            summary=verdict.summary,
            level=declaration.level,
            promise=declaration.promise,
            seconds=round(time.monotonic() - self._began, 3),
            details=verdict.details,
            culprit=verdict.culprit,
            ranks=verdict.ranks,
            routes=verdict.routes,
            stands_in=None if target.is_on_device else declaration.stands_in,
            observation=verdict.observation,
            known_issue=self.known.compare(*seen) if self.known else None,
            applies=not declaration.misfit(cell.nproc, cell.hosts),
            file=self._file,
        )
        if result.status is Status.PASS and not result.warnings:
            return result  # it holds no text from the ranks
        return target.redactor(verdict.changes).result(result)
