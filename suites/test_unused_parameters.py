"""A forward may leave parameters out, also differently on each rank, if the wrapper is told."""

import numpy as np

from conformance import (
    Feature,
    Linear,
    Network,
    Tanh,
    assert_close,
    must,
    needs,
    observe,
    relies_on,
    should,
)
from conformance.cases import reference
from conformance.cases.promises import misuses, when_porting
from conformance.cases.sweeps.operations import status_of

from .premises import are_close, assert_no_sync_works, assert_options_work
from .workloads import INPUTS, LEARNING_RATE, OUTPUTS, added, batch

TRUNK = {"trunk": Linear(INPUTS, 5), "squash": Tanh()}
HEAD = Linear(5, OUTPUTS)
STEPS = 4


def choose_head(net, inputs, head):
    features = net.squash(net.trunk(inputs))
    if head == "both":
        return net.left(features), net.right(features)
    return getattr(net, head)(features)


FORKED = Network(choose_head, **TRUNK, left=HEAD, right=HEAD)


def always_left(index, step):
    return "left"


def by_rank(index, step):
    return "right" if index == 1 else "left"


def by_step(index, step):
    return "right" if step % 2 else "left"


def by_rank_and_step(index, step):
    return by_step(index, index + step)


def error_of_head(net, inputs, targets, head):
    output = net(inputs, head)
    error = (output[0] if head == "both" else output) - targets
    return (error * error).mean()


def train_forked(rank, choose, clearing="default", steps=STEPS, **wrapping):
    model = rank.build(FORKED).wrap(**wrapping)
    optimizer = model.optimizer(LEARNING_RATE)
    for step in range(steps):
        optimizer.clear(clearing)
        model.backward(*batch(rank.index, step), choose(rank.index, step), loss=error_of_head)
        optimizer.step()
    return model.weights()


def train_finding_unused(rank, choose, clearing="default", small_buckets=None):
    return train_forked(rank, choose, clearing, find_unused=True, small_buckets=small_buckets)


def mean_forked_gradients(weights, world_size, choose, step):
    """A head that a rank does not use counts as a gradient of zero."""
    zeros = {name: np.zeros_like(value, "float64") for name, value in weights.items()}
    paths = [Network(**TRUNK, **{choose(index, step): HEAD}) for index in range(world_size)]
    local = [reference.gradients(path, weights, *batch(i, step)) for i, path in enumerate(paths)]
    return {
        name: total / world_size for name, total in added(*({**zeros, **g} for g in local)).items()
    }


def forked_weights(world_size, choose, steps=STEPS):
    weights = FORKED.weights()
    for step in range(steps):
        mean = mean_forked_gradients(weights, world_size, choose, step)
        weights = {name: value - LEARNING_RATE * mean[name] for name, value in weights.items()}
    return weights


@must("A head that no rank uses stays as it is, and the rest trains in step.")
def test_unused_on_every_rank(world):
    weights = world.run(train_finding_unused, always_left)
    assert_close(weights, forked_weights(world.size, always_left), "weights")


@must(
    "A head that only one rank uses is averaged over all.", buckets={"default": None, "small": True}
)
@relies_on(Feature.OWN_PROGRAMS)
def test_unused_on_some_ranks(world, buckets):
    weights = world.run(train_finding_unused, by_rank, "default", buckets)
    assert_close(weights, forked_weights(world.size, by_rank), "weights")
    assert_options_work(world, {"small_buckets": buckets})


@must("A head that sits one step out gets nothing of its last gradient.", clearing=["zero", "none"])
def test_unused_in_some_steps(world, clearing):
    weights = world.run(train_finding_unused, by_step, clearing)
    assert_close(weights, forked_weights(world.size, by_step), "weights")


@must("Ranks can swap heads from step to step.", clearing=["zero", "none"])
@relies_on(Feature.OWN_PROGRAMS)
def test_unused_by_rank_and_step(world, clearing):
    weights = world.run(train_finding_unused, by_rank_and_step, clearing)
    assert_close(weights, forked_weights(world.size, by_rank_and_step), "weights")


def both(index, step):
    return "both"


