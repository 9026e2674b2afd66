"""Decides how often, and in which worlds, a case runs before its verdict stands."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from conformance.results.result import KnownMatch, ResultWarning
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool

from .taint import Source, Taint, TaintSearch

#: Runs the test once, with this many ranks.
RunOnce = Callable[[int, Freshness], Attempt]
NOT_CONFIRMED = "Not confirmed in fresh processes."
_UNCONFIRMED = "The attempt to confirm it gave no verdict."


class Expectations(Protocol):
    def expected(self, attempt: Attempt) -> KnownMatch | None:
        """The known issue of this release or a neighbouring one that speaks of the case."""

    def is_recorded_refusal(self, attempt: Attempt) -> bool:
        """Whether this release is recorded to refuse the case in those words."""

    def lost_from(self, attempt: Attempt) -> str | None:
        """If the case was refused: a recorded release in which it works."""


def counts_of(attempts: Sequence[Attempt]) -> dict[str, int]:
    return dict(Counter(attempt.status.value for attempt in attempts))


def are_flaky(attempts: Sequence[Attempt]) -> bool:
    """Attempts without a verdict say nothing about the framework."""
    return len({attempt.status for attempt in attempts if not attempt.status.is_inconclusive}) > 1


@dataclass
class Confirmation:
    run: RunOnce
    pool: Pool
    spec: WorldSpec
    expectations: Expectations
    #: The attempts that count.
    attempts: list[Attempt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[ResultWarning] = field(default_factory=list)

    def run_once(self, fresh: Freshness) -> None:
        """One attempt, whatever comes of it."""
        self.attempts = [self._first_attempt(fresh)]
        if self._is_unexpected(self.verdict):
            self.notes.append(NOT_CONFIRMED)

    def run_and_confirm(
        self,
        fresh: Freshness,
        repeat: int,
        works_alone: bool,
        find_simpler: Callable[[Attempt], str | None] = lambda _: None,
    ) -> None:
        """`find_simpler` names a simpler case that has been confirmed to fail in the same way."""
        if repeat > 1:
            self._add(*(self._attempt(Freshness.PRISTINE) for _ in range(repeat)))
        else:
            self._add(self._first_attempt(fresh))
            if self._is_unexpected(self.verdict) and (simpler := find_simpler(self.verdict)):
                self.notes.append(f"Not tried again, since [{simpler}] fails in the same way.")
                return
            self._confirm(self.verdict)
        if self.is_flaky:
            status, count = self.verdict.status, len(self.attempts)
            times = self.counts[status.value]
            self.notes.append(f"Flaky: {status} in {times} of {count} attempts.")
        elif self._is_unexpected(self.verdict):
            is_confirmed = self.counts[self.verdict.status.value] > 1
            self.notes.append("Seen again in fresh processes." if is_confirmed else _UNCONFIRMED)
        is_new_defect = self.verdict.status.is_defect and self._is_unexpected(self.verdict)
        if is_new_defect and works_alone and self.spec.size > 1 and self._fails_by_itself:
            self._try_alone()

    @property
    def counts(self) -> dict[str, int]:
        return counts_of(self.attempts)

    @property
    def is_flaky(self) -> bool:
        return are_flaky(self.attempts)

    @property
    def verdict(self) -> Attempt:
        """The commonest defect, new ones first. A case passes only if it always did."""
        counts = self.counts
        return max(
            self.attempts,
            key=lambda attempt: (
                attempt.status.is_defect,
                attempt.status.is_defect and self._is_unexpected(attempt),
                attempt.status.is_inconclusive,
                counts[attempt.status.value],
            ),
        )

    @property
    def _fails_by_itself(self) -> bool:
        return any(attempt.was_pristine for attempt in self.attempts)

    def _add(self, *attempts: Attempt) -> None:
        """Wrong values that differ between the attempts drop out of their signatures."""
        self.attempts += attempts
        compared = self.attempts
        for other in self.attempts:
            compared = [attempt.seen_again_as(other) for attempt in compared]
        # That must not excuse attempts of which none has the recorded values.
        were_all_unexpected = all(map(self._is_unexpected, self.attempts))
        if not were_all_unexpected or all(map(self._is_unexpected, compared)):
            self.attempts = compared

    def _confirm(self, first: Attempt) -> None:
        may_be_taint = first.status.is_inconclusive and not first.was_pristine
        if not (self._is_unexpected(first) or may_be_taint):
            return
        second = self._attempt(Freshness.PRISTINE)
        self._add(second)
        is_same_status = first.status is second.status
        if first.resembles(second) or (is_same_status and self._is_unexpected(second)):
            return
        if not first.was_pristine and self._follows_from_its_ranks(first, second):
            return
        match = self.expectations.expected(second)
        may_vary = match and match.as_recorded and (match.is_race or is_same_status)
        if may_vary and second.status.is_defect:  # as freed memory fails in any way at all
            self._set_first_aside("once", f"It was {first.signature or first.status} only once.")

    def _follows_from_its_ranks(self, used: Attempt, fresh: Attempt) -> bool:
        """Whether the fork or the earlier cases explain the difference, and so the verdict."""
        search = TaintSearch(used, self.spec, self.pool, self._attempt)
        # Users' tests are free to leave state behind. Ours leave none, so the cause must be found.
        is_failure = self._is_unexpected(used) and used.status is not Status.PASS
        needs_cause = self.spec.is_bundled and (is_failure or used.status is Status.BROKEN)
        if fresh.status.is_inconclusive:
            self.attempts.pop(0)
            self.notes.append(f"It was {used.status} in ranks that {_past_of(used)}.")
            return True
        if needs_cause or not used.status.is_inconclusive:
            is_late_fault = search.is_late_fault()
            is_repeatable = not is_late_fault and self._is_repeatable(search, fresh)
            if not (is_late_fault or is_repeatable or used.status.is_inconclusive):
                return False
            if is_repeatable and needs_cause and self._blame(used, search.trace()):
                return True
        note = f"It was {used.status} only in ranks that {_past_of(used)}."
        self._set_first_aside("reused ranks", note)
        if self._is_unexpected(fresh) and len(self.attempts) == 1:
            self._add(self._attempt(Freshness.PRISTINE))
        return True

    def _is_repeatable(self, search: TaintSearch, fresh: Attempt) -> bool:
        """Alternate used and new ranks. A race is unlikely to fail only in the used ones."""
        if not search.comes_back():
            return False
        self._add(self._attempt(Freshness.PRISTINE))
        return self.attempts[-1].status is fresh.status and search.comes_back()

    def _blame(self, used: Attempt, taint: Taint) -> bool:
        """Make the failure in used ranks the verdict, unless only our fork brings it about."""
        if taint.source is Source.FORK:
            self.pool.starter.stop_forking(self.spec.target.build_key)
            self.notes.append("No more ranks of this target are forked.")
            return False
        if taint.source is Source.FRAMEWORK:
            verdict = replace(used, summary=f"{used.summary}; only after {taint.earlier_cases}")
            self.notes.append("New ranks do not show it until they have run those healthy cases.")
        else:
            summary = f"it is {used.status} only after {taint.earlier_cases}: {used.summary}"
            verdict = replace(used, status=Status.BROKEN, summary=summary)
            self.notes.append("A case of ours has harmed the ranks; --isolate avoids that.")
        self.attempts = [verdict] * 3  # the first attempt, and the two that came back
        return True

    def _set_first_aside(self, kind: str, note: str) -> None:
        first = self.attempts.pop(0)
        self.notes.append(note)
        self.warnings.append(ResultWarning(kind, f"{note} There it gave: {first.summary}"))

    def _first_attempt(self, fresh: Freshness) -> Attempt:
        """Of ranks that have seen errors, only the recorded error or refusal is believed."""
        if fresh is not Freshness.AFTER_ERRORS:
            return self._attempt(fresh)
        attempt = self.run(self.spec.size, fresh)
        is_known_error = attempt.status is Status.ERROR and not self._is_unexpected(attempt)
        is_recorded = is_known_error or self.expectations.is_recorded_refusal(attempt)
        return attempt if is_recorded else self._attempt(Freshness.UNUSED)

    def _try_alone(self) -> None:
        alone = self.run(1, Freshness.PRISTINE).status
        if alone is Status.PASS:
            self.notes.insert(0, "Passes with 1 rank.")
        elif alone.is_defect:
            self.notes.insert(0, f"With 1 rank it is also a defect: {alone}.")

    def _attempt(self, fresh: Freshness) -> Attempt:
        attempt = self.run(self.spec.size, fresh)
        return self.run(self.spec.size, Freshness.PRISTINE) if attempt.is_transient else attempt

    def _is_unexpected(self, attempt: Attempt) -> bool:
        """A defect or a refusal that is not recorded, or a recorded one that has gone."""
        if not attempt.status.is_verdict:
            return False
        if match := self.expectations.expected(attempt):
            return not match.as_recorded
        return attempt.status.is_defect or bool(self.expectations.lost_from(attempt))


def _past_of(used: Attempt) -> str:
    if used.predecessors:
        return "had run other cases"
    return "shared their launcher" if used.shared else "were forked"
