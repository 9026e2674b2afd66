"""layer_norm takes its weight from a collective while the allocator is kept busy.

On a GPU the allocator's out-of-memory handler can wait for a stream that waits for the
collective. A CPU has no such streams, so there these cases show only the order of the work.
"""

import numpy as np

from conformance import assert_each_close, must, needs, stands_in
from conformance.cases import reference

FEATURES, ROUNDS = 256, 6
COLLECTIVES = ["all_reduce", "broadcast"]


def operands(index, turn):
    """Inputs, weight and bias."""
    generator = np.random.RandomState(100 * turn + index)
    shapes = [(16, FEATURES), FEATURES, FEATURES]
    return [generator.standard_normal(shape).astype("float32") for shape in shapes]


def block_megabytes(rank):
    """Three blocks are alive at a time. On a device, a fourth fits only once the cache is freed."""
    if rank.node.device == "cpu":
        return 64
    free = rank.free_megabytes()
    rank.group.barrier()  # ranks that share a device measure before any of them fills it
    return free // 4 // -(-rank.node.size // rank.node.device_count)


def normalise_in_rounds(rank, collective, under_pressure):
    """Nothing is read until the end, so an asynchronous framework queues all of it."""
    outputs, held, megabytes = [], [], under_pressure and block_megabytes(rank)
    for turn in range(ROUNDS):
        inputs, weight, bias = (rank.tensor(array) for array in operands(rank.index, turn))
        weight = (
            rank.group.all_reduce(weight)
            if collective == "all_reduce"
            else rank.group.broadcast(weight, 0)
        )
        if megabytes:  # a size that no freed block has, and that differs by rank
            held = [*held[-1:], rank.allocate(megabytes + 8 * turn + rank.index)]
        outputs.append(rank.layer_norm(inputs, weight, bias))
    return [rank.numpy(output) for output in outputs]


def expected_output(index, turn, collective, world_size):
    inputs, _, bias = operands(index, turn)
    senders = range(world_size if collective == "all_reduce" else 1)
    weight = sum(operands(sender, turn)[1].astype("float64") for sender in senders)
    return reference.normalise(inputs.astype("float64"), -1) * weight + bias


def assert_normalised(outputs, collective):
    size = len(outputs)
    expected = [
        [expected_output(index, turn, collective, size) for turn in range(ROUNDS)]
        for index in range(size)
    ]
    assert_each_close(outputs, expected, "layer_norm outputs")


@must("layer_norm sees the weight that a collective produced.", collective=COLLECTIVES)
def test_layer_norm_after_collective(world, collective):
    assert_normalised(world.run(normalise_in_rounds, collective, False), collective)


@must(
    "layer_norm sees a collective's result while large blocks are allocated and freed.",
    collective=COLLECTIVES,
)
@stands_in("a device that runs out of memory while a collective is pending")
@needs(heavy=True)
def test_layer_norm_under_pressure(world, collective):
    assert_normalised(world.run(normalise_in_rounds, collective, True), collective)
