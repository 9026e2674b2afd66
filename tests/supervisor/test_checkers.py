"""The rules, on histories that are made up."""

import math
import signal
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.commands.run.checkers.divergence import divergence
from conformance.commands.run.checkers.early_departure import with_departure
from conformance.commands.run.checkers.world_formation import ranks_apart
from conformance.interface.events import (
    Answered,
    Connected,
    Died,
    Finished,
    Joined,
    LauncherEnded,
    LauncherPrinted,
    Left,
    Printed,
    Replaced,
    Signalled,
)
from conformance.supervisor.checkers.call_order import describe_parting
from conformance.supervisor.history.events import Source, Ticked
from conformance.supervisor.jobs.limits import Limits
from conformance.targets.hosts.agent.threads import Thread
from conformance.targets.hosts.agent.waits import Wait
from tests.histories import (
    BLOCKED,
    CASE,
    FRAMEWORK,
    PYTHON,
    Story,
    call,
    dump,
    interleaved,
    main_thread,
    other_thread,
    pid,
    raised,
    script,
    stepped,
)

THREADING, PROCESS = f"{PYTHON}/threading.py", f"{PYTHON}/multiprocessing/process.py"
SLEEP, TIMER = Wait("sleep"), Wait("lock", 60, 0x20)


def spinning(now):
    return [main_thread(0), other_thread(0, None, "R", now)]


@pytest.mark.parametrize(
    ("limits", "seconds"),
    [(Limits(), 30), (Limits().expecting_hang(), 5), (Limits().for_heavy_case(), 150)],
)
def test_a_spinning_thread_gets_the_busy_patience(limits, seconds):
    story = Story(limits=limits.of_wait(math.inf))
    story.threads[0] = spinning
    assert story.seconds_to_hang() == seconds


@pytest.mark.parametrize(
    ("threads", "stacks", "seconds"),
    [
        ([main_thread(0)], dump(), 3),
        ([main_thread(0, state="T")], dump(), 3),
        ([main_thread(0, SLEEP)], dump(), None),
        ([main_thread(0, state="D")], dump(), None),
        ([main_thread(0, TIMER)], dump(), None),
        ([main_thread(0, TIMER)], dump([f"{FRAMEWORK}/comm.py", CASE]), 3),
        ([main_thread(0, Wait("socket"))], dump([f"{PYTHON}/socket.py", CASE]), 30),
        ([main_thread(0, Wait("socket"))], dump([f"{FRAMEWORK}/comm.py", CASE]), 3),
        ([main_thread(0, Wait("file lock"))], dump(), 30),
        ([main_thread(0, Wait("child"))], dump(), 30),
        ([main_thread(0), other_thread(0, TIMER)], dump([THREADING, CASE], [THREADING]), 30),
        ([main_thread(0), other_thread(0, TIMER)], dump(), 3),  # a framework's native thread
        ([main_thread(0), Thread(7, 7, "S", 0, Wait("socket"))], dump(), 30),
    ],
)
def test_a_stall_gets_the_short_patience_only_if_nothing_could_end_it(threads, stacks, seconds):
    story = Story()
    story.threads[0], story.dumps[0] = lambda _: threads, stacks
    assert story.seconds_to_hang() == seconds


@pytest.mark.parametrize("make", [Story, script])
@pytest.mark.parametrize("seconds", [2.75, 3, 5, 6.25, 20])
def test_a_wait_that_ends_while_it_is_inspected_is_no_hang(make, seconds):
    """The rank has then left its wait, but has neither spoken nor been seen to move."""
    story = make().say(1, call("barrier", only_waits=True))
    story.threads[0] = lambda _: [main_thread(0, Wait("socket"))]
    story.dumps[0] = dump([f"{PYTHON}/socket.py", CASE])
    assert story.fault(seconds) is None
    story.dumps[0] = dump([f"{FRAMEWORK}/tensor.py", CASE])
    assert story.fault(0.5) is None


