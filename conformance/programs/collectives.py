"""A collective or a message, and what NumPy says that it should give."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np

from ..cases.checks import assert_each_close
from ..interface.networks import Array
from .communicating import can_make, communicate
from .operations import Operation, control

_SHAPES = {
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
PERIOD = 11
_REDUCTIONS = {"sum": np.sum, "product": np.prod, "min": np.min, "max": np.max, "mean": np.mean}
_REDUCING = ("all_reduce", "reduce", "reduce_scatter")
_ROOTED = ("reduce", "broadcast", "gather", "scatter", "send")
#: Each rank gives one tensor for every member of the group, or gets one from each.
_SPREADING = ("scatter", "reduce_scatter", "all_to_all")
_COLLECTING = ("all_gather", "gather", "all_to_all")
_IN_PLACE = ("all_reduce", "reduce", "broadcast")


@dataclass(frozen=True)
class Collective(Operation):
    #: A method of `Group`. The source of a `send` is the root, and its destination the other end.
    call: str = "all_reduce"
    op: str = "sum"
    dtype: str = "float32"
    #: A `repeated` tensor is large, and the call is made many times.
    shape: str = "matrix"
    #: How the inputs lie in memory: `strided`, `transposed`, or at an `offset` in a larger tensor.
    inputs: str = "contiguous"
    #: The same for the outputs, with `into_` before it.
    outputs: str = "into_contiguous"
    root: str = "first_root"
    #: `subgroup` is a new group of all ranks, and `without_first` leaves rank 0 out.
    group: str = "world"
    #: `async` waits only at the end of the program.
    timing: str = "blocking"
    #: `nonfinite`, or `extreme`: as large as the dtype allows, and of both signs.
    values: str = "ordinary"
    #: With `late`, the last rank comes after the others.
    arrival: str = "together"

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
    def has_root(self) -> bool:
        return self.kind in _ROOTED

    @property
    def takes_into(self) -> bool:
        """Whether passing outputs is optional."""
        return self.call in (*_COLLECTING, "reduce_scatter")

    @property
    def keeps_inputs(self) -> bool:
        """Whether the inputs must be as before. For large ones it would take long to see."""
        return not self.is_in_place and self.shape not in ("large", "repeated")

    @property
    def output_layout(self) -> str:
        return self.outputs[len("into_") :]

    @property
    def times(self) -> int:
        return _REPEATS if self.shape == "repeated" else 1

    @property
    def numpy_dtype(self) -> Any:
        return np.dtype("float32" if self.dtype == "bfloat16" else self.dtype)

    def is_meaningful(self) -> bool:
        kind, has_views = self.numpy_dtype.kind, self.inputs != "contiguous"
        has_views |= self.outputs != "into_contiguous"
        is_only_large = (self.root, self.group, self.values, self.arrival) == (
            "first_root", "world", "ordinary", "together",
        )  # fmt: skip
        is_plain = is_only_large and not has_views and (self.op, self.dtype) == ("sum", "float32")
        return not (
            (self.op != "sum" and self.kind not in _REDUCING)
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
            or (self.shape == "large" and not is_only_large)
            or (self.shape == "repeated" and not is_plain)
        )

    @classmethod
    def fit_together(cls, program: Sequence[Collective]) -> bool:
        return len(program) == 1 or all(one.times == 1 for one in program)

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Collective]) -> Any:
        return communicate(rank, program)

    @classmethod
    def check(cls, world: Any, program: Sequence[Collective]) -> None:
        __tracebackhide__ = True
        for one in program:
            if one.kind == "send" and len(one.members(world.size)) < 2:
                world.skip("a message needs a group of 2 ranks")
        for obstacle in filter(None, control(world, can_make, program)):
            world.skip(obstacle)
        for one, found in zip(program, zip(*world.run(communicate, program))):
            expected = [one.expected(index, world.size) for index in range(world.size)]
            of = f"{one.call} of {one.dtype}"
            assert_each_close(found, expected, f"tensors after {one.call}", dtype=one.dtype, of=of)

    def members(self, size: int) -> list[int]:
        return list(range(self.group == "without_first", size))

    def ends(self, size: int) -> tuple[int, int]:
        """The root, and the member that is furthest from it."""
        first, last = self.members(size)[0], size - 1
        return (first, last) if self.root == "first_root" else (last, first)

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
        root, other = self.ends(size)
        is_left_to_adapter = self.takes_into and self.output_layout == "contiguous"
        if (
            self.is_in_place
            or is_left_to_adapter
            or index != {"gather": root, "send": other}.get(self.kind, index)
        ):
            return []
        count = len(self.members(size)) if self.kind in _COLLECTING else 1
        return self._joined([np.zeros(_SHAPES[self.shape], self.numpy_dtype)] * count)

    def expected(self, index: int, size: int) -> dict[str, list[Array]]:
        """The results, and what the call must leave as it was."""
        if index not in self.members(size):
            return {}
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
        members, (root, other) = self.members(size), self.ends(size)
        if index != {"reduce": root, "gather": root, "send": other}.get(self.kind, index):
            return []
        part = members.index(index) if self.kind in _SPREADING else 0
        sources = [root] if self.kind in ("broadcast", "scatter", "send") else members
        arrays = [self._array(source, part, size) for source in sources]
        if self.kind not in _REDUCING:
            return arrays
        with np.errstate(invalid="ignore"):
            return [np.asarray(_REDUCTIONS[self.op](arrays, 0)).astype(self.numpy_dtype)]  # type: ignore[operator]

    def _parts(self, index: int, size: int) -> list[Array]:
        count = len(self.members(size)) if self.kind in _SPREADING else 1
        return [self._array(index, part, size) for part in range(count)]

    def _joined(self, arrays: list[Array]) -> list[Array]:
        return [np.concatenate(arrays)] if self.is_flat else arrays

    def _array(self, index: int, part: int, size: int) -> Array:
        """Small whole numbers, so that results are exact. They differ by rank, part and place."""
        dtype, places = self.numpy_dtype, np.arange(PERIOD)
        shape = _SHAPES[self.shape]
        count = int(np.prod(shape))
        # Each part goes on where the last one ended, so that joined parts have the period too.
        numbers: Array = ((places + part * count) * (index % 9 + 2) + index + 1) % PERIOD + 1
        if dtype.kind == "b":
            numbers = numbers % 7 < 3  # two ranks then have all four pairs of values
        elif self.values == "extreme":
            numbers = _stretched(numbers, dtype, size)
        elif self.values == "nonfinite":
            numbers = numbers.astype(dtype)
            numbers[[0, 1 + index % 2, 3 + index % 2]] = np.inf, -np.inf, np.nan
        if dtype.kind == "c":
            numbers = numbers + 1j * numbers[::-1]
        return np.tile(numbers.astype(dtype), count // PERIOD + 1)[:count].reshape(shape)


def _stretched(numbers: Array, dtype: Any, size: int) -> Array:
    """Their sum over the ranks still fits into the dtype."""
    signed = numbers if dtype.kind == "u" else np.where(numbers % 3, numbers, -numbers)
    if dtype.kind in "fc":
        return signed * 2.0 ** (np.finfo(dtype).maxexp - 5 - size.bit_length())
    step = max(np.iinfo(dtype).max // ((PERIOD + 1) * size), 1)
    return signed * step
