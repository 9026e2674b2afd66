"""Whatever style a user's test is written in, it gets its true verdict and hides nothing."""

import ml_dtypes
import numpy as np
import pytest

from conformance.runtime import values
from tests.cli import CASES, CLI, PYTEST, run

STATUSES = {
    "test_async_without_a_plugin": "broken",
    "test_assert_before_any_rank": "broken",
    "TestUnit::test_right": "pass",
    "TestUnit::test_wrong": "wrong",
    "test_world_on_request": "pass",
    "test_crash_on_request": "crash",
    "test_forked_children": "pass",
    "test_skip_in_a_rank[unittest]": "skipped",
    "test_skip_in_a_rank[skip]": "skipped",
    "test_skip_in_a_rank[xfail]": "skipped",
    "test_rank_is_its_index": "pass",
    "test_keywords": "pass",
    "test_expectation_in_a_rank[True]": "pass",
    "test_expectation_in_a_rank[False]": "error",
    "test_patched_variable": "pass",
    "test_unpatched_variable": "pass",
    "test_leak[first]": "pass",
    "test_leak[second]": "pass",
    "test_teardown[unsupported]": "broken",
    "test_teardown[wrong]": "wrong",
    "test_catching_everything[slip]": "broken",
    "test_catching_everything[crash]": "pass",
    "test_timed": "timeout",
    "test_rerun": "pass",
}


@pytest.fixture(scope="module")
def habits(quick, tmp_path_factory):
    options = [CASES / "habits.py", *quick.options]
    return run(PYTEST, *options, report=tmp_path_factory.mktemp("habits"), timeout=300)


@pytest.mark.parametrize("case", STATUSES)
def test_status(habits, case):
    assert habits.statuses[case] == STATUSES[case], habits.results[case]["summary"]


def test_a_confirmation_has_a_timer_too(habits):
    assert habits.results["test_timed_confirmation"]["attempts"]["timeout"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "WARNING: habits.py::test_leak[second] is pass on",
        "It was wrong only in ranks that had run other cases. There it gave: assert [2, 2]",
        "The test caught this, and went on: crash: rank 1 died of SIGKILL",
        "An earlier try was wrong",
        "a fixture's teardown raised OSError: cannot tidy up",
        "ERROR at teardown of test_teardown[wrong",
    ],
)
def test_the_terminal_tells_what_a_status_does_not(habits, text):
    assert text in habits.output


def test_tests_that_pytest_cannot_parametrize_leave_no_rank_count_out(quick, tmp_path):
    options = [*quick.options, "--nproc=1", "--nproc=2", "-k", "test_right or world_on_request"]
    ended = run(CLI, "test", CASES / "habits.py", *options, report=tmp_path)
    found = [(record["nproc"], record["status"]) for record in ended.records[1:-1]]
    assert (ended.code, found) == (2, [(1, "pass"), (2, "pass"), (1, "broken")])


def test_under_pytest_an_overridden_value_and_an_idle_known_issue_are_pointed_out(quick, tmp_path):
    entry = 'cases = "habits.py::test_keyword"\nversions = ">0"\nstatus = "hang"\nreason = "."'
    (tmp_path / "known.toml").write_text(f"[[issue]]\n{entry}")
    options = [
        *quick.options,
        "--patience=8",
        "--patience=9",
        f"--known-issues={tmp_path}/known.toml",
    ]
    case = f"--case=tests/sample_cases/habits.py::test_keywords[{quick.key}-n2]"
    ended = run(PYTEST, CASES / "habits.py", *options, case, report=tmp_path)
    assert ended.statuses == {"test_keywords": "pass"}
    assert "--patience=9 replaces 8" in ended.output
    assert "line 1 matches nothing: no case matches" in ended.output
    assert "Did you mean habits.py::test_keywords?" in ended.output


@pytest.mark.parametrize("dtype", ["bfloat16", "float8_e5m2", "int4"])
def test_narrow_dtypes_cross_with_their_values(monkeypatch, dtype):
    sent = np.array([1, -2, 3], getattr(ml_dtypes, dtype))
    data = values.encode([sent, sent[1]])
    array, scalar = values.decode_without_imports(data)
    assert (array.dtype, array.tolist(), scalar.dtype) == (sent.dtype, [1, -2, 3], sent.dtype)
    monkeypatch.delattr(ml_dtypes, dtype)
    array, _ = values.decode_without_imports(data)
    assert (array.dtype, array.tolist()) == (np.float32, [1, -2, 3])


@pytest.mark.parametrize("spec", ["oneflow", "jax"])
def test_a_proxy_does_not_get_the_rendezvous(target, tmp_path, spec):
    variables = {"http_proxy": "http://127.0.0.1:9", "no_proxy": "", "NO_PROXY": ""}
    options = [*target(spec).options, "--case=test_broadcast[first]", "--start-limit=30"]
    ended = run(CLI, "test", *options, env=variables, report=tmp_path)
    assert ended.statuses == {"test_broadcast[first]": "pass"}
