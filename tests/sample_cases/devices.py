"""Cases that look at how the harness gives devices out."""

import os
import time
from pathlib import Path

import pytest

from conformance import stands_in
from conformance.interface.tracing import tracer


def seat(rank):
    """A forked rank would have been started with its template's variables."""
    started_with = Path("/proc/self/environ").read_bytes()
    is_forked = b"MASTER_PORT=" not in started_with
    return os.environ["TOY_VISIBLE_DEVICES"], rank.node.device_index(rank.index), is_forked


@stands_in("a device")
@pytest.mark.parametrize("turn", range(4))
def test_seats(world, turn):
    time.sleep(1)
    world.observe([os.environ.get("PYTEST_XDIST_WORKER"), world.run(seat)])


def pid(rank):
    return os.getpid()


def are_alive(rank, pids):
    return [Path(f"/proc/{pid}").exists() for pid in pids]


def test_one_world_at_a_time(world):
    assert world.launch(are_alive, world.run(pid)) == [[False, False]] * 2


@pytest.mark.world(nproc=5)
def test_too_many(world):
    world.run(pid)


def spin(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def spin_like_a_driver(rank, seconds, ranks):
    if rank.index in ranks:
        tracer.wrap(spin, communicates=True)(seconds)


@pytest.mark.world(patience=1, busy_patience=1)
def test_spinning_in_step(world):
    world.run(spin_like_a_driver, 2.5, [0, 1])


@pytest.mark.world(patience=1, busy_patience=1)
def test_spinning_alone(world):
    world.run(spin_like_a_driver, 100, [1])
