"""Wrapping makes the ranks' models one model, and changes nothing else about it."""

import numpy as np

from conformance import (
    Embedding,
    Feature,
    Linear,
    Network,
    Tanh,
    assert_close,
    assert_dtype,
    assert_each_close,
    assert_each_identical,
    assert_identical,
    must,
    needs,
    observe,
    relies_on,
    should,
)
from conformance.cases import reference
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import misuses, when_porting

from .workloads import (
    INPUTS,
    LEARNING_RATE,
    OUTPUTS,
    PLAIN,
    batch,
    batches,
    mean_gradients,
    train,
    trained_weights,
)

FROZEN = {"first": PLAIN.freezing("hidden"), "last": PLAIN.freezing("head")}
OTHER = Network(wide=Linear(INPUTS, 9), squash=Tanh(), out=Linear(9, OUTPUTS))


def wrap_own_weights(rank, network, options):
    return rank.build(network, network.weights(seed=rank.index)).wrap(**options).weights()


@must("Wrapping gives every rank the parameters of rank 0.")
@relies_on(Feature.FIRST_BROADCAST)
def test_parameters_are_broadcast(world):
    assert_identical(world.run(wrap_own_weights, PLAIN, {}), PLAIN.weights(), "weights")


@must("Wrapping broadcasts frozen parameters too.", network=FROZEN)
@relies_on(Feature.FIRST_BROADCAST)
def test_frozen_parameters_are_broadcast(world, network):
    assert_identical(world.run(wrap_own_weights, network, {}), network.weights(), "weights")


@must("With the first broadcast switched off, each rank keeps its own parameters.")
def test_broadcast_can_be_switched_off(world):
    weights = world.run(wrap_own_weights, PLAIN, {"broadcast_parameters": False})
    assert_each_identical(weights, [PLAIN.weights(seed) for seed in range(world.size)], "weights")


def forward_wrapped(rank, no_grad):
    return rank.build(PLAIN).wrap().forward(batch(rank.index)[0], no_grad=no_grad)


@must("A wrapped forward gives each rank the output of its own batch.", no_grad=[True, False])
def test_forward_is_local(world, no_grad):
    expected = [reference.forward(PLAIN, PLAIN.weights(), x) for x, _ in batches(world.size)]
    assert_each_close(world.run(forward_wrapped, no_grad), expected, "outputs")


def train_network(rank, network, weights=None):
    model = rank.build(network, weights).wrap()
    train(rank, model, range(3))
    return model.weights()


@must("Frozen parameters stay as they are, and the others train in step.", network=FROZEN)
def test_training_with_frozen_parameters(world, network):
    expected = network.weights()
    for step in range(3):
        for name, gradient in mean_gradients(network, world.size, step, expected).items():
            if not name.startswith(network.frozen):
                expected[name] = expected[name] - LEARNING_RATE * gradient
    assert_close(world.run(train_network, network), expected, "weights")


def backward_in_double(rank):
    weights = {name: value.astype("float64") for name, value in PLAIN.weights().items()}
    model = rank.build(PLAIN, weights).wrap()
    model.backward(*(array.astype("float64") for array in batch(rank.index)))
    return model.gradients()


@should("A float64 model's gradients are averaged in float64.")
def test_float64_parameters(world):
    gradients = world.run(backward_in_double)
    assert_close(gradients, mean_gradients(PLAIN, world.size), "gradients", dtype="float64")


def total(net, rows):
    return net(rows).sum()


def look_up_in_half(rank):
    """A table, since few CPU kernels take float16. Each rank looks its own row up, and the last."""
    size, local = rank.world_size, rank.index + 1
    network = Network(table=Embedding(size + 1, 3))
    model = rank.build(network, {"table.weight": np.ones((size + 1, 3), "float16")}).wrap()
    model.backward(np.repeat([rank.index, size], [local, size - local]).astype("int64"), loss=total)
    return model.gradients()["table.weight"]


@should("A float16 model's gradients are averaged.")
def test_float16_parameters(world):
    lookups = [*range(1, world.size + 1), sum(range(world.size))]
    expected = np.array(lookups)[:, None].repeat(3, 1) / world.size
    gradients = world.run(look_up_in_half)
    with judged_apart() as apart:
        with apart:
            assert_close(gradients, expected, "gradients", dtype="float16")
        with apart:
            assert_dtype(gradients, "float16", "the dtype of the gradients")


def train_two_in_turn(rank):
    models = [rank.build(network).wrap() for network in (PLAIN, OTHER)]
    for step in range(3):
        for model in models:
            train(rank, model, [step])
    return [model.weights() for model in models]


@must("Two wrapped models can take their steps in turn.")
def test_two_models_in_turn(world):
    expected = [trained_weights(network, world.size, range(3)) for network in (PLAIN, OTHER)]
    assert_close(world.run(train_two_in_turn), expected, "weights")


