"""However a run ends, nothing of it lives on, and what it had finished can be read."""

import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from benchmarks.survivors import marked_processes
from tests.cli import CASES, CLI, INTERRUPTIBLE, PYTEST, read_records, run, wait_until


@pytest.fixture
def start(quick, tmp_path):
    flags = []

    def start(name, seconds, *options):
        folder = tmp_path / name
        for part in ("cwd", "tmp"):
            (folder / part).mkdir(parents=True)
        flags.append(folder / "flag")
        variables = {"FLAG": flags[-1], "LINGER_SECONDS": str(seconds), "TMPDIR": folder / "tmp"}
        process = subprocess.Popen(
            [
                *INTERRUPTIBLE,
                *PYTEST,
                CASES / "lingering.py",
                *quick.options,
                f"--report-dir={folder}",
                *options,
            ],
            cwd=folder / "cwd",
            env={**os.environ, **variables},
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        return process, folder

    yield start
    for process in (process for flag in flags for process in marked_processes("FLAG", str(flag))):
        process.kill()


def assert_nothing_left(folder):
    assert wait_until(lambda: not marked_processes("FLAG", str(folder / "flag")), 5)
    assert not list((folder / "cwd").iterdir())
    assert not list((folder / "tmp").glob("ddp-conformance-*"))
    links = filter(Path.is_symlink, Path("/tmp").glob("ddp-conformance-*"))
    assert not [link for link in links if folder in link.resolve().parents]


@pytest.mark.parametrize(
    ("number", "options"),
    [
        (signal.SIGINT, []),
        (signal.SIGINT, ["-n1"]),
        (signal.SIGTERM, ["--launcher=native"]),
        (signal.SIGKILL, []),
        (signal.SIGKILL, ["-n1"]),
    ],
    ids=str,
)
def test_an_interrupted_run(start, number, options):
    process, folder = start("run", 300, *options)
    assert wait_until(lambda: (folder / "flag").exists() and len(read_records(folder)) == 2, 120)
    assert len(marked_processes("FLAG", str(folder / "flag"))) >= 6
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    assert_nothing_left(folder)
    process.wait()
    assert [record.get("status") for record in read_records(folder)] == [None, "pass"]


def test_a_killed_worker(start):
    process, folder = start("run", 300, "-n1", "--max-worker-restart=0")
    assert wait_until((folder / "flag").exists, 120)
    psutil.Process(process.pid).children()[0].kill()
    assert_nothing_left(folder)
    assert process.wait() == 1
    results = [record for record in read_records(folder) if record["type"] == "result"]
    assert [(result["case"], result["status"]) for result in results] == [
        ("lingering.py::test_first", "pass"),
        ("lingering.py::test_lingers", "broken"),
    ]


def test_runs_at_once_succeed_and_leave_nothing(start):
    for process, folder in [start(name, 0) for name in "ab"]:
        assert process.wait(120) == 0
        assert_nothing_left(folder)


def test_a_long_temporary_folder_leaves_room_for_sockets(torch, tmp_path):
    folder = tmp_path / ("t" * 70)
    folder.mkdir()
    options = [*torch.options, "--case=test_workers_change_nothing", "--no-confirm"]
    ended = run(CLI, "test", *options, env={"TMPDIR": str(folder)}, report=tmp_path / "out")
    assert ended.statuses == {"test_workers_change_nothing": "pass"}, ended.output
    assert not list(folder.glob("ddp-conformance-*"))
