"""The reference where NumPy has no closed form: the unwrapped model on the joined batch.

A loop is a function `loop(model, data, *args)`, where `data(step)` gives that step's batch.
"""

from conformance import assert_each_close, assert_ranks_agree
from conformance.cases.mismatches import judged_apart

from .premises import assert_all_trained
from .workloads import LEARNING_RATE, batch, joined


def sgd_loop(model, data):
    optimizer = model.optimizer(LEARNING_RATE)
    for step in range(3):
        optimizer.clear()
        model.backward(*data(step))
        optimizer.step()


def train_twins(rank, network, loop=sgd_loop, args=(), wrapping=None, source=batch):
    """Return the weights of the wrapped model and of its twin. `source(index, step)` is a batch."""
    wrapped = rank.build(network).wrap(**wrapping or {})
    loop(wrapped, lambda step: source(rank.index, step), *args)
    twin = rank.build(network)
    loop(twin, lambda step: joined(rank.world_size, step, source), *args)
    return wrapped.weights(), twin.weights()


def assert_twins(values, network):
    wrapped, twins = zip(*values)
    compared = ", compared with one process on the joined batch"
    with judged_apart() as apart:
        with apart:
            assert_each_close(wrapped, twins, f"weights{compared}", of=f"training{compared}")
        with apart:
            assert_ranks_agree(wrapped, "weights", of="training")
        with apart:
            assert_all_trained(wrapped, network)
