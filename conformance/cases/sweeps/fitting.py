"""Runs a training loop on a rank, and notes which samples reach the model."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, List

import numpy as np

from conformance.interface.loops import IGNORED, Loop
from conformance.interface.networks import Array, Arrays, Linear, Network, Tanh
from conformance.interface.rank import Rank

#: The numbers of the samples in each batch of one rank.
Batches = List[List[int]]
_BASE = 16
_LAYERS = {"first": Linear(4, 4), "squash": Tanh(), "middle": Linear(4, 4), "head": Linear(4, 2)}


@dataclass(frozen=True)
class Fitted:
    weights: Arrays
    batches: Batches
    #: How many batches of validation data reached the model.
    validations: int


def network_of(layer: str, forward: Any = None) -> Network:
    network = Network(forward, **_LAYERS).freezing(*["first"] * (layer == "frozen"))
    return network.tying(middle="first") if layer == "tied" else network


def samples(count: int, has_uneven_tokens: bool = False) -> tuple[Array, Array]:
    """The first two inputs are a sample's number, in digits that bfloat16 holds exactly."""
    dice, numbers = np.random.RandomState(0), np.arange(count)
    inputs, targets = dice.randn(count, 4), dice.randn(count, 2)
    inputs[:, 0], inputs[:, 1] = numbers % _BASE / _BASE, numbers // _BASE / _BASE
    targets[(numbers % 3 > 0) & has_uneven_tokens, 0] = IGNORED
    return inputs.astype("float32"), targets.astype("float32")


def validation_samples(count: int) -> tuple[Array, Array]:
    """Their numbers are negative."""
    inputs, targets = samples(count)
    inputs[:, 1] -= 1
    return inputs, targets


def fit(rank: Rank, layer: str, data: tuple[Array, Array], rate: float, loop: Loop) -> Fitted:
    seen: Batches = []

    def forward(net: Any, inputs: Any) -> Any:
        seen.append([round((row[0] + row[1] * _BASE) * _BASE) for row in inputs.tolist()])
        return network_of(layer).forward(net, inputs)

    rank.random.seed(
        100 + rank.index + rank.world_size * loop.resumes
    )  # as in new processes, no two are alike
    weights = rank.fitter(network_of(layer, forward), rate).train(*data, loop)
    trained = [batch for batch in seen if min(batch) >= 0]
    return Fitted(weights, trained, len(seen) - len(trained))


def framework_of_tensors(rank: Rank) -> str:
    """On a stack, this is the framework beneath it."""
    return type(rank.tensor(np.zeros(1, "float32"))).__module__.partition(".")[0]


def step_without_the_loop(rank: Rank, layer: str, loop: Loop) -> Arrays:
    """The first window, through the wrapper that the loop is built on. Returns its gradients."""
    model = rank.build(network_of(layer)).wrap(**vars(loop.wrapping))
    inputs, targets = samples(rank.world_size * loop.accumulation)
    for number in reversed(range(loop.accumulation)):
        rows = [rank.index * loop.accumulation + number]
        with model.no_sync() if number else nullcontext():
            model.backward(inputs[rows], targets[rows])
    return model.gradients()
