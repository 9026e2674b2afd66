"""What is watched in a user's torch script."""

from __future__ import annotations

import functools
import inspect
import os
import weakref
from typing import Any, Iterator

import torch
import torch.distributed as dist
from torch.distributed.algorithms.join import Join
from torch.nn.parallel import DistributedDataParallel
from torch.optim.optimizer import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
)
from torch.utils import data

from conformance.interface.events import STEP_WITHOUT_SYNC, Restartable
from conformance.interface.signatures import binder
from conformance.interface.watching import Position, Watcher
from conformance.interface.watching.batches import leaves_of

from ..deepspeed.watching import EngineWatch
from .loaders import source_of
from .reading import TorchReader, parameter_groups, parameters_of
from .signatures import FUNCTIONAL, KINDS, TorchCalls

_FSDP_STATE = "torch.distributed.fsdp._fully_shard._fsdp_state"
_NARROW = (torch.float16, torch.bfloat16)


class TorchWatch:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._steps = watcher, watcher.steps
        self._reader, self._calls = TorchReader(), TorchCalls(watcher.notice)
        self._engines = EngineWatch(watcher, self._reader)
        self._wrappers: weakref.WeakSet[Any] = weakref.WeakSet()
        self._will_reduce = False
        #: The id of the optimizer whose step is under way.
        self._stepping: int | None = None

    def install(self) -> None:
        watcher = self._watcher
        watcher.position, watcher.parameters = _position, self._parameters
        watcher.reader, watcher.memories = self._reader, self._reader.arrays
        watcher.is_compiling = _compilers_flag()  # type: ignore[method-assign]
        watcher.swap_compiler = torch._C._dynamo.eval_frame.set_eval_frame  # type: ignore[method-assign]
        self._watch_communication()
        self._watch_training()
        self._watch_data()
        watcher.once_imported("deepspeed", self._engines.install)
        watcher.once_imported("transformers.trainer", self._watch_trainer)
        watcher.once_imported(_FSDP_STATE, self._watch_fsdp)
        watcher.modules(torch.nn.Module, torch.is_grad_enabled)
        if _has_restarts_left():
            watcher.emit(Restartable())
        if self._steps.sketcher:
            watcher.after(torch.autocast, "__enter__", self._autocasts)

    def _watch_communication(self) -> None:
        watcher, c10d = self._watcher, dist.distributed_c10d
        watcher.collectives(dist, KINDS, self._calls)
        # torch knows a function by its identity with the one that is defined there.
        vars(c10d).update({name: vars(dist)[name] for name in KINDS.keys() & vars(dist).keys()})
        watcher.once_imported(FUNCTIONAL, self._watch_functional)
        watcher.calls(dist, ["init_process_group"])
        watcher.calls(
            dist, ["new_group"], lambda *_, **named: not named.get("use_local_synchronization")
        )
        watcher.after(dist, "destroy_process_group", None, self._destroys)
        watcher.calls(dist, ["batch_isend_irecv", "destroy_process_group"], in_step=False)
        watcher.calls(torch.cuda, ["synchronize"], in_step=False)
        watcher.spawns(torch.multiprocessing, "spawn")
        watcher.spawns(torch.multiprocessing, "start_processes")

    def _watch_functional(self, module: Any) -> None:
        self._watcher.collectives(module, KINDS, self._calls)
        self._watcher.calls(module, ["wait_tensor"], in_step=False)

    def _watch_training(self) -> None:
        watcher, wrapper = self._watcher, DistributedDataParallel
        bind = binder(wrapper.__init__)
        watcher.after(wrapper, "__init__", self._wrapped)
        watcher.calls(
            wrapper, ["__init__"], lambda *a, **k: _is_world(bind(a, k)["process_group"]), "wrap"
        )
        watcher.after(wrapper, "register_comm_hook", self._hooked)
        watcher.after(wrapper, "forward", self._forwarded, self._forward)
        # All that `after` wraps shares this code. The compiler may trace through it, but a trace
        # that began there would make graphs that the script alone does not get.
        hooks = wrapper.forward.__code__
        watcher.once_imported("torch._dynamo.eval_frame", lambda frames: frames.skip_code(hooks))
        watcher.calls(wrapper, ["forward"], self._forward_communicates)
        watcher.after(Join, "__exit__", self._joined)
        # `Tensor.backward` calls this one. Reentrant recomputation calls it within itself.
        torch.autograd.backward = self._tapping_inner_passes(torch.autograd.backward)
        watcher.after(torch.autograd, "backward", self._backwarded, self._backward)
        watcher.calls(torch.autograd, ["backward"], self._backward_communicates)
        register_optimizer_step_pre_hook(
            lambda optimizer, *_: watcher.aside(self._before_step, optimizer)
        )
        register_optimizer_step_post_hook(
            lambda optimizer, *_: watcher.aside(self._after_step, optimizer)
        )

    def _watch_data(self) -> None:
        watcher, steps = self._watcher, self._steps
        steps.epochs.tap(
            data.DistributedSampler, lambda sampler: getattr(sampler, "shuffle", False)
        )
        steps.epochs.tap(data.RandomSampler, lambda _: True)
        loader = data.dataloader._BaseDataLoaderIter
        steps.shares.tap(loader, source_of)
        watcher.after(loader, "_next_index", steps.shares.indexed)
        watcher.after(loader, "_reset", None, steps.shares.restart)
        # It opens files from native code.
        watcher.after(torch.serialization, "_open_zipfile_writer", None, watcher.writes)

    def _watch_trainer(self, module: Any) -> None:
        def built(*_args: Any, **_named: Any) -> None:
            self._steps.is_seeded_alike = True

        self._watcher.after(module.Trainer, "__init__", built)

    def _watch_fsdp(self, module: Any) -> None:
        """Both run inside FSDP's hooks, which no compiler traces."""
        self._watcher.after(module.FSDPState, "_root_pre_forward", self._sharded_forward)
        self._watcher.after(
            module.FSDPState, "_register_pre_backward_hook", self._sharded_forwarded
        )

    def _sharded_forward(self, _value: Any, state: Any, module: Any, *batch: Any) -> None:
        if not (state._is_root and torch.is_grad_enabled() and module.training):
            return
        if not self._steps.replicas.of(module):
            self._reader.sharded_roots.add(state)
            self._watcher.replicated(module, _data_parallel_ranks(state))
            if len({id(group.mesh_info.mesh) for group in parameter_groups(state)}) > 1:
                self._excuse(module, "its layers are sharded over different meshes")
            if self._steps.sketcher and state._mp_policy.param_dtype in _NARROW:
                self._steps.sketcher.is_narrow = True
        self._steps.forward(module, batch, will_average=False)

    def _sharded_forwarded(self, _value: Any, state: Any, *_args: Any) -> None:
        if state._is_root:
            for module in state._modules:
                self._steps.forwarded(module)

    def _autocasts(self, _value: Any, autocast: Any) -> None:
        if self._steps.sketcher and autocast._enabled and torch.is_grad_enabled():
            self._steps.sketcher.is_narrow = True

    def _destroys(self, group: Any = None) -> None:
        if _is_world(group):
            self._watcher.finishes()

    def _wrapped(self, _value: None, wrapper: Any, *_args: Any, **_named: Any) -> None:
        self._wrappers.add(wrapper)
        self._watcher.replicated(
            wrapper.module, dist.get_process_group_ranks(wrapper.process_group)
        )

    def _hooked(self, _value: None, wrapper: Any, state: Any, hook: Any) -> None:
        is_local = getattr(hook, "__name__", "") == "post_localSGD_hook"
        self._excuse(wrapper.module, "a communication hook reduces them", is_local)

    def _excuse(self, module: Any, caveat: str, is_local: bool = False) -> None:
        if replica := self._steps.replicas.of(module):
            replica.caveat, replica.is_local = (
                replica.caveat or caveat,
                replica.is_local or is_local,
            )

    def _joined(self, _value: Any, join: Any, *_args: Any) -> None:
        for wrapper in (x for x in join._joinables if x in self._wrappers and join._enable):
            self._steps.rest(wrapper.module)
            self._steps.renew(wrapper.module)

    def _forward(self, wrapper: Any, /, *args: Any, **named: Any) -> None:
        if torch.is_grad_enabled() and wrapper.module.training:
            self._steps.forward(wrapper.module, (args, named), wrapper.require_backward_grad_sync)

    def _forwarded(self, _value: Any, wrapper: Any, /, *_args: Any, **_named: Any) -> None:
        self._steps.forwarded(wrapper.module)

    def _forward_communicates(self, wrapper: Any, /, *_args: Any, **_named: Any) -> bool:
        if wrapper._join_config.enable or not _is_world(wrapper.process_group):
            return False  # a rank that has joined answers with calls that are not seen here
        self._will_reduce |= torch.is_grad_enabled() and wrapper.require_backward_grad_sync
        if wrapper.will_sync_module_buffers() and not wrapper.training:
            self._watcher.notice("a forward in evaluation mode that broadcasts buffers")
        return bool(wrapper.will_sync_module_buffers())

    def _backward(self, tensors: Any, *_args: Any, **_named: Any) -> None:
        if not _is_within_backward():
            self._steps.backward(tensors)

    def _backwarded(self, *_args: Any, **_named: Any) -> None:
        if not _is_within_backward():
            self._steps.backwarded()

    def _tapping_inner_passes(self, backward: Any) -> Any:
        def tap(tensors: Any) -> None:
            if _is_within_backward():
                self._steps.ledger.tap(leaves_of(tensors), ())

        @functools.wraps(backward)
        def watched(tensors: Any, *args: Any, **named: Any) -> Any:
            self._watcher.aside(tap, tensors)
            return backward(tensors, *args, **named)

        return watched

    def _backward_communicates(self, *_args: Any, **_named: Any) -> bool:
        answer, self._will_reduce = self._will_reduce, False
        return answer

    def _before_step(self, optimizer: Any) -> None:
        if self._engines.stepping is None and _is_outermost_step():
            self._stepping = id(optimizer)
            if self._reader.can_read():
                self._steps.before(parameters_of(optimizer), optimizer)

    def _after_step(self, optimizer: Any) -> None:
        if self._engines.stepping is not None:
            self._engines.keep_gradients()
        if self._stepping != id(optimizer):
            return
        self._stepping = None
        for wrapper in self._wrappers:
            if not wrapper.require_backward_grad_sync:  # a step under `no_sync` is local SGD
                stepped = set(map(id, parameters_of(optimizer)))
                if not stepped.isdisjoint(map(id, wrapper.parameters())):
                    self._excuse(wrapper.module, "", is_local=True)
                    self._watcher.notice(STEP_WITHOUT_SYNC)
        if self._reader.can_read():
            self._watcher.stepped(parameters_of(optimizer), optimizer)

    def _parameters(self, module: Any) -> Iterator[tuple[str, Any]]:
        yield from self._engines.parameters(module)
        for wrapper in (wrapper for wrapper in self._wrappers if wrapper.module is module):
            for name, value in module.named_parameters():
                if getattr(value, "_post_accumulate_grad_hooks", None):
                    self._excuse(module, "the script has hooks on them")
                if type(value) is torch.nn.Parameter and name not in wrapper.parameters_to_ignore:
                    yield name, value


