"""Standalone scripts."""

import re
import subprocess
import sys

import pytest

from conformance.cases.catalogue import catalogue, entry_of
from conformance.commands import main
from conformance.commands.repro import standalone
from conformance.commands.repro.command import find_case
from conformance.commands.repro.long_form import script_of
from conformance.commands.repro.verification import ends_alike, run_script
from conformance.interface.nodes import Node
from conformance.interface.registry import installed_frameworks
from conformance.supervisor.jobs.host_plans import host_plans
from tests.cli import CLI, ROOT, run, sampled
from tests.samples import result


@pytest.mark.parametrize("name", sampled(installed_frameworks()))
def test_long_scripts_define_all_that_they_use(tmp_path, name):
    subjects = installed_frameworks()[name].subjects
    for entry in (one for one in catalogue() if one.declaration.subject in subjects):
        seen = result("wrong", list(entry.cases())[-1], summary='a """ and a \\N')
        script = script_of(entry, installed_frameworks()[name], seen, Node(2))
        assert "import conformance" not in script and "from conformance" not in script
        (tmp_path / f"{entry.name}.py").write_text(script)
    # A script drops the adapter's notes, which may leave a variable unused (F841).
    rules = ["--select=F", "--ignore=F841"]
    check = ["ruff", "check", "--isolated", "--target-version=py38", *rules, tmp_path]
    ended = subprocess.run([sys.executable, "-m", *check], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout


def test_the_stand_in_has_all_that_cases_ask_of_a_world(tmp_path):
    paths = [*ROOT.glob("suites/*.py"), *ROOT.glob("conformance/cases/sweeps/*.py")]
    text = "".join(path.read_text() for path in paths)
    world = standalone.World(installed_frameworks()["torch"], Node(2), 1, tmp_path)
    assert set(re.findall(r"\bworld\.(\w+)", text)) - set(dir(world)) == set()


@pytest.mark.parametrize(
    ("spec", "case", "title"),
    sampled(
        [
            ("oneflow", "test_training[out_with_none]", "DistributedDataParallel dies of SIGSEGV"),
            (
                "paddle",
                "*::test_all_reduce_dtypes[float16]",
                "dist.all_reduce silently gives wrong",
            ),
            ("oneflow", "*::test_generator_state", "does not bring back the values"),
        ]
    ),
)
def test_a_script_fails_as_its_case_did(target, tmp_path, spec, case, title):
    ended = run(CLI, "repro", case, *target(spec).options, "-o", "bug.py", cwd=tmp_path)
    assert ended.code == 0, ended.output
    script, report = ((tmp_path / name).read_text() for name in ("bug.py", "bug.md"))
    assert title in report.splitlines()[0]
    assert script.count("\n") <= 60 and script in report
    assert not target(spec).runtime.can_import("conformance")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("bad", "good", "case"),
    [
        ("paddle", "paddle==2.6.2", "test_collective[reduce-float16]"),
        ("torch==2.1.2", "torch", "test_collective[gather-strided]"),
    ],
)
def test_a_short_script_passes_where_the_defect_is_absent(target, tmp_path, bad, good, case):
    assert run(CLI, "repro", case, *target(bad).options, "-o", "bug.py", cwd=tmp_path).code == 0
    assert run([target(good).runtime.python], "bug.py", cwd=tmp_path).code == 0


@pytest.mark.parametrize(("version", "status"), [("0.8.0", "hang"), ("0.9.0", "pass")])
def test_a_long_script_passes_once_the_defect_is_fixed(target, tmp_path, version, status):
    built = target(f"oneflow=={version}")
    case = find_case("*::test_synchronize_is_local")
    (host_plan,) = host_plans(built, 2, port=0)
    script = script_of(entry_of(case), built.framework, result("hang", case), host_plan.node)
    (tmp_path / "bug.py").write_text(script.replace("patience=20", "patience=6"))
    outcome = run_script(tmp_path / "bug.py", built, host_plan, result("hang", case))
    assert outcome.text.startswith(f"{status}: ")


@pytest.mark.parametrize(
    ("status", "summary", "outcome", "matches"),
    [
        ("crash", "rank 1 died of SIGSEGV in forward()", "crash: a rank died of SIGSEGV", True),
        ("crash", "rank 1 died of SIGSEGV", "crash: a rank died of SIGABRT", False),
        ("error", "rank 0 raised KeyError: 1", "error: rank 1 raised NameError: x", False),
        ("wrong", "sums: wrong on rank 0", "wrong: dtypes: wrong on rank 0", False),
        ("hang", "blocked", "pass: the promise held", False),
    ],
)
def test_another_failure_is_no_reproduction(status, summary, outcome, matches):
    assert ends_alike(outcome, result(status, summary=summary)) == matches


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("*::test_broadcast", "matches several cases"),
        ("test_all_reduce.py::test_al_reduce_mean", "Did you mean"),
    ],
)
def test_the_case_must_be_one(capsys, case, message):
    assert main(["repro", case, "--framework=paddle==99"]) == 2
    assert message in capsys.readouterr().err
