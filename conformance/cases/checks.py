"""Assertions over the values of all ranks that say what differed, and where."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any, Iterator, Mapping, Sequence

import numpy as np

from .dtypes import epsilon, largest, native
from .mismatches import Difference, fail_on
from .updates import layer_of, updates_by_layer

#: How many roundings a small model's forward, backward and update add up, with room to spare.
_ROUNDINGS = 64
#: Kernels for 16 bits compute in 32, and round only their results.
_NARROW_ROUNDINGS = 2


def tolerance(dtype: Any, world_size: int, steps: int = 1) -> float:
    """The error allowed, relative to the largest expected value of the same array.

    Roundings go up as often as down, so those of many ranks or steps add up to the square root of
    their number.
    """
    is_narrow = epsilon(dtype) > epsilon("float32")
    roundings = (_NARROW_ROUNDINGS if is_narrow else _ROUNDINGS) + math.sqrt(world_size)
    return epsilon(dtype) * roundings * math.sqrt(steps)


def assert_close(
    values: Sequence[Any],
    expected: Any,
    what: str,
    *,
    dtype: Any = None,
    of: str = "",
    steps: int = 1,
) -> None:
    """Every rank's value is `expected`, up to rounding. Values may nest in dicts and sequences.

    The rounding is that of `dtype`, over so many `steps`, and an array of a coarser dtype fails.
    By default it is that of the returned dtype, but no coarser than float32 unless the expected
    array is coarser too. `of` names the operation behind the values.
    """
    __tracebackhide__ = True
    assert_each_close(values, [expected] * len(values), what, dtype=dtype, of=of, steps=steps)


def assert_each_close(
    values: Sequence[Any],
    expected: Sequence[Any],
    what: str,
    *,
    dtype: Any = None,
    of: str = "",
    steps: int = 1,
    within: float = 0,
) -> None:
    """As `assert_close`, with one expected value for each rank. An error `within` this passes."""
    __tracebackhide__ = True
    _compare(values, expected, what, of, _Rounding(len(values), dtype, steps, within))


def assert_trained(
    weights: Sequence[Any],
    expected: Sequence[Mapping[str, Any]],
    what: str,
    *,
    start: Mapping[str, Any],
    steps: int,
    dtype: Any = None,
    of: str = "",
    gain: float | Mapping[str, float] = 1,
    rounded_to: Any = None,
) -> None:
    """Each rank's weights have moved from `start` to its expected ones, and kept their dtype.

    This is sharper than `assert_close`, since the error is measured against each layer's update.
    `dtype` is the coarsest that the `steps` computed in. `gain` says how much they magnify a
    rounding, for all layers or for each. `rounded_to` is a coarser dtype in which the model took
    its weights and gave them back.
    """
    __tracebackhide__ = True
    _require_pairs(weights, expected)
    differences = []
    for found, wanted in zip(weights, expected):
        updates, rules = updates_by_layer(start, wanted), {}
        for name, value in wanted.items():
            layer, stored = layer_of(name), start[name].dtype
            # The update has all steps in it, and so has grown as their roundings have.
            share = tolerance(stored if dtype is None else dtype, len(weights))
            share *= gain[layer] if isinstance(gain, Mapping) else gain
            storing = steps * epsilon(stored) + (0 if rounded_to is None else epsilon(rounded_to))
            magnitude = max(largest(start[name]), largest(value))
            rules[name] = _Bound(share * updates[layer] + storing * magnitude, stored)
        differences.append(_dict_differences(found, wanted, "", rules))
    fail_on(differences, what, of, "wrong")


def assert_equal(values: Sequence[Any], expected: Any, what: str, *, of: str = "") -> None:
    """Every rank's value is exactly `expected`, in whatever dtype."""
    __tracebackhide__ = True
    _compare(values, [expected] * len(values), what, of, _Equality())


def assert_identical(values: Sequence[Any], expected: Any, what: str, *, of: str = "") -> None:
    """Every rank's value is exactly `expected`, and each array has the expected one's dtype."""
    __tracebackhide__ = True
    assert_each_identical(values, [expected] * len(values), what, of=of)


