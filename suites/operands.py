"""Tensors for collectives, which differ by rank and by position."""

import numpy as np


def values(index, shape=(2, 3), dtype="float32", part=0):
    """Small whole numbers, so that every sum is exact in every dtype."""
    generator = np.random.RandomState(100 * part + index)
    numbers = generator.randint(1, 8, shape) + index % 2
    return np.asarray(numbers > 4 if dtype == "bool" else numbers, dtype)


def everyone(world_size, *args, **options):
    return np.stack([values(index, *args, **options) for index in range(world_size)])
