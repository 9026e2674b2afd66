"""`torch.distributed`."""

from __future__ import annotations

from typing import Any, ContextManager, Sequence

import torch
import torch.distributed as dist

from conformance.interface.groups import Group, Pending, Tensor
from conformance.interface.refusals import Unsupported, refusal
from conformance.interface.tracing import note_route

_OPS = {"sum": "SUM", "product": "PRODUCT", "min": "MIN", "max": "MAX", "mean": "AVG"}
_SINGLE_ROUTE = "all_to_all is all_to_all_single, since the backend refuses the form with lists"
_LACKING = (
    r"does not support \w+$|Cannot use ReduceOp\.\w+ with Gloo|^Invalid scalar type$"
    r"|is not supported for NCCL process group|^Unconvertible NCCL type"
    r"|^Tensors (for P2P )?must be (contiguous|non-overlapping)"
    r"|tensor has to be contiguous|does not support.+on complex tensors"
    r"|^no support for \w+ in Gloo"
)


def _backend_may_lack(what: str) -> ContextManager[None]:
    kinds = RuntimeError, TypeError, ValueError
    return refusal(kinds, _LACKING, f"{dist.get_backend()} does not have {what}")


def _require_messages(tensor: Tensor) -> None:
    if tensor.is_cuda and dist.get_backend() == "gloo":
        raise Unsupported("torch documents that gloo neither sends nor receives CUDA tensors")


def _native(op: str) -> Any:
    return getattr(dist.ReduceOp, _OPS[op])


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
        #: What an asynchronous group has begun.
        self._works: list[Any] | None = None

    def subgroup(self, ranks: Sequence[int]) -> Group:
        return type(self)(dist.new_group(list(ranks)))

    def asynchronous(self) -> Group:
        group = type(self)(self.native)
        group._works = []
        return group

    def wait(self) -> None:
        with _backend_may_lack("that call on such tensors"):
            while self._works:
                self._works.pop().wait()

    def barrier(self) -> None:
        self._call(dist.barrier)

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        self._call(dist.all_reduce, tensor, _native(op))
        return tensor

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        return TorchPending(dist.all_reduce(tensor, group=self.native, async_op=True), tensor)

    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        self._call(dist.reduce, tensor, destination, _native(op))
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        self._call(dist.broadcast, tensor, source)
        return tensor

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or self._one_for_each(tensor)
        self._call(dist.all_gather, outputs, tensor)
        return outputs

    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        outputs = (into or self._one_for_each(tensor)) if dist.get_rank() == destination else None
        self._call(dist.gather, tensor, outputs, destination)
        return outputs

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        self._call(dist.scatter, into, tensors, source)
        return into

    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        output = tensors[0].new_zeros(tensors[0].shape) if into is None else into
        self._call(dist.reduce_scatter, output, tensors, _native(op))
        return output

    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or self._one_for_each(tensors[0])
        try:
            self._call(dist.all_to_all, outputs, tensors)
        except Unsupported:
            if into or not all(tensor.is_contiguous() for tensor in tensors):
                raise  # stacking them would hide their layout
            note_route(_SINGLE_ROUTE)
            return list(self.all_to_all_tensor(torch.stack(tensors), torch.stack(outputs)))
        return outputs

    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        self._call(dist.all_gather_into_tensor, into, tensor)
        return into

    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        self._call(dist.reduce_scatter_tensor, into, tensor, _native(op))
        return into

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        self._call(dist.all_to_all_single, into, tensor)
        return into

    def send(self, tensor: Tensor, destination: int) -> None:
        self._message(dist.send, dist.isend, tensor, destination)

    def receive(self, into: Tensor, source: int) -> Tensor:
        self._message(dist.recv, dist.irecv, into, source)
        return into

    def all_gather_objects(self, value: Any) -> list[Any]:
        outputs = [None] * dist.get_world_size(self.native)
        dist.all_gather_object(outputs, value, self.native)
        return outputs

    def broadcast_object(self, value: Any, source: int) -> Any:
        holder = [value]
        dist.broadcast_object_list(holder, source, self.native)
        return holder[0]

    def _call(self, collective: Any, *arguments: Any) -> None:
        with _backend_may_lack(f"this {collective.__name__}"):
            work = collective(*arguments, group=self.native, async_op=self._works is not None)
        if self._works is not None:
            self._works.append(work)

    def _message(self, blocking: Any, beginning: Any, tensor: Tensor, peer: int) -> None:
        _require_messages(tensor)
        with _backend_may_lack("messages of such tensors"):
            if self._works is None:
                blocking(tensor, peer, self.native)
            else:
                self._works.append(beginning(tensor, peer, self.native))

    def _one_for_each(self, like: Tensor) -> list[Tensor]:
        count = dist.get_world_size(self.native)
        return [like.new_zeros(like.shape) for _ in range(count)]
