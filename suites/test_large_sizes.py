"""Millions of values, in odd sizes and in buckets of the default size, are all right."""

import zlib

import numpy as np

from conformance import (
    Feature,
    Sampling,
    assert_close,
    assert_equal,
    assert_ranks_agree,
    must,
    needs,
    relies_on,
)
from conformance.cases.checks import assert_identical, assert_trained
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import about
from conformance.interface.features import Subject
from conformance.interface.loops import Loop

from .premises import assert_premise
from .regression import Regression, fit_and_record, replay, samples_by_epoch
from .repeated_work import assert_calls_are_right, assert_epochs_are_dealt, assert_throughout

#: 8.7 million values, or 33 MiB. From either end, that makes a bucket of 1 MiB, one of 25 MiB and
#: a tail. It has more parameters than any bucket that is filled by count. One layer has a side
#: that 2, 3 and 4 ranks divide, for the strategies that shard no other.
LARGE = Regression([251, 2999, 1212, 1, 1733, 13, 1021], outputs=1201)
#: Some wrappers lay their buckets out anew after the first step.
STEPS = 3
ROWS = 2
#: With these, each step moves the weights by thousands of their roundings, and none overshoots.
RATE, SPREAD = 0.125, 300


def batch_of(index, step):
    return LARGE.samples(ROWS, seed=1000 * step + index, spread=SPREAD)


def digests(arrays):
    return {name: zlib.crc32(np.ascontiguousarray(array)) for name, array in arrays.items()}


def report(rank, arrays):
    """Only rank 0 sends the arrays themselves, so the cost does not grow with the ranks."""
    return digests(arrays), arrays if rank.index == 0 else None


def assert_reports_agree(reports, what):
    __tracebackhide__ = True
    assert_ranks_agree([checksums for checksums, _ in reports], f"checksums of the {what}")


def arrays_of(reports):
    return reports[0][1]


def assert_moved(weights, start):
    __tracebackhide__ = True
    for name, values in start.items():
        is_moved = np.mean(weights[name] != values) > 0.99
        assert_premise(is_moved, f"training left values of {name} as they were")


def wrap_own_weights(rank):
    return rank.build(LARGE, LARGE.weights(seed=rank.index)).wrap().weights()


@must("Wrapping a large model gives every rank every value of rank 0.")
@needs(heavy=True)
@relies_on(Feature.FIRST_BROADCAST)
def test_large_model_is_broadcast(world):
    assert_identical(world.run(wrap_own_weights), LARGE.weights(), "weights")


def train_and_report(rank):
    model = rank.build(LARGE).wrap()
    optimizer = model.optimizer(RATE)
    gradients = []
    for step in range(STEPS):
        optimizer.clear()
        model.backward(*batch_of(rank.index, step))
        gradients.append(report(rank, model.gradients()))
        optimizer.step()
    return gradients, report(rank, model.weights()), model.workings().buckets


@must("For three steps, every value of a large model gets the mean gradient, and its update.")
@needs(heavy=True)
def test_large_model_trains(world):
    gradients, weights, buckets = zip(*world.run(train_and_report))
    start = LARGE.weights()
    expected_weights = {name: values.astype("float64") for name, values in start.items()}
    with judged_apart() as apart:
        for step, reports in enumerate(zip(*gradients)):
            batches = [batch_of(index, step) for index in range(world.size)]
            inputs, targets = map(np.concatenate, zip(*batches))
            expected = LARGE.expected_gradients(expected_weights, inputs, targets)
            with apart:
                assert_close([arrays_of(reports)], expected, f"gradients of step {step + 1}")
            with apart:
                assert_reports_agree(reports, f"gradients of step {step + 1}")
            for name, gradient in expected.items():
                expected_weights[name] -= RATE * gradient
        with apart:
            assert_trained(
                [arrays_of(weights)], [expected_weights], "weights", start=start, steps=STEPS
            )
        with apart:
            assert_reports_agree(weights, "weights")
        with apart:
            assert_moved(arrays_of(weights), start)
            assert_premise(buckets[0] != 1, "one bucket holds the whole model")


