"""What one process computes on the joined batch, in NumPy and double precision.

It covers networks whose layers run in order, under the squared-error loss.
"""

from __future__ import annotations

from typing import Callable, Iterable, Sequence, Tuple

import numpy as np

from conformance.interface.networks import (
    Array,
    Arrays,
    BatchNorm,
    Layer,
    Linear,
    Network,
    Norm,
    Tanh,
)

from .updates import updates_by_layer

#: From the gradient of a layer's output to that of its input and those of its parameters.
Pullback = Callable[[Array], Tuple[Array, Arrays]]
#: The inputs and targets of each rank.
Batches = Iterable[Tuple[Array, Array]]
EPSILON = 1e-5
#: `gain` moves the weights by this share, so many times. One try could miss a sensitive direction.
_NUDGE, _NUDGES = 1e-7, 3


def forward(network: Network, weights: Arrays, inputs: Array) -> Array:
    """The output in training mode."""
    return _trace(network, weights, inputs)[0]


def gradients(network: Network, weights: Arrays, inputs: Array, targets: Array) -> Arrays:
    output, pullbacks = _trace(network, weights, inputs)
    upstream = 2 * (output - targets) / output.size
    found = {}
    for name, pullback in reversed(pullbacks):
        upstream, of_layer = pullback(upstream)
        found.update({f"{name}.{parameter}": value for parameter, value in of_layer.items()})
    return found


def averaged_gradients(
    network: Network, weights: Arrays, batches: Iterable[tuple[Array, Array]]
) -> Arrays:
    """The mean over the ranks' batches. Without batch norm it is the joined batch's gradient."""
    each = [gradients(network, weights, *batch) for batch in batches]
    return {name: np.mean([of_rank[name] for of_rank in each], axis=0) for name in weights}


def sgd(
    network: Network, steps: Iterable[Batches], learning_rate: float, start: Arrays | None = None
) -> Arrays:
    """The weights after the steps, each of which has one batch for every rank."""
    weights = start or network.weights()
    for batches in steps:
        mean = averaged_gradients(network, weights, batches)
        weights = {name: value - learning_rate * mean[name] for name, value in weights.items()}
    return weights


def gain(network: Network, steps: Sequence[Batches], learning_rate: float) -> dict[str, float]:
    """For each layer, how much `sgd` magnifies a rounding of the weights in its update.

    It is measured, since in an arbitrary network a norm or a saturated tanh can make it large.
    """
    generator, start = np.random.RandomState(0), network.weights()
    end = sgd(network, steps, learning_rate)
    updates, gains = updates_by_layer(start, end), dict.fromkeys(network.layers, 1.0)
    for _ in range(_NUDGES):
        nudges = {
            name: _NUDGE * value * generator.uniform(-1, 1, value.shape)
            for name, value in start.items()
        }
        nudged = sgd(network, steps, learning_rate, {n: start[n] + nudges[n] for n in start})
        moves = updates_by_layer(end, {name: nudged[name] - nudges[name] for name in start})
        for layer, move in moves.items():
            gains[layer] = max(gains[layer], move / (_NUDGE * updates[layer]))
    return gains


def normalise(inputs: Array, axis: int) -> Array:
    centred = inputs - inputs.mean(axis, keepdims=True)
    return centred / np.sqrt(inputs.var(axis, keepdims=True) + EPSILON)


def _trace(
    network: Network, weights: Arrays, inputs: Array
) -> tuple[Array, list[tuple[str, Pullback]]]:
    value = np.asarray(inputs, "float64")
    pullbacks = []
    for name, layer in network.layers.items():
        parameters = {
            key: np.asarray(weights[f"{name}.{key}"], "float64") for key in layer.shapes()
        }
        value, pullback = _apply(layer, parameters, value)
        pullbacks.append((name, pullback))
    return value, pullbacks


def _apply(layer: Layer, parameters: Arrays, x: Array) -> tuple[Array, Pullback]:
    if isinstance(layer, Linear):
        weight = parameters["weight"]
        output = x @ weight.T + parameters["bias"]
        return output, lambda up: (up @ weight, {"weight": up.T @ x, "bias": up.sum(0)})
    if isinstance(layer, Tanh):
        output = np.tanh(x)
        return output, lambda up: (up * (1 - output**2), {})
    if isinstance(layer, Norm):
        return _apply_norm(parameters, x, axis=0 if isinstance(layer, BatchNorm) else -1)
    raise NotImplementedError(f"the reference has no {type(layer).__name__}")


def _apply_norm(parameters: Arrays, x: Array, axis: int) -> tuple[Array, Pullback]:
    unit = normalise(x, axis)

    def pullback(up: Array) -> tuple[Array, Arrays]:
        scaled = up * parameters["weight"]
        along = (scaled * unit).mean(axis, keepdims=True)
        centred = scaled - scaled.mean(axis, keepdims=True) - unit * along
        down = centred / np.sqrt(x.var(axis, keepdims=True) + EPSILON)
        return down, {"weight": (up * unit).sum(0), "bias": up.sum(0)}

    return unit * parameters["weight"] + parameters["bias"], pullback
