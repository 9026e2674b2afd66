"""The wrapper passes inputs and outputs through, however they are nested."""

from collections import OrderedDict, namedtuple

from conformance import Network, assert_close, assert_each_close, assert_equal, must, should
from conformance.cases import reference

from .workloads import PLAIN, batch, batches, mean_gradients

Pair = namedtuple("Pair", ["first", "second"])
#: How to put a tensor into each structure, and how to get it out again.
FLAT = {
    "list": (lambda x: [x * 2, x], lambda s: s[1]),
    "dict": (lambda x: {"twice": x * 2, "once": x}, lambda s: s["once"]),
}
NESTED = {
    "tuple-in-tuple": (lambda x: (x * 2, (x * 3, x)), lambda s: s[1][1]),
    "list-in-dict": (lambda x: {"all": [x * 2, x]}, lambda s: s["all"][1]),
    "dicts-in-list": (lambda x: [{"a": x * 2}, {"a": x * 3, "b": x}], lambda s: s[1]["b"]),
}
TYPED = {
    "list": FLAT["list"],
    "namedtuple": (lambda x: Pair(x * 2, x), lambda s: s[1]),
    "ordered-dict": (lambda x: OrderedDict(once=x), lambda s: s["once"]),
}
WITH_NUMBER = (lambda x: (x, 3), lambda s: s[0])
STRUCTURES = {**FLAT, **NESTED, **TYPED, "with-number": WITH_NUMBER}


def plain(net, inputs):
    return PLAIN.forward(net, inputs)


def own_outputs(world_size):
    return [reference.forward(PLAIN, PLAIN.weights(), inputs) for inputs, _ in batches(world_size)]


def packing(rank, name):
    pack, _ = STRUCTURES[name]
    return rank.build(Network(lambda net, x: pack(plain(net, x)), **PLAIN.layers)).wrap()


def backward_through_output(rank, name):
    _, unpack = STRUCTURES[name]

    def loss(net, inputs, targets):
        error = unpack(net(inputs)) - targets
        return (error * error).mean()

    model = packing(rank, name)
    model.backward(*batch(rank.index), loss=loss)
    return model.gradients()


def forward_into_structure(rank, name):
    return packing(rank, name).forward(batch(rank.index)[0], no_grad=False)


def assert_trains_through(world, name):
    expected = [STRUCTURES[name][0](output) for output in own_outputs(world.size)]
    assert_each_close(world.run(forward_into_structure, name), expected, "outputs")
    gradients = world.run(backward_through_output, name)
    assert_close(gradients, mean_gradients(PLAIN, world.size), "gradients")


@must("Gradients flow back through a list or a dict of outputs.", name=list(FLAT))
def test_backward_through_containers(world, name):
    assert_trains_through(world, name)


@should("Gradients flow back through containers within containers.", name=list(NESTED))
def test_backward_through_nested_containers(world, name):
    assert_trains_through(world, name)


@should("A model can return a plain number beside its tensors.")
def test_number_among_outputs(world):
    assert_trains_through(world, "with-number")


def type_of_output(rank, name):
    return type(forward_into_structure(rank, name)).__name__


@should("The container of the outputs keeps its type.", name=list(TYPED))
def test_output_keeps_its_type(world, name):
    expected = type(STRUCTURES[name][0](1)).__name__
    assert_equal(world.run(type_of_output, name), expected, "the type of the output")


def forward_from_structure(rank, name):
    pack, unpack = STRUCTURES[name]
    model = rank.build(Network(lambda net, s: plain(net, unpack(s)), **PLAIN.layers)).wrap()
    return model.forward(pack(batch(rank.index)[0]))


@must("Nested inputs reach the model as they were given.", name=[*NESTED, "namedtuple"])
def test_nested_inputs(world, name):
    assert_each_close(world.run(forward_from_structure, name), own_outputs(world.size), "outputs")


def with_keywords(net, *, inputs, scale=0.0, mode=None, mask="absent"):
    return plain(net, inputs) * (scale if mode == "scaled" and mask is None else 0.0)


def forward_with_keywords(rank):
    model = rank.build(Network(with_keywords, **PLAIN.layers)).wrap()
    return model.forward(inputs=batch(rank.index)[0], scale=1.0, mode="scaled", mask=None)


@must("A model can be called with keywords alone, and with values that are no tensors.")
def test_keyword_inputs(world):
    assert_each_close(world.run(forward_with_keywords), own_outputs(world.size), "outputs")
