"""Each rank has a generator of its own, and data parallelism leaves it alone."""

import numpy as np

from conformance import (
    Dropout,
    Linear,
    Network,
    Recompute,
    Replicate,
    Shard,
    assert_close,
    assert_each_close,
    assert_each_identical,
    assert_ranks_agree,
    must,
    needs,
    observe,
    should,
)
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import when_porting

from .premises import assert_all_trained, assert_changed, assert_premise, assert_recomputes
from .workloads import INPUTS, OUTPUTS, PLAIN, batch, mean_gradients, train

NOISY = Network(hidden=Linear(INPUTS, 64), drop=Dropout())
WITH_HEAD = Network(**NOISY.layers, head=Linear(64, OUTPUTS))


def dropout_mask(rank, seed, wrapped=True):
    model = rank.build(NOISY)
    model = model.wrap() if wrapped else model
    rank.random.seed(rank.index if seed == "by rank" else seed)
    return model.forward(batch(0)[0]) == 0


def assert_half_dropped(masks):
    for mask in masks:
        assert_premise(0.3 < mask.mean() < 0.7, f"dropout zeroed {mask.mean():.0%} of the values")


def are_distinct(masks):
    return len({mask.tobytes() for mask in masks}) == len(masks)


def assert_seeds_decide(masks):
    assert_half_dropped(masks)
    assert_premise(are_distinct(masks), "ranks with different seeds have the same mask")


@must("Ranks with different seeds drop different values.")
@needs(ranks=2)
def test_dropout_differs_by_seed(world):
    masks = world.run(dropout_mask, "by rank")
    assert_half_dropped(masks)
    assert are_distinct(masks), "two ranks have the same mask"


@must("The wrapper does not change which values a seed drops.")
def test_wrapper_keeps_dropout(world):
    wrapped, bare = (world.run(dropout_mask, "by rank", wrap) for wrap in (True, False))
    assert_each_identical(wrapped, bare, "masks")
    assert_seeds_decide(bare)


@observe("With one seed, do all ranks drop the same values?")
@needs(ranks=2)
@when_porting("Seed each rank differently once the model is built.")
def test_dropout_with_one_seed(world):
    first, second, *_ = world.run(dropout_mask, 7)
    if first.any():
        world.observe("same" if np.array_equal(first, second) else "different")
    else:
        world.observe("nothing is dropped")


def train_with_dropout(rank):
    rank.random.seed(rank.index)
    model = rank.build(WITH_HEAD).wrap()
    train(rank, model, range(3))
    return model.weights()


@must("Ranks that drop different values stay in step, and the same seeds repeat the run.")
def test_training_with_dropout(world):
    weights = world.run(train_with_dropout)
    with judged_apart() as apart:
        with apart:
            assert_ranks_agree(weights, "weights")
        with apart:
            assert_close(world.run(train_with_dropout), weights[0], "weights of a second run")
        with apart:
            assert_all_trained(weights, WITH_HEAD)
        with apart:
            assert_seeds_decide(world.run(dropout_mask, "by rank"))


def assert_draws_repeat(draws):
    """Each rank has a draw, the one that it should equal, and the one after it."""
    repeated, first, following = zip(*draws)
    assert_each_identical(repeated, first, "random values")
    for before, after in zip(first, following):
        assert_changed([before], after, "random values", "a draw does not advance the generator")


def draw_around_training(rank):
    model = rank.build(PLAIN)
    rank.random.seed(rank.index)
    undisturbed = rank.random.uniform(5)
    rank.random.seed(rank.index)
    train(rank, model.wrap(), range(2))
    return rank.random.uniform(5), undisturbed, rank.random.uniform(5)


@must("Wrapping and training draw nothing from a rank's generator.")
def test_training_leaves_the_generator_alone(world):
    assert_draws_repeat(world.run(draw_around_training))


def draw_twice_from_one_state(rank):
    rank.random.seed(rank.index)
    rank.random.uniform(3)
    state = rank.random.state()
    first = rank.random.uniform(5)
    rank.random.restore(state)
    return rank.random.uniform(5), first, rank.random.uniform(5)


@must("Each rank can save its generator's state and go back to it.")
def test_generator_state(world):
    assert_draws_repeat(world.run(draw_twice_from_one_state))


def seed_on_last_rank(rank):
    rank.random.seed(1)
    undisturbed = rank.random.uniform(5)
    rank.random.seed(1)
    if rank.index == rank.world_size - 1:
        rank.random.seed(2)
    return np.array_equal(rank.random.uniform(5), undisturbed)


@must("One rank can set a seed without the others, and it changes only that rank.")
def test_seeding_is_local(world):
    expected = [True] * (world.size - 1) + [False]
    assert_each_close(world.run(seed_on_last_rank), expected, "whether the values stayed")


def noisy_block(net, inputs, again):
    def block(features):
        return net.head(net.drop(features))

    return net.again(block, net.hidden(inputs)) if again else block(net.hidden(inputs))


def error_of_block(net, inputs, targets, again):
    error = net(inputs, again) - targets
    return (error * error).mean()


def backward_through_dropout(rank, again):
    network = Network(noisy_block, **WITH_HEAD.layers, again=Recompute())
    model = rank.build(network).wrap()
    rank.random.seed(rank.index)
    model.backward(*batch(rank.index), again, loss=error_of_block)
    return model.gradients()


@should("A recomputed block drops the same values as it did the first time.")
def test_recomputation_replays_dropout(world):
    recomputed, stored = (world.run(backward_through_dropout, again) for again in (True, False))
    assert_each_close(recomputed, stored, "gradients")
    undropped = Network(hidden=WITH_HEAD.layers["hidden"], head=WITH_HEAD.layers["head"])
    assert_changed(stored, mean_gradients(undropped, world.size), "gradients", "nothing is dropped")
    assert_recomputes(world)


def draw_in_layout(rank, layout):
    rank.random.seed(7)
    return rank.random.randint(840, layout).local()


@observe("With one seed, is a sharded random tensor the same as a replicated one?")
@needs(ranks=2)
@when_porting("To get the same values, draw the whole tensor and then shard it.")
def test_values_depend_on_the_layout(world):
    whole = world.run(draw_in_layout, Replicate())[0]
    shards = world.run(draw_in_layout, Shard(0))
    world.observe("same" if np.array_equal(np.concatenate(shards), whole) else "different")
