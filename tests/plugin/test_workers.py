"""How many workers a run gets, and what each of them is dealt."""

import os

import pytest
from _pytest.config import _prepareconfig
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.plugin import capacity, workers
from conformance.plugin.pytest_options import Options
from conformance.plugin.workload import Task, deal
from tests.cli import CLI, ROOT, run

GIB = 2**30
V2, V1 = "0::/job/step", "4:memory:/job\n3:cpu,cpuacct:/job"


@pytest.mark.parametrize(
    ("groups", "files", "ranks", "worlds"),
    [
        (V2, {"job/cpu.max": "max 100000", "job/memory.max": "max"}, 2, 16),
        (V2, {}, 4, 8),
        (V2, {}, 1, 16),
        (V2, {"job/cpu.max": "300000 100000"}, 2, 3),
        (V2, {"job/step/cpu.max": "50000 100000"}, 2, 1),
        (V2, {"memory.max": 12 * GIB, "memory.stat": f"anon {4 * GIB}\nfile {8 * GIB}"}, 2, 4),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 1000}, 2, 16),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": 5000, "cpu,cpuacct/cpu.cfs_period_us": 1000}, 2, 5),
        (V1, {"memory/job/memory.limit_in_bytes": 6 * GIB}, 2, 3),
    ],
)
def test_cores_memory_and_control_groups_limit_the_worlds(
    tmp_path, monkeypatch, groups, files, ranks, worlds
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)))
    texts = {"proc/self/cgroup": groups, "proc/meminfo": f"MemAvailable: {64 * 2**20} kB"}
    for name, text in (texts | {f"sys/fs/cgroup/{x}": files[x] for x in files}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert capacity.worlds_at_once(ranks, tmp_path) == worlds


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("suites", 4),
        ("suites --framework=torch --quick", 0),
        ("suites/test_sweeps.py", 4),
        ("suites/test_messages.py", 0),
        ("suites --case=test_all_reduce_dtypes", 0),
        ("suites --device=cuda", 0),
        ("suites --hosts=a,b", 0),
        ("suites -s", 0),
        ("suites -x", 0),
        ("suites --pdb", 0),
        ("suites tests/sample_cases/values.py", 0),
    ],
)
def test_only_enough_bundled_work_on_this_cpu_gets_workers(request, monkeypatch, words, count):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(workers, "worlds_at_once", lambda _: 4)
    target = [] if "--framework" in words else ["--framework=paddle"]
    config = _prepareconfig([*words.split(), *target])
    request.addfinalizer(config._ensure_unconfigure)
    assert workers.usual_workers(config, Options.of(config)) == count


TASKS = st.builds(Task, st.sampled_from("ab"), st.sampled_from("xyz"), st.floats(0, 3))


@settings(derandomize=True)
@given(st.lists(TASKS, min_size=1, max_size=80), st.integers(1, 9))
def test_each_task_is_dealt_once_and_the_stretches_take_alike_long(tasks, count):
    stretches = deal(tasks, count)
    assert sorted(n for stretch in stretches for n in stretch) == list(range(len(tasks)))
    share = sum(task.seconds for task in tasks) / count
    longest = max(sum(tasks[n].seconds for n in stretch) for stretch in stretches)
    assert longest <= share + max(task.seconds for task in tasks) + 1e-6


def test_slow_tests_come_first_and_a_worker_keeps_to_its_target():
    tasks = [Task(column, *test) for column in "ab" for test in [("x", 0.1), ("launcher", 2)]]
    assert deal(tasks, 2) == [[1, 0], [3, 2]]


@pytest.mark.exhaustive
def test_n_overrides_the_number_and_the_verdicts_stay(torch, tmp_path):
    options = [*torch.options, "--case=test_messages.py", "--case=test_structures.py"]
    alone, shared = (run(CLI, "test", *options, n, report=tmp_path / n) for n in ("-n0", "-n2"))
    assert ("workers" in alone.output, "2 workers" in shared.output) == (False, True)
    assert (shared.code, shared.statuses) == (0, alone.statuses)
