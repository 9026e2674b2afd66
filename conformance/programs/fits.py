"""A whole run of a training loop, against NumPy on the batches that its ranks saw."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Iterator, Sequence

import numpy as np

from ..cases import loop_reference
from ..cases.checks import assert_each_close, assert_ranks_agree, tolerance
from ..interface.features import Feature
from ..interface.loops import Loop
from ..interface.networks import Array, Arrays
from ..interface.training import Wrapping
from . import fitting
from .dealing import BATCH_SIZE, BATCHES, assert_carries_on, assert_dealt_out, by_epoch
from .fitting import Fitted
from .operations import Operation, status_of

_SHARE_IN_FLOAT32 = 2e-4
#: A window's first batch and its last are special, so there is one in between too.
_WINDOWS = {"one_batch": 1, "accumulated": 3, "short_window": 4}
_ORDERS = {"usual_order": "usual", "unseeded": "shuffled", "own_sampler": "reversed"}


@dataclass(frozen=True)
class Fit(Operation):
    #: The batches of one update. With `short_window`, the last of an epoch has fewer.
    window: str = "one_batch"
    #: With `batch_means`, the model averages its loss itself where the loop could count tokens.
    tokens: str = "even_tokens"
    #: The data set is `indivisible` among the ranks, ends in a `short_batch`, or needs `drop_last`.
    size: str = "divisible"
    order: str = "usual_order"
    layer: str = "linear"
    buckets: str = "usual_buckets"
    gradients: str = "own_gradients"
    graph: str = "dynamic_graph"
    stepping: str = "automatic"
    precision: str = "float32"
    clipping: str = "unclipped"
    optimizer: str = "sgd"
    schedule: str = "constant"
    validation: str = "unvalidated"
    #: From a checkpoint after the second epoch, or one update into the third.
    resuming: str = "unbroken"

    def is_meaningful(self) -> bool:
        return not (
            # A manual step does its own accumulating.
            (self.stepping == "manual" and self.window != "one_batch")
            # Adam divides by a gradient's size, so the rounding of a small one decides its step.
            or (self.optimizer == "adam" and self.precision != "float32")
        )

    @classmethod
    def fit_together(cls, program: Sequence[Fit]) -> bool:
        return len(program) == 1

    @property
    def rate(self) -> float:
        """Clipped steps get a higher one, so that they stand out from rounding as others do."""
        if self.optimizer == "adam":
            return 0.01
        return 0.5 if self.clipping in ("clip_norm", "clip_max_norm") else 0.05

    def data(self, world_size: int) -> tuple[Array, Array]:
        more = {"indivisible": -1, "short_batch": -world_size, "drop_last": 1}.get(self.size, 0)
        count = BATCHES * BATCH_SIZE * world_size + more
        return fitting.samples(count, self.tokens == "uneven_tokens")

    def loop(self, world_size: int, folder: Path | None = None) -> Loop:
        accumulation, is_validated = _WINDOWS[self.window], self.validation == "validated"
        saved_after = 2 * math.ceil(BATCHES / accumulation) + (self.resuming == "resumed_inside")
        return Loop(
            BATCH_SIZE,
            epochs=2 if self.resuming == "unbroken" else 3,
            accumulation=accumulation,
            drop_last=self.size == "drop_last",
            order=_ORDERS.get(self.order, self.order),
            seed=None if self.order == "unseeded" else 3,
            optimizer=self.optimizer,
            is_scheduled=self.schedule == "scheduled",
            clipping=None if self.clipping == "unclipped" else self.clipping[len("clip_") :],
            precision=self.precision,
            counts_tokens=self.tokens != "batch_means",
            is_manual=self.stepping == "manual",
            validation=fitting.validation_samples(BATCH_SIZE * world_size)
            if is_validated
            else None,
            wrapping=Wrapping(
                small_buckets=self.buckets == "small_buckets" or None,
                gradient_views=self.gradients == "gradient_views" or None,
                static_graph=self.graph == "static_graph" or None,
            ),
            checkpoint=None if self.resuming == "unbroken" else (str(folder), saved_after),
        )

    def run(self, world: Any, loop: Loop) -> list[Fitted]:
        if self.tokens != "even_tokens":
            world.require(Feature.TOKEN_AVERAGING)
        if self.window == "short_window":
            world.require(Feature.EPOCHS)
        return list(world.run(fitting.fit, self.layer, self.data(world.size), self.rate, loop))

    def check_in(self, world: Any, folder: Path) -> None:
        __tracebackhide__ = True
        loop = self.loop(world.size, folder / "checkpoints")
        if loop.checkpoint:
            world.require_shared(folder)
        with self._excusing_the_wrapper(world, loop):
            found = self.run(world, loop)
        assert_dealt_out([one.batches for one in found], len(self.data(world.size)[0]), loop)
        with self._excusing_the_wrapper(world, loop):
            self.assert_learnt(world, found, loop)
        if loop.validation and not all(one.validations for one in found):
            raise AssertionError("the premise fails: a rank never validated")
        if loop.checkpoint:
            resumed = self.run(world, replace(loop, resumes=True))
            assert_carries_on(resumed, found, loop)
            self._assert_close(resumed, found[0].weights, "a run that never stopped")

    @contextlib.contextmanager
    def _excusing_the_wrapper(self, world: Any, loop: Loop) -> Iterator[None]:
        """A fault that the wrapper has without the loop is not the loop's."""
        __tracebackhide__ = True
        try:
            yield
        except Exception as fault:
            if _is_defect(fault) and self._fails_without_the_loop(world, loop):
                world.skip("the wrapper beneath fails without the loop too")
            raise

    def assert_learnt(self, world: Any, found: list[Fitted], loop: Loop, scale: int = 1) -> None:
        __tracebackhide__ = True
        (inputs, targets), network = self.data(world.size), fitting.network_of(self.layer)
        windows = [
            [
                (inputs[batch], targets[batch])
                for own in epoch
                for batch in own[n : n + loop.accumulation]
            ]
            for epoch in by_epoch([one.batches for one in found], loop)
            for n in range(0, len(epoch[0]), loop.accumulation)
        ]
        by_tokens = world.has(Feature.TOKEN_AVERAGING) and loop.counts_tokens
        expected = loop_reference.trained(network, windows, self.rate * scale, loop, by_tokens)
        self._assert_close(found, expected, "one process on the same batches")

    def _assert_close(self, found: list[Fitted], expected: Arrays, reference: str) -> None:
        """The error may be a share of the largest update, and one rounding of the weights."""
        __tracebackhide__ = True
        start, weights = fitting.network_of(self.layer).weights(), [one.weights for one in found]
        update = max(np.abs(expected[name] - start[name]).max() for name in start)
        within = _SHARE_IN_FLOAT32 * update
        if self.precision != "float32":
            within = tolerance("bfloat16", len(found)) * update + 2**-8
        compared = f", compared with {reference}"
        assert_each_close(
            weights,
            [expected] * len(found),
            f"weights{compared}",
            within=float(within),
            of=f"the loop{compared}",
        )
        assert_ranks_agree(weights, "weights", of="the loop")

    def _fails_without_the_loop(self, world: Any, loop: Loop) -> bool:
        """A wrapper that cannot be tried excuses nothing."""
        try:
            gradients = world.run(fitting.step_without_the_loop, self.layer, loop)
            assert_ranks_agree(gradients, "gradients")
        except Exception as fault:
            return _is_defect(fault)
        return False


def _is_defect(fault: Exception) -> bool:
    return isinstance(fault, AssertionError) or status_of(fault) in ("error", "crash", "hang")
