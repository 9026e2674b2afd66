"""A whole run of a training loop, against NumPy on the batches that its ranks saw."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Iterator, Sequence

from conformance.cases import loop_reference
from conformance.cases.checks import assert_ranks_agree, assert_trained
from conformance.cases.mismatches import judged_apart
from conformance.interface.features import Feature
from conformance.interface.loops import Loop
from conformance.interface.networks import Array, Arrays
from conformance.interface.training import Wrapping

from . import fitting
from .dealing import (
    BATCH_SIZE,
    BATCHES,
    assert_all_batches,
    assert_carries_on,
    assert_dealt_out,
    by_epoch,
)
from .fitting import Fitted
from .operations import Operation, factor, status_of

#: How much each optimizer magnifies a rounding. Momentum applies it again in the next steps, and
#: Adam also divides by 1 - 0.999**step and by each gradient's own size.
_GAINS = {"sgd": 1, "momentum": 3, "adam": 8}
#: A window's first batch and its last are special, so there is one in between too.
_WINDOWS = {"one_batch": 1, "accumulated": 3, "short_window": 4}
_ORDERS = {"usual_order": "usual", "unseeded": "shuffled", "own_sampler": "reversed"}


@dataclass(frozen=True)
class Fit(Operation):
    #: The batches of one update. With `short_window`, the last of an epoch has fewer.
    window: str = factor("one_batch", _WINDOWS)
    #: With `batch_means`, the model averages its loss itself where the loop could count tokens.
    tokens: str = factor("even_tokens", "uneven_tokens batch_means")
    #: The data set is `indivisible` among the ranks, ends in a `short_batch`, or needs `drop_last`.
    size: str = factor("divisible", "indivisible short_batch drop_last")
    order: str = factor("usual_order", [*_ORDERS, "shuffled", "by_epoch"])
    layer: str = factor("linear", "tied frozen")
    buckets: str = factor("usual_buckets", "small_buckets")
    gradients: str = factor("own_gradients", "gradient_views")
    graph: str = factor("dynamic_graph", "static_graph")
    stepping: str = factor("automatic", "manual")
    precision: str = factor("float32", "bfloat16 summed_in_float32")
    clipping: str = factor("unclipped", "clip_norm clip_max_norm clip_value")
    optimizer: str = factor("sgd", _GAINS)
    schedule: str = factor("constant", "scheduled")
    validation: str = factor("unvalidated", "validated")
    #: From a checkpoint after the second epoch, or one update into the third.
    resuming: str = factor("unbroken", "resumed_after_epoch resumed_inside")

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
        self.require_known_words()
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
        with self._naming_the_wrapper(world, loop):
            found = self.run(world, loop)
        assert_all_batches([rank.batches for rank in found], loop)
        with judged_apart() as apart:
            with apart:
                count = len(self.data(world.size)[0])
                assert_dealt_out([rank.batches for rank in found], count, loop)
            with apart, self._naming_the_wrapper(world, loop):
                self.assert_learnt(world, found, loop)
            with apart:
                if loop.validation and not all(rank.validations for rank in found):
                    raise AssertionError("the premise fails: a rank never validated")
        if loop.checkpoint:
            resumed = self.run(world, replace(loop, resumes=True))
            assert_carries_on(resumed, found, loop)
            self._assert_close(resumed, found[0].weights, loop, "a run that never stopped")

    @contextlib.contextmanager
    def _naming_the_wrapper(self, world: Any, loop: Loop) -> Iterator[None]:
        """The loop's users meet the defect either way, but the right project must hear of it."""
        __tracebackhide__ = True
        try:
            yield
        except Exception as fault:
            if _is_defect(fault) and (culprit := self._failing_beneath(world, loop)):
                charge = f"The defect is in {culprit}: its wrapper fails without the loop too."
                if isinstance(fault, AssertionError):
                    fault.args = (f"{fault}\n{charge}",)
                else:
                    vars(fault)["details"] = f"{vars(fault)['details']}\n{charge}".strip()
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
        self._assert_close(found, expected, loop, "one process on the same batches")

    def _assert_close(
        self, found: list[Fitted], expected: Arrays, loop: Loop, reference: str
    ) -> None:
        __tracebackhide__ = True
        weights, compared = [rank.weights for rank in found], f", compared with {reference}"
        is_mixed = self.precision != "float32"
        with judged_apart() as apart:
            with apart:
                assert_trained(
                    weights,
                    [expected] * len(found),
                    f"weights{compared}",
                    start=fitting.network_of(self.layer).weights(),
                    steps=loop.epochs * math.ceil(BATCHES / loop.accumulation),
                    dtype="bfloat16" if is_mixed else "float32",
                    gain=_GAINS[self.optimizer],
                    rounded_to="bfloat16" if is_mixed and _are_bfloat16(weights[0]) else None,
                    of=f"the loop{compared}",
                )
            with apart:
                assert_ranks_agree(weights, "weights", of="the loop")

    def _failing_beneath(self, world: Any, loop: Loop) -> str | None:
        """The framework whose wrapper fails without the loop. One that cannot be tried does not."""
        framework = None
        try:
            framework = world.run(fitting.framework_of_tensors)[0]
            gradients = world.run(fitting.step_without_the_loop, self.layer, loop)
            assert_ranks_agree(gradients, "gradients")
        except Exception as fault:
            return framework if _is_defect(fault) else None
        return None


def _are_bfloat16(weights: Arrays) -> bool:
    """Some loops keep the model itself in bfloat16, which leaves half of a float32's bits zero."""
    return not any(
        (array.astype("float32").view("uint32") % 2**16).any() for array in weights.values()
    )


def _is_defect(fault: Exception) -> bool:
    return isinstance(fault, AssertionError) or status_of(fault) in ("error", "crash", "hang")
