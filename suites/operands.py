"""Tensors for collectives, which differ by rank and by position."""

import numpy as np

from conformance.cases.dtypes import epsilon
from conformance.cases.operands import capacity, fraction_for, whole_numbers

#: Up to so many ranks, every sum is exact in any order.
MOST_RANKS = 128


def values(index, shape=(2, 3), dtype="float32", part=0):
    """They use the dtype's precision.

    At each position, either rank 0 or rank 1 has a value of up to half of what the dtype holds
    exactly. The other ranks share the rest.
    """
    seed = 1000 * part + index
    if dtype == "bool":
        return np.asarray(whole_numbers(seed, shape, 8) > 5)
    half = capacity(dtype) // 2
    large, small = (whole_numbers(seed, shape, limit) for limit in (half, half // MOST_RANKS))
    positions = np.arange(np.size(large)).reshape(shape)
    numbers = np.where(positions % 2 == index, large, small)
    return np.asarray(numbers * fraction_for(half) if epsilon(dtype) else numbers, dtype)


def everyone(world_size, *args, **options):
    return np.stack([values(index, *args, **options) for index in range(world_size)])
