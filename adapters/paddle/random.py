"""Seeds and the distributed tensors of the auto-parallel API."""

from __future__ import annotations

from typing import Any

import paddle
import paddle.distributed as dist

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Unsupported, refusal

from .tensors import to_numpy


class PaddleDistributed(Distributed):
    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor

    def local(self) -> Array:
        return to_numpy(self._tensor._local_value())

    def full(self) -> Array:
        with refusal(NotImplementedError, "Can not reshard", "Paddle cannot gather this layout"):
            return to_numpy(self._tensor)


class PaddleRandom(Random):
    def seed(self, seed: int) -> None:
        paddle.seed(seed)

    def state(self) -> Any:
        return paddle.get_rng_state()

    def restore(self, state: Any) -> None:
        paddle.set_rng_state(state)

    def uniform(self, size: int) -> Array:
        return to_numpy(paddle.rand([size]))

    def draw(self, request: Draw) -> Distributed:
        names = [f"axis{axis}" for axis in range(len(request.mesh.shape))]
        mesh = dist.ProcessMesh(request.mesh.ranks, dim_names=names)
        placements = [
            dist.Shard(placement.axis) if isinstance(placement, Shard) else dist.Replicate()
            for placement in request.mesh.placements
        ]
        if request.graph:
            # 3.x refuses with "not support sharded by shard_tensor", and 2.6 ignores the layout.
            raise Unsupported("to_static shards inputs and parameters, not a factory's result")
        tensor = _make(request, mesh, placements)
        if request.factory == "rand_like" and not tensor.is_dist():
            raise Unsupported("rand_like of a distributed tensor gives an ordinary one")
        return PaddleDistributed(tensor)


def _make(request: Draw, mesh: Any, placements: list[Any]) -> Any:
    shape = list(request.shape)
    if request.factory == "rand_like":
        if not hasattr(paddle, "rand_like"):
            raise Unsupported("Paddle has no rand_like")
        return paddle.rand_like(dist.dtensor_from_fn(paddle.zeros, mesh, placements, shape))
    arguments: dict[str, Any] = {
        "randperm": shape,
        "arange": shape,
        "randint": [0, request.high, shape],
    }
    factory = getattr(paddle, request.factory)
    return dist.dtensor_from_fn(factory, mesh, placements, *arguments.get(request.factory, [shape]))
