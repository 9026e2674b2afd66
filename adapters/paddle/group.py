"""`paddle.distributed`."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Any, Iterator, Sequence

import numpy as np
import paddle
import paddle.distributed as dist

from conformance.interface.groups import Group, Pending, Tensor
from conformance.interface.refusals import Unsupported, refusal

_OPS = {"sum": "SUM", "product": "PROD", "min": "MIN", "max": "MAX", "mean": "AVG"}


@contextmanager
def _refusals() -> Iterator[None]:
    if dist.get_world_size() == 1:  # its collectives then say that there is no global group
        raise Unsupported("Paddle makes no group for a lone rank")
    lacking = refusal(
        NotImplementedError,
        r"ProcessGroup\w+ does not support",
        "Paddle's backend lacks this call",
    )
    strided = refusal(
        ValueError, "must be contiguous|is not contiguous", "Paddle refuses a strided tensor"
    )
    operator = refusal(ValueError, "^Unknown reduce_op", "Paddle has no such operator")
    with lacking, strided, operator:
        yield


def _native(op: str) -> Any:
    return getattr(dist.ReduceOp, _OPS[op])


def _zeros_like(tensor: Tensor) -> Tensor:
    """Before 3.3, Paddle's own lacks some dtypes."""
    return paddle.to_tensor(np.zeros_like(tensor.numpy()), place=tensor.place)


class PaddlePending(Pending):
    def __init__(self, task: Any, tensor: Tensor) -> None:
        self._task = task
        self._tensor = tensor

    def wait(self) -> Tensor:
        self._task.wait()
        return self._tensor


class PaddleGroup(Group):
    def __init__(self, native: Any = None) -> None:
        self.native = native
        #: What an asynchronous group has begun.
        self._tasks: list[Any] | None = None

    def subgroup(self, ranks: Sequence[int]) -> Group:
        with _refusals():
            return type(self)(dist.new_group(list(ranks)))

    def asynchronous(self) -> Group:
        group = type(self)(self.native)
        group._tasks = []
        return group

    def wait(self) -> None:
        while self._tasks:
            self._tasks.pop().wait()

    def barrier(self) -> None:
        with _refusals():
            dist.barrier(self.native)

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        self._call(dist.all_reduce, tensor, _native(op))
        return tensor

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        with _refusals():
            return PaddlePending(dist.all_reduce(tensor, group=self.native, sync_op=False), tensor)

    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        self._call(dist.reduce, tensor, destination, _native(op))
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        self._call(dist.broadcast, tensor, source)
        return tensor

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or []
        self._call(dist.all_gather, outputs, tensor)
        return outputs

    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        outputs = into or []
        self._call(dist.gather, tensor, outputs, destination)
        return outputs if dist.get_rank() == destination else None

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        self._call(dist.scatter, into, tensors, source)
        return into

    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        output = _zeros_like(tensors[0]) if into is None else into
        self._call(dist.reduce_scatter, output, tensors, _native(op))
        return output

    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        outputs = into or []
        # The order of the two lists differs between releases.
        self._call(dist.alltoall, in_tensor_list=tensors, out_tensor_list=outputs)
        return outputs

    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        self._call(dist.stream.all_gather, into, tensor)
        return into

    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        self._call(dist.stream.reduce_scatter, into, tensor, _native(op))
        return into

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        self._call(dist.alltoall_single, in_tensor=tensor, out_tensor=into)
        return into

    def send(self, tensor: Tensor, destination: int) -> None:
        self._call(dist.send, tensor, destination)

    def receive(self, into: Tensor, source: int) -> Tensor:
        self._call(dist.recv, into, source)
        return into

    def all_gather_objects(self, value: Any) -> list[Any]:
        outputs: list[Any] = []
        with _refusals():
            dist.all_gather_object(outputs, value, self.native)
        return outputs

    def broadcast_object(self, value: Any, source: int) -> Any:
        holder = [value]
        with _refusals():
            dist.broadcast_object_list(holder, source, self.native)
        return holder[0]

    def _call(self, collective: Any, *arguments: Any, **named: Any) -> None:
        with _refusals():
            task = collective(*arguments, **named, group=self.native, sync_op=self._tasks is None)
        if self._tasks is not None and task is not None:  # a group of one makes no task
            self._tasks.append(task)
