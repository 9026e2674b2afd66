"""Training on several ranks equals training one process on the joined batch."""

import numpy as np

from conformance import assert_close, assert_ranks_agree, must
from conformance.cases import reference

from .workloads import PLAIN, batch, batches, train, trained_weights


def one_backward(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index))
    return model.gradients()


@must("After backward, every rank has the gradient of the joined batch.")
def test_gradients_equal_the_joined_batch(world):
    joined = [np.concatenate(column) for column in zip(*batches(world.size))]
    expected = reference.gradients(PLAIN, PLAIN.weights(), *joined)
    assert_close(world.run(one_backward), expected, "gradients")


def three_steps(rank):
    model = rank.build(PLAIN).wrap()
    train(rank, model, range(3))
    return model.weights()


@must("Three SGD steps leave every rank with the weights of one process on the joined batches.")
def test_three_sgd_steps(world):
    weights = world.run(three_steps)
    assert_close(weights, trained_weights(PLAIN, world.size, range(3)), "weights")
    assert_ranks_agree(weights, "weights")
