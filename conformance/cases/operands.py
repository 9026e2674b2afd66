"""Test values that use all of a dtype's precision, and whose reductions are exact all the same."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from conformance.interface.networks import Array

from .dtypes import epsilon

#: Floats are scaled to lie below 2 to this power.
MAGNITUDE_BITS = 3


def capacity(dtype: str) -> int:
    """The dtype holds every whole number up to this one. For integers, so does its signed twin."""
    if epsilon(dtype):
        return round(2 / epsilon(dtype)) - 1
    return int(np.iinfo(dtype.lstrip("u")).max)


def whole_numbers(seed: int, shape: Any, limit: int) -> Array:
    """Positive ones up to `limit`. None is much smaller, so a rank that is left out shows."""
    limit = max(limit, 1)
    return np.random.RandomState(seed).randint(limit // 4, limit, shape, dtype="int64") + 1


def fraction_for(limit: int) -> float:
    """A power of two that makes whole numbers up to `limit` fractions of an ordinary size."""
    return math.ldexp(1, MAGNITUDE_BITS - limit.bit_length())
