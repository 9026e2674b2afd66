"""The sites of JAX."""

from __future__ import annotations

from typing import Any

import jax
import numpy as np

from .calls import Call
from .sites import Function, around
from .switch import outcome


def patch() -> None:
    for name in ("psum", "pmean", "all_gather"):
        _patch_collective(name)

    @around(jax, "make_array_from_process_local_data")
    def place(original: Function, sharding: Any, data: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(data, np.ndarray) and data.dtype == np.float32:
            values = outcome(Call("local_data", data, dtype="float32"))
            data = data if values is None else values
        return original(sharding, data, *args, **kwargs)


def _patch_collective(name: str) -> None:
    """A traced result has no values yet, so the fault changes ones that it is multiplied by."""

    def expose(result: Any) -> Any:
        if getattr(result, "dtype", None) != np.float32:
            return result
        factors = outcome(Call(name, np.ones(result.shape, np.float32)))
        return result if factors is None else result * factors

    @around(jax.lax, name)
    def communicate(original: Function, *args: Any, **kwargs: Any) -> Any:
        return jax.tree.map(expose, original(*args, **kwargs))