def assert_each_identical(
    values: Sequence[Any], expected: Sequence[Any], what: str, *, of: str = ""
) -> None:
    """As `assert_identical`, with one expected value for each rank."""
    __tracebackhide__ = True
    _compare(values, expected, what, of, _Identity())


def assert_ranks_agree(values: Sequence[Any], what: str, *, of: str = "") -> None:
    """Every rank holds exactly what rank 0 holds. They can still all be wrong."""
    __tracebackhide__ = True
    compared = ", compared with rank 0"
    assert_identical(values, values[0], what + compared, of=of and of + compared)


def assert_dtype(values: Sequence[Any], dtype: Any, what: str, *, of: str = "") -> None:
    """Every array in every rank's value has this dtype."""
    __tracebackhide__ = True
    if not len(values):
        raise ValueError("cannot check the values of no ranks")
    name = dtype if isinstance(dtype, str) else np.dtype(dtype).name
    differences = [
        [_dtype_difference(path, x, name) for path, x in _arrays(value, "") if x.dtype.name != name]
        for value in values
    ]
    fail_on(differences, what, of, "wrong")


def assert_finite(values: Sequence[Any], what: str, *, of: str = "") -> None:
    """Every rank's value holds numbers, and none is NaN or infinite.

    The other assertions match a NaN with a NaN, so two runs that both blew up agree.
    """
    __tracebackhide__ = True
    if not len(values):
        raise ValueError("cannot check the values of no ranks")
    fail_on([_not_finite(value) for value in values], what, of, "not finite")


class _Equality:
    """A rule by which two arrays are compared. This one wants the same numbers."""

    def missed_dtype(self, value: Any, expected: Any) -> Any:
        """The dtype that `value` should have had, if its own will not do."""
        return None

    def allowed(self, value: Any, expected: Any) -> float:
        """By how much each element may be off."""
        return 0.0

    def advice(self, value: Any, expected: Any) -> str:
        return ""


class _Identity(_Equality):
    def missed_dtype(self, value: Any, expected: Any) -> Any:
        return None if value.dtype == expected.dtype else expected.dtype


@dataclass(frozen=True)
class _Bound(_Equality):
    error: float
    dtype: Any

    def missed_dtype(self, value: Any, expected: Any) -> Any:
        return None if value.dtype == self.dtype else self.dtype

    def allowed(self, value: Any, expected: Any) -> float:
        return self.error


@dataclass(frozen=True)
class _Rounding(_Equality):
    world_size: int
    dtype: Any
    steps: int
    within: float

    def missed_dtype(self, value: Any, expected: Any) -> Any:
        is_coarser = self.dtype is not None and epsilon(value.dtype) > epsilon(self.dtype)
        return self.dtype if is_coarser else None

    def allowed(self, value: Any, expected: Any) -> float:
        """A value that was cut to fewer bits must not earn itself a wider tolerance."""
        share = self._share(value.dtype)
        if share and self.dtype is not None:
            share = self._share(self.dtype)
        else:
            share = min(share, max(self._share("float32"), self._share(expected.dtype)))
        return max(share * largest(expected), self.within)

    def advice(self, value: Any, expected: Any) -> str:
        if _beyond(self._share(value.dtype) * largest(expected), value, expected).any():
            return ""
        return (
            f"\n    They came back as {value.dtype.name}, and are right only to its precision."
            f' If that is intended, pass dtype="{value.dtype.name}".'
        )

    def _share(self, dtype: Any) -> float:
        return tolerance(dtype, self.world_size, self.steps)


def _compare(
    values: Sequence[Any], expected: Sequence[Any], what: str, of: str, rule: _Equality
) -> None:
    __tracebackhide__ = True
    _require_pairs(values, expected)
    fail_on([_differences(*pair, "", rule) for pair in zip(values, expected)], what, of, "wrong")


def _require_pairs(values: Sequence[Any], expected: Sequence[Any]) -> None:
    if not len(values) or len(values) != len(expected):
        raise ValueError(f"cannot compare {len(values)} values with {len(expected)} expected ones")


