"""`paddle.distributed`."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Any, Iterator, Sequence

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
    with lacking, strided:
        yield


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

    def subgroup(self, ranks: Sequence[int]) -> Group:
        with _refusals():
            return type(self)(dist.new_group(list(ranks)))

    def barrier(self) -> None:
        with _refusals():
            dist.barrier(self.native)

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        with _refusals(), refusal(ValueError, "^Unknown reduce_op", f"Paddle has no {op}"):
            dist.all_reduce(tensor, getattr(dist.ReduceOp, _OPS[op]), self.native)
        return tensor

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        with _refusals():
            return PaddlePending(dist.all_reduce(tensor, group=self.native, sync_op=False), tensor)

    def reduce(self, tensor: Tensor, destination: int) -> Tensor:
        with _refusals():
            dist.reduce(tensor, destination, group=self.native)
        return tensor

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        with _refusals():
            dist.broadcast(tensor, source, self.native)
        return tensor

    def all_gather(self, tensor: Tensor) -> list[Tensor]:
        outputs: list[Tensor] = []
        with _refusals():
            dist.all_gather(outputs, tensor, self.native)
        return outputs

    def gather(self, tensor: Tensor, destination: int) -> list[Tensor] | None:
        outputs: list[Tensor] = []
        with _refusals():
            dist.gather(tensor, outputs, destination, self.native)
        return outputs if dist.get_rank() == destination else None

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        with _refusals():
            dist.scatter(into, tensors, source, self.native)
        return into

    def reduce_scatter(self, tensors: list[Tensor]) -> Tensor:
        output = paddle.zeros_like(tensors[0])
        with _refusals():
            dist.reduce_scatter(output, tensors, group=self.native)
        return output

    def all_to_all(self, tensors: list[Tensor]) -> list[Tensor]:
        outputs: list[Tensor] = []
        with _refusals():  # the order of the two lists differs between releases
            dist.alltoall(in_tensor_list=tensors, out_tensor_list=outputs, group=self.native)
        return outputs

    def send(self, tensor: Tensor, destination: int) -> None:
        with _refusals():
            dist.send(tensor, destination, self.native)

    def receive(self, into: Tensor, source: int) -> Tensor:
        with _refusals():
            dist.recv(into, source, self.native)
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
