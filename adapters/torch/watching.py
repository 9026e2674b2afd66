"""What is watched in a user's torch script."""

from __future__ import annotations

import inspect
import weakref
from typing import Any, Callable, Iterator

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel
from torch.optim.optimizer import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
)

from conformance.interface.watching import Position, Watcher

_COLLECTIVES = (
    *("all_reduce", "reduce", "broadcast", "barrier", "monitored_barrier", "gather", "scatter"),
    *("all_gather", "all_gather_into_tensor", "reduce_scatter", "reduce_scatter_tensor"),
    *("all_to_all", "all_to_all_single", "all_gather_object", "gather_object"),
    *("broadcast_object_list", "scatter_object_list"),
    *("all_gather_single", "reduce_scatter_single"),
)


class TorchWatch:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._wrappers: weakref.WeakSet[Any] = weakref.WeakSet()
        self._local: weakref.WeakSet[Any] = weakref.WeakSet()
        self._will_reduce = False
        self._stepping: Any = None

    def install(self) -> None:
        watcher = self._watcher
        watcher.position, watcher.parameters = _position, self._parameters
        watcher.memories = lambda parameters: map(_memory, parameters)
        watcher.is_compiling = _compilers_flag()  # type: ignore[method-assign]
        watcher.swap_compiler = torch._C._dynamo.eval_frame.set_eval_frame  # type: ignore[method-assign]
        for name in _COLLECTIVES:
            if hasattr(dist, name):
                self._watch_collective(name)
        watcher.calls(dist, ["init_process_group", "new_group"])
        watcher.calls(dist, ["send", "recv", "destroy_process_group"], in_step=False)
        watcher.calls(torch.cuda, ["synchronize"], in_step=False)
        watcher.after(DistributedDataParallel, "__init__", self._wrapped)
        watcher.after(DistributedDataParallel, "register_comm_hook", self._hooked)
        watcher.calls(
            DistributedDataParallel,
            ["__init__"],
            _is_for_all(DistributedDataParallel.__init__),
            "wrap",
        )
        watcher.calls(DistributedDataParallel, ["forward"], self._forward_communicates)
        watcher.calls(torch.Tensor, ["backward"], self._backward_communicates)
        register_optimizer_step_pre_hook(lambda one, *_: watcher.aside(self._before_step, one))
        register_optimizer_step_post_hook(lambda one, *_: watcher.aside(self._after_step, one))

    def _watch_collective(self, name: str) -> None:
        is_for_all = _is_for_all(getattr(dist, name))

        def in_step(*args: Any, **named: Any) -> bool:
            if (
                args
                and isinstance(args[0], torch.Tensor)
                and not args[0].is_sparse
                and not args[0].is_contiguous()
            ):
                self._watcher.notice(f"{name} of a strided view")
            return is_for_all(*args, **named)

        # torch's compiler knows a collective by its identity with the one that is defined here.
        self._watcher.calls(dist, [name], in_step)
        setattr(dist.distributed_c10d, name, getattr(dist, name))

    def _wrapped(self, _value: None, wrapper: Any, *_args: Any, **_named: Any) -> None:
        self._wrappers.add(wrapper)
        self._watcher.replicated(
            wrapper.module, dist.get_process_group_ranks(wrapper.process_group)
        )

    def _hooked(self, _value: None, wrapper: Any, state: Any, hook: Any) -> None:
        if getattr(hook, "__name__", "") == "post_localSGD_hook":
            self._local.add(wrapper)

    def _forward_communicates(self, wrapper: Any, *_args: Any, **_named: Any) -> bool:
        if wrapper._join_config.enable or not _is_world(wrapper.process_group):
            return False  # a rank that has joined answers with calls that are not seen here
        self._will_reduce |= torch.is_grad_enabled() and wrapper.require_backward_grad_sync
        if wrapper.will_sync_module_buffers() and not wrapper.training:
            self._watcher.notice("a forward in evaluation mode that broadcasts buffers")
        return bool(wrapper.will_sync_module_buffers())

    def _backward_communicates(self, *_args: Any, **_named: Any) -> bool:
        answer, self._will_reduce = self._will_reduce, False
        return answer

    def _before_step(self, optimizer: Any) -> None:
        """An optimizer that shards its work steps an inner one, and only then shares the result."""
        frames = list(_outwards(inspect.currentframe()))
        if self._stepping is None or self._stepping[1] not in frames:
            step = next(one for one in frames if one.f_globals["__name__"].startswith("torch."))
            self._stepping = optimizer, step

    def _after_step(self, optimizer: Any) -> None:
        if not (self._stepping and self._stepping[0] is optimizer):
            return
        self._stepping = None
        # Reading a parameter would spoil the capture of a CUDA graph.
        if not (torch.cuda.is_initialized() and torch.cuda.is_current_stream_capturing()):
            self._watcher.stepped(
                one for group in optimizer.param_groups for one in group["params"]
            )

    def _parameters(self, module: Any) -> Iterator[tuple[str, Any]]:
        for wrapper in (one for one in self._wrappers if one.module is module):
            if not wrapper.require_backward_grad_sync:  # a step under `no_sync` is local SGD
                self._local.add(wrapper)
            if wrapper._join_config.enable or wrapper in self._local:
                return  # the ranks take different steps on purpose
            for name, value in module.named_parameters():
                if type(value) is torch.nn.Parameter and name not in wrapper.parameters_to_ignore:
                    yield name, value


def _outwards(frame: Any) -> Iterator[Any]:
    while frame:
        yield frame
        frame = frame.f_back


def _position() -> Position | None:
    return Position(dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else None


def _memory(parameter: Any) -> Any:
    flat = parameter.detach().cpu().reshape(-1)
    return flat.view(torch.uint8).numpy()


def _is_world(group: Any) -> bool:
    return group is None or group is dist.group.WORLD


def _is_for_all(function: Any) -> Callable[..., bool]:
    names = list(inspect.signature(function).parameters)
    name = "group" if "group" in names else "process_group"
    position = names.index(name)
    return lambda *args, **named: _is_world(
        args[position] if position < len(args) else named.get(name)
    )


def _compilers_flag() -> Any:
    """The compiler takes this very function for a constant, and so skips the rest of our code."""
    return (
        getattr(getattr(torch, "compiler", None), "is_compiling", None) or torch._utils.is_compiling
    )
