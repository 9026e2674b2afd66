"""Slow is not stuck, and stuck is explained."""

import fcntl
import os
import platform
import re
import signal
import socket
import threading

import pytest

from conformance.supervisor.jobs.faults import Fault
from tests.sample_cases import injection


@pytest.mark.parametrize("how", injection.DELAYS)
def test_a_slow_rank_is_no_hang(open_world, torch, how):
    world = open_world(torch, patience=0.6)
    assert world.run(injection.delay, how, 2) == [3, 3]
    world.finish()


@pytest.mark.parametrize("how", ["sleep", "compute", "sleeping child"])
def test_progress_outlasts_even_the_busy_patience(open_world, torch, how):
    world = open_world(torch, patience=0.6, busy_patience=0.6)
    assert world.run(injection.delay, how, 2) == [3, 3]
    world.finish()


def test_a_wait_for_something_outside_the_world_is_no_hang(open_world, torch, tmp_path):
    world = open_world(torch, patience=0.6)
    world.run(injection.add_indexes)
    with (tmp_path / "lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        threading.Timer(2, file.close).start()
        assert world.run(injection.wait_for_a_file_lock, file.name) == [None, None]
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Timer(2, lambda: [server.accept()[0].close() for _ in range(2)]).start()
        assert world.run(injection.wait_for_a_server, server.getsockname()) == [None, None]
    world.finish()


def test_a_call_that_raised_has_been_left(open_world, target):
    world = open_world(target("paddle"), patience=0.6, busy_patience=5.6)
    assert world.run(injection.pause_after_a_refusal, 7) == [None, None]
    world.finish()


def test_a_sleep_that_is_restarted_is_still_a_sleep(open_world, torch):
    world = open_world(torch, patience=0.6, busy_patience=0.6)
    pid, _ = world.run(injection.own_pid)
    for delay, number in [(0.3, signal.SIGSTOP), (0.4, signal.SIGCONT)]:
        threading.Timer(delay, os.kill, (pid, number)).start()
    assert world.run(injection.delay, "native sleep", 3) == [3, 3]
    world.finish()


def test_a_starved_rank_is_no_hang(open_world, torch):
    assert open_world(torch, patience=0.6, busy_patience=0.6).run(injection.starve, 2) == [3, 3]


def test_a_spinning_thread_is_a_hang_after_the_busy_patience(open_world, torch):
    with pytest.raises(Fault, match=r"hang: rank 0 blocked; no progress for [2-9] s"):
        open_world(torch, patience=0.6, busy_patience=2).run(
            injection.delay, "computing thread", 60
        )


def test_progress_at_the_deadline_is_a_timeout(open_world, torch):
    with pytest.raises(Fault, match="timeout: still progressing after 1 s") as caught:
        open_world(torch, body=1).run(injection.delay, "compute", 60)
    assert "in compute" in caught.value.ranks[0].stack


def test_a_blocked_thread_with_the_gil_is_an_idle_hang(open_world, torch):
    with pytest.raises(Fault, match=r"hang: rank 1 blocked; no progress for \d s"):
        open_world(torch, patience=1).run(injection.block_gil_in_thread)


def test_a_collectives_own_timeout_is_not_waited_for(open_world, target):
    """Paddle's gloo gives up after 30 s, and until then it looks like a timed pause."""
    with pytest.raises(Fault, match=r"hang: rank 0 blocked; no progress for [1-9] s"):
        open_world(target("paddle"), patience=1).run(injection.reduce_alone_in_paddle)


def test_a_long_timed_wait_outlasts_even_the_busy_patience(open_world, torch):
    world = open_world(torch, patience=0.6, busy_patience=2)
    assert world.run(injection.delay, "timed wait", 7) == [3, 3]
    world.finish()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="elsewhere, pause is a poll")
def test_a_wait_for_a_signal_is_a_hang_although_asking_for_its_stack_ends_it(open_world, torch):
    with pytest.raises(Fault, match="hang: rank 1 blocked"):
        open_world(torch, patience=0.6).run(injection.wait_for_a_signal)


def test_the_diagnosis_says_where_ranks_part(open_world, target):
    with pytest.raises(Fault, match="hang") as caught:
        open_world(target("oneflow"), patience=1, busy_patience=1).run(injection.part_ways)
    parting = r"call 2: rank 0 entered all_reduce\(\) at \S+:\d+, rank 1 entered barrier\(\) at"
    assert re.search(parting, caught.value.details)
    assert "conformance/runtime" not in caught.value.ranks[0].stack


def test_a_rank_stuck_after_python_has_ended_is_a_hang_in_teardown(open_world, torch):
    world = open_world(torch, fresh=True, patience=1)
    world.run(injection.block_after_python)
    with pytest.raises(Fault, match="hang: rank 1 blocked while exiting in teardown") as caught:
        world.finish()
    native = caught.value.ranks[1].native_stack
    assert re.search(r"pause|gdb: (not installed|.*(ptrace|attach))", native), native
