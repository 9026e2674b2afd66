"""A chain of functions in NumPy: its operands, its value and its gradients."""

from __future__ import annotations

import functools
import warnings
from typing import Sequence

import numpy as np

from conformance.cases.dtypes import largest
from conformance.interface.arithmetic import compose
from conformance.interface.networks import Array

from .functions import FUNCTIONS, OPERANDS

_STEP = 1e-6
#: Operands are multiples of this, so that float32 holds them, and small sums of them, exactly.
_GRAIN = 2.0**-17


class Formula:
    """`value` is `None` if the functions do not fit each other, or give no finite numbers."""

    def __init__(self, names: Sequence[str], shape: tuple[int, int]) -> None:
        self._function = compose(names, FUNCTIONS)
        #: The matrix, and then each function's second operand or `None`.
        self.operands: list[Array] = [_numbers(shape, 0)]
        value = self.operands[0]
        for position, name in enumerate(names, 1):
            is_matrix = value is not None and value.ndim == 2 and value.shape[1] > 1
            if is_matrix and value.dtype == "float64":
                self.operands.append(_operand(OPERANDS.get(name), value.shape, position))
                value = _finite(name, value, self.operands[-1])
            else:
                value = None
        self.value = value

    @property
    def wanted(self) -> list[int]:
        """The positions of the operands that have gradients."""
        return [n for n, one in enumerate(self.operands) if one is not None and one.dtype == "f8"]

    def results(self, backward: bool, noise: float = 0) -> list[Array]:
        """The value, or the gradients of its sum of squares by central differences."""
        dice, operands = np.random.RandomState(0), list(self.operands)
        for n in self.wanted:
            operands[n] = operands[n] + noise * dice.uniform(-1, 1, operands[n].shape)
        return self._results_of(operands, backward)

    def is_stable(self, backward: bool) -> bool:
        """Not so at a tie or a kink, or where all cancels out. Rounding would decide the result."""
        pairs = zip(self.results(backward), self.results(backward, noise=10 * _STEP))
        return all(np.allclose(b, a, 0, 5e-4 * np.abs(a * 1.0).max()) for a, b in pairs)

    def sensitivities(self, backward: bool) -> list[float]:
        """How much each result moves, for each share by which the operands do.

        Where terms cancel, this is far more than the result itself, and so is its rounding.
        """
        dice, operands, share = np.random.RandomState(0), list(self.operands), 10 * _STEP
        for n in self.wanted:
            operands[n] = operands[n] * (1 + share * dice.uniform(-1, 1, operands[n].shape))
        pairs = zip(self._results_of(operands, backward), self.results(backward))
        return [largest(moved * 1.0 - exact) / share for moved, exact in pairs]

    def _results_of(self, operands: list[Array], backward: bool) -> list[Array]:
        if backward:
            return [self._gradient(operands, operands[n]) for n in self.wanted]
        return [np.asarray(self._function(*operands))]

    def _gradient(self, operands: list[Array], varied: Array) -> Array:
        gradient = np.zeros_like(varied)
        for place in np.ndindex(varied.shape):
            kept = varied[place]
            varied[place] = kept + _STEP
            above = np.array(self._function(*operands))
            varied[place] = kept - _STEP
            below = np.array(self._function(*operands))
            varied[place] = kept
            # Subtracting before adding up keeps the digits that the sums of squares would lose.
            gradient[place] = ((above - below) * (above + below)).sum() / (2 * _STEP)
        return gradient


formula_of = functools.lru_cache(maxsize=1024)(Formula)


def _finite(name: str, x: Array, y: Array) -> Array:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        value = np.asarray(FUNCTIONS[name](x, y))
    return value if value.size and (np.abs(value.astype(float)) < 1e4).all() else None


def _operand(kind: str | None, shape: tuple[int, ...], seed: int) -> Array:
    rows, columns = shape
    if kind == "labels":  # the ranks get different shares of label 0, which can be ignored
        return np.array([0 if row == 1 else 1 + row % (columns - 1) for row in range(rows)])
    if kind == "ids":
        return np.array([rows - 1, 0, rows // 2, rows - 1])
    shapes = {"alike": shape, "row": (columns,), "matrix": (columns, 2), "kernel": (2, 2)}
    return _numbers(shapes[kind], seed, 1.5) if kind else None


def _numbers(shape: tuple[int, ...], seed: int, scale: float = 1) -> Array:
    """Near odd eighths, so all differ and none is at a kink such as 0 or 1. They fill a float32."""
    count, dice = int(np.prod(shape)), np.random.RandomState(seed)
    eighths = (2 * (dice.permutation(count) - count // 3) + 1) / 8
    numbers = scale * eighths + _GRAIN * dice.randint(-(2**11), 2**11, count)
    return numbers.reshape(shape).astype("float32").astype("float64")
