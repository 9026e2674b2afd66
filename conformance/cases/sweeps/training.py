"""The training sweep: a wrapped model learns what the plain one learns from all ranks' batches."""

from __future__ import annotations

import functools
import inspect
import math
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, Sequence, Tuple

from conformance.cases.checks import assert_dtype, assert_finite, assert_ranks_agree, assert_trained
from conformance.cases.mismatches import described, judged_apart
from conformance.interface.features import Feature
from conformance.interface.framework import Framework
from conformance.interface.networks import Arrays
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported, blaming_the_framework
from conformance.interface.training import Model

from .models import CONTAINERS, GAINS_BEFORE, LAYERS, Body
from .operations import Operation, control, factor, status_of, subgroup_of
from .sweep import Sweep
from .wrapper_options import POLICIES, further_options, has_options, wrapper_options

#: The weights in the end, and those that a `cast` to the other dtype gave on the way.
Trained = Tuple[Arrays, Arrays]
_RATE, _CLIPPED_NORM = 0.1, 0.5
_JOINED = ("joined", "joined_by_active")
#: The order of the norm, for each loop that clips.
_CLIPPED = {"clipped": 2, "clipped_by_max": math.inf, "clipped_by_sum": 1}
_LOOPS = "accumulated no_sync two_forwards evaluated clipped scaled autocast uneven_rows"
_CHANGES = """cast frozen_later unfrozen_later copied reloaded copied_on_first reloaded_on_first
    state_read rewrapped unwrapped"""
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
class Training(Operation):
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
    loop: str = factor("simple", dict.fromkeys([*_LOOPS.split(), *_JOINED, *_CLIPPED]))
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

    def plain(self) -> Training:
        """Without the containers, and without what only a wrapper has."""
        kept = """layer sharing activations freezing addition usage dtype loop clearing optimizer
            after compiler capture arguments"""
        if self.policy == "doubled_divisor":
            kept += " policy"
        return Training(**{name: getattr(self, name) for name in kept.split()})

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
            or (self.loop in _JOINED and self.optimizer in ("momentum", "scheduled"))
            # No framework clips a sparse gradient.
            or (self.loop in _CLIPPED and self.layer == "sparse")
            # A hook does its own dividing, and a scaled loss overflows in float16.
            or (self.loop == "joined_by_active" and self.hook != "no_hook")
            or (self.loop == "scaled" and (self.dtype == "float16" or self.hook == "float16_hook"))
            or (self.loop == "scaled" and self.optimizer == "scheduled")
        )

    @classmethod
    def can_be_chained(cls, program: Sequence[Training]) -> bool:
        loops = [operation.loop for operation in program]
        changes = [operation.after for operation in program]
        if "unwrapped" in changes[:-1]:  # the ranks then go their own ways
            return False
        if program[0].graph == "static_graph" and len(set(loops)) > 1:
            return False
        # A change outlasts its step, so it must suit every loop of the program.
        crossed = (replace(program[0], loop=loop, after=x) for loop in loops for x in changes)
        return all(map(cls.is_meaningful, crossed))

    def require_features(self, world: Any) -> None:
        if self.usage == "unused_on_one" or self.loop in ("uneven_rows", *_JOINED):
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
    return sum(2 if loop in _JOINED else 1 for loop in loops)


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
    def can_be_chained(cls, program: Sequence[Training]) -> bool:
        return len(program) == 1


def train(rank: Rank, program: Sequence[Training]) -> Trained:
    return _WrappedRun(rank, program).to_the_end()


def train_alone(rank: Rank, program: Sequence[Training]) -> Trained:
    """The reference and the control: what the plain model cannot do says nothing about DDP.

    Containers change no value, so they are tried apart. Most runs can then be reused.
    """
    first = program[0]
    _train_alone(rank, (Training(inputs=first.inputs, outputs=first.outputs),))
    return _train_alone(rank, tuple(operation.plain() for operation in program))


