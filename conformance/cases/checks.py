"""Assertions over the values of all ranks that say what differed, and where."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Iterator, Sequence

import numpy as np

from .mismatches import Difference, fail_on

#: How many roundings a small model's forward, backward and update add up, with room to spare.
_ROUNDINGS = 64
#: NumPy knows this dtype only through packages that the test's process may lack.
_BFLOAT16, _BFLOAT16_EPSILON = "bfloat16", 2.0**-7


def tolerance(dtype: Any, world_size: int) -> float:
    """The error allowed, relative to the largest expected value. Each rank adds one rounding."""
    if _is_bfloat16(dtype):
        return _BFLOAT16_EPSILON * (2 + world_size)
    if not np.issubdtype(dtype, np.inexact):
        return 0.0
    roundings = _ROUNDINGS if np.finfo(dtype).bits > 16 else 2
    return float(np.finfo(dtype).eps) * (roundings + world_size)


def assert_close(
    values: Sequence[Any], expected: Any, what: str, *, dtype: Any = None, of: str = ""
) -> None:
    """Every rank's value is `expected`, up to rounding. Values may nest in dicts and sequences.

    The rounding is that of `dtype`. By default it is that of the returned dtype, but no coarser
    than float32 unless the expected array is coarser too. `of` names the operation behind them.
    """
    __tracebackhide__ = True
    _compare(values, [expected] * len(values), what, of, _Rounding(len(values), dtype))


def assert_each_close(
    values: Sequence[Any],
    expected: Sequence[Any],
    what: str,
    *,
    dtype: Any = None,
    of: str = "",
    within: float = 0,
) -> None:
    """As `assert_close`, with one expected value for each rank. An error `within` this passes."""
    __tracebackhide__ = True
    _compare(values, expected, what, of, _Rounding(len(values), dtype, within))


def assert_equal(values: Sequence[Any], expected: Any, what: str, *, of: str = "") -> None:
    """Every rank's value is exactly `expected`."""
    __tracebackhide__ = True
    _compare(values, [expected] * len(values), what, of)


def assert_ranks_agree(values: Sequence[Any], what: str, *, of: str = "") -> None:
    """Every rank holds exactly what rank 0 holds. They can still all be wrong."""
    __tracebackhide__ = True
    compared = ", compared with rank 0"
    _compare(values, [values[0]] * len(values), what + compared, of and of + compared)


def assert_finite(values: Sequence[Any], what: str, *, of: str = "") -> None:
    """Every rank's value holds numbers, and none is NaN or infinite.

    The other assertions match a NaN with a NaN, so two runs that both blew up agree.
    """
    __tracebackhide__ = True
    if not len(values):
        raise ValueError("cannot check the values of no ranks")
    fail_on([_not_finite(value) for value in values], what, of, "not finite")


@dataclass(frozen=True)
class _Rounding:
    world_size: int
    dtype: Any
    within: float = 0

    def allowed(self, returned: Any, expected: Any) -> float:
        """A value that was cut to fewer bits must not earn itself a wider tolerance."""
        own = self.of(returned)
        if own and self.dtype is not None:
            return self.of(self.dtype)
        return min(own, max(self.of("float32"), self.of(expected)))

    def of(self, dtype: Any) -> float:
        return tolerance(dtype, self.world_size)


def _compare(
    values: Sequence[Any],
    expected: Sequence[Any],
    what: str,
    of: str,
    rounding: _Rounding | None = None,
) -> None:
    __tracebackhide__ = True
    if not len(values) or len(values) != len(expected):
        raise ValueError(f"cannot compare {len(values)} values with {len(expected)} expected ones")
    pairs = zip(values, expected)
    fail_on([_differences(*pair, "", rounding) for pair in pairs], what, of, "wrong")


