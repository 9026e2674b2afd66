"""Cases that harm the world that they ran in, each followed by an innocent one."""

import atexit
import ctypes
import gc
import os
import signal
import threading
import time
from pathlib import Path

import numpy as np

from .injection import add_indexes
from .values import pid

POISON = []


def crash_soon(rank):
    if rank.index == 1:
        timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGSEGV))
        timer.daemon = True
        timer.start()


def test_crashes_soon(world):
    world.run(crash_soon)


def test_after_crash(world):
    assert world.run(add_indexes) == [3, 3]


def start_lone_collective(rank):
    if rank.index == 0:
        rank.group.all_reduce(rank.tensor(np.zeros(3, "float32")))  # asynchronous in OneFlow


def test_leaves_a_collective(world):
    world.run(start_lone_collective)


def test_after_collective(world):
    assert world.run(add_indexes) == [3, 3]


def poison(rank, amount):
    POISON.extend([None] * amount)
    return len(POISON)


def test_poisons(world):
    world.run(poison, 1)


def test_after_poison(world):
    assert world.run(poison, 0) == [0, 0]


def crash_at_exit(rank):
    if rank.index == 1:
        atexit.register(ctypes.string_at, 0)


def test_crashes_at_exit(world):
    world.run(crash_at_exit)


def test_after_exit_hook(world):
    assert world.run(add_indexes) == [3, 3]


def test_flaky(world):
    """It fails on every third attempt, beginning with the first."""
    log = Path(os.environ["ATTEMPT_LOG"])
    with log.open("a") as file:
        file.write(f"{world.run(pid)[0]}\n")
    assert len(log.read_text().split()) % 3 != 1


def note_frozen_objects_at_exit(rank, folder):
    atexit.register(lambda: Path(folder, str(rank.index)).write_text(str(gc.get_freeze_count())))


def note_pause_before_exit(rank, folder):
    ended, path = time.monotonic(), Path(folder, str(rank.index))
    atexit.register(lambda: path.write_text(str(time.monotonic() - ended)))
