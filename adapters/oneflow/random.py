"""Seeds and global tensors."""

from __future__ import annotations

from typing import Any

import oneflow as flow

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Unsupported

from .devices import OWN
from .graphs import FunctionGraph
from .tensors import to_numpy


class OneFlowDistributed(Distributed):
    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor

    def local(self) -> Array:
        return to_numpy(self._tensor.to_local())

    def full(self) -> Array:
        return to_numpy(self._tensor)


class OneFlowRandom(Random):
    def seed(self, seed: int) -> None:
        flow.manual_seed(seed)

    def state(self) -> Any:
        if OWN.kind != "cpu":
            raise Unsupported("OneFlow documents get_rng_state for the CPU only")
        return flow.get_rng_state()

    def restore(self, state: Any) -> None:
        flow.set_rng_state(state)

    def uniform(self, size: int) -> Array:
        return to_numpy(flow.rand(size, device=OWN.kind))

    def draw(self, request: Draw) -> Distributed:
        if not hasattr(flow, request.factory):
            raise Unsupported(f"OneFlow has no {request.factory}")
        if request.graph:
            return OneFlowDistributed(FunctionGraph(lambda: _make(request))())
        return OneFlowDistributed(_make(request))


def _make(request: Draw) -> Any:
    layout = {
        "placement": flow.placement(OWN.kind, request.mesh.ranks),
        "sbp": [
            flow.sbp.split(placement.axis) if isinstance(placement, Shard) else flow.sbp.broadcast
            for placement in request.mesh.placements
        ],
    }
    if request.factory == "rand_like":
        return flow.rand_like(flow.zeros(*request.shape, **layout))
    if request.factory == "randint":
        return flow.randint(0, request.high, request.shape, **layout)
    return getattr(flow, request.factory)(*request.shape, **layout)
