"""The factors of the collectives sweep, with what each rank passes to a call and should get."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np

from conformance.cases.operands import MAGNITUDE_BITS, capacity, fraction_for, whole_numbers
from conformance.interface.networks import Array

from .operations import Operation, factor

CALLS = """reduce broadcast all_gather gather scatter reduce_scatter all_to_all all_gather_tensor
    reduce_scatter_tensor all_to_all_tensor send"""
_SHAPES: dict[str, tuple[int, ...]] = {
    "matrix": (2, 3),
    "scalar": (),
    "empty": (0, 3),
    "odd": (3, 5),
    "large": (1024, 1024),
    "repeated": (1024, 2048),
}
#: A race that shows once in a hundred calls is then seen nineteen times in twenty.
_REPEATS = 300
#: Values come round again after so many, so that a script can make a large tensor in one line.
PERIOD = 23
_REDUCTIONS = {"sum": np.sum, "product": np.prod, "min": np.min, "max": np.max, "mean": np.mean}
_REDUCING = ("all_reduce", "reduce", "reduce_scatter")
_ROOTED = ("reduce", "broadcast", "gather", "scatter", "send")
#: Each rank gives one tensor for every member of the group, or gets one from each.
_SPREADING = ("scatter", "reduce_scatter", "all_to_all")
_COLLECTING = ("all_gather", "gather", "all_to_all")
_IN_PLACE = ("all_reduce", "reduce", "broadcast")
_DTYPES = "float16 bfloat16 float64 int8 uint8 int16 int32 int64 bool complex64 complex128"


@dataclass(frozen=True)
class CollectiveCall(Operation):
    #: A method of `Group`. The source of a `send` is the root, and its destination the other end.
    call: str = factor("all_reduce", CALLS)
    op: str = factor("sum", _REDUCTIONS)
    dtype: str = factor("float32", _DTYPES)
    #: A `repeated` tensor is large, and the call is made many times.
    shape: str = factor("matrix", _SHAPES)
    #: How the inputs lie in memory: `strided`, `transposed`, or at an `offset` in a larger tensor.
    inputs: str = factor("contiguous", "strided transposed offset")
    #: The same for the outputs, with `into_` before it.
    outputs: str = factor("into_contiguous", "into_strided into_transposed into_offset")
    root: str = factor("first_root", "last_root")
    #: `subgroup` is a new group of all ranks, and `without_first` leaves rank 0 out.
    group: str = factor("world", "subgroup without_first")
    #: `async` waits only at the end of the program.
    timing: str = factor("blocking", "async")
    #: `nonfinite`, or `extreme`: as large as the dtype allows, and of both signs.
    values: str = factor("ordinary", "nonfinite extreme")
    #: With `late`, the last rank comes after the others.
    arrival: str = factor("together", "late")

    @property
    def kind(self) -> str:
        """The call's name in its form with lists."""
        return self.call[: -len("_tensor")] if self.is_flat else self.call

    @property
    def is_flat(self) -> bool:
        """Whether one joined tensor stands for each list."""
        return self.call.endswith("_tensor")

    @property
    def is_in_place(self) -> bool:
        return self.kind in _IN_PLACE

    @property
    def is_reducing(self) -> bool:
        return self.kind in _REDUCING

    @property
    def has_root(self) -> bool:
        return self.kind in _ROOTED

    @property
    def takes_into(self) -> bool:
        """Whether passing outputs is optional."""
        return self.returns_list or self.call == "reduce_scatter"

    @property
    def returns_list(self) -> bool:
        return self.call in _COLLECTING

    @property
    def keeps_inputs(self) -> bool:
        """Whether the inputs must be as before. For the heaviest it would take long to see."""
        is_heavy = self.shape == "repeated" or (self.shape, self.kind) == ("large", "all_to_all")
        return not self.is_in_place and not is_heavy

    @property
    def dimensions(self) -> tuple[int, ...]:
        """Where a rank has one large tensor for each member, none weighs more than 4 MiB."""
        if self.shape == "large" and self.kind in (*_SPREADING, *_COLLECTING):
            rows, columns = _SHAPES["large"]
            return rows * 4 // max(self.numpy_dtype.itemsize, 4), columns
        return _SHAPES[self.shape]

    @property
    def output_layout(self) -> str:
        return self.outputs[len("into_") :]

    @property
    def times(self) -> int:
        return _REPEATS if self.shape == "repeated" else 1

    @property
    def numpy_dtype(self) -> Any:
        return np.dtype("float32" if self.dtype == "bfloat16" else self.dtype)

    @property
    def is_one_sided(self) -> bool:
        return self.call == "send" or self.group == "without_first"

    def is_meaningful(self) -> bool:
        kind = self.numpy_dtype.kind
        has_views = self.inputs != "contiguous" or self.outputs != "into_contiguous"
        circumstances = (self.root, self.group, self.values, self.arrival)
        is_usual = circumstances == ("first_root", "world", "ordinary", "together")
        is_plain = is_usual and not has_views and (self.op, self.dtype) == ("sum", "float32")
        return not (
            (self.op != "sum" and not self.is_reducing)
            or (self.op == "mean" and kind not in "fc")
            or (self.op in ("min", "max") and kind == "c")
            or (self.root != "first_root" and not self.has_root)
            or (self.outputs != "into_contiguous" and self.is_in_place)
            or (self.shape in ("scalar", "empty") and (has_views or self.values != "ordinary"))
            or (self.shape == "scalar" and self.is_flat)
            # No backend says what the least of a NaN and a number is.
            or (self.values == "nonfinite" and (kind != "f" or self.op in ("min", "max")))
            or (self.values == "extreme" and (kind == "b" or self.op == "product"))
            # These would take long, and do not depend on the size.
            or (self.shape == "large" and not is_usual)
            or (self.shape == "repeated" and not is_plain)
        )

    @classmethod
    def can_be_chained(cls, program: Sequence[CollectiveCall]) -> bool:
        return len(program) == 1 or all(operation.times == 1 for operation in program)

    def members(self, size: int) -> list[int]:
        return list(range(1 if self.group == "without_first" else 0, size))

    def ends(self, size: int) -> tuple[int, int]:
        """The root, and the member that is furthest from it."""
        first, last = self.members(size)[0], size - 1
        return (first, last) if self.root == "first_root" else (last, first)

    def gives_result_to(self, index: int, size: int) -> bool:
        root, other_end = self.ends(size)
        if self.kind in ("reduce", "gather"):
            return index == root
        return self.kind != "send" or index == other_end

    def sample(self, size: int) -> Array:
        """An array of the kind that ranks pass in, unless that is large."""
        array = self._array(0, 0, size)
        return array[:2, :3] if array.size > 100 else array

    def given(self, index: int, size: int) -> list[Array]:
        """The arrays that a rank passes in."""
        if self.kind in ("scatter", "send") and index != self.ends(size)[0]:
            return []
        return self._joined(self._parts(index, size))

    def blanks(self, index: int, size: int) -> list[Array]:
        """The arrays that a rank's outputs begin as."""
        is_left_to_adapter = self.takes_into and self.output_layout == "contiguous"
        if self.is_in_place or is_left_to_adapter or not self.gives_result_to(index, size):
            return []
        count = len(self.members(size)) if self.kind in _COLLECTING else 1
        return self._joined([np.zeros(self.dimensions, self.numpy_dtype)] * count)

    def expected(self, index: int, size: int) -> dict[str, list[Array]]:
        """The results, and what the call must leave as it was."""
        if index not in self.members(size):
            return {"result": [], "input": [], "neighbours": []}
        given, results = self.given(index, size), self._joined(self._results(index, size))
        views = [(given, self.inputs), (self.blanks(index, size), self.output_layout)]
        return {
            "result": results,
            "input": given if self.keeps_inputs else [],
            "neighbours": [
                np.ones_like(array)
                for arrays, layout in views
                if layout in ("strided", "offset")
                for array in arrays
            ],
        }

    def _results(self, index: int, size: int) -> list[Array]:
        if not self.gives_result_to(index, size):
            return []
        members, (root, _) = self.members(size), self.ends(size)
        part = members.index(index) if self.kind in _SPREADING else 0
        sources = [root] if self.kind in ("broadcast", "scatter", "send") else members
        periods = [_period(self, source, size) for source in sources]
        if self.is_reducing:
            with np.errstate(invalid="ignore"):
                periods = [_REDUCTIONS[self.op](periods, 0)]  # type: ignore[operator]
        return [self._filled(period, part) for period in periods]

    def _parts(self, index: int, size: int) -> list[Array]:
        count = len(self.members(size)) if self.kind in _SPREADING else 1
        return [self._array(index, part, size) for part in range(count)]

    def _joined(self, arrays: list[Array]) -> list[Array]:
        return [np.concatenate(arrays)] if self.is_flat else arrays

    def _array(self, index: int, part: int, size: int) -> Array:
        return self._filled(_period(self, index, size), part)

    def _filled(self, period: Array, part: int) -> Array:
        """Each part goes on where the last one ended, so that joined parts have the period too."""
        count = int(np.prod(self.dimensions))
        shifted = np.roll(period, -part * count).astype(self.numpy_dtype)
        return np.tile(shifted, count // PERIOD + 1)[:count].reshape(self.dimensions)


@functools.lru_cache(maxsize=256)
def _period(collective: CollectiveCall, index: int, size: int) -> Array:
    """One rank's values, in the widest dtype of their kind.

    They have as many digits as still give an exact result, in whatever order ranks are reduced.
    """
    kind = collective.numpy_dtype.kind
    if kind == "b":  # two ranks have all four pairs of values
        return (np.arange(PERIOD) * (index % 9 + 2) + index + 1) % 11 % 7 < 3
    if collective.op == "product":
        numbers = _factors(collective, index, size)
    else:
        numbers = _terms(collective, size, seed=index)
        if kind == "c":
            numbers = numbers + 1j * _terms(collective, size, seed=size + index)
    if collective.values == "nonfinite":
        numbers[[0, 1 + index % 2, 3 + index % 2]] = np.inf, -np.inf, np.nan
    return numbers


def _terms(collective: CollectiveCall, size: int, seed: int) -> Array:
    kind, is_extreme = collective.numpy_dtype.kind, collective.values == "extreme"
    is_added = collective.is_reducing and collective.op in ("sum", "mean")
    limit = capacity(collective.dtype)
    if is_extreme and kind == "u":
        limit = 2 * limit + 1
    if is_added:
        limit //= size
    numbers = whole_numbers(seed, PERIOD, limit)
    if is_extreme and kind != "u":
        numbers[seed % 3 :: 3] *= -1
    if kind in "iu":
        return numbers
    numbers = numbers * fraction_for(limit)
    if is_extreme:  # their sum over the ranks still fits
        room = np.finfo(collective.numpy_dtype).maxexp - 1 - MAGNITUDE_BITS - size.bit_length()
        return numbers * 2.0**room
    return numbers


def _factors(collective: CollectiveCall, index: int, size: int) -> Array:
    """At each place one rank's factor has many digits, the next is small, and the rest are -1."""
    kind, members = collective.numpy_dtype.kind, collective.members(size)
    limit = capacity(collective.dtype) // 3
    long = whole_numbers(index, PERIOD, limit)
    short: complex = 3
    if kind == "c":
        long, short = long + 1j * whole_numbers(size + index, PERIOD, limit), 1 + 2j
    if kind in "fc":
        long = long * fraction_for(limit)
    unit = 1 if kind == "u" else -1
    turn = (index - members[0] - np.arange(PERIOD)) % len(members)
    return np.select([turn == 0, turn == 1], [long, short], unit)
