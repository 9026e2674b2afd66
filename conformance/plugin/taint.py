"""Finds out why a case ends differently in used or forked ranks than in new interpreters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from conformance.supervisor.attempts import Attempt
from conformance.supervisor.worlds.case_calls import CaseCalls
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool

_MOST_NAMED = 3


class Source(Enum):
    #: New interpreters do not show it, whatever they have run.
    FORK = auto()
    #: It follows cases that use the framework as documented.
    FRAMEWORK = auto()
    #: It follows only cases that misuse the framework, or that it refused.
    OUR_CASE = auto()


@dataclass(frozen=True)
class Taint:
    source: Source
    earlier: Sequence[CaseCalls] = ()

    @property
    def earlier_cases(self) -> str:
        """The last ones by name, since the failure came soonest after them."""
        names = [calls.case for calls in self.earlier]
        unnamed = len(names) - _MOST_NAMED
        listed = ", ".join(names[-_MOST_NAMED:])
        return f"{listed} and {unnamed:,} before these" if unnamed > 0 else listed


class TaintSearch:
    """`used` is the attempt in used or forked ranks."""

    def __init__(
        self, used: Attempt, spec: WorldSpec, pool: Pool, attempt: Callable[[Freshness], Attempt]
    ) -> None:
        self._used = used
        self._spec = replace(used.shared or spec, changes=used.changes)
        self._pool = pool
        self._attempt = attempt

    def is_late_fault(self) -> bool:
        """Whether an earlier case ends its ranks by itself. That case then gets the blame."""
        self._pool.discard(self._spec)
        late = self._pool.trace_late_faults(self._spec, self._used.predecessors)
        return bool(late and late.fault.status is self._used.status)

    def comes_back(self, earlier: list[CaseCalls] | None = None, may_fork: bool = True) -> bool:
        """After the `earlier` cases, which are by default all that the ranks had run."""
        served = self._used.predecessors if earlier is None else earlier
        self._pool.restore(self._spec, served, may_fork)
        again = self._attempt(Freshness.ANY)
        self._pool.discard(self._spec)
        return not again.was_pristine and again.resembles(self._used)

    def trace(self) -> Taint:
        """For a failure that is known to come back."""
        earlier = self._used.predecessors
        if self._used.was_forked and not (earlier and self.comes_back(may_fork=False)):
            return Taint(Source.FORK)
        healthy = [calls for calls in earlier if calls.is_healthy]
        if healthy == earlier or (healthy and self.comes_back(healthy)):
            return Taint(Source.FRAMEWORK, self._fewest(healthy))
        return Taint(Source.OUR_CASE, self._fewest(earlier))

    def _fewest(self, earlier: list[CaseCalls]) -> list[CaseCalls]:
        """Halve them for as long as one half is enough."""
        if len(earlier) < 2:
            return earlier
        middle = len(earlier) // 2
        for half in (earlier[middle:], earlier[:middle]):
            if self.comes_back(half):
                return self._fewest(half)
        return earlier
