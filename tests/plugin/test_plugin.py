"""Verdicts, files and exit codes, as a user of pytest and of the command sees them."""

import json
import shlex

import pytest

from tests.cli import CASES, CLI, PYTEST, run, sampled

SECRET = "s3cr3t-value"
#: As inside a training job's shell.
HOSTILE = {
    "MY_TOKEN": SECRET,
    "RANK": "5",
    "LOCAL_RANK": "5",
    "WORLD_SIZE": "8",
    "MASTER_ADDR": "127.0.0.9",
    "PADDLE_TRAINER_ID": "5",
    "PADDLE_NPROC_PER_NODE": "3",
    "PADDLE_MASTER": "127.0.0.9:1",
    "POD_IP": "127.0.0.9",
}
STATUSES = {
    "test_passes": "pass",
    "test_wrong": "wrong",
    "test_crashes": "crash",
    "test_own_slip": "broken",
    "test_vacuous": "broken",
    "test_needs_more": "skipped",
    "test_marked": "skipped",
    "test_expected_to_fail": "wrong",
    "test_observed[double]": "observed",
}


def matrix_of(output):
    return output.partition("compatibility matrix")[2].partition("Results:")[0].strip("= \n")


@pytest.fixture(scope="module")
def verdicts(quick, tmp_path_factory):
    report = tmp_path_factory.mktemp("report")
    return run(PYTEST, CASES / "verdicts.py", *quick.options, report=report, env=HOSTILE)


def test_statuses(verdicts):
    assert verdicts.statuses == STATUSES
    assert verdicts.code == 1
    assert "4 failed, 3 passed, 2 skipped, 1 xfailed" in verdicts.output
    assert verdicts.results["test_observed[double]"]["observation"] == {"sum": 6, "[1, 2]": "nan"}


def test_results_file(verdicts, quick):
    header, first, *_, footer = verdicts.records
    assert (header["type"], header["format_version"], footer["type"]) == ("header", 1, "footer")
    assert len(header["targets"][0]["wheel_sha256"]) == 64
    assert header["targets"][0]["commit"]
    assert first["case"] == "verdicts.py::test_passes"
    identity = [first[key] for key in ("target", "framework", "version", "nproc")]
    assert identity == [quick.label, quick.framework.name, quick.build.version, 2]


def test_diagnosis(verdicts):
    assert "indexes: wrong on rank 1" in verdicts.output
    assert "Promise: Every rank returns [b]zero[/b]." in verdicts.output
    assert "Passes with 1 rank. Seen again in fresh processes." in verdicts.output
    crash = verdicts.results["test_crashes"]
    assert (crash["culprit"], crash["attempts"]) == (1, {"crash": 2})


def test_secrets_stay_out(verdicts):
    everything = verdicts.output + json.dumps(verdicts.records)
    assert "token $MY_TOKEN at https://****@example.invalid" in everything
    assert SECRET[:6] not in everything
    assert "hunter2" not in everything


def test_the_rerun_command_works(verdicts, tmp_path):
    line = next(
        line for line in verdicts.output.splitlines() if "--case verdicts.py::test_wr" in line
    )
    again = run(
        CLI, *shlex.split(line.partition("ddp-conformance")[2]), report=tmp_path, env=HOSTILE
    )
    assert (again.code, again.statuses) == (1, {"test_wrong": "wrong"})


@pytest.mark.exhaustive
def test_xdist_and_the_launcher_give_the_same_matrix(verdicts, quick, tmp_path):
    options = [*quick.options, "-n2", "--launcher=native"]
    other = run(PYTEST, CASES / "verdicts.py", *options, report=tmp_path, env=HOSTILE)
    assert other.statuses == STATUSES
    assert matrix_of(other.output) == matrix_of(verdicts.output) != ""


def test_inherited_variables_do_not_disturb_paddles_launcher(target, tmp_path):
    options = [*target("paddle").options, "--launcher=native", "-k", "passes"]
    ended = run(PYTEST, CASES / "verdicts.py", *options, report=tmp_path, env=HOSTILE)
    assert ended.statuses == {"test_passes": "pass"}


@pytest.mark.parametrize(("case", "code"), [("passes", 0), ("own_slip", 2), ("marked", 2)])
def test_exit_codes(quick, tmp_path, case, code):
    arguments = ["test", *quick.options, CASES / "verdicts.py", "-k", case]
    assert run(CLI, *arguments, report=tmp_path).code == code


