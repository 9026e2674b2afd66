"""What crosses between a test and its ranks, and whose fault a failure is."""

import collections
import os
import site
import socket
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import psutil
import pytest

from conformance.suites.test_sharded_random import draw
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness, Pool
from conformance.supervisor.worlds.world import World
from conformance.targets.hosts.agent import machine_trouble, session
from conformance.targets.hosts.agent.threads import is_dying
from tests.cli import wait_until
from tests.sample_cases import injection, taint, values


@pytest.fixture
def own_pool():
    """It has no spare world, and no cases of other tests to replay."""
    pool = Pool(Limits())
    yield pool
    pool.close(orderly=False)


def test_values_cross_numpy_versions_and_healthy_worlds_are_reused(open_world, quick):
    sent = {"array": np.float16([[1, 2]]), "scalar": np.int8(3), "od": collections.OrderedDict(a=1)}
    world = open_world(quick)
    (_, _, first), second = world.run(values.echo, sent)
    assert second[:2] == (1, 2)
    assert repr(first) == repr(sent)
    pids = world.run(values.pid)
    world.finish()
    again = open_world(quick)
    assert again.run(values.pid) == pids
    again.finish()


@pytest.mark.parametrize(("refusing", "is_kept"), [([0, 1], True), ([1], False)])
def test_a_world_outlives_a_refusal_only_if_every_rank_refused(
    open_world, torch, refusing, is_kept
):
    """Under NCCL, a message that only its receiver refused reaches the next case."""
    world = open_world(torch)
    pids = world.run(values.pid)
    with pytest.raises(Fault, match="unsupported: it has none"):
        world.run(injection.refuse_on, refusing)
    assert (world.run(values.pid) == pids) == is_kept
    world.finish()


def test_a_call_that_was_skipped_is_not_replayed(torch, own_pool, tmp_path):
    """Paddle's plain model raises or aborts, by chance, when a sparse gradient is cast."""
    spec = WorldSpec(torch, 2, "direct")
    skipped, killed = (World(own_pool, spec, name, Limits(), Freshness.ANY) for name in "ab")
    with pytest.raises(Fault, match="skipped"):
        skipped.run(injection.skip_and_then_abort, str(tmp_path))
    skipped.finish()
    with pytest.raises(Fault, match="crash"):
        killed.run(injection.inject, "SIGKILL", 1, "before")
    own_pool.close()
    assert own_pool.late_faults == []


@pytest.mark.parametrize(
    ("bundled", "warm_up", "is_reused"), [(True, 0, False), (False, 0, True), (True, 10, True)]
)
def test_only_bundled_cases_use_up_their_ranks_and_not_before_warming_up_has_paid(
    open_world, quick, monkeypatch, bundled, warm_up, is_reused
):
    for name in ("_FORKED_START", "_UNFORKED_START"):
        monkeypatch.setattr(f"conformance.supervisor.worlds.pool.{name}", 0)
    monkeypatch.setattr(quick.framework, "warm_up_seconds", warm_up)
    pids = []
    for _ in range(2):
        world = open_world(quick, bundled=bundled)
        pids.append(world.run(values.pid))
        world.finish()
    assert (pids[0] == pids[1]) == is_reused


def test_a_separate_target_never_sees_our_packages(open_world, quick):
    world = open_world(quick)
    assert not set(world.run(values.import_path)[0]) & set(site.getsitepackages())
    world.finish()
    assert quick.framework.module not in sys.modules


def test_100_megabytes_go_both_ways(open_world, quick):
    world = open_world(quick)
    returned = world.run(values.large, 100)
    assert [(array.size, array[-1]) for array in returned] == [(100 * 2**20, 0), (100 * 2**20, 1)]
    assert np.array_equal(world.run(values.echo, returned[1])[0][2], returned[1])


@pytest.mark.exhaustive
def test_a_gigabyte_of_output_is_cut_and_made_harmless(open_world, quick):
    world = open_world(quick)
    tracemalloc.start()
    with pytest.raises(Fault, match="RuntimeError: done") as caught:
        world.run(values.flood, 1024)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    output = caught.value.ranks[0].output
    assert output.endswith("\\xff\\xfe \\x07 last words\n")
    assert "earlier bytes left out" in output
    assert len(output) < 40_000
    assert peak < 20 * 2**20


@pytest.mark.parametrize(
    ("call", "status", "words"),
    [
        ((values.large, 300), "broken", "the limit is 256 MiB"),
        ((values.lock,), "broken", "cannot be pickled"),
        ((values.framework_object,), "broken", "return NumPy arrays"),
        ((lambda rank: 1,), "broken", "top level of its module"),
        ((values.echo, values.lock(None)), "broken", "cannot be sent to the ranks"),
        ((values.full_disk,), "broken", "a disk or /dev/shm is full"),
        ((values.port_clash,), "broken", "a port was taken"),
        ((values.reach_adapter_bug,), "broken", "AttributeError"),
        ((values.omitted,), "skipped", "does not implement"),
        ((values.misuse_interface,), "error", "TypeError"),
        ((values.wrong_shape,), "error", "raised"),
    ],
    ids=lambda value: value[0].__name__ if isinstance(value, tuple) else "",
)
def test_whose_fault(open_world, quick, call, status, words):
    with pytest.raises(Fault) as caught:
        open_world(quick).run(*call)
    assert caught.value.status == status
    assert words in caught.value.summary
    assert quick.framework.module not in sys.modules