@should("A head whose output the loss ignores does not keep the rest from being averaged.")
def test_output_that_the_loss_ignores(world):
    weights = world.run(train_finding_unused, both)
    assert_close(weights, forked_weights(world.size, always_left), "weights")


def train_static(rank):
    return train_forked(rank, always_left, static_graph=True)


@must("A graph that is declared static may leave the same head out in every step.")
def test_unused_in_a_static_graph(world):
    assert_close(world.run(train_static), forked_weights(world.size, always_left), "weights")
    assert_options_work(world, {"static_graph": True})


def accumulate_over_heads(rank):
    model = rank.build(FORKED).wrap(find_unused=True)
    with model.no_sync():
        model.backward(*batch(rank.index, 0), "left", loss=error_of_head)
    model.backward(*batch(rank.index, 1), "right", loss=error_of_head)
    return model.gradients()


@must("A head that was used only while accumulating without sync is still averaged.")
def test_used_only_without_sync(world):
    parts = [mean_forked_gradients(FORKED.weights(), world.size, by_step, step) for step in (0, 1)]
    assert_close(world.run(accumulate_over_heads), added(*parts), "gradients")
    assert_no_sync_works(world)


def gradient_of_unused(rank):
    model = rank.build(FORKED).wrap(find_unused=True)
    model.backward(*batch(rank.index), "left", loss=error_of_head)
    return model.gradients()["right.bias"]


@observe("What gradient has a parameter that no rank used? Weight decay acts on zeros.")
@when_porting("Keep unused parameters out of the optimizer.")
def test_gradient_of_an_unused_parameter(world):
    gradient = world.run(gradient_of_unused)[0]
    world.observe("None" if gradient is None else "values" if gradient.any() else "zeros")


def train_with_defaults(rank, choose, steps):
    return train_forked(rank, choose, steps=steps)


def observe_agreement(world, choose, steps):
    first, *others = world.run(train_with_defaults, choose, steps)
    is_in_step = all(np.array_equal(first[name], other[name]) for other in others for name in first)
    world.observe("in step" if is_in_step else "diverges")


@observe("With default options, what does a head that no rank uses do to training?", steps=[1, 2])
@needs(ranks=2)
@misuses
@when_porting("Where the ranks part or fail, switch the search for unused parameters on.")
def test_unused_without_detection(world, steps):
    observe_agreement(world, always_left, steps)


@observe("With default options, what does a head that only one rank uses do to the first step?")
@needs(ranks=2)
@relies_on(Feature.OWN_PROGRAMS)
@misuses
@when_porting("Where the ranks part or fail, switch the search for unused parameters on.")
def test_unused_on_one_rank_without_detection(world):
    observe_agreement(world, by_rank, 1)


def step_without_search(rank):
    return train_forked(rank, by_rank, steps=1, find_unused=False)


def unmixed_weights(world_size, index):
    """A head may stay, take the mean step, or take this rank's own step or its share of it."""
    start, path = FORKED.weights(), Network(**TRUNK, **{by_rank(index, 0): HEAD})
    local = reference.gradients(path, start, *batch(index))
    rates = (0, LEARNING_RATE, LEARNING_RATE / world_size)
    alone = [{name: start[name] - rate * local.get(name, 0) for name in start} for rate in rates]
    return [*alone, forked_weights(world_size, by_rank, steps=1)]


@should("With the search for unused parameters off, no head is trained on another's gradient.")
@needs(ranks=2)
@relies_on(Feature.OWN_PROGRAMS)
def test_heads_are_never_mixed(world):
    """An error is fair here. Whether the ranks part without one is only observed, above."""
    try:
        weights = world.run(step_without_search)
    except Exception as fault:
        if status_of(fault) != "error":
            raise
        return
    # Where each parameter has one rank that updates it for all, the others get that one's step.
    fair = [item for index in range(world.size) for item in unmixed_weights(world.size, index)]
    for index, of_rank in enumerate(weights):
        for name in ("left.weight", "right.weight"):
            if not any(are_close([of_rank[name]], [item[name]]) for item in fair):
                raise AssertionError(f"{name} follows no gradient of its own, on rank {index}")
