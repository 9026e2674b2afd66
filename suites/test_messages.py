"""Point-to-point messages, Python objects and subgroups."""

import numpy as np

from conformance import assert_each_identical, assert_equal, assert_identical, must, needs

from .operands import values


def empty(rank):
    return rank.tensor(np.zeros((2, 3), "float32"))


def pass_round_the_ring(rank):
    following, previous = ((rank.index + move) % rank.world_size for move in (1, -1))
    local = rank.tensor(values(rank.index))
    if rank.index == 0:
        rank.group.send(local, following)
    received = rank.numpy(rank.group.receive(empty(rank), previous))
    if rank.index != 0:
        rank.group.send(local, following)
    return received


@must("A tensor that is sent arrives at the rank that it was sent to.")
@needs(ranks=2)
def test_send_and_receive(world):
    expected = [values((index - 1) % world.size) for index in range(world.size)]
    assert_each_identical(
        world.run(pass_round_the_ring), expected, "received tensors", of="receive"
    )


def send_several(rank):
    received = []
    for part in range(5):
        if rank.index == 0:
            rank.group.send(rank.tensor(values(0, part=part)), 1)
        elif rank.index == 1:
            received.append(rank.group.receive(empty(rank), 0))
    return [rank.numpy(tensor) for tensor in received]


@must("Messages between two ranks arrive in the order in which they were sent.")
@needs(ranks=2)
def test_messages_keep_their_order(world):
    expected = [values(0, part=part) for part in range(5)]
    assert_identical([world.run(send_several)[1]], expected, "received tensors", of="receive")


def own_object(index):
    return {"rank": index, "text": "é" * (1 + 5000 * index), "nothing": None}


def gather_objects(rank):
    return rank.group.all_gather_objects(own_object(rank.index))


@must("Objects of different sizes are gathered whole, in rank order.")
def test_all_gather_objects(world):
    assert_equal(
        world.run(gather_objects),
        list(map(own_object, range(world.size))),
        "objects",
        of="all_gather of objects",
    )


def broadcast_object(rank):
    source = rank.world_size - 1
    return rank.group.broadcast_object(own_object(source) if rank.index == source else None, source)


@must("An object is broadcast whole to ranks that do not know its size.")
def test_broadcast_object(world):
    assert_equal(
        world.run(broadcast_object),
        own_object(world.size - 1),
        "objects",
        of="broadcast of an object",
    )


def reduce_in_subgroups(rank, memberships):
    groups = [rank.group.subgroup(members) for members in memberships]
    return [
        rank.numpy(group.all_reduce(rank.tensor(values(rank.index))))
        for group, members in zip(groups, memberships)
        if rank.index in members
    ]


def assert_subgroup_sums(world, memberships):
    expected = [
        [sum(map(values, members)) for members in memberships if index in members]
        for index in range(world.size)
    ]
    assert_each_identical(
        world.run(reduce_in_subgroups, memberships), expected, "sums", of="all_reduce in a subgroup"
    )


@must("Each of two subgroups sums over its own members.")
@needs(ranks=2)
def test_disjoint_subgroups(world):
    assert_subgroup_sums(world, [range(0, world.size, 2), range(1, world.size, 2)])


@must("A rank can be in two subgroups, and the others need not take part.")
@needs(ranks=3)
def test_overlapping_subgroups(world):
    assert_subgroup_sums(world, [[0, 1], [1, 2]])


def broadcast_without_rank0(rank):
    group = rank.group.subgroup(range(1, rank.world_size))
    tensor = rank.tensor(values(rank.index))
    return rank.numpy(group.broadcast(tensor, 1) if rank.index else tensor)


@must("In a subgroup, the source of a broadcast is named by its rank in the world.")
@needs(ranks=3)
def test_source_in_a_subgroup(world):
    expected = [values(min(index, 1)) for index in range(world.size)]
    assert_each_identical(
        world.run(broadcast_without_rank0), expected, "tensors", of="broadcast in a subgroup"
    )


def alternate_groups(rank):
    groups = [rank.group, rank.group.subgroup(range(rank.world_size))]
    tensors = [rank.tensor(values(rank.index, part=part)) for part in range(4)]
    return [rank.numpy(groups[n % 2].all_reduce(tensor)) for n, tensor in enumerate(tensors)]


@must("A second group of all ranks can be used in turn with the default one.")
def test_second_group_of_all_ranks(world):
    expected = [sum(values(index, part=part) for index in range(world.size)) for part in range(4)]
    assert_identical(world.run(alternate_groups), expected, "sums", of="all_reduce in two groups")
