"""How the tensors, modules and optimizers of a user's script are read, without communicating."""

from __future__ import annotations

from typing import Any, Iterable, NamedTuple, Sequence

#: About so many values make a sample of a tensor.
SAMPLE_SIZE = 64


class Part(NamedTuple):
    """The box of a tensor that this rank holds."""

    #: A plain tensor.
    tensor: Any
    #: That of the whole, or `None` if this is the whole.
    shape: Sequence[int] | None = None
    #: Where the box begins, on each axis.
    offsets: Sequence[int] = ()


class StepReader:
    """An adapter that leaves this as it is has its replicas compared, and nothing else."""

    module_class: Any = ()
    tensor_class: Any = ()
    parameter_class: Any = ()

    def can_read(self) -> bool:
        """Not so while reading a value would disturb the framework, as in a graph's capture."""
        return True

    def named_parameters(self, module: Any) -> Iterable[tuple[str, Any]]:
        """All of them, sharded or not."""
        return module.named_parameters() if isinstance(module, self.module_class) else ()

    def is_trainable(self, tensor: Any) -> bool:
        """Whether a backward gives it a gradient."""
        return bool(tensor.requires_grad)

    def part(self, tensor: Any) -> Part | None:
        """`None` if its values cannot be read."""

    def gradient(self, parameter: Any) -> Part | None:
        """This rank's part of it, if there is one."""
        return None if parameter.grad is None else self.part(parameter.grad)

    def arrays(self, tensors: list[Any]) -> Iterable[Any]:
        """The values of plain tensors as flat arrays, if possible without a copy.

        Floats of fewer than 32 bits are widened.
        """
        return ()

    def samples(self, tensors: list[Any]) -> Iterable[Any]:
        """As `arrays`, with only some of each tensor's values."""
        return (values[:: stride_for(len(values))] for values in self.arrays(tensors))

    def is_narrow(self, tensor: Any) -> bool:
        """Whether it holds floats of fewer than 32 bits."""
        return str(tensor.dtype).endswith("float16")

    def kept(self, loss: Any) -> Any:
        """A copy that holds no graph."""
        return loss.detach().clone()

    def settings(self, optimizer: Any) -> list[dict[str, Any]]:
        """For each group of parameters, `lr` and whatever else the user has set."""
        return []

    def state(self, optimizer: Any) -> Iterable[Any]:
        """Its tensors, in an order that is the same on every rank."""
        return ()

    def random_states(self, module: Any) -> list[bytes]:
        """Those of the generators from which the module could draw."""
        return []

    def drawn_from(self, module: Any, before: list[bytes]) -> list[bytes]:
        """Which of the states from before its forward have been used."""
        return [old for old, new in zip(before, self.random_states(module)) if old != new]


def stride_for(size: int) -> int:
    """It is odd, so that a sample does not keep to one column."""
    return size // SAMPLE_SIZE | 1


class _Memory:
    def __init__(self, owner: Any, address: int, size: int, dtype: str) -> None:
        self.owner = owner
        layout = {"shape": (size,), "typestr": dtype, "version": 3}
        self.__array_interface__ = {"data": (address, True), **layout}


def array_at(owner: Any, address: int, size: int, dtype: str) -> Any:
    """A view of a tensor's memory, which keeps the tensor alive and leaves no mark on it."""
    import numpy as np

    return np.asarray(_Memory(owner, address, size, dtype)) if size else np.empty(0, dtype)
