"""Lines up what the ranks must do alike, and keeps only what has not matched."""

from collections import defaultdict, deque
from typing import Any

from ..events import Entered, Stepped

#: A rank can run far ahead of the others where calls do not wait.
_MOST_CALLS, _MOST_STEPS = 100_000, 2000


class CallOrder:
    """The calls that all ranks of one world must make in the same order."""

    def __init__(self, world_size: int) -> None:
        #: By rank, those after the last that all have made.
        self.pending: list[deque[Entered]] = [deque() for _ in range(world_size)]
        self.matched = 0
        #: The last time that the ranks began to make the same calls from different lines.
        self.drift: tuple[int, list[Entered | None]] | None = None
        #: A rank ran so far ahead that calls were lost, so nothing more can be told.
        self.has_overflowed = False
        self._is_drifting = False

    @property
    def heads(self) -> list[Entered | None]:
        """Each rank's first call that not all have matched."""
        return [calls[0] if calls else None for calls in self.pending]

    @property
    def differs(self) -> bool:
        """Two ranks have made different calls. A rank that is merely behind does not count."""
        return len({call.name for call in self.heads if call}) > 1

    def add(self, index: int, call: Entered) -> None:
        if index >= len(self.pending) or self.has_overflowed:
            return
        if len(self.pending[index]) < _MOST_CALLS:
            self.pending[index].append(call)
        elif not self.differs:
            self.has_overflowed, self.pending = True, []
        while self.pending and all(self.pending) and not self.differs:
            was_drifting = self._is_drifting
            self._is_drifting = len({calls[0].place for calls in self.pending}) > 1
            self.matched += 1
            if self._is_drifting and not was_drifting:
                self.drift = self.matched, self.heads
            for calls in self.pending:
                calls.popleft()


class StepComparison:
    """The fingerprints of each model's replicas after each optimizer step."""

    def __init__(self) -> None:
        #: By model, step and rank: those that differ, or that some rank has yet to report.
        self.unmatched: dict[Any, dict[int, dict[int, Stepped]]] = defaultdict(dict)
        #: By model, its first step after which ranks differ.
        self.diverged: dict[Any, int] = {}
        #: By model and rank, the number of steps.
        self.steps: dict[Any, dict[int, int]] = defaultdict(dict)
        #: The steps that at least two ranks have reported.
        self.compared = 0

    def add(self, model: Any, holders: int, index: int, event: Stepped) -> None:
        self.steps[model][index] = event.step
        if event.step > self.diverged.get(model, event.step):
            return
        waiting = self.unmatched[model]
        reports = waiting.setdefault(event.step, {})
        if any(differing_names(event, other) for other in reports.values()):
            self.diverged[model] = event.step
        reports[index] = event
        self.compared += len(reports) == 2
        if len(reports) >= holders and self.diverged.get(model) != event.step:
            del waiting[event.step]
        elif len(waiting) > _MOST_STEPS and model not in self.diverged:
            del waiting[min(waiting)]


def differing_names(one: Stepped, other: Stepped) -> list[str]:
    ours, theirs = one.fingerprints, other.fingerprints
    return [name for name in ours if theirs.get(name, ours[name]) != ours[name]]
