"""The factors of the training sweep, and which of their combinations make sense."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Sequence

from conformance.interface.framework import Framework

from .models import CONTAINERS, LAYERS, Body
from .operations import Operation, factor
from .wrapper_options import POLICIES, has_options

JOINED = ("joined", "joined_by_active")
#: The order of the norm, for each loop that clips.
CLIPPED = {"clipped": 2, "clipped_by_max": math.inf, "clipped_by_sum": 1}
_LOOPS = "accumulated no_sync two_forwards evaluated clipped scaled autocast uneven_rows"
_CHANGES = """cast frozen_later unfrozen_later copied reloaded copied_on_first reloaded_on_first
    state_read rewrapped unwrapped"""


@dataclass(frozen=True)
class TrainingStep(Operation):
    """One step, and what is done to the model after it. A program ends with two more steps."""

    VARYING = ("loop", "after")

    #: The traits of the `Body`.
    layer: str = factor("linear", LAYERS)
    sharing: str = factor("unshared", "tied twice")
    activations: str = factor("kept", "recomputed reentrant")
    freezing: str = factor("trainable", "frozen")
    addition: str = factor("no_addition", "empty wide aside")
    #: The extra layer is `unused`, `unused_on_one` rank or `unused_at_first`, with `find_unused`.
    usage: str = factor("used", "unused unused_on_one unused_at_first")
    dtype: str = factor("float32", "float64 float16")
    #: The containers of the input and the output, with `in_` or `out_` before them.
    inputs: str = factor("in_tensor", "in_keyword in_list in_dict in_namedtuple in_dataclass")
    outputs: str = factor("out_tensor", [f"out_{x}" for x in CONTAINERS if x != "keyword"])
    #: Each of these six is an option of the wrapper.
    search: str = factor("no_search", "find_unused")
    buckets: str = factor("usual_buckets", "small_buckets")
    gradients: str = factor("own_gradients", "gradient_views")
    graph: str = factor("dynamic_graph", "static_graph")
    broadcasts: str = factor("usual_broadcasts", "own_buffers no_first_broadcast")
    group: str = factor("world", "subgroup")
    hook: str = factor("no_hook", "average_hook float16_hook")
    loop: str = factor("simple", dict.fromkeys([*_LOOPS.split(), *JOINED, *CLIPPED]))
    clearing: str = factor("usual_clearing", "clear_zero clear_none clear_model")
    optimizer: str = factor("sgd", "momentum decay scheduled")
    after: str = factor("left_alone", _CHANGES)
    #: With the compiler's quickest backend, or with the one that it takes by default.
    compiler: str = factor("eager", "compiled compiled_by_default")
    capture: str = factor("whole_graph", "graph_break")
    #: The number of rows and a Python float are `changing` from step to step, as in a curriculum.
    arguments: str = factor("steady", "changing")
    policy: str = factor("no_policy", POLICIES)
    #: Any further neutral option of the wrapper, from the adapters' tables.
    option: str = "no_option"

    @property
    def body(self) -> Body:
        return Body.of(self)

    @property
    def other_dtype(self) -> str:
        """What `cast` converts the model to, and back from."""
        return "float64" if self.dtype == "float32" else "float32"

    @property
    def has_unused(self) -> bool:
        return self.usage != "used" or self.after == "frozen_later"

    def plain(self) -> TrainingStep:
        """Without the containers, and without what only a wrapper has."""
        kept = """layer sharing activations freezing addition usage dtype loop clearing optimizer
            after compiler capture arguments"""
        if self.policy == "doubled_divisor":
            kept += " policy"
        return TrainingStep(**{name: getattr(self, name) for name in kept.split()})

    @property
    def is_one_sided(self) -> bool:
        return self.after.endswith("_on_first") and self.group == "subgroup"

    def is_for(self, framework: Framework, strategy: str) -> bool:
        return has_options(framework, strategy, self)

    def is_meaningful(self) -> bool:
        searches = self.has_unused or self.search == "find_unused"
        varies = self.usage in ("unused_on_one", "unused_at_first") or "frozen" in self.after
        is_for_a_compiler = self.capture == "graph_break" or self.arguments == "changing"
        return self.body.is_meaningful() and not (
            (self.compiler == "eager" and (is_for_a_compiler or self.addition == "wide"))
            or (self.policy.startswith("bfloat16") and self.dtype != "float32")
            # The search follows the outputs, and so cannot know of a layer that is kept aside.
            or (self.addition == "aside" and searches)
            or (self.has_unused and self.search == "find_unused")
            or (self.after.endswith("_on_first") and self.broadcasts == "own_buffers")
            or (self.after == "cast" and self.dtype == "float16")
            or (self.loop == "autocast" and self.dtype != "float32")
            # Documented limits: a static graph never changes, and reentrant recomputation can
            # neither be searched for unused parameters nor run twice for one backward.
            or (self.graph == "static_graph" and varies)
            or (self.activations == "reentrant" and (searches or self.loop == "two_forwards"))
            # Nor does it pass gradients back if none of its inputs needs one, or if its backward
            # runs under autocast, whose copies of the weights were made without gradients.
            or (self.activations == "reentrant" and self.after == "unfrozen_later")
            or (self.activations == "reentrant" and self.loop == "autocast")
            # A rank that has joined takes no steps, so its optimizer falls behind.
            or (self.loop in JOINED and self.optimizer in ("momentum", "scheduled"))
            # No framework clips a sparse gradient.
            or (self.loop in CLIPPED and self.layer == "sparse")
            # A hook does its own dividing, and a scaled loss overflows in float16.
            or (self.loop == "joined_by_active" and self.hook != "no_hook")
            or (self.loop == "scaled" and (self.dtype == "float16" or self.hook == "float16_hook"))
            or (self.loop == "scaled" and self.optimizer == "scheduled")
        )

    @classmethod
    def can_be_chained(cls, program: Sequence[TrainingStep]) -> bool:
        loops = [operation.loop for operation in program]
        changes = [operation.after for operation in program]
        if "unwrapped" in changes[:-1]:  # the ranks then go their own ways
            return False
        if program[0].graph == "static_graph" and len(set(loops)) > 1:
            return False
        # A change outlasts its step, so it must suit every loop of the program.
        crossed = (replace(program[0], loop=loop, after=x) for loop in loops for x in changes)
        return all(map(cls.is_meaningful, crossed))
