"""Makes a program's collectives on a rank."""

from __future__ import annotations

import functools
import inspect
from typing import TYPE_CHECKING, Any, Callable, Dict, List, Sequence

import numpy as np

from conformance.interface.groups import Group, Tensor
from conformance.interface.networks import Array
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported

if TYPE_CHECKING:
    from .collectives import Collective

_LATENESS = 0.02
Findings = Dict[str, List[Array]]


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


def can_make(rank: Rank, program: Sequence[Collective]) -> str | None:
    """What keeps the framework from having such tensors at all, which says nothing about DDP."""
    for one in program:
        array = one.sample(rank.world_size)
        for layout in (one.inputs, one.output_layout):
            try:
                found = _read(rank, _Operand(rank, array, layout, one.dtype).tensor, one.dtype)
                np.testing.assert_array_equal(found, array)
            except (Missing, Unsupported):
                raise
            except Exception as error:
                return f"making such a {one.dtype} tensor already raises {type(error).__name__}"
    return None


def cast_thirds(rank: Rank) -> Array:
    thirds = np.array([1 / 3, 2 / 3], "float32")
    return _read(rank, _Operand(rank, thirds, "contiguous", "bfloat16").tensor, "bfloat16")


def communicate(rank: Rank, program: Sequence[Collective]) -> list[Findings]:
    """Of a repeated program, the first findings that are wrong, or else the last ones."""
    begun = [_prepare(rank, one) for one in program]

    def run() -> list[Findings]:
        return [finish() for finish in [begin() for begin in begun]]

    if program[0].times == 1:
        return run()
    expected = program[0].expected(rank.index, rank.world_size)["result"]

    def is_wrong(found: list[Findings]) -> bool:
        return not all(map(np.array_equal, found[0]["result"], expected))

    return rank.repeat(program[0].times, run, is_wrong)


def _prepare(rank: Rank, one: Collective) -> Callable[[], Callable[[], Findings]]:
    """The first function begins the call, and returns one that finishes it."""
    size, members = rank.world_size, one.members(rank.world_size)
    group = rank.group if one.group == "world" else subgroup_of(rank, tuple(members))
    if rank.index not in members:
        return lambda: lambda: {"result": [], "input": [], "neighbours": []}
    given, blanks = one.given(rank.index, size), one.blanks(rank.index, size)
    is_asynchronous = one.timing == "async"

    def begin() -> Callable[[], Findings]:
        caller = group.asynchronous() if is_asynchronous else group
        inputs = [_Operand(rank, array, one.inputs, one.dtype) for array in given]
        outputs = [_Operand(rank, array, one.output_layout, one.dtype) for array in blanks]
        if one.arrival == "late" and rank.index == size - 1:
            rank.sleep(_LATENESS)
        results = _call(caller, one, rank, [x.tensor for x in inputs], [x.tensor for x in outputs])

        def finish() -> Findings:
            if is_asynchronous:
                caller.wait()
            arrays = [_read(rank, tensor, one.dtype) for tensor in results]
            if one.dtype == "bool" and one.is_reducing:
                # Some frameworks count the true values where others say whether there is any.
                arrays = [array != 0 for array in arrays]
            return {
                "result": arrays,
                "input": [_read(rank, x.tensor, one.dtype) for x in inputs if one.keeps_inputs],
                "neighbours": [array for x in (*inputs, *outputs) for array in x.neighbours()],
            }

        return finish

    return begin


def _call(
    group: Group, one: Collective, rank: Rank, inputs: list[Tensor], outputs: list[Tensor]
) -> list[Tensor]:
    """The tensors that this rank can rely on afterwards."""
    (root, other), method = one.ends(rank.world_size), getattr(group, one.call)
    options: dict[str, Any] = {"op": one.op} if one.op != "sum" else {}
    if outputs and one.takes_into:
        options["into"] = outputs[0] if one.call == "reduce_scatter" else outputs
    for name in options.keys() - inspect.signature(method).parameters.keys() if options else ():
        raise Missing(f"the adapter's {one.call} has no parameter {name}")
    if one.call == "send":
        if inputs:
            group.send(inputs[0], other)
        return [group.receive(outputs[0], root)] if outputs else []
    if one.call == "scatter":
        return [group.scatter(outputs[0], inputs or None, root)]
    arguments = [inputs if one.call in ("reduce_scatter", "all_to_all") else inputs[0]]
    arguments += outputs if one.is_flat else [root] * one.has_root
    found = method(*arguments, **options)
    if one.call in ("reduce", "gather") and rank.index != root:
        return []
    return list(found) if one.call in ("all_gather", "gather", "all_to_all") else [found]


@functools.lru_cache(maxsize=8)
def subgroup_of(rank: Rank, members: tuple[int, ...]) -> Group:
    """Kept, since a world serves thousands of cases and each group costs threads and sockets."""
    return rank.group.subgroup(members)


def _read(rank: Rank, tensor: Tensor, dtype: str) -> Array:
    return rank.numpy(rank.cast(tensor, "float32") if dtype == "bfloat16" else tensor)
