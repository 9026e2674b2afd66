"""Decides how often, and in which worlds, a case runs before its verdict stands."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ..results.result import KnownMatch, ResultWarning
from ..results.status import Status
from ..worlds.live import WorldSpec
from ..worlds.pool import Freshness, Pool
from .attempts import Attempt

#: Runs the test once, with this many ranks.
RunOnce = Callable[[int, Freshness], Attempt]
NOT_CONFIRMED = "Not confirmed in fresh processes."
_UNCONFIRMED = "The attempt to confirm it gave no verdict."


def counts_of(attempts: Sequence[Attempt]) -> dict[str, int]:
    return dict(Counter(attempt.status.value for attempt in attempts))


def are_flaky(attempts: Sequence[Attempt]) -> bool:
    """Attempts without a verdict say nothing about the framework."""
    return len({one.status for one in attempts if not one.status.is_inconclusive}) > 1


@dataclass
class Confirmation:
    run: RunOnce
    pool: Pool
    spec: WorldSpec
    known: Callable[[Attempt], KnownMatch | None]
    #: The attempts that count.
    attempts: list[Attempt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[ResultWarning] = field(default_factory=list)

    def glance(self, fresh: Freshness) -> None:
        """One attempt, whatever comes of it."""
        self.attempts = [self._attempt(fresh)]
        if self._is_news(self.verdict):
            self.notes.append(NOT_CONFIRMED)

    def settle(
        self,
        fresh: Freshness,
        repeat: int,
        works_alone: bool,
        precedent: Callable[[Attempt], str | None] = lambda _: None,
    ) -> None:
        """`precedent` names a simpler case that has been confirmed to fail in the same way."""
        if repeat > 1:
            self.attempts = [self._attempt(Freshness.PRISTINE) for _ in range(repeat)]
        else:
            self.attempts = [self._attempt(fresh)]
            if self._is_news(self.verdict) and (simpler := precedent(self.verdict)):
                self.notes.append(f"Not tried again, since [{simpler}] fails in the same way.")
                return
            self._confirm(self.verdict)
        if self.is_flaky:
            status, count = self.verdict.status, len(self.attempts)
            self.notes.append(
                f"Flaky: {status} in {self.counts[status.value]} of {count} attempts."
            )
        elif self._is_news(self.verdict):
            is_confirmed = self.counts[self.verdict.status.value] > 1
            self.notes.append("Seen again in fresh processes." if is_confirmed else _UNCONFIRMED)
        is_new_defect = self.verdict.status.is_defect and self._is_news(self.verdict)
        if is_new_defect and works_alone and self.spec.size > 1:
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
                attempt.status.is_defect and self._is_news(attempt),
                attempt.status.is_inconclusive,
                counts[attempt.status.value],
            ),
        )

    def _confirm(self, first: Attempt) -> None:
        may_be_taint = not first.was_pristine and first.status.is_inconclusive
        if not (self._is_news(first) or may_be_taint):
            return
        second = self._attempt(Freshness.PRISTINE)
        self.attempts.append(second)
        if second.status is first.status or first.was_pristine:
            return
        if may_be_taint or second.status.is_inconclusive or self._was_tainted(first, second):
            self.attempts.remove(first)
            past = "shared their launcher" if first.shared else "were forked"
            past = "had run other cases" if first.predecessors else past
            only = "" if second.status.is_inconclusive else " only"
            self.notes.append(f"It was {first.status}{only} in ranks that {past}.")
            if only:
                text = f"{self.notes[-1]} There it gave: {first.summary}"
                self.warnings.append(ResultWarning("reused ranks", text))
            if self._is_news(second) and len(self.attempts) == 1:
                self.attempts.append(self._attempt(Freshness.PRISTINE))

    def _was_tainted(self, used: Attempt, fresh: Attempt) -> bool:
        """Whether the earlier cases explain the difference. If they do not, the case is flaky."""
        spec = self._spec_of(used)
        self.pool.discard(spec)
        late_fault = self.pool.trace_late_faults(spec, used.predecessors)
        if late_fault and late_fault.fault.status is used.status:
            return True
        # A race can mimic taint once or twice, but seldom follows the worlds for five attempts.
        if not self._comes_back(used):
            return False
        self.attempts.append(self._attempt(Freshness.PRISTINE))
        return self.attempts[-1].status is fresh.status and self._comes_back(used)

    def _comes_back(self, used: Attempt) -> bool:
        self.pool.restore(self._spec_of(used), used.predecessors)
        again = self._attempt(Freshness.ANY)
        self.pool.discard(self._spec_of(used))
        return not again.was_pristine and again.status is used.status

    def _spec_of(self, attempt: Attempt) -> WorldSpec:
        return replace(attempt.shared or self.spec, changes=attempt.changes)

    def _try_alone(self) -> None:
        alone = self.run(1, Freshness.PRISTINE).status
        if alone is Status.PASS:
            self.notes.insert(0, "Passes with 1 rank.")
        elif alone.is_defect:
            self.notes.insert(0, f"With 1 rank it is also a defect: {alone}.")

    def _attempt(self, fresh: Freshness) -> Attempt:
        attempt = self.run(self.spec.size, fresh)
        return self.run(self.spec.size, Freshness.PRISTINE) if attempt.is_transient else attempt

    def _is_news(self, attempt: Attempt) -> bool:
        """A defect that is not recorded, or a recorded one that has gone."""
        if not attempt.status.is_verdict:
            return False
        match = self.known(attempt)
        return not match.as_recorded if match else attempt.status.is_defect
