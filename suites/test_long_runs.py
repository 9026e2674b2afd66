"""What holds at the first step still holds hundreds of steps later, and at every step between."""

import tempfile
from contextlib import nullcontext

import numpy as np

from conformance import (
    Feature,
    Replicate,
    Sampling,
    Shard,
    assert_close,
    assert_equal,
    assert_ranks_agree,
    must,
    needs,
    relies_on,
)
from conformance.cases import reference
from conformance.cases.checks import assert_each_identical, assert_identical
from conformance.cases.mismatches import judged_apart
from conformance.cases.promises import about
from conformance.interface.features import Subject
from conformance.interface.loops import Loop

from .premises import assert_all_trained, assert_changed, assert_no_sync_works, assert_premise
from .regression import Regression, fit_and_record, replay, samples_by_epoch
from .repeated_work import (
    COLLECTIVES,
    assert_calls_are_right,
    assert_epochs_are_dealt,
    assert_throughout,
    by_name,
)
from .workloads import LEARNING_RATE, PLAIN, WITH_BUFFERS, batch, train

STEPS = 300
EPOCHS = 12
WINDOW = 3
#: Batch norm would magnify the roundings of a few rows that happen to lie close together.
ROWS = 16
ORDERS = {"ordered": False, "shuffled": True}


def train_and_record(rank, network, window=1, quietly=False):
    """The weights and buffers at the start and after each update, and each update's gradients."""
    model = rank.build(network).wrap()
    optimizer = model.optimizer(LEARNING_RATE)
    weights, buffers, gradients = [model.weights()], [model.buffers()], []
    for start in range(0, STEPS, window):
        optimizer.clear()
        *early, last = range(start, start + window)
        for step in early:
            with model.no_sync() if quietly else nullcontext():
                model.backward(*batch(rank.index, step, ROWS))
        model.backward(*batch(rank.index, last, ROWS))
        gradients.append(model.gradients())
        optimizer.step()
        weights.append(model.weights())
        buffers.append(model.buffers())
    return by_name(weights), by_name(gradients), by_name(buffers)


def at_step(history, step):
    return {name: values[step] for name, values in history.items()}


