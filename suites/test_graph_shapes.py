"""Gradients are averaged once, however a parameter enters the autograd graph."""

import numpy as np

from conformance import Embedding, Linear, Network, Recompute, Tanh, assert_close, must, should

from .premises import assert_options_work, assert_premise, assert_recomputes
from .twins import assert_twins, sgd_loop, train_twins
from .workloads import INPUTS, OUTPUTS, PLAIN, WITH_BUFFERS, added, batch, mean_gradients

SQUARE = {"first": Linear(INPUTS, INPUTS), "squash": Tanh(), "head": Linear(INPUTS, OUTPUTS)}
BUCKETS = {"default": {}, "small": {"small_buckets": True}}


def with_second(net, inputs):
    return net.head(net.second(net.squash(net.first(inputs))))


@must("Two layers that share a weight train in step.", wrapping=BUCKETS)
def test_tied_weights(world, wrapping):
    network = Network(with_second, **SQUARE, second=Linear(INPUTS, INPUTS)).tying(second="first")
    assert_twins(world.run(train_twins, network, sgd_loop, (), wrapping), network)
    assert_options_work(world, wrapping)


def first_twice(net, inputs):
    return net.head(net.first(net.squash(net.first(inputs))) + inputs)


@must("A layer that a forward calls twice trains in step.", wrapping=BUCKETS)
def test_layer_called_twice(world, wrapping):
    network = Network(first_twice, **SQUARE)
    assert_twins(world.run(train_twins, network, sgd_loop, (), wrapping), network)
    assert_options_work(world, wrapping)


def in_reverse(net, inputs):
    return net.head(net.squash(net.first(inputs)))


@must("Layers may run in the opposite order to that of their definition.", wrapping=BUCKETS)
def test_layers_defined_in_reverse(world, wrapping):
    network = Network(in_reverse, **dict(reversed(list(SQUARE.items()))))
    assert_twins(world.run(train_twins, network, sgd_loop, (), wrapping), network)
    assert_options_work(world, wrapping)


def token_batch(index, step):
    """Ranks share some rows, and each has rows of its own."""
    value = 1 + index % 15
    return np.array([0, 0, value, 10 + step, value], "int64"), batch(index, step)[1]


def embedder(sparse):
    return Network(table=Embedding(16, 3, sparse), head=Linear(3, OUTPUTS))


@must("An embedding trains in step when ranks look different rows up.")
def test_embedding(world):
    network = embedder(sparse=False)
    assert_twins(world.run(train_twins, network, sgd_loop, (), {}, token_batch), network)


def has_sparse_gradients(rank, network):
    model = rank.build(network).wrap()
    model.backward(*token_batch(rank.index, 0))
    return model.workings().sparse_gradients


@should("An embedding with sparse gradients trains in step.")
def test_sparse_embedding(world):
    network = embedder(sparse=True)
    assert_twins(world.run(train_twins, network, sgd_loop, (), {}, token_batch), network)
    assert_premise(False not in world.run(has_sparse_gradients, network), "the gradient is dense")


def recomputing(net, inputs):
    return net.head(net.again(lambda x: net.second(net.squash(x)), net.first(inputs)))


@should(
    "A block that is recomputed during backward trains in step.",
    reentrant={"plain": False, "reentrant": True},
)
def test_recomputation(world, reentrant):
    network = Network(
        recomputing, **SQUARE, second=Linear(INPUTS, INPUTS), again=Recompute(reentrant)
    )
    assert_twins(world.run(train_twins, network), network)
    assert_recomputes(world, reentrant)


def recomputing_twice(net, inputs):
    return net.head(net.again(net.second, net.squash(net.again(net.second, net.first(inputs)))))


@should("A layer that is recomputed in two places trains in step.")
def test_shared_layer_recomputed(world):
    network = Network(recomputing_twice, **SQUARE, second=Linear(INPUTS, INPUTS), again=Recompute())
    assert_twins(world.run(train_twins, network), network)
    assert_recomputes(world)


def two_errors(net, inputs, targets, more_inputs, more_targets):
    first, second = net(inputs) - targets, net(more_inputs) - more_targets
    return (first * first).mean() + (second * second).mean()


def two_forwards(rank, network):
    model = rank.build(network).wrap()
    model.backward(*batch(rank.index, 0), *batch(rank.index, 1), loss=two_errors)
    return model.gradients()


@should(
    "Two forwards can share one backward, as in a Siamese network.",
    network={"plain": PLAIN, "buffers": WITH_BUFFERS},
)
def test_two_forwards_one_backward(world, network):
    expected = added(*(mean_gradients(network, world.size, step) for step in range(2)))
    assert_close(world.run(two_forwards, network), expected, "gradients")


def two_backwards(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index), passes=2)
    return model.gradients()


@should("A second backward through a retained graph is averaged too.")
def test_one_forward_two_backwards(world):
    once = mean_gradients(PLAIN, world.size)
    assert_close(world.run(two_backwards), added(once, once), "gradients")
