"""The sites of torch."""

from __future__ import annotations

import contextlib
import itertools
import weakref
from collections.abc import Iterator
from typing import Any, Callable

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel
from torch.utils._pytree import tree_leaves

from .calls import Array, Call, holding
from .sites import Function, Steps, arguments_of, around, patch_sampler, patch_seed
from .switch import outcome

#: The argument that each collective writes to.
_OUTPUTS = {
    "all_reduce": "tensor",
    "broadcast": "tensor",
    "reduce": "tensor",
    "scatter": "tensor",
    "recv": "tensor",
    "all_gather": "tensor_list",
    "gather": "gather_list",
    "reduce_scatter": "output",
    "all_to_all": "output_tensor_list",
    "reduce_scatter_single": "output",
    "all_gather_single": "output_tensor",
}
_DTYPES = (torch.float64, torch.float32, torch.float16, torch.bfloat16, torch.int64, torch.int32)
_steps: weakref.WeakKeyDictionary[Any, Steps] = weakref.WeakKeyDictionary()


def patch() -> None:
    for name in _OUTPUTS:
        _patch_collective(name)
    _patch_reducer()
    _patch_wrapper()
    patch_sampler(torch.utils.data.DistributedSampler)
    _patch_generator()
    _patch_loading()


def _untraced(function: Function) -> Function:
    """The compiler skips torch's own frames in a wrapper, but it would try to trace ours."""
    disabled: Function = torch._disable_dynamo(function)
    return disabled


def _rank() -> int:
    return int(dist.get_rank()) if dist.is_initialized() else 0


def _tensors(tree: Any) -> list[Any]:
    """The memory of its tensors, as far as NumPy can stand for it."""
    found = []
    for leaf in tree_leaves(tree):
        tensor = getattr(leaf, "_local_tensor", leaf)
        if type(tensor) in (torch.Tensor, torch.nn.Parameter) and tensor.dtype in _DTYPES:
            tensor = tensor._values() if tensor.is_sparse else tensor.data
            if tensor.is_cpu and 0 not in tensor.stride():
                found.append(tensor)
    return found


def _read(tensor: Any) -> Array:
    values: Array = (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy().copy()
    return values


def _write(tensor: Any, values: Array | None) -> None:
    if values is not None:
        tensor.copy_(torch.from_numpy(values))


def _facts(tensor: Any) -> dict[str, Any]:
    return {"dtype": str(tensor.dtype).rpartition(".")[2], "rank": _rank()}


def _expose(site: str, tree: Any, olds: list[Array] | None = None, **facts: Any) -> None:
    """Let the armed mutant change these tensors."""
    for tensor, old in zip(_tensors(tree), olds or itertools.repeat(None)):
        _write(tensor, outcome(Call(site, _read(tensor), old=old, **_facts(tensor), **facts)))


def _snapshot(tree: Any) -> list[Array]:
    return [_read(tensor) for tensor in _tensors(tree)]


class _Pending:
    """The handle of an asynchronous collective, whose output is exposed once it is there."""

    def __init__(self, work: Any, finish: Callable[[], None]) -> None:
        self.work = work
        self._unfinished = [finish]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.work, name)

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        answer = self.work.wait(*args, **kwargs)
        while self._unfinished:
            self._unfinished.pop()()
        return answer


def _patch_collective(name: str) -> None:
    calls = itertools.count(1)

    @around(dist, name)
    def communicate(original: Function, *args: Any, **kwargs: Any) -> Any:
        if torch.compiler.is_compiling():
            return original(*args, **kwargs)
        arguments = arguments_of(original, args, kwargs)
        outputs, operator = arguments.get(_OUTPUTS[name]), arguments.get("op", dist.ReduceOp.SUM)
        traits = holding(
            subgroup=arguments.get("group") not in (None, dist.group.WORLD),
            average=operator == dist.ReduceOp.AVG,
            max=operator == dist.ReduceOp.MAX,
            strided=not all(tensor.is_contiguous() for tensor in _tensors((args, kwargs))),
            **{"async": arguments.get("async_op")},
        )
        olds = _snapshot(outputs)

        def finish() -> None:
            _expose(name, outputs, olds, traits=traits, process_step=next(calls))
            if name == "gather":
                _expose("gather_input", arguments["tensor"], traits=traits)

        work = original(*args, **kwargs)
        if "async" in traits and work is not None:
            return _Pending(work, finish)
        finish()
        return work


