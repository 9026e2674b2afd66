"""The arithmetic sweep's functions in NumPy, and the value and gradients of a chain of them.

Each adapter spells the same functions in its `functions.py`.
"""

from __future__ import annotations

import functools
import warnings
from typing import Any, Sequence

import numpy as np

from conformance.interface.arithmetic import PORTABLE, Function, compose
from conformance.interface.networks import Array

from .dtypes import largest

_STEP = 1e-6
#: Operands are multiples of this, so that float32 holds them, and small sums of them, exactly.
_GRAIN = 2.0**-17
#: The kind of second operand, for those that have one: `alike` has the first one's shape, `row` is
#: one row of it, `labels` name a column for each row, `ids` name rows, and the rest are weights.
OPERANDS = {
    **dict.fromkeys(["add", "subtract", "multiply", "divide", "maximum", "where"], "alike"),
    **dict.fromkeys(["gram", "squared_error", "absolute_error", "concatenate", "stack"], "alike"),
    **dict.fromkeys(["add_row", "layer_norm"], "row"),
    **dict.fromkeys(["cross_entropy", "cross_entropy_ignoring", "pick_across"], "labels"),
    **dict.fromkeys(["pick_rows", "embed"], "ids"),
    "matmul": "matrix",
    "convolve": "kernel",
}
#: They change the layout and no value.
MOVES = ("to_replicated", "to_rows", "to_columns")


def _log_softmax(x: Any, axis: int) -> Any:
    return x - np.log(np.exp(x).sum(axis, keepdims=True))


def _entropies(x: Any, y: Any) -> Any:
    return -_log_softmax(x, 1)[np.arange(len(x)), y]


def _layer_norm(x: Any, y: Any) -> Any:
    return (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5) * y


def _convolve(x: Any, y: Any) -> Any:
    return np.stack([x[:, :-1] * left + x[:, 1:] * right for left, right in y], 1)[:, :, None]


FUNCTIONS: dict[str, Function] = {
    **PORTABLE,
    "maximum": np.maximum,
    "where": lambda x, y: np.where(x > 0, x, y),
    "exp": lambda x, y: np.exp(x),
    "relu": lambda x, y: np.maximum(x, 0),
    "to_integer": lambda x, y: x.astype("int64"),
    "to_half": lambda x, y: x.astype("float16"),
    "to_bool": lambda x, y: x.astype("bool"),
    "max_down": lambda x, y: x.max(0),
    "variance": lambda x, y: x.var(ddof=1),
    "std_down": lambda x, y: x.std(0, ddof=1),
    "logsumexp_down": lambda x, y: np.log(np.exp(x).sum(0)),
    "sort_down": lambda x, y: np.sort(x, 0),
    "top_across": lambda x, y: -np.sort(-x, 1)[:, [0, 1]],
    "norm": lambda x, y: np.sqrt((x * x).sum()),
    "norm_down": lambda x, y: np.sqrt((x * x).sum(0)),
    "norm_1": lambda x, y: abs(x).sum(),
    "norm_max": lambda x, y: abs(x).max(),
    "softmax_down": lambda x, y: np.exp(_log_softmax(x, 0)),
    "log_softmax": lambda x, y: _log_softmax(x, 1),
    "layer_norm": _layer_norm,
    "squared_error": lambda x, y: ((x - y) ** 2).mean(),
    "absolute_error": lambda x, y: abs(x - y).mean(),
    "cross_entropy": lambda x, y: _entropies(x, y).mean(),
    "cross_entropy_ignoring": lambda x, y: _entropies(x, y)[y != 0].mean(),
    "convolve": _convolve,
    "dropout": lambda x, y: 2 * x,  # where it keeps a value
    "embed": lambda x, y: x[y],
    "pick_across": lambda x, y: np.take_along_axis(x, y[:, None], 1),
    "concatenate": lambda x, y: np.concatenate([x, y]),
    "stack": lambda x, y: np.stack([x, y]),
    "flip": lambda x, y: x[::-1],
    "roll": lambda x, y: np.roll(x, 1, 0),
    "triangle": lambda x, y: np.tril(x),
    "tile": lambda x, y: np.tile(x, (2, 1)),
    "pad": lambda x, y: np.pad(x, ((1, 1), (0, 0))),
    **dict.fromkeys(MOVES, lambda x, y: x),
}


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
        return [n for n, x in enumerate(self.operands) if x is not None and x.dtype == "float64"]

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
