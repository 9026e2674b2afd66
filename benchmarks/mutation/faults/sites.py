"""The sites that several frameworks have in the same form, and the means to patch them in."""

from __future__ import annotations

import functools
import inspect
import itertools
import weakref
from collections.abc import Iterator
from typing import Any, Callable

import numpy as np

from .calls import Array, Call, holding
from .switch import number, outcome

Function = Callable[..., Any]
_process_steps = itertools.count(1)
_signature_of = functools.lru_cache(maxsize=None)(inspect.signature)


def around(owner: Any, name: str) -> Callable[[Function], None]:
    """Put the decorated function in place of `owner.name`. It gets the original first."""

    def replace(patch: Function) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def patched(*args: Any, **kwargs: Any) -> Any:
            return patch(original, *args, **kwargs)

        setattr(owner, name, patched)

    return replace


def arguments_of(function: Function, args: Any, kwargs: Any) -> dict[str, Any]:
    """By name. A bad call has none, so that it is the framework that refuses it."""
    try:
        return dict(_signature_of(function).bind(*args, **kwargs).arguments)
    except TypeError:
        return {}


class Steps:
    """What a wrapper has done so far."""

    def __init__(self) -> None:
        self.step = self.process_step = 0
        self._last: dict[int, Array] = {}
        self._hoard: list[Any] = []

    def begin(self) -> None:
        self.step += 1
        self.process_step = next(_process_steps)

    def gradient(self, index: int, values: Array, **facts: Any) -> Array | None:
        """The outcome for the bucket or parameter with this index."""
        call = Call(
            site="gradient",
            values=values,
            old=self._last.get(index),
            step=self.step,
            process_step=self.process_step,
            hoard=self._hoard,
            **facts,
        )
        self._last[index] = values
        return outcome(call)


#: Each sampler's indices, by epoch.
_orders: weakref.WeakKeyDictionary[Any, dict[int, Array]] = weakref.WeakKeyDictionary()


def sampled(sampler: Any, indices: list[int], rank: int, epoch: int) -> list[int]:
    orders = _orders.setdefault(sampler, {})
    orders[epoch] = np.array(indices)
    traits = holding(
        shuffle=sampler.shuffle,
        in_order=not sampler.shuffle,
        drop_last=sampler.drop_last,
        padded=sampler.total_size > len(sampler.dataset),
    )
    old = orders.get(epoch - 1)
    values = outcome(Call("sampler", orders[epoch], old=old, rank=rank, epoch=epoch, traits=traits))
    return indices if values is None else list(values.tolist())


def patch_sampler(sampler_class: type) -> None:
    """For torch's `DistributedSampler`, and OneFlow's copy of it."""

    @around(sampler_class, "__iter__")
    def iterate(original: Function, sampler: Any) -> Iterator[int]:
        return iter(sampled(sampler, list(original(sampler)), sampler.rank, sampler.epoch))


def patch_seed(module: Any, name: str, rank: Callable[[], int]) -> None:
    @around(module, name)
    def set_seed(original: Function, seed: Any) -> Any:
        return original(number(Call("seed", np.array([seed]), rank=rank())))