def test_one_look_that_shows_no_reason_for_a_wait_is_no_hang():
    story = Story()
    story.threads[0] = lambda now: [main_thread(0, BLOCKED if now % 4 == 0 else Wait("socket"))]
    assert story.seconds_to_hang() == 30


def test_a_long_timed_wait_is_a_pause_to_its_end():
    story = Story(limits=Limits(busy_patience=3).of_wait(math.inf))
    story.threads[0] = lambda now: [main_thread(0, Wait("lock", 20 - now, 0x20))]
    assert story.fault(20) is None


def test_a_script_that_waits_for_the_network_gets_notices_and_no_verdict():
    story = script().say(1, call("barrier", only_waits=True))
    story.threads[0] = lambda _: [main_thread(0), Thread(7, 7, "S", 0, Wait("socket"))]
    assert story.fault() is None
    assert "rank 0 has a child that waits for the network" in story.notices[0]


def spinning_in_the_driver(now):
    return [main_thread(0, None, "R", now)]


@pytest.mark.parametrize("peer", [BLOCKED, SLEEP])
@pytest.mark.parametrize("has_returned", [False, True])
def test_a_script_that_spins_for_a_peer_on_a_device_gets_notices(peer, has_returned):
    """NCCL's call returns at once, and the rank then spins wherever it needs the result."""
    story = script(is_on_device=True)
    story.say(0, call("all_reduce", kind="all_reduce"), *([Left()] if has_returned else []))
    story.threads = {0: spinning_in_the_driver, 1: lambda _: [main_thread(1, peer)]}
    assert story.fault(10) is None
    assert story.notices[0].startswith("Rank 0 has waited in all_reduce() for 3 s, but no verdict")
    assert "its exit" not in story.notices[0]


def test_a_peer_in_a_call_of_its_own_on_a_device_may_yet_come():
    story = script(is_on_device=True).say(0, call("backward"), Left())
    story.say(1, call("destroy_process_group", in_step=False))
    story.threads[0] = spinning_in_the_driver
    assert story.fault(10) is None
    assert "rank 1 may yet come" in story.notices[0]


def test_spinning_for_a_peer_that_has_exited_is_a_hang():
    story = script(is_on_device=True).say(0, call("backward"), Left())
    story.say(1, Finished(0), Died(0, 1)).threads[0] = spinning_in_the_driver
    assert story.seconds_to_hang() == 3


def test_a_script_that_computes_ahead_on_a_cpu_gets_no_notice():
    story = script().say(0, call("all_reduce", kind="all_reduce"), Left())
    story.threads[0] = spinning_in_the_driver
    assert (story.fault(10), story.notices) == (None, [])


def test_different_calls_on_a_device_are_a_hang_although_a_rank_spins():
    story = script(is_on_device=True).say(0, call("barrier")).say(1, call("all_reduce", 2))
    story.threads[0] = spinning_in_the_driver
    assert story.seconds_to_hang() == 3


@pytest.mark.parametrize("make", [Story, script])
def test_a_heartbeat_does_not_excuse_ranks_that_have_parted(make):
    story = make().say(0, call("barrier")).say(1, call("all_reduce", 2))
    story.threads[0] = lambda _: [main_thread(0), other_thread(0, SLEEP)]
    story.dumps[0] = dump(other=[CASE, THREADING])
    assert "call 1: rank 0 entered barrier() at /own/case.py:1, rank 1" in story.fault(4).details


def test_the_time_before_a_process_began_is_no_stall_of_its_own():
    story = script(0)
    assert story.fault(10) is None  # a slow launcher
    story.say(0, Connected(pid(0)))
    assert story.seconds_to_hang() == 13


def test_a_collective_may_sleep_before_it_retries_but_not_for_ever():
    story = script()
    for index in range(2):
        story.say(index, call("init_parallel_env", only_waits=True))
    story.threads[1] = lambda _: [main_thread(1, SLEEP)]
    assert story.seconds_to_hang() == 5


