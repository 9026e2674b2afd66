"""The small network of the training sweep: its layers, its inputs, its outputs and its loss."""

from __future__ import annotations

import functools
from collections import namedtuple
from dataclasses import dataclass
from typing import Any, Callable

import numpy as np

from conformance.interface.networks import (
    Arrays,
    BatchNorm,
    Embedding,
    Layer,
    LayerNorm,
    Linear,
    Network,
    Recompute,
)

Pair = namedtuple("Pair", ["value", "spare"])


@dataclass
class Record:
    value: Any


_SQUARE = Linear(3, 3)
EXTRAS: dict[str, dict[str, Layer]] = {
    "linear": {"extra": _SQUARE},
    "twice": {"extra": _SQUARE},
    "frozen": {"extra": _SQUARE},
    "batch_norm": {"extra": BatchNorm(3)},
    "layer_norm": {"extra": LayerNorm(3)},
    "embedding": {"extra": Embedding(4, 3)},
    "sparse": {"extra": Embedding(4, 3, sparse=True)},
    "recomputed": {"extra": _SQUARE, "recompute": Recompute()},
    "reentrant": {"extra": _SQUARE, "recompute": Recompute(reentrant=True)},
    "tied": {"extra": _SQUARE, "again": _SQUARE},
}
#: How to put a value into each container, beside a spare one if there is room, and take it out.
CONTAINERS: dict[str, tuple[Callable[[Any, Any], Any], Callable[[Any], Any]]] = {
    "tensor": (lambda value, spare: value, lambda given: given),
    "keyword": (lambda value, spare: value, lambda given: given),
    "tuple": (lambda value, spare: (value,), lambda given: given[0]),
    "list": (lambda value, spare: [value], lambda given: given[0]),
    "dict": (lambda value, spare: {"value": value}, lambda given: given["value"]),
    "namedtuple": (lambda value, spare: Pair(value, value), lambda given: given.value),
    "dataclass": (lambda value, spare: Record(value), lambda given: given.value),
    "nested": (lambda value, spare: {"all": [(value,)]}, lambda given: given["all"][0][0]),
    "with_none": (lambda value, spare: (value, None), lambda given: given[0]),
    "with_number": (lambda value, spare: (value, 1), lambda given: given[0]),
    "with_spare": (lambda value, spare: (value, spare), lambda given: given[0]),
}


@dataclass(frozen=True)
class Body:
    """The forward: a layer `first`, one that is `extra`, and a `head`. It is also the loss."""

    layer: str
    #: Kinds of container. An input can also be passed by `keyword`.
    inputs: str
    outputs: str

    @functools.lru_cache(maxsize=None)  # noqa: B019 - a compiler keeps its work for the same object
    def network(self, frozen: tuple[str, ...]) -> Network:
        extras = EXTRAS[self.layer]
        network = Network(self.forward, first=Linear(2, 3), **extras, head=Linear(3, 1))
        return network.freezing(*frozen).tying(**({"again": "extra"} if "again" in extras else {}))

    def weights(self, dtype: str) -> Arrays:
        """With one decimal, so that a script shows them in few lines."""
        rounded = {name: value.round(1) for name, value in self.network(()).weights(1).items()}
        return {name: value.astype(dtype) for name, value in rounded.items()}

    def batch(self, seed: int, rows: int, dtype: str, skip: bool) -> dict[str, Any]:
        """The forward's arguments. With `skip`, it leaves the extra layer out."""
        dice = np.random.RandomState(seed)
        values = dice.permutation(np.arange(-6, 8))[: 2 * rows] if rows < 8 else np.arange(2 * rows)
        x = (values % 14 - 6).reshape(rows, 2).astype(dtype) / 4
        batch = {"x": CONTAINERS[self.inputs][0](x, None)}
        if self.layer in ("embedding", "sparse"):
            batch["ids"] = dice.randint(0, 4, rows)
        return {**batch, "skip": True} if skip else batch

    def forward(self, net: Any, x: Any, ids: Any = None, skip: bool = False) -> Any:
        hidden = net.first(CONTAINERS[self.inputs][1](x))
        if not skip:
            hidden = self._extra(net, hidden, ids)
        return CONTAINERS[self.outputs][0](net.head(hidden), hidden)

    def __call__(self, model: Any, batches: list[dict[str, Any]], shares: int) -> Any:
        """The mean square of each batch's output, added up and divided by `shares`."""
        losses = []
        for batch in batches:
            named = dict(batch)
            given = [] if self.inputs == "keyword" else [named.pop("x")]
            output = CONTAINERS[self.outputs][1](model(*given, **named))
            losses.append((output * output).mean())
        total = sum(losses[1:], losses[0])
        return total if shares == 1 else total / shares

    def _extra(self, net: Any, hidden: Any, ids: Any) -> Any:
        if self.layer in ("embedding", "sparse"):
            return hidden + net.extra(ids)
        if self.layer in ("recomputed", "reentrant"):
            return net.recompute(net.extra, hidden)
        if self.layer in ("tied", "twice"):
            return (net.again if self.layer == "tied" else net.extra)(net.extra(hidden))
        return net.extra(hidden)
