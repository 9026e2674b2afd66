"""Steps that the long, the large and the steady cases repeat, and how a run of them is judged."""

import numpy as np

from conformance import assert_each_close, assert_equal
from conformance.cases.checks import assert_each_identical
from conformance.cases.mismatches import judged_apart

COLLECTIVES = ["all_reduce", "reduce", "broadcast", "all_gather", "reduce_scatter", "all_to_all"]


def operand(index, call, size, part=0):
    """Values that fill the mantissa, and differ by rank, by call and by position."""
    return np.random.RandomState([index, call, part]).uniform(-1, 1, size).astype("float32")


def call_collective(rank, name, call, size):
    """Its result as an array. The ranks take turns at being the root."""
    group, root = rank.group, call % rank.world_size

    def tensor(part=0):
        return rank.tensor(operand(rank.index, call, size, part))

    if name in ("reduce_scatter", "all_to_all"):
        result = getattr(group, name)([tensor(part) for part in range(rank.world_size)])
    elif name in ("reduce", "broadcast"):
        result = getattr(group, name)(tensor(), root)
    else:
        result = getattr(group, name)(tensor())
    if name in ("all_gather", "all_to_all"):
        return np.stack([rank.numpy(part) for part in result])
    values = rank.numpy(result)
    return np.zeros_like(values) if name == "reduce" and rank.index != root else values


def result_of_collective(name, index, world_size, call, size):
    """What `call_collective` should give the rank with that index."""
    root = call % world_size
    part = index if name in ("reduce_scatter", "all_to_all") else 0
    operands = np.stack([operand(sender, call, size, part) for sender in range(world_size)])
    if name == "broadcast":
        return operands[root]
    if name in ("all_gather", "all_to_all"):
        return operands
    if name == "reduce" and index != root:
        return np.zeros(size)
    return operands.sum(0, "float64")


def call_many_times(rank, name, calls, size):
    return np.stack([call_collective(rank, name, call, size) for call in range(calls)])


def assert_calls_are_right(world, name, calls, size):
    __tracebackhide__ = True
    results = world.run(call_many_times, name, calls, size)
    expected = [
        np.stack([result_of_collective(name, index, world.size, n, size) for n in range(calls)])
        for index in range(world.size)
    ]
    if name in ("broadcast", "all_gather", "all_to_all"):
        assert_each_identical(results, expected, "tensors", of=name)
    else:
        assert_throughout(results, expected, "sums", of=name)


def assert_throughout(values, expected, what, of=""):
    """As `assert_each_close`, for arrays whose first axis is the step. It names the first bad one.

    Judged alone, a step whose values happen to cancel would get too narrow a tolerance.
    """
    __tracebackhide__ = True
    try:
        assert_each_close(values, expected, what, of=of)
    except AssertionError as error:
        places = [place for places in error.mismatch.differences for place in places]
        steps = [_first_wrong_step(place) for place in places if _is_comparable(place)]
        if steps:
            error.summary += f"; first at step {min(steps) + 1}"
        raise


def _is_comparable(place):
    return (
        place.kind == "values" and np.ndim(place.value) and place.value.shape == place.wanted.shape
    )


def _first_wrong_step(place):
    is_right = np.abs(place.value - place.wanted) <= place.allowed
    return int(is_right.reshape(len(is_right), -1).all(axis=1).argmin())


def by_name(steps):
    """Each step's named arrays, as one array for each name."""
    return {name: np.stack([arrays[name] for arrays in steps]) for name in steps[0]}


def assert_epochs_are_dealt(epochs, size, shuffle):
    """Each epoch has the samples of each rank, in their order. The ranks divide `size`."""
    __tracebackhide__ = True
    with judged_apart() as apart:
        with apart:
            counts = [[len(share) for share in shares] for shares in zip(*epochs)]
            assert_equal(counts, [size // len(counts)] * len(epochs), "samples in each epoch")
        with apart:
            dealt = [np.sort(np.concatenate(shares)) for shares in epochs]
            assert_equal([dealt], [np.arange(size)] * len(epochs), "each epoch's samples, sorted")
        if shuffle:
            with apart:
                _assert_reshuffled(epochs)


def _assert_reshuffled(epochs):
    """A lone rank always has all samples, so there only their order can change."""
    __tracebackhide__ = True
    for index, shares in enumerate(zip(*epochs)):
        is_in_order = [bool(np.all(np.diff(share) > 0)) for share in shares]
        assert not any(is_in_order), (
            f"an epoch is not shuffled\nrank {index}, epoch {is_in_order.index(True)}"
        )
        hands = [tuple(np.sort(share) if len(epochs[0]) > 1 else share) for share in shares]
        repeated = [epoch for epoch, hand in enumerate(hands) if hands.count(hand) > 1]
        assert not repeated, f"two epochs are shuffled alike\nrank {index}, epochs {repeated}"
