"""What ranks do in the training sweep: run a program on the wrapped model, or on the plain one."""

from __future__ import annotations

import functools
import inspect
from contextlib import nullcontext
from typing import Any, Sequence, Tuple

from conformance.cases.mismatches import described
from conformance.interface.networks import Arrays
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing, Unsupported, blaming_the_framework
from conformance.interface.training import Model

from .operations import subgroup_of
from .training_step import CLIPPED, JOINED, TrainingStep
from .wrapper_options import wrapper_options

#: The weights in the end, and those that a `cast` to the other dtype gave on the way.
Trained = Tuple[Arrays, Arrays]
_RATE, _CLIPPED_NORM = 0.1, 0.5


def train(rank: Rank, program: Sequence[TrainingStep]) -> Trained:
    return _WrappedRun(rank, program).to_the_end()


def train_alone(rank: Rank, program: Sequence[TrainingStep]) -> Trained:
    """The reference and the control: what the plain model cannot do says nothing about DDP.

    Containers change no value, so they are tried apart. Most runs can then be reused.
    """
    first = program[0]
    _train_alone(rank, (TrainingStep(inputs=first.inputs, outputs=first.outputs),))
    return _train_alone(rank, tuple(operation.plain() for operation in program))


@functools.lru_cache(maxsize=1024)
def _train_alone(rank: Rank, program: tuple[TrainingStep, ...]) -> Trained:
    try:
        return _Run(rank, program).to_the_end()
    except (Missing, Unsupported):
        raise
    except Exception as error:
        raise Missing(f"the plain model also raises {described(error)}") from error


def step_unannounced(rank: Rank, operation: TrainingStep) -> Arrays:
    run = _WrappedRun(rank, [operation], announces_unused=False)
    run.step(operation.loop)
    return run.model.weights()


def _require_parameter(method: Any, name: str) -> None:
    """An adapter may have been written before the interface had it."""
    if name not in inspect.signature(method).parameters:
        raise Missing(f"the adapter's {method.__name__} has no parameter {name}")


class _Run:
    """The plain model, which takes the batches of all ranks in each backward."""

    def __init__(self, rank: Rank, program: Sequence[TrainingStep]) -> None:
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
        if loop in JOINED and len(peers) > 1:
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
        elif loop in CLIPPED:
            _require_parameter(model.clip, "order")
            model.clip(_CLIPPED_NORM, CLIPPED[loop])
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
        self, rank: Rank, program: Sequence[TrainingStep], announces_unused: bool = True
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
