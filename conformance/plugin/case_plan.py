"""One test on one target at one rank count: what its attempts get, and the result they give."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pytest

from conformance.results.carrying_over import carried_over
from conformance.results.cells import Cell
from conformance.results.known_issues import KnownIssue, covering_issues, known_match
from conformance.results.published import earlier_record, lost_from, record_of_release, records_of
from conformance.results.result import KnownMatch, Result, ResultWarning
from conformance.results.signatures import Signature
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.jobs.paths import shorten_paths
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World

from .collection import CASE
from .marker import MarkerOptions, declared_by
from .pytest_options import Options

#: How the summary of a case begins that is skipped because it would destroy its ranks.
NOT_RUN = "not run: "
_FATAL = (Status.CRASH, Status.HANG)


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
        self._uses_records = spec.is_bundled and options.uses_records
        self._likely = self._likely_statuses()
        self.freshness = Freshness.PRISTINE if options.isolate else self._least_freshness()
        limits = options.limits.for_heavy_case() if declaration.heavy else options.limits
        self._limits = marker.applied_to(limits)
        self._is_patient = options.full_patience or target.is_on_device
        self._tries_all = options.full_patience
        self._file = None if spec.is_bundled else shorten_paths(str(item.path))
        self._began = time.monotonic()

    @property
    def skip_reason(self) -> str | None:
        """Why not to run a combination: it is recorded to crash or hang on this very build.

        The simplest combinations of each known issue still run, so that the issue is seen.
        """
        case, target = self._cell.case, self.spec.target
        is_needed = any(issue.applies_to.expects_failure(case) for issue in self._issues)
        if not self._issues or is_needed or self._tries_all or not self._uses_records:
            return None
        record = record_of_release(self._cell)
        if record and record.status in _FATAL and target.is_public_build(record.target):
            return f"{NOT_RUN}it is recorded to {record.status} on this build; see --full-patience"
        return None

    def expected(self, attempt: Attempt) -> KnownMatch | None:
        """A defect that a neighbouring release is known to have needs no confirmation either."""
        known = known_match(self._issues, self._cell, attempt)
        return known or carried_over(self._all_issues, self._cell, attempt)

    def is_recorded_refusal(self, attempt: Attempt) -> bool:
        return attempt.status is Status.UNSUPPORTED and attempt.summary == self._recorded_refusal

    def lost_from(self, attempt: Attempt) -> str | None:
        is_refused = attempt.status is Status.UNSUPPORTED
        return lost_from(self._cell) if is_refused and self._uses_records else None

    def _likely_statuses(self) -> set[Status]:
        """They decide only which ranks the case gets, and how long a hang is waited out."""
        likely = set()
        for issue in self._issues:
            recorded = {record.status for record in issue.records_of(self._cell)}
            likely |= recorded
            if not recorded or (issue.is_race and Status.UNSUPPORTED not in recorded):
                likely.add(issue.status)
        return likely

    @property
    def _may_lose_ranks(self) -> bool:
        """It is recorded to raise, or to be refused where its ranks make different calls."""
        if Status.ERROR in self._likely:
            return True
        return self.declaration.is_one_sided(self._cell.case) and bool(self._recorded_refusal)

    @property
    def _recorded_refusal(self) -> str | None:
        record = record_of_release(self._cell) if self._uses_records else None
        return record.summary if record and record.status is Status.UNSUPPORTED else None

    @property
    def _answers_by_failing(self) -> bool:
        is_question = self._uses_records and self.declaration.level == "observe"
        record = record_of_release(self._cell) if is_question else None
        return bool(record and record.status is Status.OBSERVED and record.signature)

    def _least_freshness(self) -> Freshness:
        """Ranks that are about to be lost had better be ones that no other case has run in."""
        declaration = self.declaration
        is_fatal = self._likely.intersection(_FATAL) or self._answers_by_failing
        if declaration.needs_unused_ranks or is_fatal:
            return Freshness.UNUSED
        if not self._may_lose_ranks:
            return Freshness.ANY
        can_share = declaration.sweep and self.spec.is_bundled and not self.spec.target.is_on_device
        return Freshness.AFTER_ERRORS if can_share else Freshness.UNUSED

    def _signature(self, verdict: Attempt) -> Signature | None:
        """A known defect runs once, so only its record can tell that its values vary."""
        signature = verdict.signature
        if not (signature and signature.values and self._uses_records):
            return signature
        recorded = filter(None, (record.signature for record in records_of(self._cell)))
        do_vary = any(known.values == () for known in recorded)
        return signature.with_varying_values() if do_vary else signature

    def world(self, pool: Pool, size: int, freshness: Freshness) -> World:
        expects_hang = Status.HANG in self._likely and size == self.spec.size
        limits = self._limits
        if (expects_hang or self.declaration.provokes_hang) and not self._is_patient:
            limits = limits.expecting_hang()
        spec = replace(self.spec, size=size, outlives_errors=freshness is Freshness.AFTER_ERRORS)
        return World(pool, spec, self._cell.case, limits, max(freshness, Freshness.ANY))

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
            signature=self._signature(verdict),
            lost_from=self.lost_from(verdict),
            known_issue=known_match(self._issues, cell, verdict),
            applies=not declaration.misfit(cell.nproc, cell.hosts),
            file=self._file,
        )
        if self._uses_records and result.status is Status.OBSERVED:
            result = replace(result, warnings=(*result.warnings, *_changed_answer(result)))
        if result.status is Status.PASS and not result.warnings:
            return result  # it holds no text from the ranks
        if not result.recorded_issue:
            carried = carried_over(self._all_issues, cell, result)
            result = replace(result, carried_over=carried)
        return target.redactor(verdict.changes).result(result)


def _changed_answer(result: Result) -> Iterator[ResultWarning]:
    record = earlier_record(Cell.of(result))
    if record and record.status is Status.OBSERVED and record.summary != result.summary:
        text = f'Its answer is "{result.summary}", and was "{record.summary}" on {record.target}.'
        yield ResultWarning("changed behaviour", text)
