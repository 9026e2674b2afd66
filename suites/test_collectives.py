"""Each collective gives each rank the values that its definition says."""

import time

import numpy as np

from conformance import assert_each_identical, assert_identical, must, needs, observe, should
from conformance.cases.promises import misuses

from .operands import everyone, values

#: They are taken modulo the number of ranks.
ROOTS = {"first": 0, "last": -1}
LATENESS = 0.2


def broadcast(rank, root, dtype="float32"):
    tensor = rank.tensor(values(rank.index, dtype=dtype))
    return rank.numpy(rank.group.broadcast(tensor, root % rank.world_size))


@must("Broadcast gives every rank the tensor of its source.", root=ROOTS)
def test_broadcast(world, root):
    assert_identical(
        world.run(broadcast, root), values(root % world.size), "tensors", of="broadcast"
    )


@should("Broadcast carries any dtype.", dtype=["bool", "uint8", "float16", "int64"])
def test_broadcast_dtypes(world, dtype):
    tensors = world.run(broadcast, 0, dtype)
    assert_identical(tensors, values(0, dtype=dtype), "tensors", of=f"broadcast of {dtype}")


def reduce_to(rank, root):
    return rank.numpy(rank.group.reduce(rank.tensor(values(rank.index)), root % rank.world_size))


@must("Reduce gives its destination the sum.", root=ROOTS)
def test_reduce(world, root):
    assert_identical(
        [world.run(reduce_to, root)[root]], everyone(world.size).sum(0), "the sum", of="reduce"
    )


def gather_all(rank, shape):
    tensor = rank.tensor(values(rank.index, shape))
    return [rank.numpy(part) for part in rank.group.all_gather(tensor)]


@must(
    "All-gather gives every rank all tensors in rank order.", shape={"matrix": (2, 3), "scalar": ()}
)
def test_all_gather(world, shape):
    expected = [values(index, shape) for index in range(world.size)]
    assert_identical(world.run(gather_all, shape), expected, "gathered tensors", of="all_gather")


def gather_transposed(rank):
    tensor = rank.tensor(values(rank.index, (3, 3))).T
    return [rank.numpy(part) for part in rank.group.all_gather(tensor)]


@must("All-gather of a transposed tensor gives its values and not its memory, or is refused.")
def test_all_gather_of_a_transpose(world):
    expected = [values(index, (3, 3)).T for index in range(world.size)]
    assert_identical(
        world.run(gather_transposed), expected, "gathered tensors", of="all_gather of a transpose"
    )


def gather_to(rank, root):
    parts = rank.group.gather(rank.tensor(values(rank.index)), root % rank.world_size)
    return parts and [rank.numpy(part) for part in parts]


@must("Gather gives its destination all tensors in rank order.", root=ROOTS)
def test_gather(world, root):
    assert_identical(
        [world.run(gather_to, root)[root]],
        list(everyone(world.size)),
        "gathered tensors",
        of="gather",
    )


def one_for_each(rank):
    return [rank.tensor(values(rank.index, part=part)) for part in range(rank.world_size)]


def scatter_from(rank, root):
    source = root % rank.world_size
    tensors = one_for_each(rank) if rank.index == source else None
    return rank.numpy(rank.group.scatter(rank.tensor(np.zeros((2, 3), "float32")), tensors, source))


@must("Scatter gives each rank its own one of the source's tensors.", root=ROOTS)
def test_scatter(world, root):
    expected = [values(root % world.size, part=part) for part in range(world.size)]
    assert_each_identical(world.run(scatter_from, root), expected, "tensors", of="scatter")


def reduce_and_scatter(rank):
    return rank.numpy(rank.group.reduce_scatter(one_for_each(rank)))


@must("Reduce-scatter gives each rank the sum of the tensors meant for it.")
def test_reduce_scatter(world):
    expected = [everyone(world.size, part=part).sum(0) for part in range(world.size)]
    assert_each_identical(world.run(reduce_and_scatter), expected, "sums", of="reduce_scatter")


def exchange(rank):
    return [rank.numpy(part) for part in rank.group.all_to_all(one_for_each(rank))]


@must("All-to-all gives each rank the tensor that every rank meant for it.")
def test_all_to_all(world):
    expected = [list(everyone(world.size, part=part)) for part in range(world.size)]
    assert_each_identical(world.run(exchange), expected, "tensors", of="all_to_all")


def time_barrier(rank, root):
    """Hosts share no clock. But the late rank cannot begin to sleep before every rank's reading."""
    for _ in range(2):  # the first sum only brings the ranks together
        began = time.monotonic()
        rank.numpy(rank.group.all_reduce(rank.tensor(values(rank.index))))
    if rank.index == root % rank.world_size:
        time.sleep(LATENESS)
    rank.group.barrier()
    return time.monotonic() - began


@must("No rank leaves a barrier before the last has entered it.", root=ROOTS)
@needs(ranks=2)
def test_barrier(world, root):
    waits = world.run(time_barrier, root)
    assert min(waits) > 0.99 * LATENESS, f"rank {waits.index(min(waits))} left the barrier early"


def reduce_different_dtypes(rank):
    """The two dtypes have one size, so nothing is written past an end."""
    tensor = rank.tensor(values(rank.index, dtype="int32" if rank.index else "float32"))
    rank.numpy(rank.group.all_reduce(tensor))


@observe("What happens if the ranks all-reduce tensors of different dtypes?")
@needs(ranks=2)
@misuses
def test_mismatched_dtypes(world):
    world.run(reduce_different_dtypes)
    world.observe("unnoticed")


def reduce_different_shapes(rank):
    rank.numpy(rank.group.all_reduce(rank.tensor(values(0, (3, 2) if rank.index else (2, 3)))))


@observe("What happens if the ranks all-reduce tensors of one size and different shapes?")
@needs(ranks=2)
@misuses
def test_mismatched_shapes(world):
    world.run(reduce_different_shapes)
    world.observe("unnoticed")


def reduce_with_different_operators(rank):
    rank.group.all_reduce(rank.tensor(values(0)), "max")  # any refusal comes on every rank
    rank.numpy(rank.group.all_reduce(rank.tensor(values(0)), "max" if rank.index else "sum"))


@observe("What happens if the ranks all-reduce with different operators?")
@needs(ranks=2)
@misuses
def test_mismatched_operators(world):
    world.run(reduce_with_different_operators)
    world.observe("unnoticed")


def reduce_against_barrier(rank):
    if rank.index:
        rank.group.barrier()
    else:
        rank.numpy(rank.group.all_reduce(rank.tensor(values(0))))


@observe("What happens if rank 0 all-reduces while the others are in a barrier?")
@needs(ranks=2, provokes_hang=True)
@misuses
def test_mismatched_collectives(world):
    world.run(reduce_against_barrier)
    world.observe("unnoticed")
