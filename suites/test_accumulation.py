"""Gradients of several backwards add up, and are averaged whether or not each was synchronized."""

from conformance import Feature, assert_close, assert_each_close, must, relies_on, should
from conformance.cases import reference
from conformance.cases.promises import one_sided

from .premises import assert_no_sync_works, assert_options_work, backward_without_sync
from .workloads import LEARNING_RATE, PLAIN, WITH_BUFFERS, added, batch, batches, mean_gradients

WRAPPINGS = {
    "default": {},
    "views": {"gradient_views": True},
    "small": {"small_buckets": True},
    "unused": {"find_unused": True},
}


def accumulate(rank, model, steps, quietly):
    """All steps but the last are taken without sync, if `quietly`."""
    *early, last = steps
    for step in early:
        if quietly:
            with model.no_sync():
                model.backward(*batch(rank.index, step))
        else:
            model.backward(*batch(rank.index, step))
    model.backward(*batch(rank.index, last))


def accumulated_gradients(rank, quietly, wrapping, network=PLAIN):
    model = rank.build(network).wrap(**wrapping)
    accumulate(rank, model, range(3), quietly)
    return model.gradients()


def summed(world_size, steps, network=PLAIN, weights=None):
    return added(*(mean_gradients(network, world_size, step, weights) for step in steps))


@must("Three backwards without clearing give the sum of three averages.", wrapping=WRAPPINGS)
@relies_on(Feature.KEPT_GRADIENTS)
def test_accumulation(world, wrapping):
    gradients = world.run(accumulated_gradients, False, wrapping)
    assert_close(gradients, summed(world.size, range(3)), "gradients")
    assert_options_work(world, wrapping)


@must("The first synchronized backward averages all that was accumulated.", wrapping=WRAPPINGS)
def test_accumulation_without_sync(world, wrapping):
    gradients = world.run(accumulated_gradients, True, wrapping)
    assert_close(gradients, summed(world.size, range(3)), "gradients")
    assert_no_sync_works(world)
    assert_options_work(world, wrapping)


@must("A model with buffers can accumulate without sync.")
def test_no_sync_with_buffers(world):
    gradients = world.run(accumulated_gradients, True, {}, WITH_BUFFERS)
    assert_close(gradients, summed(world.size, range(3), WITH_BUFFERS), "gradients")
    assert_no_sync_works(world)


@must("Without sync, each rank has the gradient of its own batch.")
@relies_on(Feature.REPLICAS)
def test_no_sync_keeps_gradients_local(world):
    expected = [
        reference.gradients(PLAIN, PLAIN.weights(), *of_rank) for of_rank in batches(world.size)
    ]
    assert_each_close(world.run(backward_without_sync), expected, "gradients")


def train_accumulating(rank, quietly):
    model = rank.build(PLAIN).wrap()
    optimizer = model.optimizer(LEARNING_RATE)
    for first in (0, 2, 4):
        optimizer.clear()
        accumulate(rank, model, [first, first + 1], quietly)
        optimizer.step()
    return model.weights()


@must(
    "Accumulation works again after each optimizer step.", quietly={"sync": False, "no_sync": True}
)
@relies_on(Feature.KEPT_GRADIENTS)
def test_training_with_accumulation(world, quietly):
    weights = PLAIN.weights()
    for first in (0, 2, 4):
        total = summed(world.size, [first, first + 1], PLAIN, weights)
        weights = {name: value - LEARNING_RATE * total[name] for name, value in weights.items()}
    assert_close(world.run(train_accumulating, quietly), weights, "weights")
    if quietly:
        assert_no_sync_works(world)


def accumulate_unevenly(rank):
    model = rank.build(PLAIN).wrap()
    accumulate(rank, model, range(rank.index + 1), quietly=True)
    return model.gradients()


@should("Ranks may take different numbers of backwards without sync.")
@relies_on(Feature.REPLICAS)
@one_sided
def test_uneven_accumulation(world):
    all_batches = [batch(index, step) for index in range(world.size) for step in range(index + 1)]
    mean = reference.averaged_gradients(PLAIN, PLAIN.weights(), all_batches)
    expected = {name: value * len(all_batches) / world.size for name, value in mean.items()}
    assert_close(world.run(accumulate_unevenly), expected, "gradients")


class BadBatch(Exception):
    pass


def leave_no_sync_by_exception(rank):
    model = rank.build(PLAIN).wrap()
    try:
        with model.no_sync():
            raise BadBatch
    except BadBatch:
        model.backward(*batch(rank.index))
    return model.gradients()


@should("Gradients are averaged again after an exception has left no_sync.")
def test_exception_inside_no_sync(world):
    gradients = world.run(leave_no_sync_by_exception)
    assert_close(gradients, mean_gradients(PLAIN, world.size), "gradients")
    assert_no_sync_works(world)
