"""What comes between backward and the next forward works on the averaged gradients."""

import numpy as np

from conformance import Feature, assert_close, must, observe, relies_on

from .twins import assert_twins, train_twins
from .workloads import LEARNING_RATE, PLAIN, batch, mean_gradients

WRAPPINGS = {"default": {}, "views": {"gradient_views": True}}


def loop(model, data, kind="sgd", clearing="default", norm=None):
    optimizer = model.optimizer(LEARNING_RATE / 10 if "adam" in kind else LEARNING_RATE, kind)
    for step in range(4):
        model.backward(*data(step))
        if norm:
            model.clip(norm)
        optimizer.step()
        optimizer.clear(clearing)


@must("An optimizer with state trains in step.", kind=["momentum", "decay", "adam", "adamw"])
def test_optimizers(world, kind):
    assert_twins(world.run(train_twins, PLAIN, loop, [kind]), PLAIN)


@must(
    "Each way of clearing gradients leaves nothing of the last step.",
    clearing=["zero", "none", "model"],
    wrapping=WRAPPINGS,
)
def test_ways_of_clearing(world, clearing, wrapping):
    assert_twins(world.run(train_twins, PLAIN, loop, ["sgd", clearing], wrapping), PLAIN)


@must("Training with clipped gradients stays in step.", wrapping=WRAPPINGS)
def test_training_with_clipping(world, wrapping):
    assert_twins(world.run(train_twins, PLAIN, loop, ["sgd", "default", 0.1], wrapping), PLAIN)


def clipped_gradients(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index))
    model.clip(0.1)
    return model.gradients()


@must("Clipping uses the norm of the averaged gradients.")
def test_clipping_follows_averaging(world):
    mean = mean_gradients(PLAIN, world.size)
    norm = np.sqrt(sum(np.sum(gradient**2) for gradient in mean.values()))
    expected = {name: gradient * 0.1 / norm for name, gradient in mean.items()}
    assert_close(world.run(clipped_gradients), expected, "gradients")


def discard_a_step(rank, clearing):
    model = rank.build(PLAIN).wrap()
    inputs, targets = batch(rank.index, 9)
    model.backward(inputs, targets * np.float32("nan"))
    model.optimizer(LEARNING_RATE).clear(clearing)
    model.backward(*batch(rank.index))
    return model.gradients()


@must(
    "After a step that overflowed is thrown away, as a loss scaler does, the next one is clean.",
    clearing=["zero", "none"],
)
def test_step_after_an_overflow(world, clearing):
    assert_close(
        world.run(discard_a_step, clearing), mean_gradients(PLAIN, world.size), "gradients"
    )


def gradient_after_clearing(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index))
    model.optimizer(LEARNING_RATE).clear()
    return model.gradients()["head.bias"]


@observe("What does clearing leave in a wrapped model's gradients by default?")
@relies_on(Feature.KEPT_GRADIENTS)
def test_default_clearing(world):
    gradient = world.run(gradient_after_clearing)[0]
    world.observe("None" if gradient is None else "values" if gradient.any() else "zeros")
