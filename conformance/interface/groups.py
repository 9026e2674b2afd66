"""Collectives and point-to-point messages.

They take and return the framework's tensors, and work in place where the framework does.
Ranks are always named by their index in the world, also in a subgroup.
"""

from __future__ import annotations

from typing import Any, Sequence

from .tracing import Surface

Tensor = Any  # the framework's own; cases use only Python's operators on it


class Pending(Surface):
    """A collective that is under way."""

    def wait(self) -> Tensor:
        """Wait for it, and return its result."""
        raise self._omitted()


class Group(Surface):
    """Some or all of the ranks. A reduction's `op` is `sum`, `product`, `min`, `max` or `mean`.

    Where `into` is optional, the adapter makes the outputs by default. It may leave out an optional
    parameter other than that of `all_reduce`, which skips the cases that pass it.
    """

    def subgroup(self, ranks: Sequence[int]) -> Group:
        """Every rank of the world must ask, whether or not it is a member."""
        raise self._omitted()

    def asynchronous(self) -> Group:
        """The same ranks. Its calls only begin, and their tensors are ready after `wait`."""
        raise self._omitted()

    def wait(self) -> None:
        """Wait for all that an `asynchronous` group has begun."""
        raise self._omitted()

    def barrier(self) -> None:
        """Wait for every rank."""
        raise self._omitted()

    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        """The reduction over all ranks."""
        raise self._omitted()

    def start_all_reduce(self, tensor: Tensor) -> Pending:
        """Begin a sum without waiting for it."""
        raise self._omitted()

    def reduce(self, tensor: Tensor, destination: int, op: str = "sum") -> Tensor:
        """The reduction, which only `destination` can rely on."""
        raise self._omitted()

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        """The tensor of `source`."""
        raise self._omitted()

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        """Every rank's tensor, in rank order."""
        raise self._omitted()

    def gather(
        self, tensor: Tensor, destination: int, into: list[Tensor] | None = None
    ) -> list[Tensor] | None:
        """As `all_gather` on `destination`, and `None` elsewhere."""
        raise self._omitted()

    def scatter(self, into: Tensor, tensors: list[Tensor] | None, source: int) -> Tensor:
        """This rank's one of the `tensors`, which only `source` passes."""
        raise self._omitted()

    def reduce_scatter(self, tensors: list[Tensor], op: str = "sum", into: Tensor = None) -> Tensor:
        """On rank `i`, the reduction of every rank's `tensors[i]`."""
        raise self._omitted()

    def all_to_all(self, tensors: list[Tensor], into: list[Tensor] | None = None) -> list[Tensor]:
        """On rank `i`, every rank's `tensors[i]`."""
        raise self._omitted()

    def all_gather_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        """As `all_gather`, with the outputs joined along the first axis."""
        raise self._omitted()

    def reduce_scatter_tensor(self, tensor: Tensor, into: Tensor, op: str = "sum") -> Tensor:
        """As `reduce_scatter`, with the inputs joined along the first axis."""
        raise self._omitted()

    def all_to_all_tensor(self, tensor: Tensor, into: Tensor) -> Tensor:
        """As `all_to_all`, with inputs and outputs joined along the first axis."""
        raise self._omitted()

    def send(self, tensor: Tensor, destination: int) -> None:
        """Send to one rank."""
        raise self._omitted()

    def receive(self, into: Tensor, source: int) -> Tensor:
        """Receive from one rank."""
        raise self._omitted()

    def all_gather_objects(self, value: Any) -> list[Any]:
        """Every rank's picklable value, in rank order."""
        raise self._omitted()

    def broadcast_object(self, value: Any, source: int) -> Any:
        """The picklable value of `source`."""
        raise self._omitted()
