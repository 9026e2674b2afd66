"""What is watched in a user's OneFlow script."""

from __future__ import annotations

import sys
from typing import Any, Iterator

import numpy as np
import oneflow as flow

from conformance.interface.watching import Position, Watcher

_COLLECTIVES = (
    *("all_reduce", "reduce", "broadcast", "barrier", "all_gather", "all_gather_into_tensor"),
    *("gather", "scatter", "reduce_scatter", "reduce_scatter_tensor", "all_to_all"),
)
_SMALL = 2**19


class OneFlowWatch:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._will_reduce = False

    def install(self) -> None:
        watcher = self._watcher
        watcher.position, watcher.parameters, watcher.memories = _position, _parameters, _memories
        watcher.is_compiling = flow._oneflow_internal.lazy_mode.is_enabled  # type: ignore[method-assign]
        watcher.calls(flow.comm, _COLLECTIVES)
        watcher.calls(flow.comm, ["send", "recv"], in_step=False)
        # flow.cuda.synchronize() begins with this call, which 0.8 makes a barrier over all ranks.
        is_barrier = flow.__version__.startswith("0.8.")
        watcher.calls(flow._oneflow_internal.eager, ["Sync"], is_barrier, "synchronize")
        watcher.after(flow.nn.parallel, "DistributedDataParallel", self._wrapped)
        watcher.calls(flow.nn.parallel, ["DistributedDataParallel"], label="wrap")
        wrap = flow.nn.parallel.DistributedDataParallel  # it is also imported from its own module
        sys.modules[wrap.__module__].DistributedDataParallel = wrap  # type: ignore[attr-defined]
        watcher.calls(flow.Tensor, ["backward"], self._backward_communicates)
        watcher.calls(flow.nn.Graph, ["__call__"], in_step=False, label="graph")
        for optimizer in vars(flow.optim).values():
            if isinstance(optimizer, type) and issubclass(optimizer, flow.optim.Optimizer):
                watcher.after(optimizer, "step", self._stepped)
        watcher.locate()  # importing it has joined the world

    def _wrapped(
        self, module: Any, *_args: Any, broadcast_buffers: bool = True, **_named: Any
    ) -> None:
        """The wrapper is a set of hooks on the module, whose own hook to broadcast comes next."""
        self._watcher.replicated(module)
        if any(one.grad is not None for one in module.parameters()):
            self._watcher.notice("a module that already has gradients is wrapped")
        sends_buffers = broadcast_buffers and any(True for _ in module.buffers())

        def note_forward(module: Any, _inputs: Any) -> None:
            self._will_reduce |= flow.is_grad_enabled()
            if sends_buffers and not module.training:
                self._watcher.notice("a forward in evaluation mode that broadcasts buffers")

        module.register_forward_pre_hook(
            self._watcher.reported(note_forward, "forward", sends_buffers)
        )
        module._forward_pre_hooks.move_to_end(next(reversed(module._forward_pre_hooks)), last=False)

    def _backward_communicates(self, *_args: Any, **_named: Any) -> bool:
        answer, self._will_reduce = self._will_reduce, False
        return answer

    def _stepped(self, _value: Any, optimizer: Any, *_args: Any, **_named: Any) -> None:
        self._watcher.stepped(one for group in optimizer.param_groups for one in group.parameters)


def _position() -> Position:
    return Position(flow.env.get_rank(), flow.env.get_world_size())


def _parameters(module: Any) -> Iterator[tuple[str, Any]]:
    """Reading a global tensor could communicate."""
    return ((name, value) for name, value in module.named_parameters() if not value.is_global)


def _memories(parameters: list[Any]) -> Iterator[Any]:
    """Each read is a round trip to OneFlow's threads, so the small parameters share one."""
    kind = parameters[0].dtype, parameters[0].device
    small = [one for one in parameters if one.numel() < _SMALL and (one.dtype, one.device) == kind]
    with flow.no_grad():
        joined = flow.cat([one.flatten() for one in small]).numpy() if small else np.empty(0)
    parts = dict(
        zip(map(id, small), np.split(joined, np.cumsum([one.numel() for one in small], dtype=int)))
    )
    for one in parameters:
        values = parts[id(one)] if id(one) in parts else one.numpy()
        yield np.ascontiguousarray(values).reshape(-1).view("uint8")
