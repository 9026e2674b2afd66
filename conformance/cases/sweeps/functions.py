"""The functions of the arithmetic sweep, in NumPy. Each adapter spells them in its framework."""

from __future__ import annotations

from typing import Any

import numpy as np

from conformance.interface.arithmetic import PORTABLE, Function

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
