"""What comes between backward and the next forward works on the averaged gradients."""

import numpy as np

from conformance import Feature, assert_close, assert_ranks_agree, must, observe, relies_on
from conformance.cases import reference
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import when_porting

from .premises import assert_changed, assert_options_work, assert_premise
from .twins import assert_twins, train_twins
from .workloads import LEARNING_RATE, PLAIN, batch, batches, mean_gradients, trained_weights

WRAPPINGS = {"default": {}, "views": {"gradient_views": True}}
STEPS, NORM = 4, 0.1


def rate_of(kind):
    return LEARNING_RATE / 10 if "adam" in kind else LEARNING_RATE


def loop(model, data, kind="sgd", clearing="default", norm=None):
    optimizer = model.optimizer(rate_of(kind), kind)
    for step in range(STEPS):
        model.backward(*data(step))
        if norm:
            model.clip(norm)
        optimizer.step()
        optimizer.clear(clearing)


def train_wrapped(rank, wrapping, *options):
    """No twin can judge these: it would share a clearing or a clipping that does nothing."""
    model = rank.build(PLAIN).wrap(**wrapping)
    loop(model, lambda step: batch(rank.index, step), *options)
    return model.weights()


def assert_trained(world, expected, wrapping, *options):
    weights = world.run(train_wrapped, wrapping, *options)
    with judged_apart() as apart:
        with apart:
            assert_close(
                weights, expected, "weights, compared with one process on the joined batch"
            )
        with apart:
            assert_ranks_agree(weights, "weights")
    assert_options_work(world, wrapping)


@must("An optimizer with state trains in step.", kind=["momentum", "decay", "adam", "adamw"])
def test_optimizers(world, kind):
    values = world.run(train_twins, PLAIN, loop, [kind])
    assert_twins(values, PLAIN)
    steps = [batches(world.size, step) for step in range(STEPS)]
    plain = reference.sgd(PLAIN, steps, rate_of(kind))
    assert_changed([of_rank for of_rank, _ in values], plain, "weights", f"{kind} is plain SGD")


@must(
    "Each way of clearing gradients leaves nothing of the last step.",
    clearing=["zero", "none", "model"],
    wrapping=WRAPPINGS,
)
def test_ways_of_clearing(world, clearing, wrapping):
    expected = trained_weights(PLAIN, world.size, range(STEPS))
    assert_trained(world, expected, wrapping, "sgd", clearing)


def clipped(gradients):
    norm = np.sqrt(sum(np.sum(gradient**2) for gradient in gradients.values()))
    assert_premise(norm > NORM, "the gradients are too small to be clipped")
    return {name: gradient * NORM / norm for name, gradient in gradients.items()}


@must("Training with clipped gradients stays in step.", wrapping=WRAPPINGS)
def test_training_with_clipping(world, wrapping):
    weights = PLAIN.weights()
    for step in range(STEPS):
        mean = clipped(mean_gradients(PLAIN, world.size, step, weights))
        weights = {name: value - LEARNING_RATE * mean[name] for name, value in weights.items()}
    assert_trained(world, weights, wrapping, "sgd", "default", NORM)


def clipped_gradients(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index))
    model.clip(NORM)
    return model.gradients()


@must("Clipping uses the norm of the averaged gradients.")
def test_clipping_follows_averaging(world):
    expected = clipped(mean_gradients(PLAIN, world.size))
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
@when_porting("Say how to clear: momentum and weight decay act on zeros, and not on `None`.")
def test_default_clearing(world):
    gradient = world.run(gradient_after_clearing)[0]
    world.observe("None" if gradient is None else "values" if gradient.any() else "zeros")
