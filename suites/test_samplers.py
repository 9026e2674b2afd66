"""The distributed sampler deals every sample out, and gives each rank as many batches."""

import os
import random
from collections import Counter

import numpy as np

from conformance import Sampling, assert_each_close, assert_equal, must, needs, observe, should
from conformance.cases.promises import when_porting

from .premises import assert_premise

#: So many samples, or more, are not left in order by chance.
MANY = 840
ORDERS = {"ordered": False, "shuffled": True}


def even(ranks):
    """A size of data set that so many ranks divide."""
    return max(MANY // ranks, 100) * ranks


def read(rank, sampling, epochs=(0,)):
    """The batches of each epoch. An epoch of `None` is not announced to the sampler."""
    loader = rank.loader(sampling)
    found = []
    for epoch in epochs:
        if epoch is not None:
            loader.set_epoch(epoch)
        found.append([np.ravel(batch).tolist() for batch in loader.epoch()])
    return found


def flat(batches):
    return [sample for batch in batches for sample in batch]


def first_epoch(world, sampling):
    return [epochs[0] for epochs in world.run(read, sampling)]


def samples_of(world, sampling):
    shares = [flat(batches) for batches in first_epoch(world, sampling)]
    if sampling.size >= MANY:
        assert_dealt(shares, sampling.shuffle)
    return shares


def assert_dealt(shares, shuffle):
    """Padding may put a repeated sample at the end of a share that is otherwise in order."""
    for index, share in enumerate(shares):
        assert_premise(share, f"rank {index} got no samples")
        is_shuffled = share[:-1] != sorted(share[:-1])
        assert_premise(is_shuffled or not shuffle, f"rank {index}'s samples are not shuffled")


@must("If the ranks divide the data set, each sample goes to exactly one.", shuffle=ORDERS)
def test_every_sample_once(world, shuffle):
    size = even(world.size)
    dealt = sorted(flat(samples_of(world, Sampling(size, 32, shuffle))))
    assert_equal(
        [np.array(dealt)], np.arange(size), "the samples of all ranks, sorted", of="the sampler"
    )


@must("Otherwise every sample is dealt, with the fewest repeats that even it out.", shuffle=ORDERS)
def test_padding(world, shuffle):
    size = even(world.size)
    shares = samples_of(world, Sampling(size + 1, 32, shuffle))
    assert_equal([len(share) for share in shares], size // world.size + 1, "numbers of samples")
    assert set(flat(shares)) == set(range(size + 1)), "some samples went to no rank"


@must("Every rank gets batches of the same sizes.", size=[23, 61], drop_last=[False, True])
def test_equal_batches(world, size, drop_last):
    shares = first_epoch(world, Sampling(size, 2, drop_last=drop_last))
    whole, rest = divmod(-(-size // world.size), 2)
    expected = [2] * whole + ([1] if rest and not drop_last else [])
    assert_equal([[len(batch) for batch in share] for share in shares], expected, "batch sizes")


@must("Dropping the last batch repeats no sample, if the ranks divide the data set.")
def test_drop_last(world):
    size = even(world.size)
    dealt = flat(samples_of(world, Sampling(size, 32, True, drop_last=True)))
    assert len(set(dealt)) == len(dealt) == size // world.size // 32 * 32 * world.size


def drops_tail(rank, sampling):
    return rank.loader(sampling).drops_tail()


@should("Told not to pad, a sampler repeats no sample and drops the fewest.", shuffle=ORDERS)
@needs(ranks=2)
def test_dropped_tail(world, shuffle):
    size = even(world.size)
    sampling = Sampling(size + world.size - 1, 32, shuffle, drop_tail=True)
    assert_premise(all(world.run(drops_tail, sampling)), "the sampler ignores the option")
    shares = samples_of(world, sampling)
    assert_equal([len(share) for share in shares], size // world.size, "numbers of samples")
    distinct = set(flat(shares)).intersection(range(sampling.size))
    assert_equal([len(distinct)], size, "the number of distinct samples")


def announced_and_real(rank, sampling):
    loader = rank.loader(sampling)
    return loader.length(), len(loader.epoch())


@must("A loader yields as many batches as it announces.", size=[1, 23, 48], drop_last=[False, True])
def test_length(world, size, drop_last):
    announced, real = zip(*world.run(announced_and_real, Sampling(size, 4, drop_last=drop_last)))
    assert_each_close(real, announced, "numbers of batches")
    assert_premise(all(real) or drop_last, "a rank got no batches")


@should("A data set with fewer samples than ranks still gives each rank one.", shuffle=ORDERS)
def test_tiny_data_set(world, shuffle):
    assert_equal(samples_of(world, Sampling(1, 4, shuffle)), [0], "samples", of="the sampler")


@must("Without shuffling, each rank's samples come in the data set's order.")
def test_order_without_shuffling(world):
    shares = samples_of(world, Sampling(even(world.size), 32))
    assert_each_close(shares, [sorted(share) for share in shares], "samples", of="the sampler")


@must("Each epoch deals the samples out anew, across ranks and not just within them.")
@needs(ranks=2)
def test_epochs_differ(world):
    for index, epochs in enumerate(world.run(read, Sampling(even(world.size), 32, True), [0, 1])):
        first, second = (set(flat(batches)) for batches in epochs)
        assert first != second, f"rank {index} got the same samples in two epochs"


@must("An epoch's order depends on its number alone, so that a run can resume.")
def test_epoch_is_repeatable(world):
    sampling = Sampling(even(world.size), 32, True)
    unbroken = [epochs[-1] for epochs in world.run(read, sampling, [0, 1, 2])]
    assert_each_close(
        [epochs[0] for epochs in world.run(read, sampling, [2])],
        unbroken,
        "batches",
        of="the sampler",
    )
    assert_dealt([flat(batches) for batches in unbroken], shuffle=True)
    first = first_epoch(world, sampling)
    assert_premise(first != unbroken, "every epoch has the same order")


def read_with_own_seed(rank):
    rank.random.seed(rank.index)
    np.random.seed(rank.index)
    return flat(read(rank, Sampling(even(rank.world_size), 32, True))[0])


@must("Ranks that seed their own generators differently still split one shuffle.")
def test_shuffle_ignores_global_seeds(world):
    shares = world.run(read_with_own_seed)
    assert_dealt(shares, shuffle=True)
    repeats = [sample for sample, count in Counter(flat(shares)).items() if count > 1]
    assert not repeats, f"{len(repeats)} samples went to more than one rank"


@must("The sampler's seed decides the shuffle.")
def test_sampler_seed(world):
    size = even(world.size)
    first, other, again = (samples_of(world, Sampling(size, 32, True, seed=s)) for s in (1, 9, 1))
    assert first == again, "one seed gave two orders"
    assert first != other, "two seeds gave one order"


@observe("Without set_epoch, does the second epoch have a new order?")
@when_porting("Call `set_epoch` before every epoch.")
def test_without_set_epoch(world):
    first, second = world.run(read, Sampling(even(world.size), 32, True), [None, None])[0]
    world.observe("same order" if first == second else "new order")


@observe("Without shuffling, which samples does rank 0 get first?")
@needs(ranks=2)
@when_porting("Put gathered outputs in order by their indices, and not by rank.")
def test_how_samples_are_dealt(world):
    share = samples_of(world, Sampling(even(world.size), 4))[0]
    in_batches = "a batch in turn" if share[4] != 4 else "one block"
    world.observe(in_batches if share[1] == 1 else "a sample in turn")


def process_id(_index):
    return os.getpid()


def count_workers(rank):
    sampling = Sampling(4 * rank.world_size, 1, workers=2, sample=process_id)
    return len(set(flat(read(rank, sampling)[0])) - {os.getpid()})


def assert_workers_load(world):
    assert_premise(set(world.run(count_workers)) == {2}, "two workers did not load the samples")


@must("Worker processes deliver the same batches in the same order.")
@needs(slow=True)
def test_workers_change_nothing(world):
    alone, helped = (first_epoch(world, Sampling(61, 4, True, workers=n)) for n in (0, 2))
    assert_each_close(helped, alone, "batches")
    assert_workers_load(world)


def numpy_noise(_index):
    return np.random.randint(2**31)


def python_noise(_index):
    return random.randrange(2**31)


def read_noise(rank, noise):
    rank.random.seed(rank.index)
    return read(rank, Sampling(8 * rank.world_size, 2, workers=2, sample=noise), [0, 1])


@should(
    "A rank's workers draw different random numbers from each other, and in each epoch.",
    noise={"numpy": numpy_noise, "python": python_noise},
)
@needs(slow=True)
def test_worker_seeds(world, noise):
    for index, epochs in enumerate(world.run(read_noise, noise)):
        drawn = flat(flat(epochs))
        assert len(set(drawn)) == len(drawn) == 16, (
            f"rank {index} drew {len(set(drawn))} distinct numbers in {len(drawn)} draws"
        )
    assert_workers_load(world)
