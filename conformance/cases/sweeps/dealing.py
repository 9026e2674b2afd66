"""Checks which samples a training loop has given to which ranks, and when."""

from __future__ import annotations

import math
from collections import Counter

from conformance.cases.checks import assert_equal
from conformance.interface.loops import Loop

from .fitting import Batches, Fitted

#: Each rank has so many batches in an epoch, of so many samples.
BATCHES, BATCH_SIZE = 6, 2


def by_epoch(ranks: list[Batches], loop: Loop) -> list[list[Batches]]:
    """For each epoch, the batches of each rank."""
    length = len(ranks[0]) // loop.epochs
    return [[own[n * length : (n + 1) * length] for own in ranks] for n in range(loop.epochs)]


def assert_all_batches(ranks: list[Batches], loop: Loop) -> None:
    __tracebackhide__ = True
    assert_equal(
        [len(batches) for batches in ranks], BATCHES * loop.epochs, "the number of batches"
    )


def assert_dealt_out(ranks: list[Batches], count: int, loop: Loop) -> None:
    """Padding may repeat, and `drop_last` may leave out, less than one batch for each rank."""
    __tracebackhide__ = True
    assert_all_batches(ranks, loop)
    orders, step = [], len(ranks) * loop.batch_size
    for number, epoch in enumerate(by_epoch(ranks, loop)):
        orders.append([sorted(x for batch in batches for x in batch) for batches in zip(*epoch)])
        seen = Counter(sample for samples in orders[-1] for sample in samples)
        missing = sorted(set(range(count)) - seen.keys())
        repeated = sorted((seen - Counter(set(seen))).elements())
        if len(missing) > (step - 1) * loop.drop_last or len(repeated) > -count % step:
            raise AssertionError(
                f"epoch {number} leaves out the samples {missing}, and repeats {repeated}"
            )
    if loop.shuffles and any(orders.count(order) > 1 for order in orders):
        raise AssertionError(f"two epochs are shuffled alike: {orders}")
    downwards = [list(range(end - step, end)) for end in range(count, step - 1, -step)]
    for order in orders if loop.order == "reversed" else ():
        if order[: len(downwards)] != downwards:
            raise AssertionError(f"the sampler's order is not kept\nthe steps have {order}")


def assert_carries_on(resumed: list[Fitted], unbroken: list[Fitted], loop: Loop) -> None:
    __tracebackhide__ = True
    assert loop.checkpoint
    epochs, updates = divmod(loop.checkpoint[1], math.ceil(BATCHES / loop.accumulation))
    for index, (own, whole) in enumerate(zip(resumed, unbroken)):
        rest = whole.batches[epochs * BATCHES + updates * loop.accumulation :]
        if own.batches != rest:
            raise AssertionError(
                "a resumed run trains on other batches than the run that never stopped"
                f"\nrank {index} has {own.batches}, and not {rest}"
            )
