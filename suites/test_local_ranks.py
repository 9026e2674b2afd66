"""A rank has one number in the world and another on its host, and nothing confuses the two.

On one host they are equal, so these cases show the most with `--hosts`.
"""

import numpy as np

from conformance import (
    Feature,
    Sampling,
    assert_each_identical,
    assert_equal,
    assert_identical,
    must,
    needs,
    relies_on,
)

from .operands import everyone, values
from .workloads import PLAIN


def numbers(rank):
    return rank.node.index, rank.position()[0], rank.local_position()


@must("Under the launcher, local ranks begin at 0 on each host, and global ranks run on.")
@needs(slow=True)
def test_local_and_global_numbers(world):
    each = world.size // world.hosts
    expected = [(index // each, index, index % each) for index in range(world.size)]
    assert_each_identical(
        world.launch(numbers, shared=True), expected, "host, global rank and local rank"
    )


def broadcast_from_each_leader(rank):
    leaders = range(0, rank.world_size, rank.node.size)
    local = values(rank.index)
    return [rank.numpy(rank.group.broadcast(rank.tensor(local), source)) for source in leaders]


@must("A broadcast's source is a global rank, although every host has a local rank 0.")
@needs(ranks=2)
def test_source_is_a_global_rank(world):
    expected = [values(index) for index in range(0, world.size, world.size // world.hosts)]
    assert_identical(
        world.run(broadcast_from_each_leader), expected, "what each host's first rank sent"
    )


def wrap_own_weights(rank):
    return rank.build(PLAIN, PLAIN.weights(rank.node.index * 100 + rank.index)).wrap().weights()


@must("Wrapping gives every host the weights of global rank 0, not those of its own first rank.")
@needs(ranks=2)
@relies_on(Feature.FIRST_BROADCAST)
def test_wrapping_follows_global_rank_0(world):
    assert_identical(world.run(wrap_own_weights), PLAIN.weights(0), "weights")


def samples(rank, size):
    return np.concatenate(rank.loader(Sampling(size)).epoch())


@must("The sampler deals by global rank, so no two hosts get the same sample.")
@needs(ranks=2)
def test_hosts_get_different_samples(world):
    dealt = np.concatenate(world.run(samples, 3 * world.size))
    assert_equal([np.sort(dealt)], np.arange(3 * world.size), "the samples of all ranks")


def reduce_in_two_levels(rank):
    """Every rank makes every group."""
    grid = np.arange(rank.world_size).reshape(rank.node.count, -1)
    within = [rank.group.subgroup(ranks) for ranks in grid.tolist()]
    across = [rank.group.subgroup(ranks) for ranks in grid.T.tolist()]
    on_host = within[rank.node.index].all_reduce(rank.tensor(values(rank.index)))
    partial = rank.numpy(on_host)
    return partial, rank.numpy(across[rank.index % rank.node.size].all_reduce(on_host))


@must("A sum within each host, and then across the hosts by local rank, is the sum over all.")
@needs(ranks=2)
def test_sum_within_and_across_hosts(world):
    each, operands = world.size // world.hosts, everyone(world.size)
    by_host = operands.reshape(world.hosts, each, *operands.shape[1:]).sum(1)
    expected = [(by_host[index // each], operands.sum(0)) for index in range(world.size)]
    assert_each_identical(
        world.run(reduce_in_two_levels),
        expected,
        "the host's sum and the world's",
        of="all_reduce in two levels",
    )
