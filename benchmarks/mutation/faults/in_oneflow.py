"""The sites of OneFlow."""

from __future__ import annotations

import weakref
from typing import Any

import oneflow as flow

from .calls import Array, Call
from .sites import Function, Steps, around, patch_sampler
from .switch import outcome

#: The wrapped modules whose forward has run since the last backward.
_prepared: weakref.WeakKeyDictionary[Any, Steps] = weakref.WeakKeyDictionary()


def patch() -> None:
    _patch_collective("all_reduce")
    _patch_collective("broadcast")
    _patch_wrapper()
    patch_sampler(flow.utils.data.DistributedSampler)


def _is_plain(tensor: Any) -> bool:
    is_local = isinstance(tensor, flow.Tensor) and tensor.is_local and not tensor.is_lazy
    return bool(is_local and tensor.dtype == flow.float32 and tensor.is_contiguous())


def _write(tensor: Any, values: Array | None) -> None:
    if values is not None:
        tensor.numpy()[...] = values  # on a CPU that is the tensor's own memory


def _patch_collective(name: str) -> None:
    @around(flow.comm, name)
    def communicate(original: Function, tensor: Any, *args: Any, **kwargs: Any) -> None:
        old = tensor.numpy().copy() if _is_plain(tensor) else None
        original(tensor, *args, **kwargs)
        if old is not None:
            _write(tensor, outcome(Call(name, tensor.numpy().copy(), dtype="float32", old=old)))


def _patch_wrapper() -> None:
    @around(flow.nn.parallel, "DistributedDataParallel")
    def wrap(original: Function, module: Any, **options: Any) -> Any:
        steps = Steps()

        def prepare(module: Any, *_: Any) -> None:
            if flow.is_grad_enabled():
                _prepared[module] = steps

        wrapper = original(module, **options)
        wrapper.register_forward_hook(prepare)
        return wrapper

    @around(flow.Tensor, "backward")
    def backward(original: Function, *args: Any, **kwargs: Any) -> None:
        original(*args, **kwargs)
        while _prepared:
            module, steps = _prepared.popitem()
            steps.begin()
            for index, parameter in enumerate(module.parameters()):
                if _is_plain(gradient := parameter.grad):
                    _write(gradient, steps.gradient(index, gradient.numpy().copy()))
