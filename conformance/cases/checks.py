"""Assertions over the values of all ranks that say what differed, and where."""

from __future__ import annotations

from typing import Any, Iterator, Sequence

import numpy as np

#: How many roundings a small model's forward, backward and update add up, with room to spare.
_ROUNDINGS = 64


def tolerance(dtype: Any, world_size: int) -> float:
    """The error allowed, relative to the largest expected value. Each rank adds one rounding."""
    if not np.issubdtype(dtype, np.inexact):
        return 0.0
    roundings = _ROUNDINGS if np.finfo(dtype).bits > 16 else 2
    return float(np.finfo(dtype).eps) * (roundings + world_size)


def assert_close(values: Sequence[Any], expected: Any, what: str) -> None:
    """Every rank's value is `expected`, up to rounding. Values may nest in dicts and sequences."""
    __tracebackhide__ = True
    _compare(values, [expected] * len(values), what, exact=False)


def assert_each_close(values: Sequence[Any], expected: Sequence[Any], what: str) -> None:
    """As `assert_close`, with one expected value for each rank."""
    __tracebackhide__ = True
    _compare(values, expected, what, exact=False)


def assert_equal(values: Sequence[Any], expected: Any, what: str) -> None:
    """Every rank's value is exactly `expected`."""
    __tracebackhide__ = True
    _compare(values, [expected] * len(values), what, exact=True)


def assert_ranks_agree(values: Sequence[Any], what: str) -> None:
    """Every rank holds exactly what rank 0 holds. They can still all be wrong."""
    __tracebackhide__ = True
    _compare(values, [values[0]] * len(values), f"{what}, compared with rank 0", exact=True)


def _compare(values: Sequence[Any], expected: Sequence[Any], what: str, exact: bool) -> None:
    __tracebackhide__ = True
    if not len(values) or len(values) != len(expected):
        raise ValueError(f"cannot compare {len(values)} values with {len(expected)} expected ones")
    found = {}
    for index, (value, wanted) in enumerate(zip(values, expected)):
        difference = next(_differences(value, wanted, "", 0 if exact else len(values)), None)
        if difference:
            found[index] = difference
    if found:
        ranks = ("rank " if len(found) == 1 else "ranks ") + ", ".join(map(str, found))
        details = "".join(f"\nrank {index}{text}" for index, text in found.items())
        raise AssertionError(f"{what}: wrong on {ranks}{details}")


def _differences(value: Any, expected: Any, path: str, world_size: int) -> Iterator[str]:
    """Describe each place that differs. A `world_size` of 0 allows no rounding."""
    if isinstance(expected, dict):
        if not isinstance(value, dict) or set(value) != set(expected):
            got = list(value) if isinstance(value, dict) else _show(value)
            yield f"{path}: expected the keys {list(expected)}, got {got}"
            return
        for key in expected:
            yield from _differences(value[key], expected[key], f"{path} {key}", world_size)
    elif isinstance(expected, (list, tuple)) and not isinstance(value, np.ndarray):
        if not isinstance(value, (list, tuple)) or len(value) != len(expected):
            yield f"{path}: expected {_show(expected)}, got {_show(value)}"
            return
        for index, (item, wanted) in enumerate(zip(value, expected)):
            yield from _differences(item, wanted, f"{path}[{index}]", world_size)
    elif _is_numeric(value) and (_is_numeric(expected) or isinstance(expected, (list, tuple))):
        yield from _array_differences(np.asarray(value), np.asarray(expected), path, world_size)
    elif type(value) is not type(expected) or np.any(value != expected):
        yield f"{path}: expected {_show(expected)}, got {_show(value)}"


def _array_differences(value: Any, expected: Any, path: str, world_size: int) -> Iterator[str]:
    if value.shape != expected.shape:
        yield f"{path}: expected shape {expected.shape}, got {value.shape}"
        return
    wrong = (value != expected) & ~((value != value) & (expected != expected))
    allowed = tolerance(value.dtype, world_size) if world_size else 0.0
    if allowed and wrong.any():
        scale = np.abs(expected[np.isfinite(expected)].astype(complex)).max(initial=0)
        with np.errstate(invalid="ignore"):
            wrong &= ~(np.abs(value.astype(complex) - expected) <= allowed * scale)
    if wrong.any():
        yield (
            f"{path}: {int(wrong.sum())} of {wrong.size} values differ"
            f"\n    expected {_show(expected[wrong])}\n    actual   {_show(value[wrong])}"
        )


def _is_numeric(value: Any) -> bool:
    plain = isinstance(value, (np.ndarray, np.generic, bool, int, float, complex))
    return plain and np.asarray(value).dtype.kind in "biufc"


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return str(np.array2string(value, threshold=6, edgeitems=3, max_line_width=200))
    return repr(value)[:200]