def test_a_slip_in_a_bundled_case_is_broken(open_world, quick):
    with pytest.raises(Fault, match=r"broken: .*AttributeError"):
        open_world(quick, bundled=True).run(draw, "no_such_factory", 4, None)


def test_a_kill_for_lack_of_memory_is_broken(open_world, quick, monkeypatch):
    counter = iter(range(100))
    monkeypatch.setattr(machine_trouble, "memory_kills", lambda: next(counter))
    with pytest.raises(Fault, match="broken: the kernel killed it for lack of memory") as caught:
        open_world(quick).run(injection.inject, "SIGKILL", 1, "between")
    assert caught.value.is_transient


def test_a_port_clash_at_the_start_is_retried(torch, own_pool, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        ports = []

        class FirstPortTaken(session.Port):
            def __init__(self, count):
                super().__init__(count)
                self.number = self.number if ports else squatter.getsockname()[1]
                ports.append(self.number)

        monkeypatch.setattr(session, "Port", FirstPortTaken)
        world = World(own_pool, WorldSpec(torch, 2, "direct"), "case", Limits(), Freshness.ANY)
        assert world.run(injection.add_indexes) == [3, 3]
        world.finish()
    assert len(ports) == 2


def test_a_failed_spawn_leaves_no_semaphores(open_world, quick):
    before = set(Path("/dev/shm").glob("sem.*"))
    with pytest.raises(Fault, match="error: rank 0 raised RuntimeError"):
        open_world(quick).spawn(injection.inject, "raise", 0, "before")
    assert set(Path("/dev/shm").glob("sem.*")) <= before


def test_a_launcher_that_fails_after_healthy_ranks_is_a_defect(open_world, quick, monkeypatch):
    adapter = type(quick.framework)
    launcher = adapter.launcher
    wrapper = "import subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]]); sys.exit(5)"
    monkeypatch.setattr(adapter, "launcher", lambda *args: ["-c", wrapper, *launcher(*args)])
    with pytest.raises(Fault, match="crash: the launcher exited with code 5"):
        open_world(quick).launch(injection.add_indexes)


def test_a_killed_reaper_is_broken_and_leaves_nothing(open_world, target):
    world = open_world(target("torch"), start="native")
    ranks = [psutil.Process(pid) for pid in world.run(values.pid)]
    folder = Path(ranks[0].cwd())
    next(p for p in ranks[0].parents() if p.ppid() == os.getpid()).kill()
    with pytest.raises(Fault, match="broken: the process that keeps the ranks"):
        world.run(injection.delay, "sleep", 30)
    assert wait_until(lambda: all(is_dying(rank.pid) for rank in ranks), 5)
    assert not folder.exists()


def test_an_exit_fault_is_found_although_a_later_case_killed_the_world(quick):
    pool = Pool(Limits())
    first, second = (
        World(pool, WorldSpec(quick, 2, "direct"), name, Limits(), Freshness.ANY) for name in "ab"
    )
    first.run(taint.crash_at_exit)
    first.finish()
    with pytest.raises(Fault, match="error"):
        second.run(injection.inject, "raise", 0, "after")
    pool.close()
    assert [(late.case, late.fault.status) for late in pool.late_faults] == [("a", "crash")]


def test_a_world_that_cannot_start_is_broken(open_world, quick, monkeypatch):
    monkeypatch.setattr(type(quick.framework), "launcher", lambda *_: ["-m", "no_such_launcher"])
    with pytest.raises(Fault, match=r"broken: the launcher exited .* no_such_launcher"):
        open_world(quick, start="native").run(injection.add_indexes)


@pytest.mark.exhaustive
def test_forked_ranks_share_no_seed_and_need_no_fork_server(torch):
    pool = Pool(Limits())

    def draws():
        world = World(pool, WorldSpec(torch, 2, "direct"), "a", Limits(), Freshness.UNUSED)
        found = world.run(values.unseeded)
        world.finish()
        return world.was_forked, found

    try:
        was_forked, (first, second) = draws()
        assert was_forked
        assert [mine == theirs for mine, theirs in zip(first, second, strict=True)] == [False] * 3
        (fork_server,) = pool.starter._fork_servers[torch.key]._by_index[1]._session._started
        psutil.Process(fork_server).kill()
        assert wait_until(lambda: not draws()[0], 30)
    finally:
        pool.close()


def test_a_forked_oneflow_still_computes_in_threads_of_its_own(own_pool, target):
    spec = WorldSpec(target("oneflow"), 2, "direct")
    world = World(own_pool, spec, "a", Limits(), Freshness.UNUSED)
    shares = world.run(values.share_of_the_calling_thread)
    world.finish()
    assert world.was_forked
    assert max(shares) < 0.2


def test_ranks_exit_with_all_their_objects_collectable(open_world, torch, tmp_path):
    world = open_world(torch, fresh=True)
    world.run(taint.note_frozen_objects_at_exit, str(tmp_path))
    world.finish()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["0", "0"]


def test_ranks_do_not_exit_right_after_our_own_all_reduce(open_world, torch, tmp_path):
    """torch can abort then, which once made a crash of a case that has no collective."""
    world = open_world(torch, fresh=True)
    world.run(taint.note_pause_before_exit, str(tmp_path))
    world.finish()
    assert [float(path.read_text()) >= 0.1 for path in tmp_path.iterdir()] == [True, True]