@must(
    "A collective of millions of values gets every one right.",
    name=["all_reduce", "broadcast", "all_gather"],
)
@needs(heavy=True)
def test_large_collective(world, name):
    parts = world.size if name == "all_gather" else 1
    assert_calls_are_right(world, name, calls=1, size=2**22 // parts + 3)


def save_on_rank0(rank, path):
    model = rank.build(LARGE).wrap()
    if rank.index == 0:
        model.save(path)


def load_everywhere(rank, path):
    model = rank.build(LARGE, LARGE.weights(seed=5)).wrap()
    model.load(path)
    return model.weights()


@must("A large checkpoint of rank 0 gives every rank every value.")
@needs(heavy=True, shared_files=True)
@relies_on(Feature.REPLICAS)
def test_large_checkpoint(world, tmp_path):
    path = str(tmp_path / "model")
    world.run(save_on_rank0, path)
    assert_identical(world.run(load_everywhere, path), LARGE.weights(), "weights")


def no_loss(net, inputs, _targets):
    return (net(inputs) * 0).mean()


def coast(rank, model, optimizer):
    """The weights after a step without a gradient, which only the optimizer's state moves."""
    optimizer.clear()
    model.backward(*batch_of(rank.index, 1), loss=no_loss)
    optimizer.step()
    return report(rank, model.weights())


def save_and_resume(rank, folder):
    """The checksums of what was saved, and where its model and one that loaded it coast to."""
    model = rank.build(LARGE).wrap()
    optimizer = model.optimizer(RATE, "momentum")
    model.backward(*batch_of(rank.index, 0))
    optimizer.step()
    optimizer.clear()
    saved = digests(model.weights())
    model.save_checkpoint(folder, optimizer)
    unbroken = coast(rank, model, optimizer)
    model = rank.build(LARGE, LARGE.weights(seed=5)).wrap()
    optimizer = model.optimizer(RATE, "momentum")
    model.load_checkpoint(folder, optimizer)
    return saved, unbroken, coast(rank, model, optimizer)


@must("A large distributed checkpoint keeps every value of the model and of its optimizer.")
@needs(heavy=True, shared_files=True)
def test_large_distributed_checkpoint(world, tmp_path):
    saved, unbroken, resumed = zip(*world.run(save_and_resume, str(tmp_path / "saved")))
    with judged_apart() as apart:
        with apart:
            what = "weights, compared with a run that never stopped"
            assert_identical([arrays_of(resumed)], arrays_of(unbroken), what)
        with apart:
            assert_reports_agree(resumed, "weights")
        with apart:
            coasted, _ = unbroken[0]
            is_moved = all(coasted[name] != checksum for name, checksum in saved[0].items())
            assert_premise(is_moved, "the optimizer's state moves no weights")


def read_one_epoch(rank, sampling):
    loader = rank.loader(sampling)
    loader.set_epoch(0)
    return np.concatenate([np.ravel(samples) for samples in loader.epoch()])


@must(
    "Each of over 130,000 samples goes to exactly one rank.",
    shuffle={"ordered": False, "shuffled": True},
)
@needs(heavy=True)
def test_large_data_set(world, shuffle):
    size = (2**17 // world.size + 3) * world.size
    shares = world.run(read_one_epoch, Sampling(size, 1001, shuffle))
    assert_epochs_are_dealt([shares], size, shuffle)


def fit_and_report(rank, data, loop, seeds_differ):
    seed = rank.index if seeds_differ else 0
    batches, outputs, weights = fit_and_record(rank, LARGE, data, RATE, loop, seed)
    return batches, outputs, report(rank, weights)


@must("A loop starts a large model from rank 0's values, and trains each as one process would.")
@needs(heavy=True)
@about(Subject.LOOP)
def test_large_loop(world):
    size, seeds_differ = STEPS * ROWS * world.size, world.has(Feature.FIRST_BROADCAST)
    data = LARGE.samples(size, spread=SPREAD)
    batches, outputs, weights = zip(*world.run(fit_and_report, data, Loop(ROWS), seeds_differ))
    sizes = [[len(samples) for samples in of_rank] for of_rank in batches]
    assert_equal(sizes, [ROWS] * STEPS, "batch sizes")
    expected_outputs, expected_weights = replay(LARGE, data, batches, RATE)
    start = LARGE.weights()
    with judged_apart() as apart:
        with apart:
            assert_epochs_are_dealt(samples_by_epoch(batches, epochs=1), size, shuffle=False)
        with apart:
            outputs = [np.stack(of_rank) for of_rank in outputs]
            assert_throughout(outputs, expected_outputs, "outputs", of="the loop")
        with apart:
            assert_trained(
                [arrays_of(weights)],
                [expected_weights],
                "weights",
                start=start,
                steps=STEPS,
                of="the loop",
            )
        with apart:
            assert_reports_agree(weights, "weights")
        with apart:
            assert_moved(arrays_of(weights), start)
