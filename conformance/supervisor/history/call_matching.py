"""Lines up the calls that ranks must make alike, and keeps only what has not matched."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

from conformance.interface.events import Entered

from .stragglers import Waiting

#: A rank can run far ahead of the others where calls do not wait.
_MOST_CALLS = 100_000
_MOST_PAIRS = 1000
#: The ranks' calls with one number.
Round = tuple[int, list[Entered]]


class CallOrder:
    """The calls that all ranks of one group must make in the same order."""

    def __init__(self, ranks: Sequence[int]) -> None:
        self.ranks = ranks
        #: By rank, those after the last that all have made.
        self.pending: list[deque[Entered]] = [deque() for _ in ranks]
        self.made = [0] * len(ranks)
        self.matched = 0
        #: The last time that the ranks began to make the same calls from different lines.
        self.drift: Round | None = None
        #: The first collective on which they disagreed.
        self.disagreement: Round | None = None
        #: The first two for which two ranks used the same two lines, but the other way round.
        self.swap: tuple[Round, Round] | None = None
        self.waiting = Waiting()
        #: A rank ran so far ahead that calls were lost, so nothing more can be told.
        self.has_overflowed = False
        self._is_drifting = False
        #: In this step, where ranks matched calls from different lines: by their places and texts.
        self._pairs: dict[tuple[int, str, str], Round] = {}

    @property
    def heads(self) -> list[Entered | None]:
        """Each rank's first call that not all have matched."""
        return [calls[0] if calls else None for calls in self.pending]

    @property
    def differs(self) -> bool:
        """Two ranks have made different calls. A rank that is merely behind does not count."""
        return len({call.kind or call.name for call in self.heads if call}) > 1

    @property
    def has_disagreed(self) -> bool:
        """A call that one rank made unseen would shift all that follow, and show in the counts."""
        return bool(self.disagreement) and len(set(self.made)) == 1

    def add(self, rank: int, call: Entered) -> None:
        if rank not in self.ranks or self.has_overflowed:
            return
        position = self.ranks.index(rank)
        self.made[position] += 1
        if len(self.pending[position]) < _MOST_CALLS:
            self.pending[position].append(call)
        elif not self.differs:
            self.has_overflowed, self.pending = True, []
        while self.pending and all(self.pending):
            calls = [queue[0] for queue in self.pending]
            if not self.disagreement and any(disagreements(calls)):
                self.disagreement = self.matched + 1, calls
            if self.differs:
                return
            self._match(calls)

    def _match(self, calls: list[Entered]) -> None:
        was_drifting, self._is_drifting = self._is_drifting, len({c.place for c in calls}) > 1
        self.matched += 1
        if self._is_drifting and not was_drifting:
            self.drift = self.matched, calls
        # Under a root or at a barrier, ranks take turns on purpose.
        if not self.swap and "dtype" in calls[0].terms and "root" not in calls[0].terms:
            self._look_for_swap(calls)
        self.waiting.add(calls)
        for queue in self.pending:
            queue.popleft()

    def _look_for_swap(self, calls: list[Entered]) -> None:
        for position, other in enumerate(calls):
            texts = ((a[2], b[2]) for a, b in zip(calls[0].callers, other.callers, strict=False))
            if pair := next(((a, b) for a, b in texts if a != b), None):
                earlier = self._pairs.get((position, pair[1], pair[0]))
                if earlier and earlier[1][0].step == calls[0].step:
                    self.swap = earlier, (self.matched, calls)
                elif len(self._pairs) < _MOST_PAIRS or (position, *pair) in self._pairs:
                    self._pairs[(position, *pair)] = self.matched, calls


def disagreements(calls: Sequence[Entered]) -> Iterator[str]:
    """The terms on which the ranks' calls must agree, and do not."""
    first = calls[0]
    if not all(call.kind for call in calls):
        return
    if any(call.kind != first.kind for call in calls):
        yield "kind"
    elif any(call.terms != first.terms for call in calls):
        for term in ("dtype", "operator", "root"):
            if len({call.terms[term] for call in calls if term in call.terms}) > 1:
                yield term
        is_even = all("shape" in call.terms and call.name == first.name for call in calls)
        if is_even and not _fit([call.terms["shape"] for call in calls]):
            yield "shape"


def _fit(shapes: Sequence[Sequence[int]]) -> bool:
    """Axes of length 1 do no harm, and a flat tensor may stand for a matrix."""
    squeezed = {tuple(size for size in shape if size != 1) for shape in shapes}
    matrices = [shape for shape in squeezed if len(shape) > 1]
    return len(set(map(math.prod, squeezed))) == 1 and len(matrices) < 2
