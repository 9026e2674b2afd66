"""The training sweep: a wrapped model learns what the plain one learns from all ranks' batches."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

from conformance.cases.checks import assert_dtype, assert_finite, assert_ranks_agree, assert_trained
from conformance.cases.mismatches import judged_apart
from conformance.interface.features import Feature

from .models import GAINS_BEFORE
from .operations import control, status_of
from .sweep import Sweep
from .training_run import step_unannounced, train, train_alone
from .training_step import JOINED, TrainingStep
from .wrapper_options import further_options

#: Each of these resembles another word, so a default run tries it only alone.
_RARE = """layer_norm twice in_keyword in_list in_dict in_namedtuple in_dataclass out_list out_dict
    out_namedtuple out_nested out_with_number no_first_broadcast average_hook joined_by_active
    clear_model decay scheduled copied_on_first state_read clipped_by_sum"""
#: These take long, or kill some frameworks even without data parallelism.
_COSTLY = "compiled compiled_by_default empty"
#: A default run still tries those with these words.
_WITH_COMPILED = """batch_norm tied recomputed unused small_buckets gradient_views static_graph
    no_sync"""
_WITH_EMPTY = "unused small_buckets gradient_views static_graph clipped clipped_by_max momentum"


def sweep() -> Sweep:
    crossed = [
        ("compiled", _WITH_COMPILED),
        ("empty", _WITH_EMPTY),
        ("compiled", "no_addition wide", "whole_graph graph_break", "steady changing"),
    ]
    sweep = Sweep(Training(), **Training.factors(), option=further_options())
    return sweep.crossing(crossed, rare=f"{_RARE} {_COSTLY}")


def misuse_sweep() -> Sweep:
    return Sweep(
        UnannouncedTraining(usage="unused"),
        layer="batch_norm embedding sparse",
        sharing="tied",
        buckets="small_buckets",
        gradients="gradient_views",
        graph="static_graph",
    )


@dataclass(frozen=True)
class Training(TrainingStep):
    def require_features(self, world: Any) -> None:
        if self.usage == "unused_on_one" or self.loop in ("uneven_rows", *JOINED):
            world.require(Feature.OWN_PROGRAMS)
        if self.loop in ("accumulated", "no_sync") or self.clearing != "usual_clearing":
            world.require(Feature.KEPT_GRADIENTS)
        if self.after in ("rewrapped", "unwrapped"):
            world.require(Feature.WRAPPER)
        if self.after in ("copied_on_first", "reloaded_on_first", "state_read"):
            world.require(Feature.REPLICAS)

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Training]) -> Any:
        return train(rank, program)

    @classmethod
    def check(cls, world: Any, program: Sequence[Training]) -> None:
        __tracebackhide__ = True
        for operation in program:
            operation.require_features(world)
        expected = [weights for weights, _ in control(world, train_alone, program)]
        try:
            assert_finite(expected, "weights")
        except AssertionError:
            world.skip("the plain model's weights do not stay finite")
        found, halfway = zip(*world.run(train, program))
        compared = ", compared with the plain model"
        with judged_apart() as apart:
            with apart:
                assert_trained(
                    found,
                    expected,
                    f"weights{compared}",
                    start=program[0].body.weights(program[0].dtype),
                    steps=_updates(program),
                    dtype=_coarsest_dtype(program),
                    gain=_gains(program),
                    of=f"training{compared}",
                )
            if program[-1].after != "unwrapped":
                with apart:
                    assert_ranks_agree(found, "weights", of="training")
            with apart:
                assert_dtype(halfway, program[0].other_dtype, "weights after a cast", of="a cast")


def _updates(program: Sequence[Training]) -> int:
    loops = [operation.loop for operation in (*program, program[-1], program[-1])]
    return sum(2 if loop in JOINED else 1 for loop in loops)


def _gains(program: Sequence[Training]) -> dict[str, float]:
    """At so high a rate, most of each step's error is still there after the next."""
    gains = dict.fromkeys(program[0].body.network().layers, _updates(program) * 2 / 3)
    gains["first"] *= GAINS_BEFORE.get(program[0].layer, 1)
    return gains


def _coarsest_dtype(program: Sequence[Training]) -> str:
    autocasts = any(operation.loop == "autocast" for operation in program)
    if autocasts or program[0].policy.startswith("bfloat16"):
        return "bfloat16"
    if program[0].hook == "float16_hook":
        return "float16"
    if program[0].dtype == "float64" and any(operation.after == "cast" for operation in program):
        return "float32"
    return program[0].dtype


@dataclass(frozen=True)
class UnannouncedTraining(Training):
    """One step with an unused layer, of which the wrapper has not been told."""

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Training]) -> Any:
        return step_unannounced(rank, program[0])

    @classmethod
    def check(cls, world: Any, program: Sequence[Training]) -> None:
        __tracebackhide__ = True
        control(world, train_alone, program)
        try:
            found = world.run(step_unannounced, program[0])
        except Exception as fault:
            if status_of(fault) != "error":
                raise
        else:
            assert_ranks_agree(found, "weights", of="a step with an unused layer")

    @classmethod
    def can_be_chained(cls, program: Sequence[TrainingStep]) -> bool:
        return len(program) == 1
