"""What the cases asked of some ranks, so that it can be asked again."""

from dataclasses import dataclass, field

from ..runtime.calls import Call
from .limits import Limits

#: These bound what a world's history weighs, and how long replaying it takes.
_CASES_PER_WORLD, _BYTES_PER_WORLD = 2000, 64 * 2**20


@dataclass
class Visit:
    """What one case asked of a world."""

    case: str
    limits: Limits
    calls: list[Call] = field(default_factory=list)


class History(list[Visit]):
    """The cases that some ranks have served, in order."""

    _bytes = 0

    def add(self, *visits: Visit) -> None:
        self.extend(visits)
        self._bytes += sum(len(call.payload) for visit in visits for call in visit.calls)

    @property
    def is_full(self) -> bool:
        return len(self) >= _CASES_PER_WORLD or self._bytes > _BYTES_PER_WORLD
