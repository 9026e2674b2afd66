"""The small model of the training and loop sweeps. It can have several traits at once."""

from __future__ import annotations

import functools
from collections import namedtuple
from dataclasses import dataclass, fields
from typing import Any, Callable

import numpy as np

from conformance.interface.networks import (
    Array,
    Arrays,
    BatchNorm,
    Embedding,
    Layer,
    LayerNorm,
    Linear,
    Network,
    Recompute,
    Tanh,
)

Pair = namedtuple("Pair", ["value", "spare"])


@dataclass
class Record:
    value: Any


#: The layer in the middle, for each word of the trait `layer`, from the model's width.
LAYERS: dict[str, Callable[[int], Layer]] = {
    "linear": lambda width: Linear(width, width),
    "batch_norm": BatchNorm,
    "layer_norm": LayerNorm,
    "embedding": lambda width: Embedding(4, width),
    "sparse": lambda width: Embedding(4, width, sparse=True),
}
#: How to put a value into each container, beside an unused one if there is room, and take it out.
CONTAINERS: dict[str, tuple[Callable[[Any, Any], Any], Callable[[Any], Any]]] = {
    "tensor": (lambda value, unused: value, lambda given: given),
    "keyword": (lambda value, unused: value, lambda given: given),
    "tuple": (lambda value, unused: (value,), lambda given: given[0]),
    "list": (lambda value, unused: [value], lambda given: given[0]),
    "dict": (lambda value, unused: {"value": value}, lambda given: given["value"]),
    "namedtuple": (lambda value, unused: Pair(value, value), lambda given: given.value),
    "dataclass": (lambda value, unused: Record(value), lambda given: given.value),
    "nested": (lambda value, unused: {"all": [(value,)]}, lambda given: given["all"][0][0]),
    "with_none": (lambda value, unused: (value, None), lambda given: given[0]),
    "with_number": (lambda value, unused: (value, 1), lambda given: given[0]),
    "with_spare": (lambda value, unused: (value, unused), lambda given: given[0]),
}
#: A norm cancels most of the gradient of the layer before it, but none of its rounding.
GAINS_BEFORE = {"batch_norm": 8, "layer_norm": 2}
#: A table of so many rows fills the wrapper's first bucket, at which a compiler splits its graph.
_WIDE_ROWS = 100_000
#: What the latest forward has kept for the loss, as routers do with their auxiliary losses.
_kept_aside: list[Any] = []


