"""What is watched in a user's Paddle script."""

from __future__ import annotations

import ctypes
import os
from typing import Any, Iterator

import numpy as np
import paddle
import paddle.distributed as dist

from conformance.interface.watching import Position, Watcher

_COLLECTIVES = (
    *("all_reduce", "reduce", "broadcast", "barrier", "all_gather", "gather", "scatter"),
    *("reduce_scatter", "alltoall", "alltoall_single", "all_gather_object"),
    *("broadcast_object_list", "scatter_object_list"),
)
_WITH_OUTPUTS = ("gather", "scatter", "reduce_scatter", "alltoall", "alltoall_single")


class PaddleWatch:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._will_reduce = False

    def install(self) -> None:
        watcher = self._watcher
        watcher.position, watcher.parameters = _position, _parameters
        watcher.memories = lambda parameters: map(_memory, parameters)
        for name in _COLLECTIVES:
            watcher.calls(
                dist,
                [name],
                lambda *args, name=name, **named: self._is_for_all(name, *args, *named.values()),
            )
        watcher.calls(dist, ["init_parallel_env", "new_group"])
        watcher.calls(dist, ["send", "recv"], in_step=False)
        watcher.calls(paddle.device, ["synchronize"], in_step=False)
        watcher.after(paddle.DataParallel, "__init__", self._wrapped)
        watcher.calls(
            paddle.DataParallel,
            ["__init__"],
            lambda *args, **named: self._is_for_all("wrap", *args, *named.values()),
            "wrap",
        )
        watcher.calls(paddle.DataParallel, ["forward"], self._forward_communicates)
        watcher.calls(paddle.Tensor, ["backward"], self._backward_communicates)
        watcher.after(paddle.Model, "__init__", self._built)
        for optimizer in vars(paddle.optimizer).values():
            if isinstance(optimizer, type) and issubclass(optimizer, paddle.optimizer.Optimizer):
                for name in vars(optimizer).keys() & {"step", "minimize"}:
                    watcher.after(optimizer, name, self._stepped)

    def _is_for_all(self, name: str, *arguments: Any) -> bool:
        items = [item for one in arguments for item in (one if type(one) is list else [one])]
        tensors = [one for one in items if isinstance(one, paddle.Tensor)]
        groups = [one for one in arguments if isinstance(one, dist.communication.group.Group)]
        if any(one.dtype == paddle.float16 for one in tensors):
            self._watcher.notice(f"{name} of float16 values")
        if any(one.is_dense() and not one.is_contiguous() for one in tensors):
            self._watcher.notice(f"{name} of a strided view")
        if name in _WITH_OUTPUTS and any(group.nranks == 1 for group in groups):
            self._watcher.notice(f"{name} into outputs in a group of one rank")
        return all(group.id == 0 for group in groups)

    def _wrapped(self, _value: None, wrapper: Any, *_args: Any, **_named: Any) -> None:
        self._watcher.replicated(wrapper._layers, getattr(wrapper.group, "ranks", None))

    def _built(self, _value: None, model: Any, *_args: Any, **_named: Any) -> None:
        self._watcher.replicated(model.network)
        if model._adapter._nranks == 1:
            self._watcher.notice("a paddle.Model that is built while the world's size is 1")

    def _forward_communicates(self, wrapper: Any, *_args: Any, **_named: Any) -> bool:
        is_for_all = getattr(wrapper.group, "id", 0) == 0
        self._will_reduce |= is_for_all and paddle.is_grad_enabled() and wrapper.grad_need_sync
        return False

    def _backward_communicates(self, *_args: Any, **_named: Any) -> bool:
        answer, self._will_reduce = self._will_reduce, False
        return answer

    def _stepped(self, _value: Any, optimizer: Any, *_args: Any, **_named: Any) -> None:
        given = optimizer._parameter_list or []
        if not paddle.in_dynamic_mode():  # minimize has only added to a program
            return
        groups = [one["params"] if isinstance(one, dict) else [one] for one in given]
        self._watcher.stepped(parameter for group in groups for parameter in group)


def _position() -> Position:
    if dist.is_initialized():
        return Position(dist.get_rank(), dist.get_world_size())
    # Not through Paddle, which would keep the answer although spawn changes the variable later.
    return Position(int(os.environ.get("PADDLE_TRAINER_ID", 0)), 1)


def _parameters(layer: Any) -> Iterator[tuple[str, Any]]:
    """Running statistics are among Paddle's parameters, and each rank has its own."""
    for name, value in layer.named_parameters():
        is_own = getattr(value, "is_distributed", False) or getattr(value, "no_sync", False)
        if not (value.stop_gradient or is_own or value.is_dist()):
            yield name, value


def _memory(parameter: Any) -> Any:
    if not (parameter.place.is_cpu_place() and parameter.is_contiguous()):
        return np.ascontiguousarray(parameter.numpy()).reshape(-1).view("uint8")
    size = int(np.prod(parameter.shape)) * parameter.element_size()
    return np.frombuffer(
        (ctypes.c_char * size).from_address(parameter.data_ptr()), "uint8"
    )  # numpy() would copy
