"""All-reduce, on which every wrapper stands, for each operator, dtype, shape and layout."""

import time

import numpy as np

from conformance import (
    assert_close,
    assert_each_identical,
    assert_identical,
    assert_ranks_agree,
    must,
    should,
)
from conformance.cases.mismatches import judged_apart
from conformance.cases.sweeps.collectives import Collective

from .operands import everyone, values

REDUCTIONS = {"sum": np.sum, "product": np.prod, "min": np.min, "max": np.max}
SHAPES = {"scalar": (), "empty": (0, 3), "one": (1,), "prime": (100_003,)}


def reduce_all(rank, shape=(2, 3), dtype="float32"):
    return rank.numpy(rank.group.all_reduce(rank.tensor(values(rank.index, shape, dtype))))


def reduce_given(rank, arrays, op="sum"):
    return rank.numpy(rank.group.all_reduce(rank.tensor(arrays[rank.index]), op))


@must("All-reduce applies its operator.", op=list(REDUCTIONS), dtype=["float32", "int64"])
def test_all_reduce_operators(world, op, dtype):
    exact = Collective(op=op, dtype=dtype)
    arrays = [exact.given(index, world.size)[0] for index in range(world.size)]
    assert_identical(
        world.run(reduce_given, arrays, op),
        REDUCTIONS[op](arrays, axis=0),
        "results",
        of=f"all_reduce ({op}) of {dtype}",
    )


@should("All-reduce can take the mean.")
def test_all_reduce_mean(world):
    arrays = everyone(world.size)
    means = world.run(reduce_given, list(arrays), "mean")
    assert_close(means, arrays.mean(0), "means", dtype="float32", of="all_reduce (mean)")


@must(
    "All-reduce sums in the tensor's own dtype.",
    dtype=["float16", "float64", "int8", "uint8", "int32"],
)
def test_all_reduce_dtypes(world, dtype):
    sums = world.run(reduce_all, (2, 3), dtype)
    expected = everyone(world.size, dtype=dtype).sum(0, dtype=dtype)
    assert_identical(sums, expected, "sums", of=f"all_reduce of {dtype}")


@must("64-bit values keep the digits that 32 bits would lose.", dtype=["int64", "float64"])
def test_all_reduce_keeps_precision(world, dtype):
    base = 2**55 if dtype == "int64" else 2**45
    arrays = [np.array([base + 1 + index, -base - 3], dtype) for index in range(world.size)]
    assert_identical(
        world.run(reduce_given, arrays), np.sum(arrays, axis=0), "sums", of=f"all_reduce of {dtype}"
    )


@must("All ranks get the same bits, even where the order of a sum changes its rounding.")
def test_all_reduce_is_the_same_everywhere(world):
    arrays = [np.random.RandomState(i).randn(1001).astype("float32") for i in range(world.size)]
    sums = world.run(reduce_given, arrays)
    with judged_apart() as apart:
        with apart:
            assert_ranks_agree(sums, "sums", of="all_reduce")
        with apart:
            assert_close(sums, np.sum(arrays, axis=0, dtype="float64"), "sums", of="all_reduce")


@must("All-reduce keeps odd shapes, and reaches every element.", shape=SHAPES)
def test_all_reduce_shapes(world, shape):
    assert_identical(
        world.run(reduce_all, shape),
        everyone(world.size, shape).sum(0),
        "sums",
        of=f"all_reduce of shape {shape}",
    )


def reduce_part(rank, part):
    matrix = rank.tensor(values(rank.index, (3, 4)))
    total = rank.group.all_reduce(matrix[part])
    return rank.numpy(total), rank.numpy(matrix)


def assert_part_reduced(world, part):
    sums, matrices = zip(*world.run(reduce_part, part))
    given = everyone(world.size, (3, 4))
    others = np.ones((3, 4), bool)
    others[part] = False
    after, before = ([matrix[others] for matrix in side] for side in (matrices, given))
    with judged_apart() as apart:
        with apart:
            assert_identical(sums, given.sum(0)[part], "sums", of="all_reduce of part of a matrix")
        with apart:
            assert_each_identical(after, before, "the rest of the matrix")


@must("All-reduce of a row leaves the other rows alone.")
def test_all_reduce_of_a_row(world):
    assert_part_reduced(world, np.s_[1])


@must("All-reduce of a column sums that column and leaves the others alone, or is refused.")
def test_all_reduce_of_a_column(world):
    assert_part_reduced(world, np.s_[:, 1])


def reduce_many(rank):
    tensors = [rank.tensor(values(rank.index, 1 + n % 5, part=n)) for n in range(40)]
    return [rank.numpy(total) for total in [rank.group.all_reduce(tensor) for tensor in tensors]]


@must("Many all-reduces in a row are matched in order.")
def test_many_all_reduces(world):
    expected = [everyone(world.size, 1 + n % 5, part=n).sum(0) for n in range(40)]
    assert_identical(world.run(reduce_many), expected, "sums", of="a series of all_reduces")


def reduce_in_background(rank):
    tensors = [rank.tensor(values(rank.index, part=part)) for part in range(3)]
    if rank.index == 1:
        time.sleep(0.1)
    pending = [rank.group.start_all_reduce(tensor) for tensor in tensors]
    return [rank.numpy(handle.wait()) for handle in reversed(pending)]


@must("Asynchronous all-reduces can be waited for in any order.")
def test_asynchronous_all_reduce(world):
    expected = [everyone(world.size, part=part).sum(0) for part in (2, 1, 0)]
    assert_identical(
        world.run(reduce_in_background), expected, "sums", of="asynchronous all_reduce"
    )
