"""What the cases asked of some ranks, so that it can be asked again."""

from dataclasses import dataclass, field

from conformance.runtime.calls import Call
from conformance.supervisor.jobs.limits import Limits

#: These bound what the cases of a world weigh, and how long replaying them takes.
_CASES_PER_WORLD, _BYTES_PER_WORLD = 2000, 64 * 2**20


@dataclass
class CaseCalls:
    """What one case asked of a world."""

    case: str
    limits: Limits
    calls: list[Call] = field(default_factory=list)
    #: How long they took. A user's test counts none: its ranks may hold what was slow to load.
    seconds: float = 0
    #: It used the framework as documented, and nothing was refused.
    is_healthy: bool = True


class ServedCases(list[CaseCalls]):
    """The cases that some ranks have served, in order."""

    _bytes = 0
    seconds = 0.0

    def add(self, *cases: CaseCalls) -> None:
        self.extend(cases)
        self.seconds += sum(case.seconds for case in cases)
        self._bytes += sum(len(call.payload) for case in cases for call in case.calls)

    @property
    def is_full(self) -> bool:
        return len(self) >= _CASES_PER_WORLD or self._bytes > _BYTES_PER_WORLD
