"""Makes sure that a rank's work is on its device, so that a CPU's pass is never a device's."""

from __future__ import annotations

import contextlib

import numpy as np

from conformance.interface.networks import Linear, Network
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing


class Misplaced(Exception):
    """The adapter has left something on another device."""


def verify_placement(rank: Rank) -> None:
    # A rank that has wrongly formed a world of its own is for the case to find.
    index, _ = rank.position() or (rank.index, None)
    expected = rank.node.device, rank.node.device_index(index)
    tensors = {"a tensor": [rank.tensor(np.ones(2, "float32"))]}
    model = None
    with contextlib.suppress(Missing):
        model = rank.build(Network(layer=Linear(2, 2)))
    tensors["a model's parameter"] = model.parameters() if model else []
    for what, found in tensors.items():
        for place in map(rank.device_of, found):
            if place != expected:
                raise Misplaced(
                    "{} lies on {}:{}, and not on {}:{}".format(what, *place, *expected)
                )
