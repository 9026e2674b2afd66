"""The models that a script trains, and what has gone into each since its last step."""

from __future__ import annotations

import weakref
from collections import Counter
from typing import Any, Iterator, Sequence

from ..events import Place
from .fingerprints import digest_of


class Replica:
    """Parameters that these ranks, or else all, train together."""

    def __init__(self, ranks: tuple[int, ...] | None = None) -> None:
        self.ranks = ranks
        #: The same on every rank that holds it.
        self.key: tuple[Any, ...] = ()
        self.steps = 0
        #: The backward passes that have averaged its gradients.
        self.passes = 0
        #: A forward has prepared such a pass.
        self.will_average = False
        #: No step has followed the last one.
        self.is_due = False
        #: A digest of its values before the first step.
        self.start = ""
        self.has_overflowed = False
        #: Since the last step, a digest of the batches, or `None` if one could not be read.
        self.batches: str | None = ""
        self.has_finite_inputs = True
        #: Likewise, a digest of the random states that forwards have drawn from.
        self.randomness = ""
        self.random_states: list[bytes] = []
        self.forward_place: Place = ("", 0)

    def begin_step(self) -> None:
        self.batches, self.has_finite_inputs, self.randomness, self.is_due = "", True, "", False


class Replicas:
    """Those that are wrapped, by their modules."""

    def __init__(self) -> None:
        self._replicas: list[tuple[weakref.ref[Any], Replica]] = []
        self._namesakes: Counter[str] = Counter()

    def __iter__(self) -> Iterator[tuple[Any, Replica]]:
        alive = ((module(), replica) for module, replica in self._replicas)
        return ((module, replica) for module, replica in alive if module is not None)

    def of(self, module: Any) -> Replica | None:
        return next((replica for one, replica in self if one is module), None)

    def add(self, module: Any, ranks: Sequence[int] | None) -> None:
        if not self.of(module):
            self._replicas = [one for one in self._replicas if one[0]() is not None]
            self._replicas.append((weakref.ref(module), Replica(tuple(ranks) if ranks else None)))

    def new_key(self, ranks: tuple[int, ...] | None, traits: object) -> tuple[Any, ...]:
        """Models are not numbered as they are made, since one rank may make some of its own."""
        kind = digest_of([repr((ranks, traits)).encode()])
        self._namesakes[kind] += 1
        return ranks, kind, self._namesakes[kind]
