"""A checkpoint that rank 0 writes is all that a run needs to carry on."""

import tempfile

import numpy as np

from conformance import (
    Feature,
    assert_close,
    assert_each_close,
    assert_identical,
    must,
    needs,
    relies_on,
    should,
)
from conformance.cases import reference
from conformance.cases.promises import one_sided

from .premises import assert_all_trained, assert_changed
from .workloads import LEARNING_RATE, PLAIN, WITH_BUFFERS, batch, batches, train, trained_weights

OTHER_SEED = 5


def save_on_rank0(rank, network, path, inner=False):
    """Returns the state at the time of saving, and the weights two steps later."""
    model = rank.build(network).wrap()
    train(rank, model, range(2))
    saved = {**model.weights(), **model.buffers()}
    if rank.index == 0:
        (model.inner() if inner else model).save(path)
    train(rank, model, range(2, 4))
    return saved, model.weights()


def own_file():
    """On this rank's host. It goes when the world ends."""
    return f"{tempfile.mkdtemp()}/model"


def save_on_own_host(rank, network):
    return save_on_rank0(rank, network, own_file())


@must("Rank 0 alone can save, and that changes nothing.")
@relies_on(Feature.REPLICAS)
def test_saving_changes_nothing(world):
    _, weights = zip(*world.run(save_on_own_host, WITH_BUFFERS))
    assert_close(weights, trained_weights(WITH_BUFFERS, world.size, range(4)), "weights")


def load_everywhere(rank, network, path, wrapped):
    model = rank.build(network, network.weights(OTHER_SEED))
    model = model.wrap() if wrapped else model
    model.load(path)
    return {**model.weights(), **model.buffers()}


def assert_loaded(states, saved):
    assert_identical(states, saved, "the state")
    trained = trained_weights(WITH_BUFFERS, len(states), range(2))
    assert_close([{name: state[name] for name in trained} for state in states], trained, "weights")
    means = [state.get("norm.running_mean") for state in states]
    assert_changed(means, np.zeros(6), "running means", "training moved no buffer")


@must("A wrapper's checkpoint gives every rank's wrapper the weights and buffers of rank 0.")
@needs(shared_files=True)
@relies_on(Feature.REPLICAS)
def test_wrapped_into_wrapped(world, tmp_path):
    path = str(tmp_path / "model")
    saved = world.run(save_on_rank0, WITH_BUFFERS, path)[0][0]
    assert_loaded(world.run(load_everywhere, WITH_BUFFERS, path, True), saved)


@must("The inner module's checkpoint loads into an unwrapped model.")
@needs(shared_files=True)
@relies_on(Feature.REPLICAS)
@one_sided
def test_inner_into_bare(world, tmp_path):
    path = str(tmp_path / "model")
    saved = world.run(save_on_rank0, WITH_BUFFERS, path, True)[0][0]
    assert_loaded(world.run(load_everywhere, WITH_BUFFERS, path, False), saved)


def load_on_rank0_and_wrap(rank):
    path, model = own_file(), rank.build(PLAIN, PLAIN.weights(OTHER_SEED))
    if rank.index == 0:
        rank.build(PLAIN).save(path)
        model.load(path)
    wrapped = model.wrap()
    train(rank, wrapped, range(2))
    return wrapped.weights()


@must("A file that only rank 0 reads reaches all ranks when the model is wrapped.")
@relies_on(Feature.FIRST_BROADCAST)
def test_file_on_rank0_only(world):
    weights = world.run(load_on_rank0_and_wrap)
    assert_close(weights, trained_weights(PLAIN, world.size, range(2)), "weights")


def roll_back(rank):
    path, model = own_file(), rank.build(PLAIN).wrap()
    train(rank, model, [0])
    model.save(path)
    train(rank, model, [8, 9])
    model.load(path)
    train(rank, model, [1, 2])
    return model.weights()


@should("Loading into a wrapper that has already trained keeps its gradients averaged.")
@one_sided
def test_rolling_back(world):
    expected = trained_weights(PLAIN, world.size, range(3))
    assert_close(world.run(roll_back), expected, "weights")


def train_with_adam(rank, steps, load=None, save=None):
    model = rank.build(PLAIN).wrap()
    optimizer = model.optimizer(LEARNING_RATE, "adam")
    if load:
        model.load(f"{load}/model")
        optimizer.load(f"{load}/optimizer")
    for step in steps:
        optimizer.clear()
        model.backward(*batch(rank.index, step))
        optimizer.step()
    if save and rank.index == 0:
        model.save(f"{save}/model")
        optimizer.save(f"{save}/optimizer")
    return model.weights()


@must("Resuming in new processes, with the optimizer's state, equals an unbroken run.")
@needs(fresh=True, shared_files=True, slow=True)
@relies_on(Feature.REPLICAS)
def test_resuming_in_new_processes(world, tmp_path):
    saved = world.run(train_with_adam, range(2), None, str(tmp_path))
    unbroken = world.run(train_with_adam, range(4))
    resumed = world.restart(train_with_adam, range(2, 4), str(tmp_path))
    assert_each_close(resumed, unbroken, "weights")
    assert_all_trained(resumed, PLAIN)
    assert_changed(resumed, saved[0], "weights", "the steps after the checkpoint change nothing")
    stateless = trained_weights(PLAIN, world.size, range(4))
    assert_changed(resumed, stateless, "weights", "the optimizer is plain SGD, which has no state")


def resume(rank, path):
    model = rank.build(PLAIN, PLAIN.weights(OTHER_SEED)).wrap()
    model.load(path)
    train(rank, model, range(2, 4))
    return model.weights()


@must("A run can be resumed with another number of ranks, and then averages over those.")
@needs(shared_files=True, slow=True)
@relies_on(Feature.REPLICAS)
def test_resuming_with_another_world_size(world, tmp_path):
    fewest = max(2, world.hosts)
    path = str(tmp_path / "model")
    other = fewest if world.size > fewest else world.size + world.hosts
    world.run(save_on_rank0, PLAIN, path)
    steps = [batches(world.size if step < 2 else other, step) for step in range(4)]
    expected = reference.sgd(PLAIN, steps, LEARNING_RATE)
    assert_close(world.restart(resume, path, size=other), expected, "weights")
