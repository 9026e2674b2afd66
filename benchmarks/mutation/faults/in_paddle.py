"""The sites of Paddle."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Iterator
from typing import Any

import paddle
import paddle.distributed as dist

from .calls import Array, Call
from .sites import Function, Steps, arguments_of, around, patch_seed, sampled
from .switch import outcome

_DTYPES = {paddle.float64: "float64", paddle.float32: "float32", paddle.float16: "float16"}
#: The reducers that the next backward will use.
_prepared: weakref.WeakSet[_Reducer] = weakref.WeakSet()


def patch() -> None:
    _patch_collective("all_reduce")
    _patch_collective("broadcast")
    _patch_wrapper()
    _patch_sampler()
    patch_seed(paddle, "seed", dist.get_rank)


def _is_plain(tensor: Any) -> bool:
    is_dense = isinstance(tensor, paddle.Tensor) and tensor.is_dense() and not tensor.is_dist()
    return bool(is_dense and tensor.dtype in _DTYPES and tensor.is_contiguous())


def _write(tensor: Any, values: Array | None) -> None:
    if values is not None:
        tensor.get_tensor().set(values, paddle.CPUPlace())


def _patch_collective(name: str) -> None:
    @around(dist, name)
    def communicate(original: Function, *args: Any, **kwargs: Any) -> Any:
        arguments = arguments_of(original, args, kwargs)
        tensor = arguments.get("tensor")
        if not (_is_plain(tensor) and arguments.get("sync_op", True)):
            return original(*args, **kwargs)
        assert tensor is not None
        old = tensor.numpy()
        task = original(*args, **kwargs)
        _write(tensor, outcome(Call(name, tensor.numpy(), dtype=_DTYPES[tensor.dtype], old=old)))
        return task


class _Reducer:
    """The real one is C++, so the gradients are exposed after it has averaged them."""

    def __init__(self, wrapper: Any) -> None:
        self._reducer = wrapper._reducer
        self._parameters = wrapper.parameters()
        self._steps = Steps()

    def prepare_for_backward(self, outputs: Any) -> None:
        _prepared.add(self)
        self._reducer.prepare_for_backward(outputs)

    def expose_gradients(self) -> None:
        self._steps.begin()
        for index, parameter in enumerate(self._parameters):
            if _is_plain(gradient := parameter._grad_ivar()):
                _write(gradient, self._steps.gradient(index, gradient.numpy()))


def _patch_wrapper() -> None:
    @around(paddle.DataParallel, "init_reducer")
    def make_reducer(original: Function, wrapper: Any) -> None:
        original(wrapper)
        wrapper._reducer = _Reducer(wrapper)

    @around(paddle.Tensor, "backward")
    def backward(original: Function, *args: Any, **kwargs: Any) -> None:
        original(*args, **kwargs)
        while _prepared:
            _prepared.pop().expose_gradients()


def _patch_sampler() -> None:
    @around(paddle.io.DistributedBatchSampler, "__iter__")
    def iterate(original: Function, sampler: Any) -> Iterator[list[int]]:
        epoch, batches = sampler.epoch, list(original(sampler))
        indices = iter(sampled(sampler, [*itertools.chain(*batches)], sampler.local_rank, epoch))
        for batch in batches:
            yield list(itertools.islice(indices, len(batch)))
