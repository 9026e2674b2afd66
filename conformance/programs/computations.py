"""A function of distributed tensors, against the same function in NumPy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

import numpy as np

from ..cases.checks import assert_close
from ..interface.groups import Tensor
from ..interface.layouts import Partial, Placement, Replicate, Shard
from ..interface.networks import Array
from ..interface.rank import Rank
from ..interface.refusals import Missing, Unsupported, blaming_the_framework
from .formulas import Formula, formula_of
from .functions import MOVES, OPERANDS
from .operations import Operation, control

_PLACEMENTS: dict[str, Placement | Partial] = {
    "rows": Shard(0),
    "columns": Shard(1),
    "replicated": Replicate(),
    "partial": Partial(),
}
#: Sums cancel, so float32's own tolerance is too tight. A wrong layout is off by far more.
_PRECISION = "float16"


@dataclass(frozen=True)
class Computation(Operation):
    """In a program, each function gets the result of the one before."""

    VARYING = ("function", "other")

    function: str = "add"
    #: The matrix is split into `rows` or `columns`, `replicated` or `partial`.
    layout: str = "rows"
    #: The second operand's layout, with `other_` before it. By default it follows the matrix.
    other: str = "other_alike"
    #: `even`, `uneven` on both axes, or `few` rows: one less than there are ranks.
    size: str = "even"
    direction: str = "forward"
    mode: str = "eager"

    def is_meaningful(self) -> bool:
        value, kind = _formula([self], 2).value, OPERANDS.get(self.function)
        other = self.other[len("other_") :]
        is_whole = kind in ("labels", "ids")
        return value is not None and not (
            (self.direction == "backward" and value.dtype != "float64")
            or (other != "alike" and (not kind or other == self._usual_other))
            or (other == "columns" and (is_whole or kind == "row"))
            or (other == "partial" and is_whole)
        )

    @classmethod
    def fit_together(cls, program: Sequence[Computation]) -> bool:
        is_random = any(one.function == "dropout" for one in program)
        return len(program) == 1 or not (is_random or _formula(program, 2).value is None)

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Computation]) -> Any:
        return compute(rank, program)

    @classmethod
    def check(cls, world: Any, program: Sequence[Computation]) -> None:
        __tracebackhide__ = True
        formula, backward = _formula(program, world.size), program[0].direction == "backward"
        if formula.value is None or (len(program) > 1 and not formula.is_stable(backward)):
            world.skip("with this many ranks, the numbers have no stable result")
        names, exact = " of ".join(one.function for one in program[::-1]), formula.results(backward)
        what = f"{'gradients' if backward else 'value'} of {names}"

        def compare(found: list[list[Array]]) -> None:
            __tracebackhide__ = True
            expected = _as_dropped(exact, found[0]) if names == "dropout" else exact
            if np.size(found[0][0]) == 1:  # some frameworks give a lone number one axis
                expected = [
                    one.reshape(np.shape(found[0][0])) if one.size == 1 else one for one in expected
                ]
            assert_close(found, expected, what, dtype=_PRECISION, of=f"the {what}")

        try:
            compare(control(world, compute_alone, program))
        except AssertionError:
            world.skip(f"{names} differs from NumPy's on ordinary tensors too")
        compare(world.run(compute, program))

    @property
    def other_layout(self) -> str:
        return self._usual_other if self.other == "other_alike" else self.other[len("other_") :]

    @property
    def _usual_other(self) -> str:
        kind = OPERANDS.get(self.function)
        follows = kind == "alike" or (kind == "labels" and self.layout == "rows")
        return self.layout if follows else "replicated"


def compute(rank: Rank, program: Sequence[Computation]) -> list[Array]:
    layouts = [program[0].layout, *(one.other_layout for one in program)]
    operands = [
        None if array is None else _distribute(rank, array, layout)
        for array, layout in zip(_arrays(program, rank.world_size), layouts)
    ]
    with blaming_the_framework():
        results = _apply(rank, program, operands)
    return [None if one is None else rank.arithmetic.whole(one) for one in results]


def compute_alone(rank: Rank, program: Sequence[Computation]) -> list[Array]:
    """The control: what fails on ordinary tensors says nothing about distributed ones."""
    first, *others = (
        None if array is None else rank.tensor(array) for array in _arrays(program, rank.world_size)
    )
    try:
        return list(map(rank.numpy, _apply(rank, program, [first, *others], is_alone=True)))
    except (Missing, Unsupported):
        raise
    except Exception as error:
        raise Missing(f"on ordinary tensors it raises {type(error).__name__} too") from error


def _apply(
    rank: Rank, program: Sequence[Computation], operands: list[Tensor], is_alone: bool = False
) -> list[Tensor]:
    compiled = program[0].mode == "compiled"
    names = ["same" if is_alone and one.function in MOVES else one.function for one in program]
    if names == ["dropout"]:
        rank.random.seed(0)
    if program[0].direction == "forward":
        return [rank.arithmetic.evaluate(names, operands, compiled)]
    wanted = _formula(program, rank.world_size).wanted
    return rank.arithmetic.differentiate(names, operands, wanted, compiled)


def _formula(program: Sequence[Computation], size: int) -> Formula:
    shapes = {
        "even": (3 * size, 2 * size),
        "uneven": (2 * size + 1, size + 1),
        "few": (size - 1, 2 * size),
    }
    return formula_of(tuple(one.function for one in program), shapes[program[0].size])


def _arrays(program: Sequence[Computation], size: int) -> list[Array]:
    formula = _formula(program, size)
    return [
        array.astype("float32") if position in formula.wanted else array
        for position, array in enumerate(formula.operands)
    ]


def _distribute(rank: Rank, array: Array, layout: str) -> Tensor:
    if layout == "partial":
        dice = np.random.RandomState(array.size)
        others = dice.randint(-6, 7, (rank.world_size - 1, *array.shape)).astype("float32") / 4
        array = [array - others.sum(0), *others][rank.index]
    return rank.arithmetic.distribute(array, _PLACEMENTS[layout])


def _as_dropped(exact: list[Array], found: list[Array]) -> list[Array]:
    """The framework chooses which values go, and must choose alike on all ranks."""
    if np.shape(found[0]) != exact[0].shape:
        return exact
    is_dropped = found[0] == 0
    is_plausible = is_dropped.size < 15 or 0 < is_dropped.mean() < 1
    assert is_plausible, f"dropout zeroed {is_dropped.sum()} of {is_dropped.size} values"
    return [np.where(is_dropped, 0, exact[0])]
