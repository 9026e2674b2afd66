"""Batch norm uses each rank's own batch, and its running statistics follow the wrapper's rule."""

import numpy as np

from conformance import (
    Feature,
    Linear,
    Network,
    SyncBatchNorm,
    Tanh,
    assert_close,
    assert_each_close,
    assert_finite,
    assert_identical,
    must,
    needs,
    observe,
    relies_on,
    should,
)
from conformance.cases import reference
from conformance.cases.promises import when_porting

from .premises import are_close, assert_changed, assert_premise
from .workloads import (
    INPUTS,
    LEARNING_RATE,
    OUTPUTS,
    WITH_BUFFERS,
    batch,
    joined,
    three_steps,
    trained_weights,
)


def own_statistics(index):
    return {
        "norm.running_mean": np.linspace(0, 1 + index, 6, dtype="float32"),
        "norm.running_var": np.linspace(1, 2 + index, 6, dtype="float32"),
    }


def build_with_statistics(rank, index):
    return rank.build(WITH_BUFFERS, {**WITH_BUFFERS.weights(), **own_statistics(index)})


@must("Batch norm normalises each rank's own batch, and the model trains in step.")
def test_training_with_batch_norm(world):
    expected = trained_weights(WITH_BUFFERS, world.size, range(3))
    assert_close(world.run(three_steps, WITH_BUFFERS), expected, "weights")


def assert_ranks_differ(local, of_rank0, what):
    """Otherwise nothing could show whose statistics a rank has used."""
    assert_finite([*local, *of_rank0], what)
    for mine, theirs in zip(local[1:], of_rank0[1:]):
        assert_premise(not are_close([mine], [theirs]), f"rank 0's buffers give the same {what}")


def evaluate_with_own_statistics(rank):
    """Also unwrapped, with rank 0's statistics and with its own."""
    models = [build_with_statistics(rank, rank.index).wrap()]
    models += [build_with_statistics(rank, 0), build_with_statistics(rank, rank.index)]
    for model in models:
        model.set_training(False)
    return [model.forward(batch(rank.index)[0]) for model in models]


@should("The first wrapped forward uses the buffers of rank 0 on every rank.")
@relies_on(Feature.FIRST_BROADCAST)
def test_first_forward_uses_rank0_buffers(world):
    wrapped, from_rank0, local = zip(*world.run(evaluate_with_own_statistics))
    assert_each_close(wrapped, from_rank0, "outputs")
    assert_ranks_differ(local, from_rank0, "outputs")


def statistics_after_two_batches(rank, broadcast_buffers, neutral=()):
    """Of the wrapped model, and of bare ones that first saw rank 0's batch, or their own."""
    models = [rank.build(WITH_BUFFERS).wrap(broadcast_buffers=broadcast_buffers, neutral=neutral)]
    models += [rank.build(WITH_BUFFERS), rank.build(WITH_BUFFERS)]
    for model, first in zip(models, (rank.index, 0, rank.index)):
        model.backward(*batch(first, 0))
        model.backward(*batch(rank.index, 1))
    return [model.buffers() for model in models]


@must("With buffer broadcast on, each training forward starts from the buffers of rank 0.")
def test_buffers_are_broadcast_each_step(world):
    wrapped, from_rank0, local = zip(*world.run(statistics_after_two_batches, True))
    assert_each_close(wrapped, from_rank0, "running statistics")
    assert_ranks_differ(local, from_rank0, "running statistics")


@must("With buffer broadcast off, each rank keeps statistics of its own batches.")
def test_buffers_stay_local(world):
    wrapped, from_rank0, local = zip(*world.run(statistics_after_two_batches, False))
    assert_each_close(wrapped, local, "running statistics")
    assert_ranks_differ(local, from_rank0, "running statistics")


@must("The option that replaces the one for buffer broadcast keeps each rank's statistics too.")
def test_buffers_stay_local_by_the_successor(world):
    found = world.run(statistics_after_two_batches, None, ["unsynced_buffers"])
    wrapped, from_rank0, local = zip(*found)
    assert_each_close(wrapped, local, "running statistics")
    assert_ranks_differ(local, from_rank0, "running statistics")


@must("Rank 0's running statistics are those of its own batches.")
def test_statistics_of_rank0(world):
    wrapped, from_rank0, local = zip(*world.run(statistics_after_two_batches, None))
    assert_close(wrapped[:1], local[0], "running statistics")
    assert_ranks_differ(local, from_rank0, "running statistics")


@observe("By default, are buffers broadcast before each training forward?")
@needs(ranks=2)
@when_porting("Where it does not, running statistics differ by rank until you broadcast them.")
def test_default_buffer_broadcast(world):
    wrapped, from_rank0, local = world.run(statistics_after_two_batches, None)[1]
    if are_close([local], [from_rank0]):
        world.observe("the statistics do not follow the batches")
    else:
        world.observe("yes" if are_close([wrapped], [from_rank0]) else "no")


def buffers_after_wrapping(rank):
    return build_with_statistics(rank, rank.index).wrap().buffers()["norm.running_mean"]


@observe("Does wrapping itself broadcast the buffers?")
@needs(ranks=2)
@when_porting("Load the buffers on every rank before you wrap.")
def test_buffers_when_wrapping(world):
    first, second, *_ = world.run(buffers_after_wrapping)
    world.observe("yes" if np.array_equal(first, second) else "no")


def forward_twice(rank, training):
    model = build_with_statistics(rank, 0).wrap()
    model.set_training(training)
    for step in range(2):
        model.forward(batch(rank.index, step)[0])
    return model.buffers()


@must("Evaluation mode reaches the layers inside the wrapper, so the statistics stay.")
def test_eval_mode_reaches_the_layers(world):
    assert_identical(world.run(forward_twice, False), own_statistics(0), "running statistics")
    moved = world.run(forward_twice, True)
    assert_changed(moved, own_statistics(0), "running statistics", "training moves no buffer")


@must("Synchronized batch norm equals batch norm on the joined batch.")
def test_sync_batch_norm(world):
    """Only the gradients of layers before it show whether its backward pass is synchronized."""
    before = {"hidden": Linear(INPUTS, 6), "squash": Tanh()}
    network = Network(**before, norm=SyncBatchNorm(6), head=Linear(6, OUTPUTS))
    steps = [[joined(world.size, step)] for step in range(3)]
    expected = reference.sgd(network, steps, LEARNING_RATE)
    assert_close(world.run(three_steps, network), expected, "weights")
