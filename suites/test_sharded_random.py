"""A tensor that is made in a distributed layout is still one tensor.

Its shards are different parts of it, and its replicas are the same.
"""

import itertools

import numpy as np

from conformance import (
    Mesh,
    Replicate,
    Shard,
    assert_each_identical,
    assert_equal,
    assert_ranks_agree,
    must,
    needs,
    observe,
    should,
)
from conformance.cases.promises import unseeded, when_porting

from .premises import assert_premise

#: 840 divides by every rank count up to 8, and 839 by none.
SIZES = {"even": 840, "uneven": 839}
MODES = {"eager": False, "graph": True}
RANDOM = ["rand", "randn", "randint"]
LAYOUTS = {"split": Shard(0), "replicated": Replicate()}
MESHES = {
    "split-split": (Shard(0), Shard(0)),
    "split-replicated": (Shard(0), Replicate()),
    "replicated-split": (Replicate(), Shard(0)),
}
#: By factory: the mean, the standard deviation, and the bounds of its values.
DISTRIBUTIONS = {
    "rand": (0.5, 12**-0.5, 0, 1),
    "rand_like": (0.5, 12**-0.5, 0, 1),
    "randn": (0, 1, -7, 7),
    "randint": (500_000, 1_000_000 * 12**-0.5, 0, 1_000_000),
}


def draw(rank, factory, size, layout, graph=False, seed=7):
    if seed is not None:
        rank.random.seed(rank.index + 1 if seed == "by rank" else seed)
    return getattr(rank.random, factory)(size, layout, graph).local()


def assert_split(shards, size):
    for index, shard in enumerate(shards):
        is_part = len(shard) < size or len(shards) == 1
        assert_premise(is_part, f"the tensor is not split: shard {index} has {len(shard)} values")


def assert_permutation(shards, size):
    assert_split(shards, size)
    values = np.concatenate(shards)
    distinct = len(set(values.tolist()) & set(range(size)))
    assert distinct == len(values) == size, (
        f"the shards hold {len(values)} values, and only {distinct} of the {size} expected ones"
    )
    assert values.tolist() != list(range(size)), "the permutation is not shuffled"


def assert_independent(shards, factory, size):
    """The chance that honest shards fail any of this is below one in a million."""
    assert_split(shards, size)
    for (first, shard), (second, other) in itertools.combinations(enumerate(shards), 2):
        shared = len(np.intersect1d(shard, other))
        assert shared < min(len(shard), len(other)) / 2, (
            f"shards {first} and {second} share {shared} of their {len(shard)} values"
        )
    assert_distributed(np.concatenate(shards), factory, size)


def assert_distributed(values, factory, size):
    mean, deviation, low, high = DISTRIBUTIONS[factory]
    assert values.shape == (size,), f"expected {size} values, got the shape {values.shape}"
    assert low <= values.min() and values.max() < high, f"values lie outside [{low}, {high})"
    assert abs(values.mean() - mean) < 6 * deviation / size**0.5, f"the mean is {values.mean()}"
    assert 0.8 < values.std() / deviation < 1.2, f"the standard deviation is {values.std()}"


@must("The shards of an arange follow each other in rank order.", size=SIZES, graph=MODES)
def test_split_arange(world, size, graph):
    shards = world.run(draw, "arange", size, Shard(0), graph)
    assert_split(shards, size)
    assert_equal(
        [np.concatenate(shards)], np.arange(size), "the joined shards", of="a split arange"
    )


@must("Every replica of an arange is the whole of it.", graph=MODES)
def test_replicated_arange(world, graph):
    assert_equal(
        world.run(draw, "arange", 25, Replicate(), graph),
        np.arange(25),
        "replicas",
        of="a replicated arange",
    )


@must("A seeded, sharded randperm holds every value exactly once.", size=SIZES, graph=MODES)
def test_shards_form_one_permutation(world, size, graph):
    assert_permutation(world.run(draw, "randperm", size, Shard(0), graph), size)


@must("With one seed, shards do not repeat each other.", factory=RANDOM, size=SIZES, graph=MODES)
def test_seeded_shards_differ(world, factory, size, graph):
    assert_independent(world.run(draw, factory, size, Shard(0), graph), factory, size)


@should("Random values made after a sharded tensor do not repeat between its shards.")
def test_rand_like_shards_differ(world):
    assert_independent(world.run(draw, "rand_like", 840, Shard(0)), "rand_like", 840)


def assert_replicas(replicas, factory):
    assert_ranks_agree(replicas, "replicas")
    if factory == "randperm":
        assert_permutation(replicas[:1], 840)
    else:
        assert_distributed(replicas[0], factory, 840)


