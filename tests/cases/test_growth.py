"""The gauge sees what a process keeps, and only steady growth counts as a leak."""

import os
import random
import threading

import numpy as np
import pytest

from conformance.cases.growth import MEASURES, PARTS, READINGS, Gauge, growing

STEPS = 300
COPY = 96_000


def gauge_of(unit, level_at):
    """As if that measure had been at `level_at(step)`, and the others constant."""
    gauge, length = Gauge(STEPS), STEPS // PARTS
    ends = range(2 * length, STEPS + 1, length)
    levels = [[level_at(step) for step in range(end - READINGS, end)] for end in ends]
    gauge.readings[[measure.unit for measure in MEASURES].index(unit)] = levels
    return gauge


def units_growing(gauge):
    return {measure.unit for measure in growing(gauge)}


@pytest.mark.parametrize("period", [1, 10])
@pytest.mark.parametrize(
    ("unit", "size"),
    [("allocated bytes", COPY), ("resident bytes", COPY), ("open descriptors", 1), ("threads", 1)],
)
def test_a_leak_has_its_slope(unit, size, period):
    found = growing(gauge_of(unit, lambda step: 1000 + step // period * size))
    assert {measure.unit: slope for measure, slope in found.items()} == {unit: size / period}


@pytest.mark.parametrize("seed", range(20))
def test_what_levels_off_is_no_leak(seed):
    dice = random.Random(seed)
    size, step_of_change = dice.randrange(10**9), dice.randrange(STEPS - STEPS // PARTS - READINGS)
    shapes = {
        "a cache that fills": lambda step: size * min(step, step_of_change),
        "one jump": lambda step: size * (step >= step_of_change),
        "a queue that is sometimes empty": lambda step: size * step * (step % READINGS),
    }
    for name, shape in shapes.items():
        assert not growing(gauge_of("allocated bytes", shape)), name


def run(step, steps=50):
    gauge = Gauge(steps)
    for _ in range(steps):
        step()
        gauge.tick()
    return gauge


def test_the_gauge_sees_kept_memory():
    kept = []
    gauge = run(lambda: kept.append(np.ones(2**18, "uint8")))
    assert units_growing(gauge) == {"allocated bytes", "resident bytes"}


def test_the_gauge_sees_kept_descriptors_and_threads():
    descriptors, threads, done = [], [], threading.Event()

    def leak():
        descriptors.append(os.open(os.devnull, os.O_RDONLY))
        threads.append(threading.Thread(target=done.wait))
        threads[-1].start()

    try:
        assert units_growing(run(leak, steps=15)) >= {"open descriptors", "threads"}
    finally:
        done.set()
        for descriptor, thread in zip(descriptors, threads, strict=True):
            os.close(descriptor)
            thread.join()


def test_garbage_is_no_leak():
    def drop_a_cycle():
        cycle = [np.ones(2**18, "uint8")]
        cycle.append(cycle)

    assert not growing(run(drop_a_cycle))


def test_steps_must_make_equal_parts():
    with pytest.raises(ValueError, match="do not make 5 parts"):
        Gauge(52)