def test_a_launcher_gets_time_to_notice_that_its_ranks_have_ended():
    assert script().say(0, Died(0, 1)).say(1, Died(0, 1)).seconds_to_hang() == 10


def test_a_running_rank_is_not_said_to_have_made_no_call():
    story = script().say(0, call("barrier"))
    assert "rank 1 was not seen to enter it" in story.fault().details


def test_an_extra_call_among_like_ones_is_traced_to_its_line():
    story = Story()
    for index, lines in enumerate([[1, 7, 1], [1, 1]]):
        for line in lines:
            story.say(index, call("all_reduce", line), Left())
    text = "\n".join(describe_parting(story.history))
    assert "at call 2: rank 0 entered all_reduce() at /own/case.py:7" in text


def test_time_spent_suspended_does_not_count():
    story = Story(limits=Limits().of_wait(10))
    story.threads = {0: lambda _: [main_thread(0, SLEEP)]}
    story.history.add(Source(), Ticked(600))
    assert story.fault(9) is None
    assert story.fault(2).status == "timeout"


def test_what_a_launcher_does_after_the_first_fault_is_not_the_fault():
    story = script().say(1, raised(1, "closed by peer"), Died(1, 1.5))
    fault = story.say(0, Signalled(2), Died(-signal.SIGTERM, 2.1)).fault()
    assert (fault.status, fault.culprit, fault.ranks[0].set_aside) == ("error", 1, True)


def test_ranks_that_a_launcher_ends_as_a_group_are_set_aside():
    fault = Story().say(1, Died(-signal.SIGKILL, 1)).say(0, Died(-signal.SIGTERM, 1.1)).fault()
    assert (fault.culprit, fault.ranks[0].set_aside) == (1, True)


def test_a_rank_that_is_ended_from_outside_is_blamed_although_its_peer_notices_first():
    story = Story().say(0, raised(1, "closed by peer")).say(1, Died(-signal.SIGTERM, 1.1))
    assert story.fault().culprit == 1


def test_a_rank_that_had_finished_is_not_blamed_for_the_signal_that_cut_its_exit_short():
    story = script().say(1, call("backward")).say(0, Finished(4))
    story.say(1, raised(1, "closed by peer"), Died(1, 1.2)).say(0, Died(-signal.SIGTERM, 1.3))
    fault = with_departure(story.history, story.fault())
    assert fault.summary.startswith("rank 0 finished after step 4, while rank 1 went on")


@pytest.mark.parametrize(
    ("output", "status"),
    [
        (b"retrying: Address already in use\ntraining\n", "crash"),
        (b"terminate called after throwing\n  what(): Address already in use\n", "broken"),
    ],
)
def test_only_last_words_can_blame_the_machine(output, status):
    assert Story().say(0, Printed(output), Died(-signal.SIGABRT, 1)).fault().status == status


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (b"OSError: No space left on device", "broken"),
        (b"EADDRINUSE", "broken"),
        (b"EADDRINUSE, retrying\nKeyError: 3", "crash"),
    ],
)
def test_a_launcher_is_not_blamed_for_the_machine(words, status):
    story = script().say(0, Finished(0), Died(0, 1)).say(1, Finished(0), Died(0, 1))
    fault = story.say(None, LauncherPrinted(words), LauncherEnded(1)).fault()
    assert (fault.status, fault.is_environmental) == (status, status == "broken")


@pytest.mark.parametrize(
    ("files", "is_exiting"),
    [([THREADING, PROCESS], True), (["/env/site-packages/loop.py", PROCESS, PROCESS], False)],
)
def test_a_spawned_rank_in_a_librarys_loop_is_not_exiting(files, is_exiting):
    story = script()
    story.dumps[0] = dump(files)
    assert (story.fault().ranks[0].state == "blocked while exiting") == is_exiting


