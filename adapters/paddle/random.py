"""Seeds and the distributed tensors of the auto-parallel API."""

from __future__ import annotations

from typing import Any

import paddle
import paddle.distributed as dist

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Missing, Unsupported, refusal

from .tensors import to_numpy


class PaddleDistributed(Distributed):
    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor

    def local(self) -> Array:
        """Where Paddle has dropped the layout, the rank holds an ordinary, whole tensor."""
        return to_numpy(self._tensor._local_value() if self._tensor.is_dist() else self._tensor)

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
        if request.factory == "rand_like":
            return PaddleDistributed(_rand_like(request, mesh, placements))
        maker = _Maker(getattr(paddle, request.factory), mesh, placements, *_arguments(request))
        with refusal(Exception, "already sharded on mesh dim", "an axis can be split only once"):
            return PaddleDistributed(_call_in_graph(maker) if request.graph else maker())


class _Maker(paddle.nn.Layer):
    """In 2.6, `to_static` takes neither a closure nor a mesh among a function's arguments."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__()
        self._arguments = arguments

    def forward(self) -> Any:
        return dist.dtensor_from_fn(*self._arguments)


def _arguments(request: Draw) -> list[Any]:
    shape = list(request.shape)
    if request.factory in ("randperm", "arange"):
        return shape
    return [0, request.high, shape] if request.factory == "randint" else [shape]


def _call_in_graph(maker: _Maker) -> Any:
    """Without `full_graph` Paddle may fall back to eager mode, and the case would show nothing."""
    factory = refusal(
        RuntimeError, "is not support sharded by shard_tensor", "to_static cannot shard its result"
    )
    uneven = refusal(
        AssertionError, "is invalid with tensor_shape", "to_static shards only into equal parts"
    )
    with factory, uneven:
        return paddle.jit.to_static(maker, full_graph=True)()


def _rand_like(request: Draw, mesh: Any, placements: list[Any]) -> Any:
    if not hasattr(paddle, "rand_like"):
        raise Unsupported("Paddle has no rand_like")
    if request.graph:
        raise Missing("the adapter does not convert rand_like")
    zeros = dist.dtensor_from_fn(paddle.zeros, mesh, placements, list(request.shape))
    return paddle.rand_like(zeros)
