"""A watched script sees what it would see under its launcher alone."""

import os
import re
import signal
import subprocess

import pytest

from conformance.interface.watching import Watcher
from conformance.runtime.exceptions import describe_in_script
from tests.cli import CLI, ROOT, SCRIPTS, run, sampled, wait_until


@pytest.mark.parametrize(
    "habit", ["reads_variables", "signals_a_child", "loses_a_helper", "reuses_descriptors"]
)
def test_a_healthy_habit_passes(diagnose, monkeypatch, habit):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    variables = dict.fromkeys(["SLURM_TMPDIR", "ROLE_ARN", "PADDLE_DATA"], "x")
    words = ["--launcher=none", "--nproc=1", SCRIPTS / "habits.py", habit]
    status, output = diagnose("paddle", *words, env=variables)
    assert status == "pass", output


def test_the_descriptors_of_dead_children_are_closed(quick):
    command = ["sh", "-c", 'SUPERVISOR=$$ exec "$@"', "sh", *CLI, "run", *quick.options]
    ended = run(command, "--launcher=none", SCRIPTS / "habits.py", "starts_many_children")
    assert ended.code == 0, ended.output


def test_watching_survives_exec(diagnose):
    status, output = diagnose("torch", SCRIPTS / "habits.py", "starts_itself_again")
    assert (status, "No process was seen to join" in output) == ("pass", False), output


@pytest.mark.parametrize("options", sampled([["--record"], []]))
@pytest.mark.parametrize("framework", sampled(["torch", "paddle", "oneflow"]))
def test_a_scripts_variables_are_not_kept_alive(diagnose, framework, options):
    status, output = diagnose(framework, *options, SCRIPTS / "frees.py", framework)
    assert status == "pass", output


@pytest.mark.parametrize("options", [pytest.param([], marks=pytest.mark.exhaustive), ["--record"]])
def test_the_compiler_makes_the_same_graphs(diagnose, torch, options):
    script = SCRIPTS / "torch_compiled.py"
    status, watched = diagnose("torch", "--patience=20", *options, script)
    launcher = [torch.runtime.python, "-m", "torch.distributed.run", "--standalone"]
    alone = run(launcher, "--local-addr=127.0.0.1", script).output
    assert status == "pass", watched
    (counts,) = re.findall(r"compiled: [1-9]\d* \d+", alone)
    assert watched.count(counts) == 2


@pytest.mark.exhaustive
def test_a_stopped_supervisor_holds_no_rank_up(torch, tmp_path):
    (tmp_path / "job.py").write_text(
        "import os, time, torch.distributed as dist\n"
        "dist.init_process_group('gloo'); open('began', 'w')\n"
        "while not os.path.exists('stopped'): time.sleep(0.05)\n"
        "for _ in range(20_000): dist.barrier()\n"
        "open('ended', 'w')\n"
    )
    command = [*CLI, "run", *torch.options, "--nproc=1", "job.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        assert wait_until((tmp_path / "began").exists, 60)
        process.send_signal(signal.SIGSTOP)
        (tmp_path / "stopped").touch()
        has_ended = wait_until((tmp_path / "ended").exists, 60)
        process.send_signal(signal.SIGCONT)
    assert (has_ended, process.returncode) == (True, 0)


def test_a_failure_in_our_hooks_is_broken_and_one_beyond_them_is_not():
    watcher, ours = Watcher("none", [], True, lambda: None), [f"{ROOT}/conformance{os.sep}"]
    with pytest.raises(TypeError) as unwatched:
        watcher.replicated(1)
    with pytest.raises(ValueError) as theirs:
        watcher.reported(int, "int")("no number")
    kinds = [describe_in_script(caught.value, ours).kind for caught in (unwatched, theirs)]
    assert kinds == ["broken", "error"]


def test_our_hooks_swallow_their_own_exceptions_but_not_a_signal_handlers():
    def ring(*_):
        raise TimeoutError

    watcher, before = Watcher("none", [], True, lambda: None), signal.signal(signal.SIGUSR1, ring)
    try:
        assert watcher.aside(int, "no number") is None
        with pytest.raises(TimeoutError):
            watcher.aside(signal.raise_signal, signal.SIGUSR1)
    finally:
        signal.signal(signal.SIGUSR1, before)