class _BucketGroup(dist.ProcessGroup):  # type: ignore[misc]
    """Stands between the reducer, which is C++, and its group, and exposes each local bucket."""

    def __init__(self, group: Any, wrapper: Any) -> None:
        super().__init__(group.rank(), group.size())
        cpu, gloo = torch.device("cpu"), self.BackendType.GLOO
        self._register_backend(cpu, gloo, group._get_backend(cpu))
        self._set_default_backend(gloo)
        self._group = group
        self._wrapper = weakref.ref(wrapper)
        self._steps = _steps[wrapper] = Steps()
        self._buckets = itertools.count()

    def begin_step(self) -> None:
        self._steps.begin()
        self._buckets = itertools.count()

    @_untraced
    def broadcast(self, *args: Any) -> Any:
        return self._group.broadcast(*args)

    @_untraced
    def allreduce(self, tensors: list[Any], *args: Any) -> Any:
        wrapper = self._wrapper()
        if wrapper is not None and tensors[0].is_floating_point():
            traits = holding(
                find_unused=wrapper.find_unused_parameters,
                bucket_view=wrapper.gradient_as_bucket_view,
                static_graph=wrapper.static_graph,
                join=wrapper._join_config.enable,
                sparse=tensors[0].is_sparse,
            )
            for bucket in _tensors(tensors):
                index, facts = next(self._buckets), _facts(bucket)
                _write(bucket, self._steps.gradient(index, _read(bucket), traits=traits, **facts))
        return self._group.allreduce(tensors, *args)


def _patch_reducer() -> None:
    class Reducer(dist.Reducer):  # type: ignore[misc]
        def __init__(self, parameters: Any, indices: Any, limits: Any, group: Any, *rest: Any):
            self._group = _BucketGroup(group, wrappers.pop())
            super().__init__(parameters, indices, limits, self._group, *rest)

        @_untraced
        def prepare_for_backward(self, outputs: Any) -> None:
            self._group.begin_step()
            super().prepare_for_backward(outputs)

        def _set_forward_pass_work_handle(self, pending: _Pending, *args: Any) -> None:
            super()._set_forward_pass_work_handle(pending.work, *args)

    wrappers: list[Any] = []
    dist.Reducer = Reducer

    @around(DistributedDataParallel, "_ddp_init_helper")
    def make_reducer(original: Function, wrapper: Any, *args: Any) -> None:
        wrappers.append(wrapper)
        original(wrapper, *args)


def _patch_wrapper() -> None:
    @around(dist.utils, "_sync_params_and_buffers")
    def send_weights(original: Function, group: Any, tensors: Any, *args: Any) -> None:
        olds = _snapshot(tensors)
        original(group, tensors, *args)
        _expose("first_weights", tensors, olds)

    @around(DistributedDataParallel, "_default_broadcast_coalesced")
    def send_buffers(original: Function, wrapper: Any, *args: Any, **kwargs: Any) -> None:
        olds = _snapshot(wrapper.modules_buffers)
        original(wrapper, *args, **kwargs)
        _expose("buffers", wrapper.modules_buffers, olds, step=_steps[wrapper].step + 1)

    DistributedDataParallel._default_broadcast_coalesced = _untraced(
        DistributedDataParallel._default_broadcast_coalesced
    )

    @around(DistributedDataParallel, "no_sync")
    @contextlib.contextmanager
    def accumulate(original: Function, wrapper: Any) -> Iterator[None]:
        with original(wrapper):
            yield
        _expose("no_sync", [parameter.grad for parameter in wrapper.parameters()])

    @around(DistributedDataParallel, "_apply")
    def cast(original: Function, wrapper: Any, *args: Any, **kwargs: Any) -> Any:
        dtypes = [parameter.dtype for parameter in wrapper.parameters()]
        original(wrapper, *args, **kwargs)
        if dtypes != [parameter.dtype for parameter in wrapper.parameters()]:
            _expose("cast", list(wrapper.parameters()))
        return wrapper


def _patch_generator() -> None:
    patch_seed(torch, "manual_seed", _rank)

    @around(torch, "set_rng_state")
    def restore(original: Function, state: Any) -> None:
        old = torch.get_rng_state().numpy()
        values = outcome(Call("generator_state", state.numpy(), old=old, rank=_rank()))
        original(state if values is None else torch.from_numpy(values))

    @around(torch, "randperm")
    def permute(original: Function, *args: Any, **kwargs: Any) -> Any:
        permutation = original(*args, **kwargs)
        if not torch.compiler.is_compiling():
            _expose("randperm", permutation)
        return permutation


def _patch_loading() -> None:
    @around(torch, "load")
    def load(original: Function, *args: Any, **kwargs: Any) -> Any:
        loaded = original(*args, **kwargs)
        _expose("load", loaded)
        return loaded

    @around(torch.optim.Optimizer, "load_state_dict")
    def load_optimizer(original: Function, optimizer: Any, state_dict: Any) -> None:
        original(optimizer, state_dict)
        for state in optimizer.state.values():
            for key, value in state.items():
                _expose("optimizer_state", value, traits=holding(counter=key == "step"))


def patch_distributed_checkpoint() -> None:
    from torch.distributed.checkpoint import state_dict, state_dict_loader

    # Unlike the public `load`, this gets plain tensors in place of objects that have a state.
    @around(state_dict_loader, "_load_state_dict")
    def load(original: Function, *args: Any, **kwargs: Any) -> None:
        state = arguments_of(original, args, kwargs)["state_dict"]
        olds = _snapshot(state)
        original(*args, **kwargs)
        _expose("sharded_load", state, olds)

    @around(state_dict, "_init_optim_state")
    def read_optimizer(original: Function, optimizer: Any) -> None:
        was_fresh = not optimizer.state
        original(optimizer)
        if was_fresh:
            _expose("optimizer_read", [group["params"] for group in optimizer.param_groups])
