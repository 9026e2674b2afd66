"""Slow is not stuck, and stuck is explained."""

import re

import pytest

from conformance.worlds.faults import Fault
from conformance.worlds.limits import Limits
from conformance.worlds.progress import Activity, Stall

from .cases import injection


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


def test_a_starved_rank_is_no_hang(open_world, torch):
    assert open_world(torch, patience=0.6, busy_patience=0.6).run(injection.starve, 2) == [3, 3]


def test_a_spinning_thread_is_a_hang_after_the_busy_patience(open_world, torch):
    with pytest.raises(Fault, match=r"hang: rank 0 blocked; no progress for 2 s"):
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
    with pytest.raises(Fault, match=r"hang: rank 0 blocked; no progress for 1 s"):
        open_world(target("paddle"), patience=1).run(injection.reduce_alone_in_paddle)


def test_a_long_timed_wait_outlasts_even_the_busy_patience(open_world, torch):
    world = open_world(torch, patience=0.6, busy_patience=5.6)
    assert world.run(injection.delay, "timed wait", 7) == [3, 3]
    world.finish()


def test_the_diagnosis_says_where_ranks_part(open_world, target):
    with pytest.raises(Fault, match="hang") as caught:
        open_world(target("oneflow"), patience=1, busy_patience=1).run(injection.part_ways)
    assert "call 2: rank 0 entered all_reduce, rank 1 entered barrier" in caught.value.details
    assert "conformance/runtime" not in caught.value.ranks[0].stack


def test_a_rank_stuck_after_python_has_ended_is_a_hang_in_teardown(open_world, torch):
    world = open_world(torch, fresh=True, patience=1)
    world.run(injection.block_after_python)
    with pytest.raises(Fault, match="hang: rank 1 blocked while exiting in teardown") as caught:
        world.finish()
    native = caught.value.ranks[1].native_stack
    assert re.search(r"pause|gdb: (not installed|.*(ptrace|attach))", native), native


def seconds_to_verdict(activity, limits):
    stall = Stall(limits)
    for sample in range(1, 1000):
        stall.add(activity, 0.25)
        if stall.is_hang:
            return sample / 4
    return None


def test_default_patience():
    assert seconds_to_verdict(Activity.IDLE, Limits()) == 3
    assert seconds_to_verdict(Activity.BUSY, Limits()) == 30
    assert seconds_to_verdict(Activity.BUSY, Limits().expecting_hang()) == 5
    assert seconds_to_verdict(Activity.BUSY, Limits().for_heavy_case()) == 150
    assert seconds_to_verdict(Activity.PROGRESSING, Limits()) is None


def test_a_suspended_supervisor_does_not_count_the_gap():
    stall = Stall(Limits())
    stall.add(Activity.IDLE, 600)
    assert not stall.is_hang
