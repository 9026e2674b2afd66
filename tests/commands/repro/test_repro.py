"""Standalone scripts."""

import re
import zipfile

import pytest

from conformance.cases import standalone
from conformance.commands import main
from conformance.commands.repro.archive import main_module, write_archive
from conformance.commands.repro.command import find_case
from conformance.commands.repro.verification import ends_alike, run_script
from conformance.errors import SetupError
from conformance.interface.nodes import Node
from conformance.interface.registry import installed_frameworks
from conformance.supervisor.jobs.host_plans import host_plans
from tests.cli import CLI, ROOT, run, sampled
from tests.samples import result
from tests.wheels import register_adapter

HIDES_FAILURES = """
from conformance.adapters.torch import Torch

class HidesFailures(Torch):
    name = "hides_failures"

    def launcher(self, node):
        ignoring = "import subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]])"
        return ["-c", ignoring, *super().launcher(node)]
"""


def run_zipapp(built, folder, case, status, patience=20):
    (host_plan,) = host_plans(built, 2, port=0)
    seen = result(status, find_case(case), summary='a """ and a \\N')
    main = main_module(built.framework, seen, host_plan.node)
    main = main.replace("patience=20", f"patience={patience}")
    write_archive(folder / "bug.pyz", main, built.framework)
    return run_script(folder / "bug.pyz", built, host_plan, seen)


@pytest.mark.parametrize(
    ("spec", "case"),
    sampled(
        [
            ("paddle", "*::test_failing_rank_under_launcher[raise]"),
            ("torch", "*::test_fit_built_at_module_level"),
            ("torch", "test_training[batch_norm-small_buckets]"),
            ("accelerate", "*::test_ranks_equal_one_process"),
            ("jax", "test_collective[all_gather]"),
        ]
    ),
)
def test_a_zipapp_runs_its_case_where_this_package_is_not_installed(target, tmp_path, spec, case):
    assert not target(spec).runtime.can_import("conformance")
    outcome = run_zipapp(target(spec), tmp_path, case, "pass")
    assert outcome.text.startswith("pass: "), outcome.output


def test_a_case_that_cannot_be_printed_gets_a_zipapp(torch, tmp_path):
    case = "test_launchers.py::test_failing_rank_under_launcher[raise]"
    faulty = ["--framework=hides_failures", f"--target-python={torch.runtime.python}"]
    register_adapter(tmp_path, "hides_failures", "hides_failures:HidesFailures")
    (tmp_path / "hides_failures.py").write_text(HIDES_FAILURES)
    ended = run(CLI, "repro", case, *faulty, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    assert ended.code == 0, ended.output
    (archive,) = tmp_path.glob("repro_*.py*")
    assert archive.suffix == ".pyz" and archive.name in archive.with_suffix(".md").read_text()
    assert "hides_failures.py" in zipfile.ZipFile(archive).namelist()


def test_a_zipapp_gets_its_folder_made_or_a_clear_error(tmp_path):
    framework = installed_frameworks()["torch"]
    write_archive(tmp_path / "new/bug.pyz", "", framework)
    assert "conformance/cases/standalone.py" in zipfile.ZipFile(tmp_path / "new/bug.pyz").namelist()
    with pytest.raises(SetupError, match="cannot write"):
        write_archive(tmp_path / "new/bug.pyz/inside.pyz", "", framework)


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
def test_a_zipapp_passes_once_the_defect_is_fixed(target, tmp_path, version, status):
    built = target(f"oneflow=={version}")
    outcome = run_zipapp(built, tmp_path, "*::test_synchronize_is_local", "hang", patience=6)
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
    assert ends_alike(outcome, result(status, summary=summary, details=summary)) == matches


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
