"""The collectives sweep: a collective or a message gives what NumPy gives."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

from conformance.cases.checks import (
    assert_dtype,
    assert_each_close,
    assert_each_identical,
    assert_identical,
    assert_ranks_agree,
)
from conformance.cases.mismatches import judged_apart
from conformance.interface.networks import Array

from .collective_call import CALLS, CollectiveCall
from .collective_run import THIRDS, Findings, cast_thirds, communicate, why_tensors_fail
from .operations import control
from .sweep import Sweep

#: What must be as before the call, by its key in the findings.
_UNCHANGED = {"input": "the inputs", "neighbours": "the neighbours of the views"}


def sweep() -> Sweep:
    # Backends choose their algorithm by a tensor's size and dtype together.
    dtypes = ("float16", "float64", "int64")
    large = [f"{call}-{dtype}-large" for call in CALLS.split() for dtype in dtypes]
    return Sweep(Collective(), rare="repeated", also=large, **Collective.factors())


@dataclass(frozen=True)
class Collective(CollectiveCall):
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
            assert_identical(thirds, THIRDS, "thirds", of="a cast to bfloat16")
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


def _column(ranks: Sequence[Findings], key: str) -> list[list[Array]]:
    return [findings[key] for findings in ranks]
