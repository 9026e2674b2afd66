"""Runs a training program on a rank, with the wrapper or without it."""

from __future__ import annotations

import functools
import inspect
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Sequence, Tuple

from conformance.interface.networks import Arrays
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported, blaming_the_framework
from conformance.interface.training import Model

from .communicating import subgroup_of

if TYPE_CHECKING:
    from .trainings import Training

#: The weights in the end, and those that a `cast` to the other dtype gave on the way.
Trained = Tuple[Arrays, Arrays]
_RATE, _CLIPPED_NORM = 0.1, 0.5
#: The factors that are options of the wrapper, and what each of their words asks of it.
_WRAPPING = ("search", "buckets", "gradients", "graph", "broadcasts")
_OPTIONS: dict[str, dict[str, Any]] = {
    "no_search": {},
    "usual_buckets": {},
    "own_gradients": {},
    "dynamic_graph": {},
    "usual_broadcasts": {},
    "find_unused": {"find_unused": True},
    "small_buckets": {"small_buckets": True},
    "gradient_views": {"gradient_views": True},
    "static_graph": {"static_graph": True},
    "own_buffers": {"broadcast_buffers": False},
    "no_first_broadcast": {"broadcast_parameters": False},
}


def train(rank: Rank, program: Sequence[Training]) -> Trained:
    return _WrappedRun(rank, program).to_the_end()


def train_alone(rank: Rank, program: Sequence[Training]) -> Trained:
    """The reference and the control: what the plain model cannot do says nothing about DDP.

    Containers change no value, so they are tried apart. Most runs can then be reused.
    """
    first = program[0]
    _train_alone(rank, (type(first)(inputs=first.inputs, outputs=first.outputs),))
    return _train_alone(rank, tuple(one.plain() for one in program))


@functools.lru_cache(maxsize=1024)
def _train_alone(rank: Rank, program: tuple[Training, ...]) -> Trained:
    try:
        return _Run(rank, program).to_the_end()
    except (Missing, Unsupported):
        raise
    except Exception as error:
        raise Missing(f"the plain model raises {type(error).__name__} too") from error


def step_unannounced(rank: Rank, operation: Training) -> Arrays:
    run = _WrappedRun(rank, [operation], announces_unused=False)
    run.step(operation.loop)
    return run.model.weights()


class _Run:
    """The plain model, which takes the batches of all ranks in each backward."""

    def __init__(self, rank: Rank, program: Sequence[Training]) -> None:
        self._rank, self._program, self._first = rank, program, program[0]
        self._body = self._first.body
        #: The ranks whose gradients are averaged.
        self._peers = list(range(rank.world_size))
        self._steps = self._seeds = 0
        self._halfway: Arrays = {}
        frozen = ("extra",) * (self._first.layer == "frozen")
        frozen += ("first",) * any(one.after == "unfrozen_later" for one in program)
        #: Held as a script would hold it, so that it outlives the wrapper.
        self._bare = rank.build(self._body.network(frozen), self._body.weights(self._first.dtype))
        self.model = self._wrapped(self._bare)
        self._new_optimizer()

    def to_the_end(self) -> Trained:
        for operation in self._program:
            self.step(operation.loop)
            self._change(operation.after)
        for _ in range(2):
            self.step(self._program[-1].loop)
        return self.model.weights(), self._halfway

    def step(self, loop: str) -> None:
        if loop.startswith("joined") and len(self._peers) > 1:
            with self._context(loop):
                self._update("simple", self._peers, len(self._peers))
                self._update(
                    "simple", self._peers[-1:], len(self._peers) if loop == "joined" else 1
                )
        else:
            self._update(loop, self._peers, len(self._peers))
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
        clearing = self._first.clearing
        self._optimizer.clear(*[clearing[len("clear_") :]] * (clearing != "usual_clearing"))
        if loop == "scaled":
            if "loss" not in inspect.signature(model.scaled_step).parameters:
                raise Missing("the adapter's scaled_step has no parameter loss")
            with blaming_the_framework():
                model.scaled_step(self._optimizer, first, shares, loss=loss)
            return
        with self._context(loop), blaming_the_framework():
            model.backward(first + second * (loop == "two_forwards"), shares, loss=loss)
        if loop in ("accumulated", "no_sync"):
            with blaming_the_framework():
                model.backward(second, shares, loss=loss)
        if loop == "clipped":
            model.clip(_CLIPPED_NORM)
        self._optimizer.step()

    def _batches(self, active: list[int], loop: str) -> list[dict[str, Any]]:
        self._seeds += 1
        usage = self._first.usage
        skips = usage == "unused" or (usage == "unused_at_first" and not self._steps)
        return [
            self._body.batch(
                100 * self._seeds + index,
                3 + index * (loop == "uneven_rows"),
                self._first.dtype,
                skips or (usage == "unused_on_one" and index == 0),
            )
            for index in active
            if self._takes_batch_of(index)
        ]

    def _change(self, after: str) -> None:
        if after == "cast":
            self.model.cast(self._first.other_dtype)
            self._halfway = self.model.weights()
            self.model.cast(self._first.dtype)
        elif after in ("frozen_later", "unfrozen_later"):
            self.model.set_trainable("first", after == "unfrozen_later")
        elif after in ("copied", "reloaded"):
            self.model = self._bare = (
                self.model.copy() if after == "copied" else self.model.reloaded()
            )
            self._new_optimizer()
        elif after == "copied_on_first" and self._rank.index == 0:
            self._evaluate(self.model.copy())
        elif after == "reloaded_on_first" and self._rank.index == 0:
            self._evaluate(self.model.reloaded())
        elif after == "state_read" and self._rank.index == 0:
            self.model.state_names()
            self.model.gradients()
        elif after in ("rewrapped", "unwrapped"):
            self._unwrap(wraps_again=after == "rewrapped")
            self._new_optimizer()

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
        return shares


class _WrappedRun(_Run):
    """The wrapped model, which takes this rank's batch and leaves the averaging to the wrapper."""

    def __init__(
        self, rank: Rank, program: Sequence[Training], announces_unused: bool = True
    ) -> None:
        words = [getattr(program[0], name) for name in _WRAPPING]
        words += ["find_unused" for one in program if one.has_unused and announces_unused]
        words += ["own_buffers" for one in program if one.after.endswith("_on_first")]
        self._options = {k: v for word in words for k, v in _OPTIONS[word].items()}
        if program[0].group == "subgroup":
            self._options["group"] = subgroup_of(rank, tuple(range(rank.world_size)))
        super().__init__(rank, program)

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