def _data_parallel_ranks(root: Any) -> list[int]:
    """Those that are to be fed different batches."""
    for group in parameter_groups(root):
        return sorted(group.mesh_info.mesh.mesh.flatten().tolist())
    return [dist.get_rank()]


def _is_within_backward() -> bool:
    return bool(torch._C._current_graph_task_id() != -1)


def _has_restarts_left() -> bool:
    done, most = (
        os.environ.get(f"TORCHELASTIC_{x}", "") for x in ("RESTART_COUNT", "MAX_RESTARTS")
    )
    return done.isdigit() and most.isdigit() and int(done) < int(most)


def _is_outermost_step() -> bool:
    """An optimizer that shards its work steps an inner one, and only then shares the result.

    One function of torch's calls the hooks of every optimizer. No frame may be kept here: it would
    keep the script's variables alive, and through its wrapper the process group.
    """
    codes, frame = [], inspect.currentframe()
    while frame:
        if frame.f_globals.get("__name__", "").startswith("torch."):
            codes.append(frame.f_code)
        frame = frame.f_back
    return codes.count(codes[0]) == 1


def _position() -> Position | None:
    return Position(dist.get_rank(), dist.get_world_size()) if dist.is_initialized() else None


def _is_world(group: Any) -> bool:
    return group is None or group is dist.group.WORLD


def _compilers_flag() -> Any:
    """The compiler takes this very function for a constant, and so skips the rest of our code."""
    return (
        getattr(getattr(torch, "compiler", None), "is_compiling", None) or torch._utils.is_compiling
    )