def _differences(value: Any, expected: Any, path: str, rule: _Equality) -> Iterator[Difference]:
    """Each place that differs. Every array is judged by itself."""
    if isinstance(expected, dict):
        yield from _dict_differences(value, expected, path, dict.fromkeys(expected, rule))
    elif isinstance(expected, (list, tuple)) and not isinstance(value, np.ndarray):
        if not isinstance(value, (list, tuple)) or len(value) != len(expected):
            yield Difference(path, _show(value), _show(expected), kind="structure")
            return
        for index, (item, wanted) in enumerate(zip(value, expected)):
            yield from _differences(item, wanted, f"{path}[{index}]", rule)
    elif _is_numeric(value) and (_is_numeric(expected) or isinstance(expected, (list, tuple))):
        for difference in _array_differences(value, expected, path, rule):
            yield replace(difference, value=value, wanted=expected)
    elif type(value) is not type(expected):
        yield Difference(path, _show(value), _show(expected), kind="structure")
    elif np.any(value != expected):
        yield Difference(path, _show(value), _show(expected))


def _dict_differences(
    value: Any, expected: Mapping[Any, Any], path: str, rules: Mapping[Any, _Equality]
) -> Iterator[Difference]:
    if not isinstance(value, dict) or set(value) != set(expected):
        got = list(value) if isinstance(value, dict) else _show(value)
        yield Difference(path, str(got), f"the keys {list(expected)}", kind="structure")
        return
    for key in expected:
        yield from _differences(value[key], expected[key], f"{path} {key}", rules[key])


def _array_differences(
    value: Any, expected: Any, path: str, rule: _Equality
) -> Iterator[Difference]:
    has_dtype = isinstance(value, (np.ndarray, np.generic))  # Python's own numbers have none
    value, expected = np.asarray(value), np.asarray(expected)
    if value.shape != expected.shape:
        yield Difference(path, str(value.shape), f"shape {expected.shape}", kind="shape")
        return
    missed = rule.missed_dtype(value, expected) if has_dtype else None
    if missed is not None:
        yield _dtype_difference(path, value, missed)
    if np.array_equal(value, expected):
        return
    allowed = rule.allowed(value, expected)
    wrong = _beyond(allowed, value, expected)
    if wrong.any():
        evidence = (
            f"{int(wrong.sum())} of {wrong.size} values differ"
            f"\n    expected {_show(expected[wrong])}\n    actual   {_show(value[wrong])}"
            + rule.advice(value, expected)
        )
        got, wanted = _told_apart(*(native(array[wrong])[0].item() for array in (value, expected)))
        yield Difference(path, got, wanted, evidence, allowed=allowed)


def _dtype_difference(path: str, value: Any, dtype: Any) -> Difference:
    name = dtype if isinstance(dtype, str) else np.dtype(dtype).name
    evidence = f"the values came back as {value.dtype.name}, and not as {name}"
    return Difference(path, value.dtype.name, name, evidence, value=value, kind="dtype")


def _told_apart(*numbers: Any) -> list[str]:
    """With few digits, unless they would then look alike."""
    short = [str(number) if isinstance(number, int) else f"{number:.4g}" for number in numbers]
    return short if len(set(short)) > 1 else list(map(repr, numbers))


def _beyond(allowed: float, value: Any, expected: Any) -> Any:
    """Where the error exceeds what is allowed. A NaN matches a NaN."""
    value, expected = native(value), native(expected)
    wrong = (value != expected) & ~((value != value) & (expected != expected))
    if allowed:
        wide = value.astype(np.promote_types(value.dtype, "float64"))
        with np.errstate(invalid="ignore", over="ignore"):
            wrong &= ~(np.abs(wide - expected) <= allowed)
    return wrong


def _not_finite(value: Any) -> Iterator[Difference]:
    arrays = [(path, native(array)) for path, array in _arrays(value, "") if array.size]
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
        yield path, np.asarray(value)


def _is_numeric(value: Any) -> bool:
    plain = isinstance(value, (np.ndarray, np.generic, bool, int, float, complex))
    return plain and native(np.asarray(value)).dtype.kind in "biufc"


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return str(np.array2string(native(value), threshold=6, edgeitems=3, max_line_width=200))
    return repr(value)[:200]
