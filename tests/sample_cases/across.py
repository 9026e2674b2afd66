"""Cases for two hosts, which have neither this file nor its neighbours."""

import os
import signal
import socket
import time
from pathlib import Path

import numpy as np
import pytest

from .injection import add_indexes


def whereabouts(rank, large):
    return socket.gethostname(), add_indexes(rank), large.sum(), large


def test_ranks_are_on_their_hosts(world):
    large = np.arange(2**20)
    found = world.run(whereabouts, large)
    assert [of_rank[:3] for of_rank in found] == [
        (host, 3, large.sum()) for host in ("alpha", "beta")
    ]
    assert all(np.array_equal(of_rank[3], large) for of_rank in found)


def die_on_last_host(rank):
    if rank.index:
        print("the token is", os.environ.get("REMOTE_TOKEN"))
        os.kill(os.getpid(), signal.SIGKILL)
    add_indexes(rank)


def test_killed(world):
    world.run(die_on_last_host)


def raise_in_turn(rank):
    """The clock of the host that raises first is far ahead."""
    time.sleep(0 if rank.index else 0.5)
    raise ValueError(f"from rank {rank.index}")


def test_raises(world):
    world.run(raise_in_turn)


def wait_on_last_host(rank):
    if rank.index:
        rank.group.barrier()  # alone


def test_hangs(world):
    world.run(wait_on_last_host)


def work_on_last_host(rank):
    end = time.monotonic() + 2.5 * rank.index
    while time.monotonic() < end:
        pass
    return add_indexes(rank)


@pytest.mark.world(patience=1, busy_patience=1)
def test_slow(world):
    assert world.run(work_on_last_host) == [3, 3]


def keep_reducing(rank, flag):
    add_indexes(rank)
    Path(flag).touch()
    while True:
        add_indexes(rank)
        time.sleep(0.01)


def test_goes_on(world):
    world.run(keep_reducing, os.environ["FLAG"])


def test_afterwards(world):
    assert world.run(add_indexes) == [3, 3]


def sum_a_megabyte(rank):
    return rank.numpy(rank.group.all_reduce(rank.tensor(np.ones(2**18, "float32"))))[-1]


@pytest.mark.world(patience=1, busy_patience=1)
def test_long_transfer(world):
    assert world.run(sum_a_megabyte) == [2, 2]
