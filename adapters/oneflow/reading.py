"""Reads the tensors, optimizers and calls of a user's OneFlow script."""

from __future__ import annotations

from typing import Any, Iterator

import numpy as np
import oneflow as flow

from conformance.interface.events import WORLD, Group
from conformance.interface.reading import SAMPLE_SIZE, Part, StepReader, stride_for
from conformance.interface.signatures import CallReader

_SMALL = 2**19


class OneFlowReader(StepReader):
    module_class, tensor_class, parameter_class = flow.nn.Module, flow.Tensor, flow.nn.Parameter

    def part(self, tensor: Any) -> Part | None:
        """Reading a global tensor could communicate."""
        return None if tensor.is_global else Part(tensor)

    def arrays(self, tensors: list[Any]) -> Iterator[Any]:
        """Each read is a round trip to OneFlow's threads, so the small tensors share one."""
        kind = (tensors[0].dtype, tensors[0].device) if tensors else None
        small = [one for one in tensors if one.numel() < _SMALL and (one.dtype, one.device) == kind]
        with flow.no_grad():
            joined = _array(flow.cat([one.reshape(-1) for one in small])) if small else np.empty(0)
        ends = np.cumsum([one.numel() for one in small], dtype=int)
        parts = dict(zip(map(id, small), np.split(joined, ends)))
        return (parts[id(one)] if id(one) in parts else _array(one) for one in tensors)

    def samples(self, tensors: list[Any]) -> Iterator[Any]:
        with flow.no_grad():
            return self.arrays([_thinned(one) for one in tensors])

    def settings(self, optimizer: Any) -> list[dict[str, Any]]:
        groups = (group.options for group in optimizer.param_groups)
        return [{k: v for k, v in one.items() if isinstance(v, (int, float))} for one in groups]

    def state(self, optimizer: Any) -> Iterator[Any]:
        for own in (one for one in optimizer._state.values() if isinstance(one, dict)):
            yield from (one for one in own.values() if isinstance(one, flow.Tensor))

    def random_states(self, module: Any) -> list[bytes]:
        """Each dropout layer has a generator, whose state changes only when its kernel has run."""
        layers = (one for one in module.modules() if isinstance(one, flow.nn.Dropout))
        return [b"%d" % one.generator.initial_seed() for one in layers if one.training and one.p]

    def drawn_from(self, module: Any, before: list[bytes]) -> list[bytes]:
        return before


def _thinned(tensor: Any) -> Any:
    size = tensor.numel()
    return tensor.detach().reshape(-1)[:: stride_for(size)] if size > SAMPLE_SIZE else tensor


def _array(tensor: Any) -> Any:
    is_narrow = str(tensor.dtype).endswith("float16")
    return np.ascontiguousarray((tensor.detach().float() if is_narrow else tensor).numpy()).reshape(
        -1
    )


class OneFlowCalls(CallReader):
    tensor_names = ("tensor", "input_tensor", "input", "output", "input_tensor_list")
    #: `scatter` is made of messages, which carry their shapes.
    uneven_kinds = (*CallReader.uneven_kinds, "scatter")

    def form(self, value: Any) -> tuple[str, tuple[int, ...]] | None:
        if isinstance(value, flow.Tensor):
            return str(value.dtype).rpartition(".")[2], tuple(value.shape)
        return None

    def group(self, value: Any) -> Group:
        return WORLD
