"""A wrapped model's outputs come back whole, also where evaluation leaves some of them `None`."""

from collections import namedtuple

import numpy as np

from conformance import Linear, Network, assert_each_close, assert_equal, must, needs

from .premises import assert_changed
from .workloads import INPUTS, OUTPUTS, batch

Heads = namedtuple("Heads", ["logits", "auxiliary"])


def as_tuple(logits, auxiliary):
    return logits, auxiliary


def as_dict(logits, auxiliary):
    return {"logits": logits, "auxiliary": auxiliary}


CONTAINERS = {"tuple": as_tuple, "namedtuple": Heads, "dict": as_dict}


def two_heads(container, has_auxiliary):
    def forward(net, inputs):
        logits = net.head(inputs)
        return container(logits, logits * 2 if has_auxiliary else None)

    return Network(forward, head=Linear(INPUTS, OUTPUTS))


def evaluate(rank, container, has_auxiliary, wrapped=True):
    model = rank.build(two_heads(container, has_auxiliary))
    model = model.wrap() if wrapped else model
    model.set_training(False)
    return model.forward(batch(rank.index)[0])


def assert_heads(outputs, container, has_auxiliary):
    weights = two_heads(container, has_auxiliary).weights()
    expected = []
    for index in range(len(outputs)):
        logits = batch(index)[0] @ weights["head.weight"].T + weights["head.bias"]
        expected.append(container(logits, logits * 2 if has_auxiliary else None))
    assert_each_close(outputs, expected, "outputs")


@must("A wrapped model can return None among its outputs.", container=CONTAINERS)
def test_none_among_outputs(world, container):
    assert_heads(world.run(evaluate, container, False), container, False)


@must("A wrapped model can return several tensors.", container=CONTAINERS)
def test_only_tensors_among_outputs(world, container):
    assert_heads(world.run(evaluate, container, True), container, True)


@must("Without the wrapper, a model can return None among its outputs.", container=CONTAINERS)
def test_none_without_wrapper(world, container):
    assert_heads(world.run(evaluate, container, False, False), container, False)


def logits_of(output):
    return output[0] if isinstance(output, tuple) else output


def evaluate_inception(rank, wrapped):
    """Ranks get the same weights from the seed, so that wrapping changes none of them."""
    rank.random.seed(0)
    image = np.random.RandomState(rank.index).rand(1, 3, 299, 299).astype("float32")
    model = rank.zoo_model("inception_v3")
    model.set_training(False)
    if not wrapped:
        return logits_of(model.forward(image))
    wrapper = model.wrap()
    wrapper.set_training(False)
    return logits_of(wrapper.forward(image))


@must("The model zoo's Inception v3 gives the same logits in evaluation, wrapped or not.")
@needs(heavy=True)
def test_inception_v3(world):
    wrapped = world.run(evaluate_inception, True)
    assert_each_close(wrapped, world.run(evaluate_inception, False), "logits")
    assert_changed(wrapped, np.zeros((1, 1000)), "logits", "all logits are zero")


@must("Without the wrapper, the model zoo's Inception v3 gives 1000 finite logits.")
@needs(heavy=True)
def test_inception_v3_without_wrapper(world):
    finite = [np.isfinite(logits) for logits in world.run(evaluate_inception, False)]
    assert_equal(finite, np.full((1, 1000), True), "finite logits")
