"""Computing on DTensors."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Callable, ContextManager, Sequence

import torch
import torch.distributed as dist

from conformance.interface.arithmetic import Arithmetic, compose
from conformance.interface.groups import Tensor
from conformance.interface.layouts import Partial, Placement, Shard
from conformance.interface.networks import Array
from conformance.interface.refusals import refusal

from .devices import OWN
from .functions import functions
from .tensors import dtensor_module, to_numpy, to_torch

_REFUSED = (
    r"not have a sharding strategy|Please redistribute the|cannot be evenly sharded"
    r"|require placement changes are not supported|as_strided not supported with DTensor"
    r"|Cannot run softmax on sharding dimension|does not support row-wise sharded embedding"
    r"|Cannot use ReduceOp.AVG with Gloo|Size to be sharded on dim \d+ must be at least"
    r"|Please explicitly redistribute|cannot be performed without redistribution"
    r"|with Partial is not supported yet|for tensor parallel convolution"
)


def _refusals() -> ContextManager[None]:
    return refusal(Exception, _REFUSED, "DTensor refuses this operation on this layout")


class TorchArithmetic(Arithmetic):
    @cached_property
    def _mesh(self) -> Any:
        return dtensor_module().DeviceMesh(OWN.device.type, list(range(dist.get_world_size())))

    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        dtensor = dtensor_module()
        if isinstance(placement, Partial):
            partial = getattr(dtensor, "Partial", None) or dtensor.placement_types._Partial
            return dtensor.DTensor.from_local(to_torch(array), self._mesh, [partial()])
        native = (
            dtensor.Shard(placement.axis) if isinstance(placement, Shard) else dtensor.Replicate()
        )
        with _refusals():
            return dtensor.distribute_tensor(to_torch(array), self._mesh, [native])

    def whole(self, tensor: Tensor) -> Array:
        with _refusals():
            replicated = tensor.redistribute(self._mesh, [dtensor_module().Replicate()])
            return to_numpy(replicated.to_local().clone())

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        with _refusals():
            return _formula(names, compiled)(*operands)

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        leaves = [operands[position].requires_grad_() for position in wanted]
        with _refusals():
            result = _formula(names, compiled)(*operands)
            (result * result).sum().backward()
        return [leaf.grad for leaf in leaves]


def _formula(names: Sequence[str], compiled: bool) -> Callable[..., Any]:
    formula = compose(names, functions(torch, dtensor_module()))
    if not compiled:
        return formula
    torch.compiler.reset()
    return torch.compile(formula, fullgraph=True, backend="aot_eager")  # type: ignore[no-any-return]
