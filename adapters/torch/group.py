"""`torch.distributed`."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, ContextManager, Sequence

import torch
import torch.distributed as dist

from conformance.interface.groups import Group, Pending, Tensor
from conformance.interface.refusals import Unsupported, refusal
from conformance.interface.tracing import note_route

_OPS = {"sum": "SUM", "product": "PRODUCT", "min": "MIN", "max": "MAX", "mean": "AVG"}
_LACKING = (
    r"does not support \w+$|Cannot use ReduceOp\.\w+ with Gloo|^Invalid scalar type$"
    r"|is not supported for NCCL process group|^Tensors must be (contiguous|non-overlapping)"
)


def _backend_may_lack(what: str) -> ContextManager[None]:
    kinds = RuntimeError, TypeError, ValueError
    return refusal(kinds, _LACKING, f"{dist.get_backend()} does not have {what}")


def _require_messages(tensor: Tensor) -> None:
    if tensor.is_cuda and dist.get_backend() == "gloo":
        raise Unsupported("torch documents that gloo neither sends nor receives CUDA tensors")


class TorchPending(Pending):
    def __init__(self, work: Any, tensor: Tensor) -> None:
        self._work = work
        self._tensor = tensor

    def wait(self) -> Tensor:
        self._work.wait()
        return self._tensor


class TorchGroup(Group):
    def __init__(self, native: Any = None) -> None:
        self.native = native

    def subgroup(self, ranks: Sequence[int]) -> Group:
        return type(self)(dist.new_group(list(ranks)))

    def barrier(self) -> None:
        dist.barrier(self.native)

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        with _backend_may_lack(f"{op} of {tensor.dtype}"):
            dist.all_reduce(tensor, getattr(dist.ReduceOp, _OPS[op]), self.native)
        return tensor

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        return TorchPending(dist.all_reduce(tensor, group=self.native, async_op=True), tensor)

    def reduce(self, tensor: Tensor, destination: int) -> Tensor:
        dist.reduce(tensor, destination, group=self.native)
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        with _backend_may_lack(f"a broadcast of {tensor.dtype}"):
            dist.broadcast(tensor, source, self.native)
        return tensor

    def all_gather(self, tensor: Tensor) -> list[Tensor]:
        outputs = self._one_for_each(tensor)
        with _backend_may_lack("an all-gather of such a tensor"):
            dist.all_gather(outputs, tensor, self.native)
        return outputs

    def gather(self, tensor: Tensor, destination: int) -> list[Tensor] | None:
        outputs = self._one_for_each(tensor) if dist.get_rank() == destination else None
        dist.gather(tensor, outputs, destination, self.native)
        return outputs

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        dist.scatter(into, tensors, source, self.native)
        return into

    def reduce_scatter(self, tensors: list[Tensor]) -> Tensor:
        output = torch.zeros_like(tensors[0])
        with _backend_may_lack("reduce_scatter"):
            dist.reduce_scatter(output, tensors, group=self.native)
        return output

    def all_to_all(self, tensors: list[Tensor]) -> list[Tensor]:
        outputs = self._one_for_each(tensors[0])
        with suppress(Unsupported), _backend_may_lack("all_to_all"):
            dist.all_to_all(outputs, tensors, self.native)
            return outputs
        note_route("all_to_all is all_to_all_single, since the backend refuses the form with lists")
        joined = torch.stack(outputs)
        dist.all_to_all_single(joined, torch.stack(tensors), group=self.native)
        return list(joined)

    def send(self, tensor: Tensor, destination: int) -> None:
        _require_messages(tensor)
        dist.send(tensor, destination, self.native)

    def receive(self, into: Tensor, source: int) -> Tensor:
        _require_messages(into)
        dist.recv(into, source, self.native)
        return into

    def all_gather_objects(self, value: Any) -> list[Any]:
        outputs = [None] * dist.get_world_size(self.native)
        dist.all_gather_object(outputs, value, self.native)
        return outputs

    def broadcast_object(self, value: Any, source: int) -> Any:
        holder = [value]
        dist.broadcast_object_list(holder, source, self.native)
        return holder[0]

    def _one_for_each(self, like: Tensor) -> list[Tensor]:
        count = dist.get_world_size(self.native)
        return [like.new_zeros(like.shape) for _ in range(count)]
