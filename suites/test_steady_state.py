"""A rank that repeats one step stops taking more memory, descriptors and threads."""

import tempfile
from contextlib import nullcontext

import numpy as np

from conformance import BatchNorm, Feature, Linear, Network, Sampling, Tanh, must, needs, relies_on
from conformance.cases.growth import Gauge, growing
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import about
from conformance.interface.features import Subject
from conformance.interface.loops import Loop

from .premises import assert_all_trained, assert_premise
from .regression import Regression, Watched
from .repeated_work import COLLECTIVES, call_collective
from .workloads import INPUTS, OUTPUTS, batch

STEPS = 300
#: What grows is run again, so many times as long. A cache or a pool can then fill up.
LONGER = 10
#: Models, operands and batches hold about so many values. A copy at every tenth step then shows.
VALUES = 24_000
WIDTH = VALUES // 8
WIDE = Network(
    hidden=Linear(INPUTS, WIDTH), squash=Tanh(), norm=BatchNorm(WIDTH), head=Linear(WIDTH, OUTPUTS)
)
RATE = 1e-4


def assert_steady(world, repeat, steps, *args):
    """`repeat(rank, gauge, *args)` takes the gauge's steps. Returns the ranks' values."""
    __tracebackhide__ = True
    gauges, values = zip(*world.run(measure, repeat, steps, *args))
    if any(growing(gauge) for gauge in gauges):
        gauges, values = zip(*world.run(measure, repeat, LONGER * steps, *args))
    with judged_apart() as apart:
        for resource in ("memory", "descriptors", "threads"):
            with apart:
                assert_no_growth(gauges, resource)
        with apart:
            is_complete = all(gauge.ticks == gauge.steps for gauge in gauges)
            assert_premise(is_complete, "a rank took another number of steps")
    return values


def measure(rank, repeat, steps, *args):
    gauge = Gauge(steps)
    return gauge, repeat(rank, gauge, *args)


def assert_no_growth(gauges, resource):
    __tracebackhide__ = True
    evidence = [
        f"rank {index} gains {slope:,.6g} {measure.unit} a step, still after {gauge.steps} steps"
        for index, gauge in enumerate(gauges)
        for measure, slope in growing(gauge).items()
        if measure.resource == resource
    ]
    if evidence:
        raise AssertionError("\n".join([f"the use of {resource} keeps growing", *evidence]))


def train(rank, gauge, quietly):
    """If `quietly`, every other backward is without sync."""
    model = rank.build(WIDE).wrap()
    optimizer = model.optimizer(RATE, "momentum")
    for step in range(gauge.steps):
        is_quiet = quietly and step % 2 == 0
        with model.no_sync() if is_quiet else nullcontext():
            model.backward(*batch(rank.index, step))
        if not is_quiet:
            optimizer.step()
            optimizer.clear()
        gauge.tick()
    return model.weights()


@must("Training holds no more as it goes on.")
@needs(fresh=True, heavy=True)
def test_training_is_steady(world):
    """In used ranks, a framework's own pool may have enough free memory to hide a leak."""
    assert_all_trained(assert_steady(world, train, STEPS, False), WIDE)


@must("Training that accumulates without sync holds no more as it goes on.")
@needs(heavy=True)
def test_accumulation_is_steady(world):
    assert_all_trained(assert_steady(world, train, STEPS, True), WIDE)


def communicate(rank, gauge, name):
    for call in range(gauge.steps):
        call_collective(rank, name, call, VALUES)
        gauge.tick()


@must("A collective keeps nothing of its earlier calls.", name=COLLECTIVES)
@needs(heavy=True)
def test_collective_is_steady(world, name):
    assert_steady(world, communicate, STEPS // 3, name)


def wide_sample(number):
    return np.full(VALUES // 2, number, "float32")


def load_epochs(rank, gauge):
    loader = rank.loader(Sampling(4 * rank.world_size, 2, shuffle=True, sample=wide_sample))
    batches = 0
    for epoch in range(gauge.steps):
        loader.set_epoch(epoch)
        batches += len(loader.epoch())
        gauge.tick()
    return batches


@must("A loader keeps nothing of its earlier epochs.")
@needs(heavy=True)
def test_loader_is_steady(world):
    assert_premise(all(assert_steady(world, load_epochs, STEPS // 3)), "a rank got no batches")


def save_and_load(rank, gauge):
    model = rank.build(WIDE).wrap()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(gauge.steps):
            if rank.index == 0:
                model.save(f"{folder}/model")
                model.load(f"{folder}/model")
            gauge.tick()


@must("Saving and loading keep nothing of earlier checkpoints.")
@needs(heavy=True)
@relies_on(Feature.REPLICAS)
def test_saving_is_steady(world):
    assert_steady(world, save_and_load, 50)


REGRESSION = Regression([3, 4], outputs=WIDTH)


def fit(rank, gauge):
    def tick(_inputs, outputs):
        outputs[0, :1].tolist()  # this waits for all that the loop has queued
        gauge.tick()

    batches = 10
    data = REGRESSION.samples(2 * batches * rank.world_size)
    loop = Loop(batch_size=2, epochs=gauge.steps // batches, optimizer="momentum")
    return rank.fitter(Watched(REGRESSION, tick), learning_rate=1.0).train(*data, loop)


@must("A loop holds no more as its batches and epochs go by.")
@needs(heavy=True)
@about(Subject.LOOP)
def test_loop_is_steady(world):
    assert_all_trained(assert_steady(world, fit, STEPS), REGRESSION)