def expected_gradients(network, weights, world_size, window):
    """From the weights that the ranks really had, so that no rounding is carried along."""
    updates = []
    for update in range(STEPS // window):
        steps = range(update * window, (update + 1) * window)
        batches = [batch(index, step, ROWS) for step in steps for index in range(world_size)]
        mean = reference.averaged_gradients(network, at_step(weights, update), batches)
        updates.append({name: window * gradient for name, gradient in mean.items()})
    return by_name(updates)


def assert_every_update(apart, records, network, window=1):
    __tracebackhide__ = True
    weights, gradients, _ = zip(*records)
    expected = expected_gradients(network, weights[0], len(records), window)
    with apart:
        first_weights = [at_step(of_rank, 0) for of_rank in weights]
        assert_identical(first_weights, network.weights(), "weights before the first step")
    with apart:
        assert_throughout(gradients, [expected] * len(records), "gradients")
    with apart:
        stepped = {
            name: weights[0][name][:-1] - LEARNING_RATE * expected[name] for name in expected
        }
        updated = [at_step(of_rank, slice(1, None)) for of_rank in weights]
        assert_throughout(updated, [stepped] * len(records), "weights")
    with apart:
        assert_ranks_agree(weights, "weights")
    with apart:
        assert_all_trained([at_step(of_rank, -1) for of_rank in weights], network)


@must("At each of 300 steps, one wrapper averages the gradients and its ranks take the same step.")
@needs(heavy=True)
def test_many_steps(world):
    records = world.run(train_and_record, PLAIN)
    with judged_apart() as apart:
        assert_every_update(apart, records, PLAIN)


@must("Over 300 backwards, each update has the sum of its own three averages.")
@needs(heavy=True)
@relies_on(Feature.KEPT_GRADIENTS)
def test_many_accumulations(world):
    records = world.run(train_and_record, PLAIN, WINDOW)
    with judged_apart() as apart:
        assert_every_update(apart, records, PLAIN, WINDOW)


@must("Over 300 backwards, each synchronized one averages all that was accumulated for it.")
@needs(heavy=True)
def test_many_accumulations_without_sync(world):
    records = world.run(train_and_record, PLAIN, WINDOW, True)
    with judged_apart() as apart:
        assert_every_update(apart, records, PLAIN, WINDOW)
    assert_no_sync_works(world)


def statistics_of_batches(weights, index):
    """Of what reaches the batch norm of that rank, at each step."""
    hidden = [
        batch(index, step, ROWS)[0].astype("float64") @ weights["hidden.weight"][step].T
        + weights["hidden.bias"][step]
        for step in range(STEPS)
    ]
    return np.tanh(hidden).mean(axis=1), np.tanh(hidden).var(axis=1)


def nearest(candidates, values):
    return min(candidates, key=lambda candidate: np.median(np.abs(candidate - values)))


def share_of_a_batch(running_means, means):
    """The momentum, as most steps show it."""
    before, after = running_means[:-1].astype("float64"), running_means[1:]
    return np.median((after - before) / (means - before))


def expected_statistics(weights, buffers, index):
    """Frameworks differ in their momentum, in Bessel's correction and in broadcasting buffers.

    Other cases judge those. Here a rank must keep to one rule, the one that most steps follow.
    """
    share = share_of_a_batch(buffers[0]["norm.running_mean"], statistics_of_batches(weights, 0)[0])
    assert_premise(share > 0, "the running statistics do not follow the batches")
    means, variances = statistics_of_batches(weights, index)
    possible_statistics = {
        "norm.running_mean": [means],
        "norm.running_var": [variances, variances * ROWS / (ROWS - 1)],
    }
    expected = {}
    for name, statistics in possible_statistics.items():
        starts = [buffers[source][name][:-1].astype("float64") for source in (0, index)]
        rules = [start + share * (new - start) for start in starts for new in statistics]
        expected[name] = nearest(rules, buffers[index][name][1:])
    return expected


@must("Over 300 steps, a model with batch norm trains in step, and its statistics miss no batch.")
@needs(heavy=True)
def test_many_steps_with_buffers(world):
    records = world.run(train_and_record, WITH_BUFFERS)
    weights, _, buffers = zip(*records)
    moved = [at_step(of_rank, slice(1, None)) for of_rank in buffers]
    with judged_apart() as apart:
        assert_every_update(apart, records, WITH_BUFFERS)
        with apart:
            assert_premise(all(buffers), "the model has no buffers")
            expected = [expected_statistics(weights[0], buffers, n) for n in range(world.size)]
            assert_throughout(moved, expected, "running statistics")


def read_epochs(rank, sampling):
    loader = rank.loader(sampling)
    epochs = []
    for epoch in range(EPOCHS):
        loader.set_epoch(epoch)
        epochs.append(np.concatenate([np.ravel(samples) for samples in loader.epoch()]))
    return epochs


@must("In each of 12 epochs, one sampler deals every sample out once.", shuffle=ORDERS)
def test_many_epochs(world, shuffle):
    """Shuffled, no epoch repeats another. Otherwise all are alike, and in the data set's order."""
    size = 101 * world.size
    shares = world.run(read_epochs, Sampling(size, 4, shuffle))
    with judged_apart() as apart:
        with apart:
            assert_epochs_are_dealt(list(zip(*shares)), size, shuffle)
        if not shuffle:
            with apart:
                in_order = [[np.sort(epochs[0])] * EPOCHS for epochs in shares]
                assert_each_identical(shares, in_order, "each epoch's samples")


@must("Each of 300 calls of a collective gives the result of its own operands.", name=COLLECTIVES)
@needs(heavy=True)
def test_many_calls(world, name):
    assert_calls_are_right(world, name, calls=STEPS, size=7)


def assert_all_differ(draws):
    """Two draws of 16 honest values or more never share half of them."""
    __tracebackhide__ = True
    draws = np.concatenate(draws)
    _, first_places = np.unique(draws, return_index=True)
    new_values = np.bincount(first_places // draws.shape[1], minlength=len(draws))
    repeats = np.flatnonzero(new_values <= draws.shape[1] // 2)
    assert not len(repeats), f"a draw repeats earlier values\nof all ranks' draws, {repeats}"


def assert_uniform(draws):
    """The mean of 64 honest values is over 7 standard deviations from 0.2 and from 0.8."""
    __tracebackhide__ = True
    draws = np.concatenate(draws)
    is_uniform = (draws.min(1) >= 0) & (draws.max(1) < 1) & (np.abs(draws.mean(1) - 0.5) < 0.3)
    assert is_uniform.all(), (
        f"a draw is not uniform\nof all ranks' draws, {np.flatnonzero(~is_uniform)}"
    )


def draw_many_times(rank):
    rank.random.seed(rank.index + 1)
    return np.stack([rank.random.uniform(64) for _ in range(STEPS)])


@must("After a seed, 300 draws are all new, and that seed gives all of them again.")
@needs(heavy=True)
def test_many_draws(world):
    draws, again = world.run(draw_many_times), world.run(draw_many_times)
    with judged_apart() as apart:
        with apart:
            assert_each_identical(again, draws, "draws after the same seed")
        with apart:
            assert_all_differ(draws)
        with apart:
            assert_uniform(draws)


def draw_in_layout(rank, layout):
    rank.random.seed(7)
    return np.stack([rank.random.rand(64 * rank.world_size, layout).local() for _ in range(100)])


@must(
    "Over 100 distributed draws, replicas stay the same, and no shard repeats another.",
    layout={"split": Shard(0), "replicated": Replicate()},
)
@needs(heavy=True)
def test_many_distributed_draws(world, layout):
    draws = world.run(draw_in_layout, layout)
    is_split = isinstance(layout, Shard)
    with judged_apart() as apart:
        with apart:
            assert_all_differ(draws if is_split else draws[:1])
        with apart:
            assert_uniform(draws)
        with apart:
            if is_split:
                assert_premise(draws[0].shape[1] == 64, "the tensor is not split")
            else:
                assert_ranks_agree(draws, "random values")


def save_and_load_many_times(rank):
    """On rank 0, each state that it saved, and what another model then read."""
    model, reader = rank.build(WITH_BUFFERS).wrap(), rank.build(WITH_BUFFERS).wrap()
    saved, loaded = [], []
    with tempfile.TemporaryDirectory() as folder:
        for step in range(EPOCHS):
            train(rank, model, [step])
            if rank.index == 0:
                saved.append({**model.weights(), **model.buffers()})
                model.save(f"{folder}/model")
                reader.load(f"{folder}/model")
                loaded.append({**reader.weights(), **reader.buffers()})
    return saved, loaded


@must("A checkpoint that is written 12 times to one place always loads as the latest.")
@needs(heavy=True)
@relies_on(Feature.REPLICAS)
def test_many_saves(world):
    saved, loaded = world.run(save_and_load_many_times)[0]
    assert_identical([loaded], saved, "the loaded states")
    for earlier, later in zip(saved, saved[1:]):
        assert_changed([later], earlier, "the state", "a step did not change the state")


@must(
    "Over 300 batches in 10 epochs, a loop computes at each what one process would.",
    accumulation={"single": 1, "accumulated": WINDOW},
)
@needs(heavy=True)
@about(Subject.LOOP)
def test_long_loop(world, accumulation):
    """Each batch's outputs show the weights of that moment, however the loop keeps them."""
    network, rate, is_shuffled = Regression([3, 2], outputs=2), 0.125, accumulation == 1
    order = "shuffled" if is_shuffled else "usual"
    loop = Loop(batch_size=4, epochs=10, accumulation=accumulation, order=order)
    size = STEPS // loop.epochs * loop.batch_size * world.size
    data = network.samples(size, spread=4)
    batches, outputs, weights = zip(*world.run(fit_and_record, network, data, rate, loop))
    sizes = [[len(samples) for samples in of_rank] for of_rank in batches]
    assert_equal(sizes, [loop.batch_size] * STEPS, "batch sizes")
    outputs = [np.stack(of_rank) for of_rank in outputs]
    # A loop may add the batches of a window or average them, as long as it keeps to its way.
    replays = [replay(network, data, batches, rate * n, accumulation) for n in {1, accumulation}]
    expected_outputs, expected_weights = min(
        replays, key=lambda replayed: np.median(np.abs(np.subtract(replayed[0], outputs)))
    )
    with judged_apart() as apart:
        with apart:
            assert_epochs_are_dealt(samples_by_epoch(batches, loop.epochs), size, is_shuffled)
        with apart:
            assert_throughout(outputs, expected_outputs, "outputs", of="the loop")
        with apart:
            assert_close(weights, expected_weights, "weights", of="the loop")
        with apart:
            assert_ranks_agree(weights, "weights", of="the loop")
        with apart:
            assert_all_trained(weights, network)
