"""The collectives sweep: a collective or a message gives what NumPy gives."""

from __future__ import annotations

import functools
import inspect
from dataclasses import dataclass
from typing import Any, Callable, Dict, List, Sequence

import numpy as np

from conformance.cases.checks import (
    assert_dtype,
    assert_each_close,
    assert_each_identical,
    assert_identical,
    assert_ranks_agree,
)
from conformance.cases.mismatches import described, judged_apart
from conformance.cases.operands import MAGNITUDE_BITS, capacity, fraction_for, whole_numbers
from conformance.interface.groups import Group, Tensor
from conformance.interface.networks import Array
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported

from .operations import Operation, control, factor, subgroup_of
from .sweep import Sweep

#: What one rank has after a call: its `result`, its `input`, and the `neighbours` of its views.
Findings = Dict[str, List[Array]]
_CALLS = """reduce broadcast all_gather gather scatter reduce_scatter all_to_all all_gather_tensor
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
_LATE_SECONDS = 0.02
#: One third and two, as bfloat16 holds them.
_THIRDS = np.array([171 / 512, 171 / 256], "float32")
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
#: What must be as before the call, by its key in the findings.
_UNCHANGED = {"input": "the inputs", "neighbours": "the neighbours of the views"}


def sweep() -> Sweep:
    # Backends choose their algorithm by a tensor's size and dtype together.
    dtypes = ("float16", "float64", "int64")
    large = [f"{call}-{dtype}-large" for call in _CALLS.split() for dtype in dtypes]
    return Sweep(Collective(), rare="repeated", also=large, **Collective.factors())


@dataclass(frozen=True)
class Collective(Operation):
    #: A method of `Group`. The source of a `send` is the root, and its destination the other end.
    call: str = factor("all_reduce", _CALLS)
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
        return self.call in (*_COLLECTING, "reduce_scatter")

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
    def can_be_chained(cls, program: Sequence[Collective]) -> bool:
        return len(program) == 1 or all(operation.times == 1 for operation in program)

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Collective]) -> Any:
        return communicate(rank, program)

    @classmethod
    def check(cls, world: Any, program: Sequence[Collective]) -> None:
        __tracebackhide__ = True
        for operation in program:
            if operation.kind == "send" and len(operation.members(world.size)) < 2:
                world.skip("a message needs a group of 2 ranks")
        for skip_reason in filter(None, control(world, why_tensors_fail, program)):
            world.skip(skip_reason)
        if any(operation.dtype == "bfloat16" for operation in program):
            # The calls would otherwise be made in float32, which holds their values too.
            thirds = control(world, cast_thirds)
            assert_identical(thirds, _THIRDS, "thirds", of="a cast to bfloat16")
        findings = zip(*world.run(communicate, program))
        with judged_apart() as apart:
            for operation, found in zip(program, findings):
                with apart:
                    operation.judge(found)

    def judge(self, found: Sequence[Findings]) -> None:
        """It takes the findings of every rank."""
        __tracebackhide__ = True
        expected = [self.expected(index, len(found)) for index in range(len(found))]
        results, exact = _column(found, "result"), _column(expected, "result")
        what, of = f"the result of {self.call}", f"{self.call} of {self.dtype}"
        members = self.members(len(found))
        with judged_apart() as apart:
            if self.op == "mean" and bin(len(members)).count("1") > 1:
                # Nothing rounds but a division by a number that is no power of two.
                with apart:
                    assert_each_close(results, exact, what, dtype=self.dtype, of=of)
                with apart:
                    assert_dtype(results, self.numpy_dtype, f"the dtype of {what}", of=of)
                if self.call == "all_reduce":
                    with apart:
                        assert_ranks_agree([results[index] for index in members], what, of=of)
            else:
                with apart:
                    assert_each_identical(results, exact, what, of=of)
            for key, name in _UNCHANGED.items():
                after, before = _column(found, key), _column(expected, key)
                with apart:
                    assert_each_identical(after, before, f"{name} after {self.call}")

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


def _column(ranks: Sequence[Findings], key: str) -> list[list[Array]]:
    return [findings[key] for findings in ranks]


@functools.lru_cache(maxsize=256)
def _period(collective: Collective, index: int, size: int) -> Array:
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


def _terms(collective: Collective, size: int, seed: int) -> Array:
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


def _factors(collective: Collective, index: int, size: int) -> Array:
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


class _Operand:
    """A tensor that lies in memory as asked. Its neighbours in a larger tensor are all 1."""

    def __init__(self, rank: Rank, array: Array, layout: str, dtype: str) -> None:
        self._rank, self._layout, self._dtype = rank, layout, dtype
        if layout in ("strided", "offset"):
            array = np.stack([np.ones_like(array), array], -1 if layout == "strided" else 0)
        self._whole = rank.tensor(array.T.copy() if layout == "transposed" else array)
        if dtype == "bfloat16":
            self._whole = rank.cast(self._whole, dtype)
        self.tensor = self._whole.T if layout == "transposed" else self._half(1)

    def neighbours(self) -> list[Array]:
        has_some = self._layout in ("strided", "offset")
        return [_read(self._rank, self._half(0), self._dtype)] if has_some else []

    def _half(self, position: int) -> Tensor:
        if self._layout == "strided":
            return self._whole[:, :, position]
        return self._whole[position] if self._layout == "offset" else self._whole


def why_tensors_fail(rank: Rank, program: Sequence[Collective]) -> str | None:
    """What keeps the framework from having such tensors at all, which says nothing about DDP."""
    for operation in program:
        array, dtype = operation.sample(rank.world_size), operation.dtype
        for layout in (operation.inputs, operation.output_layout):
            try:
                found = _read(rank, _Operand(rank, array, layout, dtype).tensor, dtype)
                np.testing.assert_array_equal(found, array)
            except (Missing, Unsupported):
                raise
            except Exception as error:
                return f"making such a {dtype} tensor already raises {described(error)}"
    return None


def cast_thirds(rank: Rank) -> Array:
    """They lie just above `_THIRDS`, so it does not matter whether a cast rounds or truncates."""
    thirds = _THIRDS * np.float32(1 + 2**-12)
    return _read(rank, _Operand(rank, thirds, "contiguous", "bfloat16").tensor, "bfloat16")


def communicate(rank: Rank, program: Sequence[Collective]) -> list[Findings]:
    """Of a repeated program, the first findings that are wrong, or else the last ones."""
    calls = [_Call(rank, operation) for operation in program]

    def run() -> list[Findings]:
        # All begin before any is waited for, so that asynchronous ones overlap.
        finishers = [call.begin() for call in calls]
        return [finish() for finish in finishers]

    if program[0].times == 1:
        return run()
    expected = program[0].expected(rank.index, rank.world_size)["result"]

    def is_wrong(found: list[Findings]) -> bool:
        return not all(map(np.array_equal, found[0]["result"], expected))

    return rank.repeat(program[0].times, run, is_wrong)


class _Call:
    """One rank's part in a collective."""

    def __init__(self, rank: Rank, operation: Collective) -> None:
        self._rank, self._operation = rank, operation
        members = tuple(operation.members(rank.world_size))
        self._is_member = rank.index in members
        self._group = rank.group if operation.group == "world" else subgroup_of(rank, members)
        self._given = operation.given(rank.index, rank.world_size) if self._is_member else []
        self._blanks = operation.blanks(rank.index, rank.world_size) if self._is_member else []

    def begin(self) -> Callable[[], Findings]:
        """Make the call, and return a function that waits for it and reads the tensors."""
        if not self._is_member:
            return lambda: {"result": [], "input": [], "neighbours": []}
        rank, operation, dtype = self._rank, self._operation, self._operation.dtype
        group = self._group.asynchronous() if operation.timing == "async" else self._group
        inputs = [_Operand(rank, array, operation.inputs, dtype) for array in self._given]
        outputs = [_Operand(rank, array, operation.output_layout, dtype) for array in self._blanks]
        if operation.arrival == "late" and rank.index == rank.world_size - 1:
            rank.sleep(_LATE_SECONDS)
        results = self._call(group, [x.tensor for x in inputs], [x.tensor for x in outputs])

        def finish() -> Findings:
            if operation.timing == "async":
                group.wait()
            arrays = [_read(rank, tensor, dtype) for tensor in results]
            if dtype == "bool" and operation.is_reducing:
                # Some frameworks count the true values where others say whether there is any.
                arrays = [array != 0 for array in arrays]
            return {
                "result": arrays,
                "input": [_read(rank, x.tensor, dtype) for x in inputs if operation.keeps_inputs],
                "neighbours": [array for x in (*inputs, *outputs) for array in x.neighbours()],
            }

        return finish

    def _call(self, group: Group, inputs: list[Tensor], outputs: list[Tensor]) -> list[Tensor]:
        """The tensors that this rank can rely on afterwards."""
        operation, name, size = self._operation, self._operation.call, self._rank.world_size
        root, other_end = operation.ends(size)
        method = getattr(group, name)
        options: dict[str, Any] = {} if operation.op == "sum" else {"op": operation.op}
        if outputs and operation.takes_into:
            options["into"] = outputs[0] if name == "reduce_scatter" else outputs
        for option in options:
            if option not in inspect.signature(method).parameters:
                raise Missing(f"the adapter's {name} has no parameter {option}")
        if name == "send":
            if inputs:
                group.send(inputs[0], other_end)
            return [group.receive(outputs[0], root)] if outputs else []
        if name == "scatter":
            return [group.scatter(outputs[0], inputs or None, root)]
        arguments = [inputs if name in ("reduce_scatter", "all_to_all") else inputs[0]]
        if operation.is_flat:
            arguments += outputs
        elif operation.has_root:
            arguments.append(root)
        found = method(*arguments, **options)
        if not operation.gives_result_to(self._rank.index, size):
            return []
        return list(found) if name in _COLLECTING else [found]


def _read(rank: Rank, tensor: Tensor, dtype: str) -> Array:
    return rank.numpy(rank.cast(tensor, "float32") if dtype == "bfloat16" else tensor)
