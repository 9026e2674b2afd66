"""A few steps with a wrapped model, against the plain model in one process on all batches."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Sequence

from conformance.cases.checks import assert_dtype, assert_finite, assert_ranks_agree, assert_trained
from conformance.cases.mismatches import judged_apart
from conformance.interface.features import Feature

from .models import CONTAINERS, EXTRAS, Body
from .operations import Operation, control, factor, status_of
from .stepping import step_unannounced, train, train_alone

_JOINED = ("joined", "joined_by_active")
#: A norm cancels most of the gradient of the layer before it, but none of its rounding.
_GAINS_BEFORE = {"batch_norm": 8, "layer_norm": 2}
_LOOPS = "accumulated no_sync two_forwards evaluated clipped scaled autocast uneven_rows"
_CHANGES = """cast frozen_later unfrozen_later copied reloaded copied_on_first reloaded_on_first
    state_read rewrapped unwrapped"""


@dataclass(frozen=True)
class Training(Operation):
    """One step, and what is done to the model after it. A program ends with two more steps."""

    VARYING = ("loop", "after")

    #: The kind of the layer in the middle of the network.
    layer: str = factor("linear", EXTRAS)
    #: That layer is `unused`, `unused_on_one` rank or `unused_at_first`. Each sets `find_unused`.
    usage: str = factor("used", "unused unused_on_one unused_at_first")
    dtype: str = factor("float32", "float64 float16")
    #: The containers of the input and the output, with `in_` or `out_` before them.
    inputs: str = factor("in_tensor", [f"in_{name}" for name in CONTAINERS])
    outputs: str = factor("out_tensor", [f"out_{name}" for name in CONTAINERS])
    #: Each of these six is an option of the wrapper.
    search: str = factor("no_search", "find_unused")
    buckets: str = factor("usual_buckets", "small_buckets")
    gradients: str = factor("own_gradients", "gradient_views")
    graph: str = factor("dynamic_graph", "static_graph")
    broadcasts: str = factor("usual_broadcasts", "own_buffers no_first_broadcast")
    group: str = factor("world", "subgroup")
    hook: str = factor("no_hook", "average_hook float16_hook")
    loop: str = factor("simple", [*_LOOPS.split(), *_JOINED])
    clearing: str = factor("usual_clearing", "clear_zero clear_none clear_model")
    optimizer: str = factor("sgd", "momentum decay scheduled")
    after: str = factor("left_alone", _CHANGES)

    @property
    def body(self) -> Body:
        return Body(self.layer, self.inputs[len("in_") :], self.outputs[len("out_") :])

    @property
    def other_dtype(self) -> str:
        """What `cast` converts the model to, and back from."""
        return "float64" if self.dtype == "float32" else "float32"

    @property
    def has_unused(self) -> bool:
        return self.usage != "used" or self.after == "frozen_later"

    def plain(self) -> Training:
        """Without the containers, and without what only a wrapper has."""
        options = ("search", "buckets", "gradients", "graph", "broadcasts", "group", "hook")
        return replace(
            self, **{name: getattr(Training, name) for name in (*options, "inputs", "outputs")}
        )

    def is_meaningful(self) -> bool:
        searches = self.has_unused or self.search == "find_unused"
        varies = self.usage in ("unused_on_one", "unused_at_first") or "frozen" in self.after
        return not (
            (self.has_unused and self.search == "find_unused")
            or (self.after.endswith("_on_first") and self.broadcasts == "own_buffers")
            or (self.after == "cast" and self.dtype == "float16")
            or (self.loop == "autocast" and self.dtype != "float32")
            # Documented limits: a static graph never changes, and reentrant recomputation can
            # neither be searched for unused parameters nor run twice for one backward.
            or (self.graph == "static_graph" and varies)
            or (self.layer == "reentrant" and (searches or self.loop == "two_forwards"))
            # Nor does it pass gradients back if none of its inputs needs one, or if its backward
            # runs under autocast, whose copies of the weights were made without gradients.
            or (self.layer == "reentrant" and self.after == "unfrozen_later")
            or (self.layer == "reentrant" and self.loop == "autocast")
            # A rank that has joined takes no steps, so its optimizer falls behind.
            or (self.loop in _JOINED and self.optimizer in ("momentum", "scheduled"))
            # No framework clips a sparse gradient.
            or (self.loop == "clipped" and self.layer == "sparse")
            # A hook does its own dividing, and a scaled loss overflows in float16.
            or (self.loop == "joined_by_active" and self.hook != "no_hook")
            or (self.loop == "scaled" and "float16" in (self.dtype, self.hook[: len("float16")]))
            or (self.loop == "scaled" and self.optimizer == "scheduled")
        )

    @classmethod
    def fit_together(cls, program: Sequence[Training]) -> bool:
        """Ranks that have been unwrapped go their own ways, so nothing can follow."""
        loops, afters = [one.loop for one in program], [one.after for one in program]
        is_steady = program[0].graph != "static_graph" or len(set(loops)) == 1
        crossed = (replace(program[0], loop=a, after=b) for a in loops for b in afters)
        return is_steady and "unwrapped" not in afters[:-1] and all(map(cls.is_meaningful, crossed))

    @classmethod
    def perform(cls, rank: Any, program: Sequence[Training]) -> Any:
        return train(rank, program)

    @classmethod
    def check(cls, world: Any, program: Sequence[Training]) -> None:
        __tracebackhide__ = True
        for one in program:
            if one.usage == "unused_on_one" or one.loop in ("uneven_rows", *_JOINED):
                world.require(Feature.OWN_PROGRAMS)
            if one.loop in ("accumulated", "no_sync") or one.clearing != "usual_clearing":
                world.require(Feature.KEPT_GRADIENTS)
            if one.after in ("rewrapped", "unwrapped"):
                world.require(Feature.WRAPPER)
            if one.after in ("copied_on_first", "reloaded_on_first", "state_read"):
                world.require(Feature.REPLICAS)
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
    return sum(2 if loop in _JOINED else 1 for loop in loops)


def _gains(program: Sequence[Training]) -> dict[str, float]:
    """At so high a rate, most of each step's error is still there after the next."""
    gains = dict.fromkeys(program[0].body.network(()).layers, _updates(program) * 2 / 3)
    gains["first"] *= _GAINS_BEFORE.get(program[0].layer, 1)
    return gains


def _coarsest_dtype(program: Sequence[Training]) -> str:
    if any(operation.loop == "autocast" for operation in program):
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
    def fit_together(cls, program: Sequence[Training]) -> bool:
        return len(program) == 1
