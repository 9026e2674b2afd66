"""One test on one target at one rank count: what its attempts get, and the result they give."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pytest

from ..jobs.paths import shorten_paths
from ..results.carrying_over import carried_over
from ..results.known_issues import KnownIssue, covering_issues, find_known_issue
from ..results.result import SPARED, KnownMatch, Result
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
        self._cell = spec.cell(item.stash[CASE])
        self._all_issues = issues
        self._issues = covering_issues(issues, self._cell)
        self._foreseen = {issue.status for issue in self._issues}
        # Ranks that are about to be lost had better be ones that no other case has run in.
        is_fatal = declaration.provokes_hang or not self._foreseen.isdisjoint(_FATAL)
        self.freshness = Freshness.UNUSED if declaration.fresh or is_fatal else Freshness.ANY
        if options.isolate:
            self.freshness = Freshness.PRISTINE
        limits = options.limits.for_heavy_case() if declaration.heavy else options.limits
        self._limits = marker.applied_to(limits)
        self._is_patient = options.full_patience or target.is_on_device
        self._tries_all = options.full_patience
        self._file = None if spec.is_bundled else shorten_paths(str(item.path))
        self._began = time.monotonic()

    @property
    def obstacle(self) -> str | None:
        """Why the case is not worth its ranks: some of its factors are known to destroy them."""
        case = self._cell.case
        if self._tries_all or any(issue.coverage.insists_on(case) for issue in self._issues):
            return None
        fatal = [issue.status for issue in self._issues if issue.status in _FATAL]
        return f"{SPARED}{fatal[0]}" if fatal else None

    def known(self, attempt: Attempt) -> KnownMatch | None:
        seen = attempt.status, attempt.summary, attempt.details
        issue = find_known_issue(self._issues, self._cell, *seen)
        return issue.compare(*seen) if issue else None

    def expected(self, attempt: Attempt) -> KnownMatch | None:
        """A defect that a neighbouring release is known to have needs no confirmation either."""
        seen = attempt.status, attempt.summary, attempt.details
        return self.known(attempt) or carried_over(self._all_issues, self._cell, *seen)

    def world(self, pool: Pool, size: int, freshness: Freshness) -> World:
        expects_hang = Status.HANG in self._foreseen and size == self.spec.size
        limits = self._limits
        if (expects_hang or self.declaration.provokes_hang) and not self._is_patient:
            limits = limits.expecting_hang()
        spec = replace(self.spec, size=size)
        return World(pool, spec, self._cell.case, limits, freshness)

    def result(self, verdict: Attempt, **tally: Any) -> Result:
        """`tally` says how the other attempts went. The known issue sees the unredacted text."""
        target, cell, declaration = self.spec.target, self._cell, self.declaration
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
            known_issue=self.known(verdict),
            applies=not declaration.misfit(cell.nproc, cell.hosts),
            file=self._file,
        )
        if result.status is Status.PASS and not result.warnings:
            return result  # it holds no text from the ranks
        if not result.recorded_issue:
            carried = carried_over(self._all_issues, cell, *result.seen)
            result = replace(result, carried_over=carried)
        return target.redactor(verdict.changes).result(result)
