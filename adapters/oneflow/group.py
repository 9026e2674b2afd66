"""`oneflow.comm`, which has one group and one operator."""

from __future__ import annotations

from typing import Any, Sequence

import oneflow as flow

from conformance.interface.groups import Group, Pending, Tensor
from conformance.interface.refusals import Unsupported

from .tensors import kernel_may_lack

_NO_OBJECTS = "oneflow.comm sends only tensors"


class OneFlowGroup(Group):
    def subgroup(self, ranks: Sequence[int]) -> Group:
        raise Unsupported("the collectives of oneflow.comm take no group")

    def asynchronous(self) -> Group:
        raise Unsupported("OneFlow's collectives return no handle to wait on")

    def barrier(self) -> None:
        flow.comm.barrier()

    @kernel_may_lack()
    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        _require_sum(op)
        flow.comm.all_reduce(tensor)
        return tensor

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        raise Unsupported("OneFlow's collectives return no handle to wait on")

    @kernel_may_lack()
    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        _require_sum(op)
        flow.comm.reduce(tensor, destination)
        return tensor

    @kernel_may_lack()
    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        flow.comm.broadcast(tensor, source)
        return tensor

    @kernel_may_lack()
    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or _one_for_each(tensor)
        flow.comm.all_gather(outputs, tensor)
        return outputs

    @kernel_may_lack()
    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        outputs = (into or _one_for_each(tensor)) if flow.env.get_rank() == destination else None
        flow.comm.gather(tensor, outputs, destination)
        return outputs

    @kernel_may_lack()
    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        flow.comm.scatter(into, tensors, source)
        return into

    @kernel_may_lack()
    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        _require_sum(op)
        output = _zeros_like(tensors[0]) if into is None else into
        flow.comm.reduce_scatter(output, tensors)
        return output

    @kernel_may_lack()
    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or _one_for_each(tensors[0])
        flow.comm.all_to_all(outputs, tensors)
        return outputs

    @kernel_may_lack()
    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        _since_0_9("all_gather_into_tensor")(into, tensor)
        return into

    @kernel_may_lack()
    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        _require_sum(op)
        _since_0_9("reduce_scatter_tensor")(into, tensor)
        return into

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        raise Unsupported("OneFlow's all_to_all takes only lists")

    @kernel_may_lack()
    def send(self, tensor: Tensor, destination: int) -> None:
        flow.comm.send(tensor, destination)

    @kernel_may_lack()
    def receive(self, into: Tensor, source: int) -> Tensor:
        flow.comm.recv(source, out=into)
        return into

    def all_gather_objects(self, value: Any) -> list[Any]:
        raise Unsupported(_NO_OBJECTS)

    def broadcast_object(self, value: Any, source: int) -> Any:
        raise Unsupported(_NO_OBJECTS)


def _one_for_each(like: Tensor) -> list[Tensor]:
    return [_zeros_like(like) for _ in range(flow.env.get_world_size())]


def _zeros_like(like: Tensor) -> Tensor:
    """`flow.zeros_like` copies a view, and a failure in that would be charged to the collective."""
    return flow.zeros(like.shape, dtype=like.dtype, device=like.device)


def _require_sum(op: str) -> None:
    if op != "sum":
        raise Unsupported("OneFlow's collectives only sum")


def _since_0_9(name: str) -> Any:
    if not hasattr(flow.comm, name):
        raise Unsupported(f"OneFlow has no {name}")
    return getattr(flow.comm, name)