@functools.lru_cache(maxsize=1024)
def _train_alone(rank: Rank, program: tuple[Training, ...]) -> Trained:
    try:
        return _Run(rank, program).to_the_end()
    except (Missing, Unsupported):
        raise
    except Exception as error:
        raise Missing(f"the plain model also raises {described(error)}") from error


def step_unannounced(rank: Rank, operation: Training) -> Arrays:
    run = _WrappedRun(rank, [operation], announces_unused=False)
    run.step(operation.loop)
    return run.model.weights()


def _require_parameter(method: Any, name: str) -> None:
    """An adapter may have been written before the interface had it."""
    if name not in inspect.signature(method).parameters:
        raise Missing(f"the adapter's {method.__name__} has no parameter {name}")


class _Run:
    """The plain model, which takes the batches of all ranks in each backward."""

    def __init__(self, rank: Rank, program: Sequence[Training]) -> None:
        self._rank, self._program, self._first = rank, program, program[0]
        self._body = self._first.body
        #: The ranks whose gradients are averaged.
        self._peers = list(range(rank.world_size))
        self._steps = self._seeds = 0
        self._halfway: Arrays = {}
        thaws = any(operation.after == "unfrozen_later" for operation in program)
        network = self._body.network(("first",) if thaws else ())
        #: Held as a script would hold it, so that it outlives the wrapper.
        self._bare = rank.build(network, self._body.weights(self._first.dtype))
        self.model = self._wrapped(self._bare)
        if self._first.compiler != "eager":
            self.model.compile(default_backend=self._first.compiler == "compiled_by_default")
        self._new_optimizer()

    def to_the_end(self) -> Trained:
        for operation in self._program:
            self.step(operation.loop)
            if self._steps == 1 and self._first.compiler != "eager":
                self._require_compiled()
            self._change(operation.after)
        for _ in range(2):
            self.step(self._program[-1].loop)
        return self.model.weights(), self._halfway

    def step(self, loop: str) -> None:
        peers = self._peers
        if loop in _JOINED and len(peers) > 1:
            with self._context(loop):
                self._update("simple", peers, shares=len(peers))
                # Only the last rank has a second batch.
                self._update("simple", peers[-1:], shares=len(peers) if loop == "joined" else 1)
        else:
            self._update(loop, peers, shares=len(peers))
        if loop == "evaluated":
            self._evaluate(self.model)
            self.model.set_training(True)
        self._steps += 1

    def _update(self, loop: str, active: list[int], shares: int) -> None:
        """The `active` ranks have a batch, and their sum is divided by `shares`."""
        first, second = (self._batches(active, loop) for _ in range(2))
        if not first:
            return
        model, loss, shares = self.model, self._body, self._loss_divisor(shares)
        if self._first.clearing == "usual_clearing":
            self._optimizer.clear()
        else:
            self._optimizer.clear(self._first.clearing[len("clear_") :])
        if loop == "scaled":
            _require_parameter(model.scaled_step, "loss")
            with blaming_the_framework():
                model.scaled_step(self._optimizer, first, shares, loss=loss)
            return
        with self._context(loop), blaming_the_framework():
            model.backward(first + second if loop == "two_forwards" else first, shares, loss=loss)
        if loop in ("accumulated", "no_sync"):
            with blaming_the_framework():
                model.backward(second, shares, loss=loss)
        if loop == "clipped":
            model.clip(_CLIPPED_NORM)
        elif loop in _CLIPPED:
            _require_parameter(model.clip, "order")
            model.clip(_CLIPPED_NORM, _CLIPPED[loop])
        self._optimizer.step()

    def _batches(self, active: list[int], loop: str) -> list[dict[str, Any]]:
        self._seeds += 1
        usage = self._first.usage
        skips = usage == "unused" or (usage == "unused_at_first" and not self._steps)
        changes = self._first.arguments == "changing"
        rows = 3 + self._steps if changes else 3
        batches = [
            self._body.batch(
                seed=100 * self._seeds + index,
                rows=rows + index if loop == "uneven_rows" else rows,
                dtype=self._first.dtype,
                skip=skips or (usage == "unused_on_one" and index == 0),
            )
            for index in active
            if self._takes_batch_of(index)
        ]
        scale = {"scale": 0.5 + self._steps / 8} if changes else {}
        return [{**batch, **scale} for batch in batches]

    def _require_compiled(self) -> None:
        if self.model.workings().compiled is False:
            raise Missing("the compiler captured nothing")

    def _change(self, after: str) -> None:
        if after == "cast":
            self.model.cast(self._first.other_dtype)
            self._halfway = self.model.weights()
            self.model.cast(self._first.dtype)
        elif after in ("frozen_later", "unfrozen_later"):
            self.model.set_trainable("first", after == "unfrozen_later")
        elif after in ("copied", "reloaded"):
            twin = self.model.copy() if after == "copied" else self.model.reloaded()
            self.model = self._bare = twin
            self._new_optimizer()
        elif after == "copied_on_first" and self._acts_alone:
            self._evaluate(self.model.copy())
        elif after == "reloaded_on_first" and self._acts_alone:
            self._evaluate(self.model.reloaded())
        elif after == "state_read" and self._rank.index == 0:
            self.model.state_names()
            self.model.gradients()
        elif after in ("rewrapped", "unwrapped"):
            self._unwrap(wraps_again=after == "rewrapped")
            self._new_optimizer()

    @property
    def _acts_alone(self) -> bool:
        """In the control every rank does, since ranks outlive only a refusal that all have met."""
        return True

    def _evaluate(self, model: Model) -> None:
        model.set_training(False)
        model.forward(**self._body.batch(0, 3, self._first.dtype, self._first.usage == "unused"))

    def _new_optimizer(self) -> None:
        kind = self._first.optimizer
        self._optimizer = self.model.optimizer(_RATE, "sgd" if kind == "scheduled" else kind)
        if kind == "scheduled":
            self._optimizer.schedule()

    def _unwrap(self, wraps_again: bool) -> None:
        if not wraps_again:
            self._peers = [self._rank.index]

    def _wrapped(self, model: Model) -> Model:
        return model

    def _context(self, loop: str) -> Any:
        return self.model.autocast() if loop == "autocast" else nullcontext()

    def _takes_batch_of(self, index: int) -> bool:
        return True

    def _loss_divisor(self, shares: int) -> int:
        return 2 * shares if self._first.policy == "doubled_divisor" else shares


