"""Training on several ranks equals training one process on the joined batch."""

import numpy as np

from conformance import (
    Embedding,
    Feature,
    LayerNorm,
    Linear,
    Network,
    assert_close,
    assert_each_close,
    assert_equal,
    assert_ranks_agree,
    must,
    relies_on,
    should,
)
from conformance.cases import reference

from .premises import assert_more_buckets, assert_options_work, assert_premise
from .workloads import (
    BRANCHES,
    INPUTS,
    OUTPUTS,
    PLAIN,
    backward_through_branches,
    batch,
    batches,
    joined,
    mean_gradients,
    three_steps,
    train,
    trained_weights,
)

#: 32 MB in one parameter, which is more than any default bucket holds by size.
HUGE = Network(spread=Linear(INPUTS, 2**21))
#: Its inputs are indices, so they suit parameters of any dtype.
TABLE = Network(table=Embedding(7, 3))
OPTIONS = ["small_buckets", "gradient_views", "static_graph", "find_unused"]


def one_backward(rank, network=PLAIN):
    model = rank.build(network).wrap()
    model.backward(*batch(rank.index))
    return model.gradients()


@must("After backward, every rank has the gradient of the joined batch.")
def test_gradients_equal_the_joined_batch(world):
    expected = reference.gradients(PLAIN, PLAIN.weights(), *joined(world.size))
    assert_close(world.run(one_backward), expected, "gradients")


@must("Three SGD steps leave every rank with the weights of one process on the joined batches.")
def test_three_sgd_steps(world):
    weights = world.run(three_steps)
    assert_close(weights, trained_weights(PLAIN, world.size, range(3)), "weights")
    assert_ranks_agree(weights, "weights")


@must("No option of the wrapper changes what is learnt.", option=OPTIONS)
def test_wrapper_options(world, option):
    expected = trained_weights(PLAIN, world.size, range(3))
    assert_close(world.run(three_steps, PLAIN, {option: True}), expected, "weights")
    assert_options_work(world, {option: True})


@must(
    "Gradients that fill many buckets are all averaged.", buckets={"default": None, "small": True}
)
def test_many_buckets(world, buckets):
    gradients, counts = zip(*world.run(backward_through_branches, buckets))
    weights, inputs, expected = Network(**BRANCHES).weights(), joined(world.size, 2)[0], {}
    for name, layer in BRANCHES.items():
        expected.update(reference.gradients(Network(**{name: layer}), weights, inputs, 0))
    assert_close(gradients, expected, "gradients")
    assert_ranks_agree(gradients, "gradients")
    assert_premise(1 not in counts, "all gradients went into one bucket")
    if buckets:
        assert_more_buckets(world)


def sum_of_outputs(net, inputs):
    return net(inputs).sum()


def backward_through_huge(rank):
    """With one row of input, the gradient of each row of the weight is that input."""
    model = rank.build(HUGE).wrap()
    model.backward(batch(rank.index, rows=1)[0], loss=sum_of_outputs)
    gradient = model.gradients()["spread.weight"]
    return gradient.min(0), gradient.max(0)


@must("A parameter that is larger than a bucket is averaged from end to end.")
def test_parameter_larger_than_a_bucket(world):
    mean = np.mean([batch(index, rows=1)[0][0] for index in range(world.size)], axis=0)
    assert_close(world.run(backward_through_huge), (mean, mean), "extremes of the gradient")


def sum_of_squares(net, indices):
    rows = net(indices)
    return (rows * rows).sum()


def backward_in_16_bits(rank, dtype):
    """The gradients of the wrapped model, and of a bare one. Each rank looks other rows up."""
    indices = np.concatenate([np.arange(7), np.arange(rank.index % 7 + 1)])
    bare, wrapped = rank.build(TABLE), rank.build(TABLE)
    for model in (bare, wrapped):
        model.cast(dtype)
    wrapped = wrapped.wrap()
    for model in (bare, wrapped):
        model.backward(indices, loss=sum_of_squares)
    return wrapped.gradients(), bare.gradients()["table.weight"], bare.weights()["table.weight"]


@should("Parameters of 16 bits get the mean gradient.", dtype=["bfloat16", "float16"])
def test_parameters_of_16_bits(world, dtype):
    averaged, local, weights = zip(*world.run(backward_in_16_bits, dtype))
    expected = {"table.weight": np.mean(local, axis=0, dtype="float64")}
    assert_close(averaged, expected, "gradients", dtype=dtype)
    assert_ranks_agree(averaged, "gradients")
    is_rounded = not np.array_equal(weights[0], TABLE.weights()["table.weight"])
    assert_premise(is_rounded, f"the parameters were not cast to {dtype}")


def backward_with_own_rows(rank):
    model = rank.build(PLAIN).wrap()
    model.backward(*batch(rank.index, rows=1 + 3 * rank.index))
    return model.gradients()


@must("With batches of different sizes, each rank still counts the same.")
@relies_on(Feature.OWN_PROGRAMS)
def test_batches_of_different_sizes(world):
    all_batches = [batch(index, rows=1 + 3 * index) for index in range(world.size)]
    expected = reference.averaged_gradients(PLAIN, PLAIN.weights(), all_batches)
    assert_close(world.run(backward_with_own_rows), expected, "gradients")


def loss_of_own_batch(rank):
    return np.float32(rank.build(PLAIN).wrap().backward(*batch(rank.index)))


@must("Averaging the gradients leaves each rank's loss its own.")
def test_loss_is_local(world):
    weights = PLAIN.weights()
    errors = [reference.forward(PLAIN, weights, x) - y for x, y in batches(world.size)]
    assert_each_close(world.run(loss_of_own_batch), [np.mean(e * e) for e in errors], "losses")


def backward_with_overflow(rank, value):
    inputs, targets = batch(rank.index)
    if rank.index == rank.world_size - 1:
        targets[0, 0] = value
    model = rank.build(PLAIN).wrap()
    model.backward(inputs, targets)
    return np.isfinite(model.gradients()["head.bias"]).tolist()


@must(
    "A gradient that is not finite on one rank is so on all, so that all skip the same step.",
    value={"inf": np.inf, "nan": np.nan},
)
def test_overflow_reaches_every_rank(world, value):
    assert_equal(world.run(backward_with_overflow, value), [False, True], "finite gradients")


def train_with_extra_forward(rank, no_grad):
    model = rank.build(PLAIN).wrap()
    for step in range(3):
        model.forward(batch(rank.index, 9)[0], no_grad=no_grad)
        train(rank, model, [step])
    return model.weights()


@should("A forward that no backward follows does not disturb training.", no_grad=[True, False])
def test_forward_without_backward(world, no_grad):
    expected = trained_weights(PLAIN, world.size, range(3))
    assert_close(world.run(train_with_extra_forward, no_grad), expected, "weights")


def backward_in_eval_mode(rank):
    model = rank.build(PLAIN).wrap()
    model.set_training(False)
    model.backward(*batch(rank.index))
    return model.gradients()


@should("Gradients are averaged in evaluation mode too, as when dropout is off for fine-tuning.")
def test_backward_in_eval_mode(world):
    assert_close(world.run(backward_in_eval_mode), mean_gradients(PLAIN, world.size), "gradients")


@must("A model with layer norm trains in step.")
def test_layer_norm(world):
    network = Network(hidden=Linear(INPUTS, 6), norm=LayerNorm(6), head=Linear(6, OUTPUTS))
    expected = trained_weights(network, world.size, range(3))
    assert_close(world.run(three_steps, network), expected, "weights")
