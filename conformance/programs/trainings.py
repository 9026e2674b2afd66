"""A few steps with a wrapped model, against the plain model in one process on all batches."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Sequence

import numpy as np

from ..cases.checks import assert_each_close, assert_finite, assert_ranks_agree, tolerance
from ..interface.features import Feature
from ..interface.networks import Arrays
from .models import Body
from .operations import Operation, control, status_of
from .stepping import step_unannounced, train, train_alone

_JOINED = ("joined", "joined_by_active")


@dataclass(frozen=True)
class Training(Operation):
    """One step, and what is done to the model after it. A program ends with two more steps."""

    VARYING = ("loop", "after")

    #: The kind of the layer in the middle of the network.
    layer: str = "linear"
    #: That layer is `unused`, `unused_on_one` rank or `unused_at_first`. Each sets `find_unused`.
    usage: str = "used"
    dtype: str = "float32"
    #: The containers of the input and the output, with `in_` or `out_` before them.
    inputs: str = "in_tensor"
    outputs: str = "out_tensor"
    #: Each of these six is an option of the wrapper.
    search: str = "no_search"
    buckets: str = "usual_buckets"
    gradients: str = "own_gradients"
    graph: str = "dynamic_graph"
    broadcasts: str = "usual_broadcasts"
    group: str = "world"
    hook: str = "no_hook"
    loop: str = "simple"
    clearing: str = "usual_clearing"
    optimizer: str = "sgd"
    after: str = "left_alone"

    @property
    def body(self) -> Body:
        return Body(self.layer, self.inputs[len("in_") :], self.outputs[len("out_") :])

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
        expected = control(world, train_alone, program)
        try:
            assert_finite(expected, "weights")
        except AssertionError:
            world.skip("the plain model's weights do not stay finite")
        found = world.run(train, program)
        compared, within = ", compared with the plain model", _allowed(program, expected)
        assert_each_close(
            found, expected, f"weights{compared}", within=within, of=f"training{compared}"
        )
        if program[-1].after != "unwrapped":
            assert_ranks_agree(found, "weights", of="training")


def _allowed(program: Sequence[Training], expected: Sequence[Arrays]) -> float:
    """A share of the largest update, and one rounding of the weights for each step."""
    first, ends = program[0], expected[0]
    is_coarse = first.dtype == "float16" or any(one.loop == "autocast" for one in program)
    start = first.body.weights("float64")
    update = max(np.abs(ends[name] - start[name]).max() for name in ends.keys() & start.keys())
    rounding = np.finfo(first.dtype).eps * max(np.abs(one).max() for one in ends.values())
    share = tolerance("bfloat16" if is_coarse else "float16", len(expected))
    return float(share * update + rounding * (len(program) + 2))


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
