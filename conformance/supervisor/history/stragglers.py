"""How long the ranks of a group wait for each other, step by step."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.interface.events import Entered


@dataclass
class Delay:
    """The steps in which one rank kept another waiting for most of the time."""

    #: The position in the group of one that waited, and the call to which this one came late.
    victim: int
    call: Entered
    steps: int = 0
    waited: float = 0
    seconds: float = 0


class Waiting:
    """The time before the first step is left out, since one rank may prepare data for all."""

    def __init__(self) -> None:
        self.steps = 0
        #: By the position of the rank that was late.
        self.delays: dict[int, Delay] = {}
        self._first: Entered | None = None
        self._previous: Sequence[Entered] = ()
        #: In this step, by the positions of the late rank and of the waiting one.
        self._waited: Counter[tuple[int, int]] = Counter()
        #: Likewise, the longest wait and its call.
        self._longest: dict[int, tuple[float, Entered]] = {}

    def add(self, calls: Sequence[Entered]) -> None:
        """The ranks' matching calls."""
        if not calls[0].step:
            return
        if self._previous:
            self._count(self._previous, calls)
        if self._first and calls[0].step != self._first.step:
            self._end_step(calls[0].time - self._first.time)
            self._first = None
        self._first, self._previous = self._first or calls[0], calls

    def _count(self, calls: Sequence[Entered], following: Sequence[Entered]) -> None:
        """A rank that made its next call before the last had come has not waited."""
        late = max(range(len(calls)), key=lambda position: calls[position].time)
        for position, (call, then) in enumerate(zip(calls, following, strict=True)):
            if call.time < calls[late].time <= then.time:
                seconds = calls[late].time - call.time
                self._waited[late, position] += seconds  # type: ignore[assignment]
                if seconds > self._longest.get(late, (0,))[0]:
                    self._longest[late] = seconds, calls[late]

    def _end_step(self, seconds: float) -> None:
        self.steps += 1
        for (late, victim), waited in self._waited.most_common(1):
            if 2 * waited > seconds:
                delay = self.delays.setdefault(late, Delay(victim, self._longest[late][1]))
                delay.steps += 1
                delay.waited += waited
                delay.seconds += max(seconds, waited)
        self._waited.clear()
        self._longest.clear()