class _WrappedRun(_Run):
    """The wrapped model, which takes this rank's batch and leaves the averaging to the wrapper."""

    def __init__(
        self, rank: Rank, program: Sequence[Training], announces_unused: bool = True
    ) -> None:
        self._options = wrapper_options(program[0])
        if announces_unused and any(operation.has_unused for operation in program):
            self._options["find_unused"] = True
        if any(operation.after.endswith("_on_first") for operation in program):
            self._options["broadcast_buffers"] = False  # or rank 0's lone forward would wait
        if program[0].group == "subgroup":
            self._options["group"] = subgroup_of(rank, tuple(range(rank.world_size)))
        super().__init__(rank, program)

    @property
    def _acts_alone(self) -> bool:
        return self._rank.index == 0

    def _unwrap(self, wraps_again: bool) -> None:
        super()._unwrap(wraps_again)
        self.model = self._bare = self.model.inner()
        del self._optimizer  # it may refer to the wrapper
        self._rank.collect_garbage()
        if wraps_again:
            self.model = self._wrapped(self.model)

    def _wrapped(self, model: Model) -> Model:
        wrapper = model.wrap(**self._options)
        if self._first.hook != "no_hook":
            wrapper.add_hook(self._first.hook[: -len("_hook")])
        return wrapper

    def _context(self, loop: str) -> Any:
        contexts = {
            "no_sync": "no_sync",
            "joined": "join",
            "joined_by_active": "join_by_active_ranks",
        }
        if loop in contexts and len(self._peers) > 1:
            return getattr(self.model, contexts[loop])()
        return super()._context(loop)

    def _takes_batch_of(self, index: int) -> bool:
        return index == self._rank.index

    def _loss_divisor(self, shares: int) -> int:
        return 1