@must("With one seed, replicas are the same.", factory=[*RANDOM, "randperm"], graph=MODES)
def test_seeded_replicas_agree(world, factory, graph):
    assert_replicas(world.run(draw, factory, 840, Replicate(), graph), factory)


def draw_with_seeds(rank, factory, layout):
    return [draw(rank, factory, 840, layout, seed=seed) for seed in (7, 8, 7)]


@must("The seed decides the tensor.", factory=[*RANDOM, "randperm"], layout=LAYOUTS)
def test_seed_decides(world, factory, layout):
    first, other, again = zip(*world.run(draw_with_seeds, factory, layout))
    assert_each_identical(again, first, "the tensor from the same seed")
    for index, pair in enumerate(zip(first, other)):
        assert not np.array_equal(*pair), f"on rank {index}, two seeds gave one tensor"


def draw_and_gather(rank, factory, size):
    rank.random.seed(7)
    tensor = getattr(rank.random, factory)(size, Shard(0))
    return tensor.local(), tensor.full()


@must("Gathering a random tensor gives its shards.", factory=["randint", "randperm"], size=SIZES)
def test_gathered_equals_shards(world, factory, size):
    shards, wholes = zip(*world.run(draw_and_gather, factory, size))
    assert_equal(wholes, np.concatenate(shards), "the gathered tensor", of="gathering the shards")
    assert_split(shards, size)
    assert_equal([len(whole) for whole in wholes], size, "the gathered tensor's length")


@should("Without a seed, a sharded randperm still holds every value exactly once.")
@unseeded
def test_unseeded_permutation(world):
    assert_permutation(world.run(draw, "randperm", 840, Shard(0), False, None), 840)


@should("Without a seed, shards do not repeat each other.", factory=["rand", "randint"])
@unseeded
def test_unseeded_shards_differ(world, factory):
    assert_independent(world.run(draw, factory, 840, Shard(0), False, None), factory, 840)


@should("Without a seed, replicas are still the same.", factory=["rand", "randperm"])
@unseeded
def test_unseeded_replicas_agree(world, factory):
    assert_replicas(world.run(draw, factory, 840, Replicate(), False, None), factory)


@observe("When ranks seed differently, do replicas agree?", factory=[*RANDOM, "randperm"])
@needs(ranks=2)
@unseeded
@when_porting("Give all ranks one seed for these draws.")
def test_replicas_with_different_seeds(world, factory):
    first, *others = world.run(draw, factory, 840, Replicate(), False, "by rank")
    world.observe("agree" if all(np.array_equal(first, other) for other in others) else "differ")


@observe("When ranks seed differently, is a sharded randperm a permutation?")
@needs(ranks=2)
@when_porting("Give all ranks one seed for this draw.")
def test_permutation_with_different_seeds(world):
    values = np.concatenate(world.run(draw, "randperm", 840, Shard(0), False, "by rank"))
    world.observe("permutation" if sorted(values) == list(range(840)) else "repeats values")


def distinct_shards_on_mesh(world, factory, size, placements, graph):
    """Draw on a 2×N mesh, check that replicas agree, and return one copy of each shard."""
    shape = (2, world.size // 2)
    parts = world.run(draw, factory, size, Mesh(shape, placements), graph)
    replicas = {}
    for part, position in zip(parts, np.ndindex(*shape)):
        shard = tuple(at for at, placement in zip(position, placements) if placement != Replicate())
        replicas.setdefault(shard, []).append(part)
    for shard, copies in replicas.items():
        assert all(np.array_equal(copies[0], copy) for copy in copies), (
            f"the replicas of shard {shard} differ"
        )
    return [copies[0] for copies in replicas.values()]


@must("On a 2-D mesh, an arange is split in order.", placements=MESHES, size=[24, 27])
@needs(ranks=4, even=True)
def test_arange_on_mesh(world, placements, size):
    shards = distinct_shards_on_mesh(world, "arange", size, placements, False)
    assert_split(shards, size)
    assert_equal(
        [np.concatenate(shards)], np.arange(size), "the joined shards", of="arange on a mesh"
    )


@must("On a 2-D mesh, a randperm is a permutation.", placements=MESHES, size=[24, 27], graph=MODES)
@needs(ranks=4, even=True)
def test_permutation_on_mesh(world, placements, size, graph):
    assert_permutation(distinct_shards_on_mesh(world, "randperm", size, placements, graph), size)


@must("On a 2-D mesh, shards differ and replicas agree.", factory=RANDOM, placements=MESHES)
@needs(ranks=4, even=True)
def test_random_on_mesh(world, factory, placements):
    shards = distinct_shards_on_mesh(world, factory, 840, placements, False)
    assert_independent(shards, factory, 840)
