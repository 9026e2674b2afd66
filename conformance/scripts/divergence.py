"""Compares the ranks' fingerprints of their parameters, step by step."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from ..worlds.blame import name_ranks

Digests = dict[str, bytes]
#: Steps that wait for a rank's fingerprints. A rank that trains alone must not fill the memory.
_MOST_PENDING = 1000


@dataclass(frozen=True)
class Divergence:
    step: int
    names: list[str]
    ranks: tuple[int, int]
    place: tuple[str, int]

    def __str__(self) -> str:
        more = f" and {len(self.names) - 1} more" * (len(self.names) > 1)
        ranks = " and ".join(map(str, sorted(self.ranks)))
        return (
            f"after optimizer step {self.step}, ranks {ranks} hold different values of"
            f" {self.names[0]}{more}"
        )


class Replicas:
    def __init__(self) -> None:
        self.first_divergence: Divergence | None = None
        #: The steps that at least two ranks have reported.
        self.compared = 0
        self._pending: dict[tuple[Any, int], tuple[int, Digests, int]] = {}
        self._steps: dict[Any, dict[int, int]] = defaultdict(dict)
        self._waiting: Counter[Any] = Counter()

    def add(
        self,
        model: Any,
        count: int,
        index: int,
        step: int,
        digests: Digests,
        place: tuple[str, int],
    ) -> None:
        """`count` ranks hold the `model`, and the one with this `index` has taken a step."""
        self._steps[model][index] = step
        if self.first_divergence:
            return
        if (model, step) not in self._pending:
            if self._waiting[model] < _MOST_PENDING:
                self._waiting[model] += 1
                self._pending[model, step] = index, digests, 1
            return
        other, theirs, reports = self._pending.pop((model, step))
        self.compared += reports == 1
        if names := [name for name in digests if theirs.get(name, digests[name]) != digests[name]]:
            self.first_divergence = Divergence(step, names, (other, index), place)
        elif reports + 1 < count:
            self._pending[model, step] = other, theirs, reports + 1
        else:
            self._waiting[model] -= 1

    def uneven_steps(self) -> str:
        for steps in self._steps.values():
            if len(set(steps.values())) > 1:
                counts = ", ".join(f"{name_ranks([i])} took {n}" for i, n in sorted(steps.items()))
                return f"The ranks took different numbers of optimizer steps: {counts}."
        return ""
