"""What `ddp-conformance check` runs in ranks. Each returns a value, and what it should be."""

from __future__ import annotations

from typing import Any

import numpy as np

from conformance.interface.groups import Group
from conformance.interface.networks import Layer, LayerNorm, Linear, Network, Tanh
from conformance.interface.random import Random
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported
from conformance.interface.training import Model, Optimizer

from . import reference

#: Its square layer shows a weight that an adapter forgot to transpose.
_NETWORK = Network(first=Linear(4, 4), squash=Tanh(), norm=LayerNorm(4), head=Linear(4, 2))
_RATE = 0.1


def _batch(index: int) -> tuple[Any, Any]:
    generator = np.random.RandomState(index)
    return generator.randn(5, 4).astype("float32"), generator.randn(5, 2).astype("float32")


def position(rank: Rank) -> tuple[Any, Any]:
    return rank.position(), (0, 1)


def round_trip(rank: Rank) -> tuple[Any, Any]:
    arrays = [np.arange(6, dtype=dtype).reshape(2, 3) for dtype in ("float32", "int32")]
    found = [rank.numpy(rank.tensor(array)) for array in arrays]
    return [(x, x.dtype.name) for x in found], [(x, x.dtype.name) for x in arrays]


def weights(rank: Rank) -> tuple[Any, Any]:
    return rank.build(_NETWORK, _NETWORK.weights(3)).weights(), _NETWORK.weights(3)


def forward(rank: Rank) -> tuple[Any, Any]:
    inputs, _ = _batch(0)
    expected = reference.forward(_NETWORK, _NETWORK.weights(), inputs)
    return rank.build(_NETWORK).forward(inputs), expected


def backward(rank: Rank) -> tuple[Any, Any]:
    model = rank.build(_NETWORK)
    model.backward(*_batch(0))
    return model.gradients(), reference.gradients(_NETWORK, _NETWORK.weights(), *_batch(0))


def second_backward(rank: Rank) -> tuple[Any, Any]:
    model = rank.build(_NETWORK)
    once = reference.gradients(_NETWORK, _NETWORK.weights(), *_batch(0))
    for _ in range(2):
        model.backward(*_batch(0))
    return model.gradients(), {name: 2 * gradient for name, gradient in once.items()}


def steps(rank: Rank) -> tuple[Any, Any]:
    model = rank.build(_NETWORK)
    optimizer = model.optimizer(_RATE)
    for step in range(2):
        optimizer.clear()
        model.backward(*_batch(step))
        optimizer.step()
    return model.weights(), reference.sgd(_NETWORK, [[_batch(0)], [_batch(1)]], _RATE)


def all_reduce(rank: Rank) -> tuple[Any, Any]:
    total = rank.group.all_reduce(rank.tensor(_batch(rank.index)[0]))
    return rank.numpy(total), sum(_batch(index)[0] for index in range(rank.world_size))


def wrapped_backward(rank: Rank) -> tuple[Any, Any]:
    model = rank.build(_NETWORK).wrap()
    model.backward(*_batch(rank.index))
    batches = map(_batch, range(rank.world_size))
    return model.gradients(), reference.averaged_gradients(_NETWORK, _NETWORK.weights(), batches)


def first_broadcast(rank: Rank) -> tuple[Any, Any]:
    return rank.build(_NETWORK, _NETWORK.weights(rank.index)).wrap().weights(), _NETWORK.weights(0)


def fit(rank: Rank) -> tuple[Any, Any]:
    joined = [np.concatenate(column) for column in zip(*map(_batch, range(rank.world_size)))]
    found = rank.fitter(_NETWORK, _RATE).fit(joined[0], joined[1], batch_size=5, epochs=1)
    return found, reference.sgd(_NETWORK, [map(_batch, range(rank.world_size))], _RATE)


def omitted_methods(rank: Rank) -> list[str]:
    """Those that the adapter leaves to the interface, which has no way to do them."""
    found: dict[type, object] = {Rank: rank, Group: rank.group, Random: rank.random}
    try:
        found[Model] = model = rank.build(Network(first=Linear(4, 4)))
        found[Optimizer] = model.optimizer(_RATE)
    except (Missing, Unsupported):
        pass
    return [
        f"{base.__name__}.{name}"
        for base, surface in found.items()
        for name, method in vars(base).items()
        if _is_placeholder(method) and getattr(type(surface), name) is method
    ]


def omitted_layers(rank: Rank) -> list[str]:
    """The probes' layers that the adapter has not mapped, although it builds models."""
    if "Rank.build" in omitted_methods(rank):
        return []
    if _is_unmapped(rank, Linear(4, 4)):
        return ["Linear"]
    return [type(layer).__name__ for layer in (Tanh(), LayerNorm(4)) if _is_unmapped(rank, layer)]


def _is_unmapped(rank: Rank, layer: Layer) -> bool:
    try:
        rank.build(Network(first=Linear(4, 4), second=layer))
    except (Missing, Unsupported) as refusal:
        return isinstance(refusal, Missing)
    return False


def _is_placeholder(method: Any) -> bool:
    code = getattr(getattr(method, "__wrapped__", method), "__code__", None)
    return bool(code and "_omitted" in code.co_names)
