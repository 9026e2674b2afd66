"""Rank 0 does work that the others do not: timing, validation and tidying up."""

import numpy as np

from conformance import (
    Feature,
    assert_close,
    assert_equal,
    must,
    needs,
    relies_on,
    should,
    stands_in,
)
from conformance.cases import reference
from conformance.cases.promises import one_sided

from .workloads import PLAIN, WITH_BUFFERS, batch, train, trained_weights

NETWORKS = {"plain": PLAIN, "buffers": WITH_BUFFERS}
SEQUELS = ["barrier", "training"]


def synchronize_between_steps(rank, everywhere):
    model = rank.build(PLAIN).wrap()
    for step in range(2):
        train(rank, model, [step])
        if everywhere or rank.index == 0:
            rank.synchronize()
    return model.weights()


@must("One rank can wait for its own device without the others.")
@stands_in("waiting for a device's streams")
@one_sided
def test_synchronize_is_local(world):
    weights = world.run(synchronize_between_steps, False)
    assert_close(weights, trained_weights(PLAIN, world.size, range(2)), "weights")


@must("All ranks can wait for their devices between steps.")
@stands_in("waiting for a device's streams")
def test_synchronize_on_every_rank(world):
    weights = world.run(synchronize_between_steps, True)
    assert_close(weights, trained_weights(PLAIN, world.size, range(2)), "weights")


def validate(rank, network, sequel, everywhere=False, inner=False, broadcast_buffers=None):
    """Train, evaluate, and carry on with `sequel`."""
    model = rank.build(network).wrap(broadcast_buffers=broadcast_buffers)
    evaluated = model.inner() if inner else model
    train(rank, model, range(2))
    output = None
    if everywhere or rank.index == 0:
        model.set_training(False)
        output = evaluated.forward(batch(0, step=9)[0])
        model.set_training(True)
    if sequel == "barrier":
        rank.group.barrier()
    else:
        train(rank, model, range(2, 4))
    return output, model.weights()


def validate_through_inner(rank, network, sequel):
    return validate(rank, network, sequel, inner=True)


def validate_without_broadcast(rank, sequel):
    return validate(rank, WITH_BUFFERS, sequel, broadcast_buffers=False)


def assert_undisturbed(values, network, sequel):
    outputs, weights = zip(*values)
    steps = range(2 if sequel == "barrier" else 4)
    assert_close(weights, trained_weights(network, len(values), steps), "weights")
    if network is PLAIN:
        evaluated = trained_weights(network, len(values), range(2))
        expected = reference.forward(network, evaluated, batch(0, step=9)[0])
        assert_close(outputs[:1], expected, "evaluation output")
    else:  # the running statistics are updated differently by each framework
        assert_equal([np.isfinite(outputs[0])], np.full((5, 2), True), "finite outputs")


@must("All ranks can evaluate through the wrapper.", network=NETWORKS, sequel=SEQUELS)
def test_eval_on_every_rank(world, network, sequel):
    assert_undisturbed(world.run(validate, network, sequel, True), network, sequel)


@should("Rank 0 alone can evaluate through a wrapper that has no buffers.", sequel=SEQUELS)
@relies_on(Feature.REPLICAS, Feature.OWN_PROGRAMS)
def test_eval_through_wrapper(world, sequel):
    assert_undisturbed(world.run(validate, PLAIN, sequel), PLAIN, sequel)


@should("Rank 0 alone can evaluate through a wrapper that has buffers.", sequel=SEQUELS)
@needs(slow=True)
@relies_on(Feature.REPLICAS, Feature.OWN_PROGRAMS)
def test_eval_through_wrapper_with_buffers(world, sequel):
    assert_undisturbed(world.run(validate, WITH_BUFFERS, sequel), WITH_BUFFERS, sequel)


@should("With buffer broadcast off, rank 0 alone can evaluate through the wrapper.", sequel=SEQUELS)
@relies_on(Feature.REPLICAS, Feature.OWN_PROGRAMS)
def test_eval_with_buffer_broadcast_off(world, sequel):
    assert_undisturbed(world.run(validate_without_broadcast, sequel), WITH_BUFFERS, sequel)


@must("Rank 0 alone can evaluate through the inner module.", network=NETWORKS, sequel=SEQUELS)
@relies_on(Feature.REPLICAS)
def test_eval_through_inner_module(world, network, sequel):
    assert_undisturbed(world.run(validate_through_inner, network, sequel), network, sequel)


def empty_cache_at_the_end(rank, everywhere):
    model = rank.build(PLAIN).wrap()
    train(rank, model, range(2))
    weights = model.weights()
    if everywhere or rank.index == 0:
        rank.empty_cache()
    return weights


@must("Rank 0 alone can empty the allocator's cache as its last act, and all ranks then exit.")
@stands_in("freeing a device's cached memory")
@needs(fresh=True)
def test_empty_cache_and_exit(world):
    weights = world.run(empty_cache_at_the_end, False)
    assert_close(weights, trained_weights(PLAIN, world.size, range(2)), "weights")


@must("All ranks can empty the allocator's cache.")
@stands_in("freeing a device's cached memory")
def test_empty_cache_on_every_rank(world):
    weights = world.run(empty_cache_at_the_end, True)
    assert_close(weights, trained_weights(PLAIN, world.size, range(2)), "weights")