def test_a_rank_that_was_not_followed_is_not_said_to_have_worked_alone():
    story = Story(is_script=False).say(0, Joined(0, 1)).say(1, Joined(1, 1))
    assert "ranks 0, 1 joined no group of 2" in ranks_apart(story.history, 2).summary
    story.say(0, Replaced("sh")).say(1, Replaced("sh"))
    assert ranks_apart(story.history, 2) is None


ENDS = [
    [],
    [Answered(b"")],
    [call("barrier")],
    [call("all_reduce", 2)],
    [raised(2)],
    [call("barrier"), Left(), raised(1, "closed by peer")],
    [call("barrier"), Died(-signal.SIGSEGV, 3)],
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data(), st.integers(0, 3), st.lists(st.sampled_from(ENDS), min_size=2, max_size=4))
def test_the_order_of_different_ranks_events_changes_no_verdict(data, calls, ends):
    streams = [[call("all_reduce"), Left()] * calls + end for end in ends]
    verdicts = []
    for _ in range(2):
        story = Story(len(ends))
        for index, event in interleaved(data, streams):
            story.say(index, event)
        fault = story.fault(5)
        verdicts.append(fault and (str(fault), fault.culprit, fault.details, fault.ranks))
    assert verdicts[0] == verdicts[1]


@settings(derandomize=True, deadline=None)
@given(st.data(), st.lists(st.lists(st.sampled_from("ab"), max_size=4), min_size=1, max_size=4))
def test_ranks_that_keep_speaking_and_all_finish_are_never_a_hang(data, names):
    streams = [
        [e for name in of_rank for e in (call(name), Left())] + [Answered(b"")] for of_rank in names
    ]
    story = Story(len(names))
    for index, event in interleaved(data, streams):
        assert story.fault(data.draw(st.floats(0, 2.5))) is None
        story.say(index, event)


@settings(derandomize=True, deadline=None)
@given(st.data(), st.integers(1, 5), st.integers(2, 4))
def test_the_first_step_that_differs_is_found_in_any_order(data, first, size):
    streams = [
        [stepped(step, b"odd" if index == 1 and step >= first else b"") for step in range(1, 5)]
        for index in range(size)
    ]
    story = script(size)
    for index, event in interleaved(data, streams):
        story.say(index, event)
    fault = divergence(story.history)
    expected = f"after optimizer step {first}, ranks 0 and 1 hold different values of bias"
    assert (fault and fault.summary) == (expected if first < 5 else None)


def test_memory_stays_flat_over_a_million_events():
    story, events = script(), [call("all_reduce"), Left(), Printed(b"a line\n"), Left()]

    def train(steps):
        for step in steps:
            for index in range(2):
                story.say(index, *events, stepped(step, b""))

    train(range(95_000))
    tracemalloc.start()
    train(range(95_000, 100_000))
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    (model,) = story.history.models.values()
    assert (model.compared, model.unmatched) == (100_000, {})
    assert grown < 100_000


def test_a_rank_that_awaits_a_signal_is_asked_for_its_stack_only_with_the_verdict():
    story = Story()
    story.threads[0] = lambda now: [main_thread(0, Wait("signal"))]
    story.threads[1] = lambda now: [main_thread(1, Wait("file lock"))]
    assert story.fault(20) is None
    assert "stacks" not in story.history.ranks[0].evidence
    assert story.fault().status == "hang"
    assert "stacks" in story.history.ranks[0].evidence


def test_a_stopped_rank_is_asked_for_its_stack_only_with_the_verdict():
    story = Story()
    story.threads[0] = lambda now: [main_thread(0, None, "T")]
    story.threads[1] = lambda now: [main_thread(1), other_thread(1, Wait("lock", 99, lock=0x20))]
    story.dumps[1] = dump(other=[CASE])
    assert story.fault(20) is None
    assert "stacks" not in story.history.ranks[0].evidence
    assert story.fault().summary.startswith("rank 0 is stopped by a signal")
    assert "stacks" in story.history.ranks[0].evidence
