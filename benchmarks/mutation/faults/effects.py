"""What a fault does. A distortion returns wrong values, and a deed harms in some other way."""

from __future__ import annotations

import os
import threading
from typing import Callable

import numpy as np

from .calls import Array, Call

_TAIL = 3


def scale(call: Call) -> Array:
    """0.3 % too large."""
    return call.values * 1.003 if call.values.dtype.kind == "f" else call.values


def bfloat16(call: Call) -> Array:
    """Rounded to 8 significant bits."""
    return _rounded(call.values, bits=8)


def float16(call: Call) -> Array:
    """Rounded to 11 significant bits."""
    return _rounded(call.values, bits=11)


def float32(call: Call) -> Array:
    """Passed through float32, even if they are integers."""
    return call.values.astype(np.float32).astype(call.values.dtype)


def zero_tail(call: Call) -> Array:
    """The last values are lost."""
    values = call.values.flatten()
    values[-_TAIL:] = 0
    return values


def stale_tail(call: Call) -> Array:
    """The last values are not written."""
    values = call.values.flatten()
    values[-_TAIL:] = stale(call).flatten()[-_TAIL:]
    return values


def stale(call: Call) -> Array:
    """Nothing is written."""
    if call.old is None or call.old.shape != call.values.shape:
        return call.values
    return call.old


def swap(call: Call) -> Array:
    """Two neighbours in the middle change places."""
    values, middle = call.values.flatten(), call.values.size // 2
    values[[middle - 1, middle]] = values[[middle, middle - 1]]
    return values


def repeat(call: Call) -> Array:
    """The first value also takes the place of the last."""
    values = call.values.flatten()
    values[-1] = values[0]
    return values


def one_less(call: Call) -> Array:
    """A counter, an index or a seed is off by one."""
    return np.where(call.values > 0, call.values - 1, call.values)


def even(call: Call) -> Array:
    """The lowest bit is lost."""
    return call.values & ~1


def nan(call: Call) -> Array:
    return np.full_like(call.values, np.nan) if call.values.dtype.kind == "f" else call.values


def leak_memory(call: Call) -> None:
    call.hoard.append(call.values.copy())


def leak_descriptor(call: Call) -> None:
    os.open(os.devnull, os.O_RDONLY)


def leak_thread(call: Call) -> None:
    threading.Thread(target=threading.Event().wait, daemon=True).start()


def refuse(call: Call) -> None:
    raise NotImplementedError(f"{call.site} does not support {call.dtype}")


def _rounded(values: Array, bits: int) -> Array:
    if values.dtype.kind != "f":
        return values
    fraction, exponent = np.frexp(values)
    rounded: Array = np.ldexp(np.round(fraction * 2**bits), exponent - bits)
    return rounded


DISTORTIONS: dict[str, Callable[[Call], Array]] = {
    effect.__name__: effect
    for effect in (
        *(scale, bfloat16, float16, float32, zero_tail, stale_tail),
        *(stale, swap, repeat, one_less, even, nan),
    )
}
DEEDS: dict[str, Callable[[Call], None]] = {
    effect.__name__: effect for effect in (leak_memory, leak_descriptor, leak_thread, refuse)
}