@dataclass(frozen=True)
class Body:
    """The forward: a layer `first`, one that is `extra`, and a `head`. It is also the loss."""

    #: The kind of the extra layer.
    layer: str = "linear"
    #: Its weight is `tied` to that of a second layer, or the layer itself runs `twice`.
    sharing: str = "unshared"
    #: It is `recomputed` during backward, or in the older, `reentrant` way.
    activations: str = "kept"
    freezing: str = "trainable"
    #: Further layers: `empty` ones with no elements, a `wide` table, or one whose output is not
    #: returned but kept `aside` for the loss.
    addition: str = "no_addition"
    #: A `graph_break` is a branch on a tensor's value.
    capture: str = "whole_graph"
    #: Kinds of container, with `in_` or `out_` before them. An input can be passed by `keyword`.
    inputs: str = "in_tensor"
    outputs: str = "out_tensor"
    #: Of the input, between the layers, and of the output.
    widths: tuple[int, int, int] = (2, 3, 1)
    #: A tanh after the first layer keeps a long run in bounds.
    squashes: bool = False

    @classmethod
    def of(cls, operation: Any, **shape: Any) -> Body:
        """With the traits that are among the operation's factors."""
        names = vars(operation).keys() & {trait.name for trait in fields(cls)}
        return cls(**{name: getattr(operation, name) for name in names}, **shape)

    @property
    def takes_ids(self) -> bool:
        return self.layer in ("embedding", "sparse") or self.addition == "wide"

    @functools.lru_cache(maxsize=None)  # noqa: B019 - a compiler keeps its work for the same object
    def network(self, frozen: tuple[str, ...] = ()) -> Network:
        inputs, width, outputs = self.widths
        layers: dict[str, Layer] = {"first": Linear(inputs, width)}
        if self.squashes:
            layers["squash"] = Tanh()
        layers["extra"] = LAYERS[self.layer](width)
        if self.sharing == "tied":  # as a sparse embedding is tied to a dense output layer
            layers["again"] = LAYERS["embedding" if self.layer == "sparse" else self.layer](width)
        if self.activations != "kept":
            layers["recompute"] = Recompute(reentrant=self.activations == "reentrant")
        layers["head"] = Linear(width, outputs)
        if self.addition == "empty":
            layers.update(narrow=Linear(width, 0), widen=Linear(0, width))
        elif self.addition == "wide":
            layers["table"] = Embedding(_WIDE_ROWS, width)
        elif self.addition == "aside":
            layers["side"] = Linear(width, 1)
        network = Network(self.forward, **layers)
        if self.sharing == "tied":
            network = network.tying(again="extra")
        return network.freezing(*frozen, *(["extra"] if self.freezing == "frozen" else []))

    def weights(self, dtype: str) -> Arrays:
        """With one decimal, so that a script shows them in few lines."""
        return {name: value.astype(dtype) for name, value in self._rounded_weights().items()}

    @functools.lru_cache(maxsize=8)  # noqa: B019 - each case asks several times
    def _rounded_weights(self) -> Arrays:
        return {name: value.round(1) for name, value in self.network().weights(1).items()}

    def batch(self, seed: int, rows: int, dtype: str, skip: bool) -> dict[str, Any]:
        """The forward's arguments. With `skip`, it leaves the extra layer out."""
        values, ids = _draw(seed, rows)
        x = (values % 14 - 6).reshape(rows, 2).astype(dtype) / 4
        pack, _ = CONTAINERS[self.inputs[len("in_") :]]
        batch = {"x": pack(x, None)}
        if self.takes_ids:
            batch["ids"] = ids.copy()
        return {**batch, "skip": True} if skip else batch

    def forward(
        self, net: Any, x: Any, ids: Any = None, skip: bool = False, scale: float | None = None
    ) -> Any:
        _, unpack = CONTAINERS[self.inputs[len("in_") :]]
        pack, _ = CONTAINERS[self.outputs[len("out_") :]]
        hidden = net.first(unpack(x))
        if self.squashes:
            hidden = net.squash(hidden)
        if self.capture == "graph_break" and hidden.sum() > 1e30:
            raise OverflowError("the model has diverged")
        if not skip:
            hidden = self._extra(net, hidden, ids)
        if scale is not None:
            hidden = hidden * scale
        hidden = self._added(net, hidden, ids)
        output = net.head(hidden)
        return pack(output if scale is None else output * scale, hidden)

    def __call__(self, model: Any, batches: list[dict[str, Any]], shares: int) -> Any:
        """The mean square of each batch's output, added up and divided by `shares`."""
        _, unpack = CONTAINERS[self.outputs[len("out_") :]]
        losses = []
        for batch in batches:
            named = dict(batch)
            given = [] if self.inputs == "in_keyword" else [named.pop("x")]
            output = unpack(model(*given, **named))
            losses.append((output * output).mean())
            if self.addition == "aside":
                kept = _kept_aside.pop()
                losses.append((kept * kept).mean())
        total = sum(losses[1:], losses[0])
        return total if shares == 1 else total / shares

    def _extra(self, net: Any, hidden: Any, ids: Any) -> Any:
        layers = {"tied": ["extra", "again"], "twice": ["extra", "extra"]}.get(self.sharing)
        for name in layers or ["extra"]:
            layer = getattr(net, name)
            if self.activations != "kept":
                layer = functools.partial(net.recompute, layer)
            hidden = hidden + layer(ids) if self.layer in ("embedding", "sparse") else layer(hidden)
        return hidden

    def _added(self, net: Any, hidden: Any, ids: Any) -> Any:
        if self.addition == "empty":
            return hidden + net.widen(net.narrow(hidden))
        if self.addition == "wide":
            return hidden + net.table(ids)
        if self.addition == "aside":
            _kept_aside[:] = [net.side(hidden)]
        return hidden

    def is_meaningful(self) -> bool:
        """Documented limits of reentrant recomputation: it needs an input that has a gradient, and
        a wrapper cannot take a parameter's gradient from two such backward passes.
        """
        is_lookup = self.layer in ("embedding", "sparse")
        return not (self.activations == "reentrant" and (is_lookup or self.sharing != "unshared"))


@functools.lru_cache(maxsize=None)
def _draw(seed: int, rows: int) -> tuple[Array, Array]:
    """A batch's values and ids. Seeding a generator takes as long as a small model's step."""
    dice = np.random.RandomState(seed)
    values = dice.permutation(np.arange(-6, 8))[: 2 * rows] if rows < 8 else np.arange(2 * rows)
    return values, dice.randint(0, 4, rows)
