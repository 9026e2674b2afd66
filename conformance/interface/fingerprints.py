"""Digests of a model's parameters, which the supervisor compares between the ranks."""

from __future__ import annotations

import hashlib
import weakref
from collections import Counter
from typing import Any, Callable, Iterable, Iterator, Sequence

#: Each whole block of this size is summed before it is hashed.
_BLOCK_BYTES = 4096
_WEIGHTS = hashlib.shake_128(b"weights").digest(2 * _BLOCK_BYTES)


class Replica:
    """A model of which these ranks, or else all, should hold the same parameters."""

    def __init__(self, module: Any, ranks: tuple[int, ...] | None) -> None:
        self.module = weakref.ref(module)
        self.ranks = ranks
        #: The same on every rank that holds it.
        self.key: tuple[Any, ...] = ()
        self.steps = 0


class Replicas:
    def __init__(self) -> None:
        self._replicas: list[Replica] = []
        self._namesakes: Counter[bytes] = Counter()

    def __bool__(self) -> bool:
        return bool(self._replicas)

    def add(self, module: Any, ranks: Sequence[int] | None) -> None:
        self._replicas = [one for one in self._replicas if one.module() is not None]
        if not any(one.module() is module for one in self._replicas):
            self._replicas.append(Replica(module, tuple(ranks) if ranks else None))

    def step(
        self, updated: Iterable[Any], parameters_of: Callable[[Any], Iterable[tuple[str, Any]]]
    ) -> Iterator[tuple[Replica, dict[str, Any]]]:
        """Count a step for each model that holds an updated parameter, and give its parameters."""
        identities = set(map(id, updated))
        for replica in self._replicas:
            module = replica.module()
            named = dict(parameters_of(module)) if module is not None else {}
            if not identities.isdisjoint(map(id, named.values())):
                replica.steps += 1
                replica.key = replica.key or self._new_key(replica, list(named))
                yield replica, named

    def _new_key(self, replica: Replica, names: list[str]) -> tuple[Any, ...]:
        """Models are not numbered as they are made, since one rank may make some of its own."""
        kind = _digest(repr((replica.ranks, names)).encode())
        self._namesakes[kind] += 1
        return replica.ranks, kind, self._namesakes[kind]


def fingerprint(memory: Any) -> bytes:
    """Weighted sums are several times as fast as hashing, which a large model would feel.

    Each position has a weight of its own, so that moved values show. Words of 32 bits are summed
    in 64, so that changes in their top bits, such as signs, cannot cancel out.
    """
    import numpy as np  # the script has it by now, and must not find it loaded earlier

    whole = len(memory) - len(memory) % _BLOCK_BYTES
    words = memory[:whole].view("uint32").reshape(-1, _BLOCK_BYTES // 4)
    sums = np.einsum("ij,j->i", words, np.frombuffer(_WEIGHTS, "uint64"))
    return _digest(bytes(sums) + bytes(memory[whole:]))


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()
