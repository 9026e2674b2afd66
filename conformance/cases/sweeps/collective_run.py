"""What ranks do in the collectives sweep: lay out the tensors, make the calls, and read them."""

from __future__ import annotations

import inspect
from dataclasses import replace
from typing import Any, Callable, Dict, List, Sequence

import numpy as np

from conformance.cases.mismatches import described
from conformance.interface.groups import Group, Tensor
from conformance.interface.networks import Array
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported

from .collective_call import CollectiveCall
from .operations import subgroup_of

#: What one rank has after a call: its `result`, its `input`, and the `neighbours` of its views.
Findings = Dict[str, List[Array]]
_LATE_SECONDS = 0.02
#: One third and two, as bfloat16 holds them.
THIRDS = np.array([171 / 512, 171 / 256], "float32")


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


def why_tensors_fail(rank: Rank, program: Sequence[CollectiveCall]) -> str | None:
    """What keeps the framework from having such tensors at all, which says nothing about DDP."""
    for operation in program:
        # An empty sample would hide that the framework narrows the dtype.
        filled = replace(operation, shape="matrix") if operation.shape == "empty" else operation
        trials = [(operation, operation.inputs), (operation, operation.output_layout)]
        for sampled, layout in dict.fromkeys([*trials, (filled, operation.inputs)]):
            array, dtype = sampled.sample(rank.world_size), operation.dtype
            try:
                found = _read(rank, _Operand(rank, array, layout, dtype).tensor, dtype)
                np.testing.assert_array_equal(found, array)
            except (Missing, Unsupported):
                raise
            except Exception as error:
                return f"making such a {dtype} tensor already raises {described(error)}"
    return None


def cast_thirds(rank: Rank) -> Array:
    """They lie just above `THIRDS`, so it does not matter whether a cast rounds or truncates."""
    thirds = THIRDS * np.float32(1 + 2**-12)
    return _read(rank, _Operand(rank, thirds, "contiguous", "bfloat16").tensor, "bfloat16")


def communicate(rank: Rank, program: Sequence[CollectiveCall]) -> list[Findings]:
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

    def __init__(self, rank: Rank, operation: CollectiveCall) -> None:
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
        return list(found) if operation.returns_list else [found]


def _read(rank: Rank, tensor: Tensor, dtype: str) -> Array:
    return rank.numpy(rank.cast(tensor, "float32") if dtype == "bfloat16" else tensor)