def test_stopping_at_the_first_defect_under_xdist_is_a_defect(quick, tmp_path):
    arguments = ["test", *quick.options, CASES / "verdicts.py", "-k", "crashes", "-x", "-n1"]
    assert run(CLI, *arguments, report=tmp_path).code == 1


@pytest.mark.exhaustive
def test_no_case_taints_another(target, tmp_path):
    options = [*target("oneflow").options, "--patience=1", "--busy-patience=2"]
    ended = run(
        PYTEST, CASES / "taint.py", *options, report=tmp_path, env={"ATTEMPT_LOG": tmp_path / "log"}
    )
    statuses = ended.statuses
    assert statuses.pop("test_leaves_a_collective") in ("wrong", "hang")
    assert statuses == {
        "test_crashes_soon": "crash",
        "test_after_crash": "pass",
        "test_after_collective": "pass",
        "test_poisons": "pass",
        "test_after_poison": "pass",
        "test_crashes_at_exit": "crash",
        "test_after_exit_hook": "pass",
        "test_flaky": "wrong",
    }
    assert [case for case, result in ended.results.items() if result["flaky"]] == ["test_flaky"]


@pytest.mark.parametrize("workers", sampled([0, 1]))
def test_a_fault_at_the_very_end_fails_the_run(quick, tmp_path, workers):
    options = [*quick.options, "-k", "exit", f"-n{workers}"]
    ended = run(CLI, "test", CASES / "taint.py", *options, report=tmp_path)
    assert ended.statuses == {"test_crashes_at_exit": "crash", "test_after_exit_hook": "pass"}
    assert ended.code == 1


def test_a_late_fault_is_excused_only_by_its_own_record(quick, tmp_path):
    entry = 'cases = ["*::test_crashes_at_exit"]\nversions = ">0"\nstatus = "crash"\nreason = "."'
    (tmp_path / "known.toml").write_text(
        f'[[issue]]\n{entry}\nsummary_contains = "SIGFPE"\nsometimes = ["pass"]'
    )
    options = [*quick.options, "-k", "exit", f"--known-issues={tmp_path / 'known.toml'}"]
    ended = run(CLI, "test", CASES / "taint.py", *options, report=tmp_path)
    assert (ended.code, ended.statuses["test_crashes_at_exit"]) == (1, "crash")


@pytest.mark.exhaustive
def test_repeat_gives_the_rate(quick, tmp_path):
    options = [*quick.options, "-k", "flaky", "--repeat=3"]
    log = tmp_path / "log"
    ended = run(PYTEST, CASES / "taint.py", *options, report=tmp_path, env={"ATTEMPT_LOG": log})
    assert ended.results["test_flaky"]["attempts"] == {"wrong": 1, "pass": 2}
    assert "Flaky: wrong in 1 of 3 attempts." in ended.output
    assert len(set(log.read_text().split())) == 3


def test_isolate_shares_nothing(quick, tmp_path):
    ended = run(
        PYTEST, CASES / "taint.py", *quick.options, "-kpoison", "--isolate", report=tmp_path
    )
    assert ended.results["test_after_poison"]["notes"] == []
    assert ended.code == 0


@pytest.mark.exhaustive
def test_the_bundled_suites_ignore_the_users_configuration(quick, tmp_path):
    (tmp_path / "conftest.py").write_text("raise SystemExit('loaded')")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    options = ["--framework", quick.framework.name.upper(), "--target-python", quick.runtime.python]
    for _ in range(2):
        ended = run(
            CLI,
            "test",
            *options,
            "--case",
            "*::test_three_sgd_steps",
            report=tmp_path / "out",
            cwd=tmp_path,
        )
    assert set(ended.statuses.values()) == {"pass"}
    assert ended.results["test_three_sgd_steps"]["target"].startswith(f"{quick.label}@")
    written = ("results.jsonl", "results.1.jsonl", "matrix.html", "matrix.md")
    left = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {"conftest.py", "pytest.ini"} | {f"out/{name}" for name in written}


def test_an_unrelated_pytest_run_is_untouched(tmp_path):
    assert "--framework" not in run(PYTEST, "--help", cwd=tmp_path).output


def test_collecting_builds_nothing(tmp_path):
    options = ["--collect-only", "-q", "--framework=paddle==2.6.2"]
    ended = run(PYTEST, "suites/", *options, env={"DDP_CONFORMANCE_CACHE": tmp_path})
    assert "test_three_sgd_steps[paddle==2.6.2-n2]" in ended.output
    assert not list(tmp_path.iterdir())
