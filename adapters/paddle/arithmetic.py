"""Computing on the distributed tensors of the auto-parallel API."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Callable, ContextManager, Sequence

import paddle
import paddle.distributed as dist
from paddle.distributed.auto_parallel import api

from conformance.interface.arithmetic import Arithmetic, compose
from conformance.interface.groups import Tensor
from conformance.interface.layouts import Partial, Placement, Shard
from conformance.interface.networks import Array
from conformance.interface.refusals import Unsupported, refusal

from .functions import functions
from .tensors import to_numpy, to_paddle

_REFUSED = (
    r"Can not reshard|ProcessGroup\w+ does not support|Unimplemented cpu kernel for"
    r"|is not implemented for data type|only support local shape dim is divisible"
)


def _refusals() -> ContextManager[None]:
    return refusal(
        (RuntimeError, ValueError), _REFUSED, "Paddle cannot change the layout as needed"
    )


class PaddleArithmetic(Arithmetic):
    @cached_property
    def _mesh(self) -> Any:
        return dist.ProcessMesh(list(range(dist.get_world_size())), dim_names=["data"])

    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        if not isinstance(placement, Partial):
            native = (
                dist.Shard(placement.axis) if isinstance(placement, Shard) else dist.Replicate()
            )
            with _refusals():
                return dist.shard_tensor(to_paddle(array), self._mesh, [native])
        if not hasattr(api, "dtensor_from_local"):
            raise Unsupported("Paddle has no dtensor_from_local")
        partial = dist.Partial(dist.ReduceType.kRedSum)
        return api.dtensor_from_local(to_paddle(array), self._mesh, [partial])

    def whole(self, tensor: Tensor) -> Array:
        if not tensor.is_dist():
            return to_numpy(tensor)
        with _refusals():
            return to_numpy(dist.reshard(tensor, self._mesh, [dist.Replicate()])._local_value())

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        with _refusals():
            return self._formula(names, compiled)(*operands)

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        for position in wanted:
            operands[position].stop_gradient = False
        with _refusals():
            result = self._formula(names, compiled)(*operands)
            (result * result).sum().backward()
        return [operands[position].grad for position in wanted]

    def _formula(self, names: Sequence[str], compiled: bool) -> Callable[..., Any]:
        if compiled:
            raise Unsupported("dist.to_static compiles only a layer with its loader and its loss")
        return compose(names, functions(paddle, dist, self._mesh))
