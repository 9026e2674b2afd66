"""Launchers that are forked or shared, and spare worlds, give the verdicts that new ones would."""

import os
import signal
import time
from pathlib import Path

import pytest

from conformance.runtime.reaper import children
from tests.cli import CLI, ROOT, run
from tests.sample_cases.injection import add_indexes
from tests.wheels import register_adapter

SHARING = ["--case=*::test_variables_of_the_launcher", "--case=*::test_local_and_global_numbers"]


def origin(rank):
    """The process, the program of its launcher, and its own. Each rank has an exit reporter."""
    launcher = Path(f"/proc/{os.getppid()}/stat").read_text().rpartition(")")[2].split()[1]
    words = [Path(f"/proc/{pid}/cmdline").read_text().split("\0") for pid in (launcher, "self")]
    return os.getpid(), "torch.distributed.run" in words[0], "-u" in words[1]


@pytest.mark.exhaustive
def test_a_shared_launch_has_a_forked_launcher_and_its_real_children(open_world, torch):
    found = []
    for variables in (None, None, {"MINE": "1"}):
        world = open_world(torch)
        found.append(world.launch(origin, shared=True, variables=variables)[0])
        world.finish()
    first, second, alone = found
    assert first == second == (first[0], False, True)
    assert (alone[0] != first[0], *alone[1:]) == (True, True, True)


def insist_on_a_pause(rank):
    returned_at, disconnect = time.monotonic(), rank.disconnect

    def disconnect_later():
        assert time.monotonic() - returned_at >= 0.1
        disconnect()

    rank.disconnect = disconnect_later
    return rank.index


def test_ranks_that_serve_one_call_also_pause_before_they_exit(open_world, torch):
    """torch would otherwise abort now and then, in whatever case ends with a collective."""
    assert open_world(torch).launch(insist_on_a_pause) == [0, 1]


def test_a_spare_that_has_died_is_no_verdict(open_world, pool, torch):
    for _ in range(2):
        world = open_world(torch, fresh=True)
        world.run(add_indexes)
        world.abandon()
    spare = pool.starter._spare.job
    while not spare.history.launched:
        spare.poll(0.1)
    reporter = spare.history.launched[0][0]
    for pid in (*children(reporter), reporter):
        os.kill(pid, signal.SIGKILL)
    assert open_world(torch, fresh=True).run(add_indexes) == [3, 3]


@pytest.mark.exhaustive
def test_a_shared_launcher_that_ends_badly_fails_each_case(torch, tmp_path):
    register_adapter(tmp_path, "ends-badly", "tests.vendors.adapters:LauncherEndsBadly")
    words = ["--framework=ends-badly", f"--target-python={torch.runtime.python}", *SHARING]
    ended = run(CLI, "test", *words, report=tmp_path, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    assert ended.code == 1, ended.output
    assert list(ended.statuses.values()) == ["crash", "crash"]


@pytest.mark.exhaustive
def test_a_launcher_may_use_its_grace_period_before_it_kills_the_ranks(torch, tmp_path):
    words = ["--framework=torch", f"--target-python={torch.runtime.python}", "--nproc=1"]
    words += ["--vendor-plugin=ignores_interrupts", "--case=*::test_interrupted_launcher[SIGINT]"]
    variables = {"PYTHONPATH": str(ROOT / "tests/vendors")}
    ended = run(CLI, "test", *words, "--no-confirm", report=tmp_path, env=variables)
    (result,) = ended.results.values()
    assert result["status"] == "pass", result["summary"]
