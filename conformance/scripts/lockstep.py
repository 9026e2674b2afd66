"""Follows the calls that all ranks must make in the same order, to find where they part."""

from collections import defaultdict, deque

from ..worlds.blame import name_ranks
from ..worlds.member import Entered

#: A rank can run far ahead of the others where calls do not wait.
_MOST_PENDING = 100_000


class Lockstep:
    def __init__(self, world_size: int) -> None:
        self._pending: list[deque[Entered]] = [deque() for _ in range(world_size)]
        self._matched = 0
        #: The last time that the ranks began to make the same calls from different lines.
        self._drift: str = ""
        self._is_drifting = False

    def add(self, index: int, call: Entered) -> None:
        if index < len(self._pending) and len(self._pending[index]) < _MOST_PENDING:
            self._pending[index].append(call)
        while all(self._pending) and not self.has_parted:
            was_drifting = self._is_drifting
            self._is_drifting = len({calls[0].place for calls in self._pending}) > 1
            if self._is_drifting and not was_drifting:
                self._drift = f"call {self._matched + 1}: {self._heads()}"
            for calls in self._pending:
                calls.popleft()
            self._matched += 1

    @property
    def has_parted(self) -> bool:
        """Two ranks have made different calls. A rank that is merely behind has not parted."""
        return len({calls[0].name for calls in self._pending if calls}) > 1

    def is_ahead(self, index: int) -> bool:
        return index < len(self._pending) and bool(self._pending[index])

    @property
    def is_level(self) -> bool:
        return not any(self._pending)

    def describe(self) -> str:
        lines = (
            []
            if self.is_level
            else [f"The ranks part at call {self._matched + 1}: {self._heads()}."]
        )
        if self._drift:
            lines.append(
                f"Their calls matched by name, but from different lines, at {self._drift}."
            )
        return "\n".join(lines)

    def _heads(self) -> str:
        groups: dict[Entered | None, list[int | None]] = defaultdict(list)
        for index, calls in enumerate(self._pending):
            groups[calls[0] if calls else None].append(index)
        return ", ".join(
            f"{name_ranks(ranks)} {f'entered {call}' if call else 'made no further call'}"
            for call, ranks in groups.items()
        )
