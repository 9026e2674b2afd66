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
        small = [
            tensor
            for tensor in tensors
            if tensor.numel() < _SMALL and (tensor.dtype, tensor.device) == kind
        ]
        with flow.no_grad():
            joined = (
                _array(flow.cat([tensor.reshape(-1) for tensor in small])) if small else np.empty(0)
            )
        ends = np.cumsum([tensor.numel() for tensor in small], dtype=int)
        parts = dict(zip(map(id, small), np.split(joined, ends)))
        return (parts[id(tensor)] if id(tensor) in parts else _array(tensor) for tensor in tensors)

    def samples(self, tensors: list[Any]) -> Iterator[Any]:
        with flow.no_grad():
            return self.arrays([_thinned(tensor) for tensor in tensors])

    def settings(self, optimizer: Any) -> list[dict[str, Any]]:
        groups = (group.options for group in optimizer.param_groups)
        return [{k: v for k, v in group.items() if isinstance(v, (int, float))} for group in groups]

    def state(self, optimizer: Any) -> Iterator[Any]:
        for moments in (entry for entry in optimizer._state.values() if isinstance(entry, dict)):
            yield from (moment for moment in moments.values() if isinstance(moment, flow.Tensor))

    def random_states(self, module: Any) -> list[bytes]:
        """Each dropout layer has a generator, whose state changes only when its kernel has run."""
        layers = (layer for layer in module.modules() if isinstance(layer, flow.nn.Dropout))
        return [
            b"%d" % layer.generator.initial_seed() for layer in layers if layer.training and layer.p
        ]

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