def _differences(
    value: Any, expected: Any, path: str, rounding: _Rounding | None
) -> Iterator[Difference]:
    """Each place that differs. Without `rounding`, values must be equal."""
    if isinstance(expected, dict):
        if not isinstance(value, dict) or set(value) != set(expected):
            got = list(value) if isinstance(value, dict) else _show(value)
            yield Difference(path, str(got), f"the keys {list(expected)}")
            return
        for key in expected:
            yield from _differences(value[key], expected[key], f"{path} {key}", rounding)
    elif isinstance(expected, (list, tuple)) and not isinstance(value, np.ndarray):
        if not isinstance(value, (list, tuple)) or len(value) != len(expected):
            yield Difference(path, _show(value), _show(expected))
            return
        for index, (item, wanted) in enumerate(zip(value, expected)):
            yield from _differences(item, wanted, f"{path}[{index}]", rounding)
    elif _is_numeric(value) and (_is_numeric(expected) or isinstance(expected, (list, tuple))):
        for one in _array_differences(np.asarray(value), np.asarray(expected), path, rounding):
            yield replace(one, value=value, wanted=expected)
    elif type(value) is not type(expected) or np.any(value != expected):
        yield Difference(path, _show(value), _show(expected))


def _array_differences(
    value: Any, expected: Any, path: str, rounding: _Rounding | None
) -> Iterator[Difference]:
    if value.shape != expected.shape:
        yield Difference(path, str(value.shape), f"shape {expected.shape}")
        return
    allowed = rounding.allowed(value.dtype, expected.dtype) if rounding else 0.0
    within = rounding.within if rounding else 0.0
    wrong = _beyond(allowed, value, expected, within)
    if not wrong.any():
        return
    is_only_coarse = rounding and not _beyond(rounding.of(value.dtype), value, expected).any()
    evidence = (
        f"{int(wrong.sum())} of {wrong.size} values differ"
        f"\n    expected {_show(expected[wrong])}\n    actual   {_show(value[wrong])}"
        + (_coarseness(value.dtype.name) if is_only_coarse else "")
    )
    got, wanted = _told_apart(*(_native(array[wrong])[0].item() for array in (value, expected)))
    yield Difference(path, got, wanted, evidence, allowed=max(allowed * _scale(expected), within))


def _told_apart(*numbers: Any) -> list[str]:
    """With few digits, unless they would then look alike."""
    short = [str(one) if isinstance(one, int) else f"{one:.4g}" for one in numbers]
    return short if len(set(short)) > 1 else list(map(repr, numbers))


def _beyond(allowed: float, value: Any, expected: Any, within: float = 0) -> Any:
    """Where the error exceeds both `allowed` times the largest expected value, and `within`."""
    value, expected = _native(value), _native(expected)
    wrong = (value != expected) & ~((value != value) & (expected != expected))
    if (allowed or within) and wrong.any():
        bound = max(allowed * _scale(expected), within)
        with np.errstate(invalid="ignore"):
            wrong &= ~(np.abs(value.astype(complex) - expected) <= bound)
    return wrong


def _scale(expected: Any) -> float:
    finite = _native(expected)[np.isfinite(_native(expected))]
    return float(np.abs(finite.astype(complex)).max(initial=0))


def _coarseness(name: str) -> str:
    return (
        f"\n    They came back as {name}, and are right only to its precision."
        f' If that is intended, pass dtype="{name}".'
    )


def _not_finite(value: Any) -> Iterator[Difference]:
    arrays = [(path, array) for path, array in _arrays(value, "") if array.size]
    for path, array in arrays:
        bad = array[~np.isfinite(array)]
        if bad.size:
            evidence = f"{bad.size} of {array.size} values are NaN or infinite"
            yield Difference(path, str(bad[0]), "a finite number", evidence)
    if not arrays:
        yield Difference("", _show(value), "numbers", f"there are no numbers in {_show(value)}")


def _arrays(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _arrays(item, f"{path} {key}")
    elif isinstance(value, (list, tuple)):
        for index, item in enumerate(value):
            yield from _arrays(item, f"{path}[{index}]")
    elif _is_numeric(value):
        yield path, _native(np.asarray(value))


def _is_numeric(value: Any) -> bool:
    plain = isinstance(value, (np.ndarray, np.generic, bool, int, float, complex))
    return plain and _native(np.asarray(value)).dtype.kind in "biufc"


def _is_bfloat16(dtype: Any) -> bool:
    return bool((dtype if isinstance(dtype, str) else np.dtype(dtype).name) == _BFLOAT16)


def _native(array: Any) -> Any:
    """float32 holds every bfloat16 exactly."""
    return array.astype("float32") if _is_bfloat16(array.dtype) else array


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return str(np.array2string(_native(value), threshold=6, edgeitems=3, max_line_width=200))
    return repr(value)[:200]
