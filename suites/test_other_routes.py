"""Compilers, hooks, mixed precision and second routes learn what the plain wrapper learns."""

import numpy as np

from conformance import (
    assert_close,
    assert_each_close,
    assert_equal,
    assert_ranks_agree,
    must,
    needs,
)
from conformance.cases import reference

from .premises import assert_changed, assert_premise
from .workloads import LEARNING_RATE, PLAIN, batch, batches, mean_gradients, trained_weights


def train_by_route(rank, route):
    trainer = getattr(rank, route)(PLAIN, LEARNING_RATE)
    for step in range(3):
        trainer.step(*batch(rank.index, step))
    return trainer.weights(), trainer.workings().compiled


@must("A compiled model trains in step.")
@needs(heavy=True)
def test_compiled_model(world):
    expected = trained_weights(PLAIN, world.size, range(3))
    weights, compiled = zip(*world.run(train_by_route, "compiled_trainer"))
    assert_close(weights, expected, "weights")
    assert_premise(False not in compiled, "nothing was compiled")


@must("The framework's second route to data parallelism trains in step.")
@needs(ranks=2, fresh=True)
def test_second_route(world):
    expected = trained_weights(PLAIN, world.size, range(3))
    weights, _ = zip(*world.run(train_by_route, "second_trainer"))
    assert_close(weights, expected, "weights")


def backward_with_hook(rank, kind):
    model = rank.build(PLAIN).wrap()
    model.add_hook(kind)
    model.backward(*batch(rank.index))
    return model.gradients(), model.workings().hooked


def gradients_with_hook(world, kind):
    gradients, hooked = zip(*world.run(backward_with_hook, kind))
    assert_premise(False not in hooked, "the wrapper has no hook")
    return gradients


@must("The averaging hook does what the wrapper does without one.")
def test_averaging_hook(world):
    expected = mean_gradients(PLAIN, world.size)
    assert_close(gradients_with_hook(world, "average"), expected, "gradients")


@must("The compressing hook averages, to the precision of float16.")
def test_compressing_hook(world):
    gradients, mean = gradients_with_hook(world, "float16"), mean_gradients(PLAIN, world.size)
    assert_ranks_agree(gradients, "gradients")
    assert_close(gradients, mean, "gradients", dtype="float16")
    assert_changed(gradients, mean, "gradients", "the gradients kept the precision of float32")


@must("A hook replaces the wrapper's own reduction.")
def test_hook_replaces_the_reduction(world):
    expected = [
        reference.gradients(PLAIN, PLAIN.weights(), *of_rank) for of_rank in batches(world.size)
    ]
    assert_each_close(gradients_with_hook(world, "none"), expected, "gradients")


def backward_in_autocast(rank, wrapped):
    model = rank.build(PLAIN).wrap() if wrapped else rank.build(PLAIN)
    with model.autocast():
        model.backward(*batch(rank.index))
    return model.gradients()


@must("Under autocast, the gradients are the average of each rank's own mixed-precision ones.")
def test_autocast(world):
    unwrapped = world.run(backward_in_autocast, False)
    expected = {
        name: np.mean([of_rank[name] for of_rank in unwrapped], axis=0) for name in unwrapped[0]
    }
    gradients, exact = world.run(backward_in_autocast, True), mean_gradients(PLAIN, world.size)
    assert_close(gradients, expected, "gradients")
    assert_changed(gradients, exact, "gradients", "the gradients kept the precision of float32")
    assert_close(gradients, exact, "gradients, compared with exact ones", dtype="bfloat16")


def train_with_scaler(rank):
    model = rank.build(PLAIN).wrap()
    optimizer = model.optimizer(LEARNING_RATE)
    scales = []
    for step in range(3):
        inputs, targets = batch(rank.index, step)
        if step == 1 and rank.index == rank.world_size - 1:
            targets[0, 0] = np.inf
        optimizer.clear()
        scales.append(model.scaled_step(optimizer, inputs, targets))
    return [scale / scales[0] for scale in scales], model.weights()


@must("When one rank overflows, every rank skips that step and lowers its loss scale.")
def test_loss_scaling(world):
    scales, weights = zip(*world.run(train_with_scaler))
    assert_equal(scales, [1, 0.5, 0.5], "relative scales")
    assert_close(weights, trained_weights(PLAIN, world.size, [0, 2]), "weights")