def chained_error(encoder, decoder, inputs, targets):
    error = decoder(encoder(inputs)) - targets
    return (error * error).mean()


def backward_through_two(rank):
    weights = PLAIN.weights()
    parts = [
        Network(hidden=PLAIN.layers["hidden"], squash=Tanh()),
        Network(head=PLAIN.layers["head"]),
    ]
    encoder, decoder = (
        rank.build(part, {name: weights[name] for name in part.weights()}).wrap() for part in parts
    )
    encoder.backward(decoder, *batch(rank.index), loss=chained_error)
    return {**encoder.gradients(), **decoder.gradients()}


@must("One backward through two wrapped models averages the gradients of both.")
def test_two_models_in_one_loss(world):
    assert_close(world.run(backward_through_two), mean_gradients(PLAIN, world.size), "gradients")


def wrap_after_own_training(rank):
    model = rank.build(PLAIN)
    train(rank, model, [7])
    wrapped = model.wrap()
    train(rank, wrapped, [0, 1])
    return wrapped.weights()


@should("A model that has already trained alone, and has gradients, can be wrapped.")
@relies_on(Feature.FIRST_BROADCAST)
def test_wrapping_after_training_alone(world):
    steps = [[batch(0, 7)], batches(world.size, 0), batches(world.size, 1)]
    expected = reference.sgd(PLAIN, steps, LEARNING_RATE)
    assert_close(world.run(wrap_after_own_training), expected, "weights")


def make_optimizer_first(rank):
    model = rank.build(PLAIN, PLAIN.weights(seed=rank.index))
    optimizer = model.optimizer(LEARNING_RATE)
    wrapped = model.wrap()
    for step in range(3):
        optimizer.clear()
        wrapped.backward(*batch(rank.index, step))
        optimizer.step()
    return wrapped.weights()


@should("An optimizer that was made before wrapping still trains the wrapped model.")
@relies_on(Feature.FIRST_BROADCAST)
def test_optimizer_made_before_wrapping(world):
    expected = trained_weights(PLAIN, world.size, range(3))
    assert_close(world.run(make_optimizer_first), expected, "weights")


def train_in_halves(rank):
    halves = [range(0, rank.world_size, 2), range(1, rank.world_size, 2)]
    groups = [rank.group.subgroup(half) for half in halves]
    model = rank.build(PLAIN).wrap(group=groups[rank.index % 2])
    train(rank, model, range(3))
    return model.weights()


@must("A wrapper that is given a subgroup averages over that subgroup only.")
@needs(ranks=4)
def test_wrapping_in_subgroups(world):
    expected = [
        reference.sgd(
            PLAIN, [batches(world.size, s)[index % 2 :: 2] for s in range(3)], LEARNING_RATE
        )
        for index in range(world.size)
    ]
    assert_each_close(world.run(train_in_halves), expected, "weights")


def look_at_wrapper(rank):
    model = rank.build(PLAIN).wrap()
    return {name: model.has_attribute(name) for name in ("head", "module")}, model.state_names()


@observe("Can a layer be reached as an attribute of the wrapper, and is there a `.module`?")
@when_porting("Keep your own reference to the model that you wrap.")
def test_attributes_of_the_wrapper(world):
    found = world.run(look_at_wrapper)[0][0]
    world.observe(", ".join(f".{name}" for name in found if found[name]) or "neither")


@observe("What is a parameter called in the wrapper's state dict?")
@when_porting("Save the inner model's state, and rename the keys of old checkpoints.")
def test_names_in_the_wrappers_state(world):
    world.observe(world.run(look_at_wrapper)[0][1][0])


def wrap_all_frozen(rank):
    model = rank.build(PLAIN.freezing("hidden", "head")).wrap()
    return model.forward(batch(0)[0]).shape


@observe("Can a model with no trainable parameter be wrapped?")
@misuses
@when_porting("Where it cannot, leave a frozen model unwrapped.")
def test_wrapping_a_frozen_model(world):
    world.observe("yes" if world.run(wrap_all_frozen)[0] else "no output")


def wrap_different_shapes(rank):
    """The ranks' parameters have the same sizes, so nothing is written past an end."""
    shapes = [(2, 3), (3, 2)] if rank.index else [(3, 2), (2, 3)]
    network = Network(first=Embedding(*shapes[0]), second=Embedding(*shapes[1]))
    rank.build(network).wrap().weights()


@observe("What happens if the ranks wrap models whose shapes differ?")
@needs(ranks=2)
@misuses
@when_porting("Check yourself that all ranks build one model.")
def test_models_that_differ(world):
    world.run(wrap_different_shapes)
    world.observe("unnoticed")
