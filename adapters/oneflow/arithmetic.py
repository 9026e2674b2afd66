"""Computing on global tensors."""

from __future__ import annotations

from typing import Any, Sequence

import oneflow as flow

from conformance.interface.arithmetic import Arithmetic, compose
from conformance.interface.groups import Tensor
from conformance.interface.layouts import Partial, Placement, Shard
from conformance.interface.networks import Array
from conformance.interface.refusals import Unsupported

from .devices import OWN
from .functions import functions
from .graphs import FunctionGraph
from .tensors import kernel_may_lack, to_flow, to_numpy


class OneFlowArithmetic(Arithmetic):
    def distribute(self, array: Array, placement: Placement | Partial) -> Tensor:
        ranks = flow.placement(OWN.kind, list(range(flow.env.get_world_size())))
        if isinstance(placement, Partial):
            return to_flow(array).to_global(ranks, flow.sbp.partial_sum)
        whole = to_flow(array).to_global(ranks, flow.sbp.broadcast)
        if isinstance(placement, Shard):
            return whole.to_global(ranks, flow.sbp.split(placement.axis))
        return whole

    def whole(self, tensor: Tensor) -> Array:
        with kernel_may_lack():
            return to_numpy(tensor)

    def evaluate(
        self, names: Sequence[str], operands: Sequence[Tensor], compiled: bool = False
    ) -> Tensor:
        formula: Any = compose(names, functions(flow))
        # After a graph of local tensors, a rank of several aborts as it exits.
        is_graph = compiled and operands[0].is_global
        with kernel_may_lack():
            return (FunctionGraph(formula) if is_graph else formula)(*operands)

    def differentiate(
        self,
        names: Sequence[str],
        operands: Sequence[Tensor],
        wanted: Sequence[int],
        compiled: bool = False,
    ) -> list[Tensor]:
        if compiled:
            raise Unsupported("a graph hands its gradients only to an optimizer")
        leaves = [operands[position].requires_grad_() for position in wanted]
        with kernel_may_lack():
            result = compose(names, functions(flow))(*operands)
            (result * result).sum().backward()
        return [leaf.grad for leaf in leaves]
