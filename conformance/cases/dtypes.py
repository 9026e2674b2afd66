"""NumPy's dtypes, and bfloat16."""

from __future__ import annotations

from typing import Any

import numpy as np

#: NumPy knows this dtype only through packages that the test's process may lack.
_BFLOAT16, _BFLOAT16_EPSILON = "bfloat16", 2.0**-7


def epsilon(dtype: Any) -> float:
    """The gap between 1 and the next number. It is 0 for dtypes that do not round."""
    if _is_bfloat16(dtype):
        return _BFLOAT16_EPSILON
    return float(np.finfo(dtype).eps) if np.issubdtype(dtype, np.inexact) else 0.0


def largest(array: Any) -> float:
    """The largest finite magnitude."""
    magnitudes = np.abs(native(np.asarray(array)) * np.float64(1))
    return float(np.max(magnitudes, initial=0, where=np.isfinite(magnitudes)))


def native(array: Any) -> Any:
    """An array that NumPy can compute with. float32 holds every bfloat16 exactly."""
    return array.astype("float32") if _is_bfloat16(array.dtype) else array


def _is_bfloat16(dtype: Any) -> bool:
    return bool((dtype if isinstance(dtype, str) else np.dtype(dtype).name) == _BFLOAT16)
