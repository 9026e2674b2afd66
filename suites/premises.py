"""Checks that what a case is about took place. Without them, a feature that does nothing passes."""

from conformance import Feature, Linear, Network, Recompute, Tanh, assert_each_close
from conformance.cases.checks import assert_finite

from .workloads import (
    INPUTS,
    OUTPUTS,
    PLAIN,
    backward_through_branches,
    batch,
    mean_gradients,
    train,
)


def assert_premise(holds, complaint):
    __tracebackhide__ = True
    if not holds:
        raise AssertionError(f"the premise fails: {complaint}")


def are_close(values, others):
    try:
        assert_each_close(values, others, "values")
    except AssertionError:
        return False
    return True


def assert_changed(values, unchanged, what, complaint):
    """Every rank's value is finite, and further from `unchanged` than rounding could take it."""
    __tracebackhide__ = True
    assert_finite(values, what)
    for value in values:
        assert_premise(not are_close([value] * len(values), [unchanged] * len(values)), complaint)


def assert_all_trained(weights, network):
    __tracebackhide__ = True
    assert_finite(weights, "weights")
    start = network.weights()
    assert_premise(set(weights[0]) == set(start), f"the model's parameters are {list(weights[0])}")
    for name, value in start.items():
        of_ranks = [of_rank[name] for of_rank in weights]
        assert_changed(of_ranks, value, name, f"training did not change {name}")


def workings_after_training(rank, wrapping):
    """Some wrappers lay their buckets out only after the first step."""
    model = rank.build(PLAIN).wrap(**wrapping)
    train(rank, model, range(3))
    return model.workings()


def count_buckets(rank, small_buckets):
    return backward_through_branches(rank, small_buckets)[1]


def assert_more_buckets(world):
    __tracebackhide__ = True
    usual, small = (world.run(count_buckets, option)[0] for option in (None, True))
    assert_premise(small is None or small > usual, "the option small_buckets had no effect")


def assert_options_work(world, wrapping):
    """Of the options that are switched on, those that the adapter can see. Call it last."""
    __tracebackhide__ = True
    chosen = [option for option, value in wrapping.items() if value]
    if not chosen:
        return
    for workings in world.run(workings_after_training, wrapping):
        for option in chosen:
            is_idle = vars(workings).get(option) is False
            assert_premise(not is_idle, f"the option {option} had no effect")
        if "small_buckets" in chosen and workings.buckets == 1:
            assert_more_buckets(world)
            world.skip("the wrapper's smallest first bucket holds all of this model")


def backward_without_sync(rank):
    model = rank.build(PLAIN).wrap()
    with model.no_sync():
        model.backward(*batch(rank.index))
    return model.gradients()


def assert_no_sync_works(world):
    __tracebackhide__ = True
    if world.size > 1:
        gradients, mean = world.run(backward_without_sync), mean_gradients(PLAIN, world.size)
        if not world.has(Feature.REPLICAS) and all(x is None for x in gradients[0].values()):
            return  # a shard gets its gradient only when they are reduced
        assert_changed(gradients, mean, "gradients", "gradients are averaged inside no_sync too")


def runs_of_a_recomputed_block(rank, reentrant):
    runs = []

    def forward(net, inputs):
        def block(features):
            runs.append("block")
            return net.head(net.squash(features))

        return net.again(block, net.first(inputs))

    layers = {"first": Linear(INPUTS, 3), "squash": Tanh(), "head": Linear(3, OUTPUTS)}
    model = rank.build(Network(forward, **layers, again=Recompute(reentrant))).wrap()
    model.backward(*batch(rank.index))
    return len(runs) if model.workings().eager else None


def assert_recomputes(world, reentrant=False):
    __tracebackhide__ = True
    runs = world.run(runs_of_a_recomputed_block, reentrant)
    assert_premise(1 not in runs, "backward did not run the block again")
