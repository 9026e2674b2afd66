"""Adapters from other packages, and the check that tells whose fault a failure is."""

import os
import shutil
import subprocess
import sys

import pytest
import uv

from conformance.targets.pip_settings import uv_variables
from tests.cli import CLI, ROOT, run, sampled
from tests.wheels import register_adapter


@pytest.fixture
def with_adapter(torch, tmp_path):
    def with_adapter(name, value, command, *options, python=torch.runtime.python, report=None):
        site = tmp_path / f"site-{command}"
        register_adapter(site, name, value)
        words = [command, f"--framework={name}", f"--target-python={python}", *options]
        return run(CLI, *words, report=report, env={"PYTHONPATH": f"{site}:{ROOT}"})

    return with_adapter


@pytest.mark.exhaustive
def test_a_handful_of_methods_is_enough_to_begin_with(with_adapter, tmp_path):
    adapter = "handful", "tests.vendors.adapters:Handful"
    names = ["test_many_all_reduces", "test_three_sgd_steps", "test_ddp_under_launcher"]
    ended = with_adapter(*adapter, "test", *(f"--case=*::{n}" for n in names), report=tmp_path)
    assert [ended.statuses[name] for name in names] == ["pass", "skipped", "skipped"], ended.output
    assert "does not implement Least.build()" in ended.results[names[1]]["summary"]
    checked = with_adapter(*adapter, "check")
    assert checked.code == 0
    assert "Next, for the gradient cases: Rank.build\n" in checked.output


@pytest.mark.exhaustive
def test_an_extension_has_the_known_issues_and_not_the_aliases(with_adapter, tmp_path):
    options = ["--framework=pytorch", "--case=*::test_all_reduce_of_a_column"]
    ended = with_adapter("acme", "tests.vendors.adapters:Acme", "test", *options, report=tmp_path)
    assert [target["framework"] for target in ended.records[0]["targets"]] == ["acme", "torch"]
    assert (ended.code, "2 xfailed" in ended.output) == (0, True)


@pytest.mark.parametrize(
    ("name", "value", "code", "texts"),
    [
        (
            "forgets-to-transpose",
            "tests.vendors.adapters:ForgetsToTranspose",
            2,
            ["FAILED   Its gradients", "first.weight", "The adapter is at fault"],
        ),
        (
            "sums-gradients",
            "tests.faulty.training:SumsGradients",
            1,
            ["FAILED   A wrapped model", "points to the framework"],
        ),
        (
            "replaces-gradients",
            "tests.faulty.training:ReplacesGradients",
            2,
            ["FAILED   A second backward", "list Feature.KEPT_GRADIENTS in `lacks`"],
        ),
        (
            "never-broadcasts",
            "tests.faulty.training:NeverBroadcasts",
            1,
            ["FAILED   Wrapping gives", "list Feature.FIRST_BROADCAST in `lacks`"],
        ),
        ("nameless", "tests.vendors.adapters:Nameless", 2, ["it has no name, distributions"]),
        ("other", "tests.vendors.adapters:Acme", 2, ["its name is 'acme'"]),
        ("absent", "tests.vendors.absent:Absent", 2, ["does not load: ModuleNotFoundError"]),
    ],
)
def test_the_check_finds_who_is_at_fault(with_adapter, name, value, code, texts):
    ended = with_adapter(name, value, "check")
    assert (ended.code, [text for text in texts if text not in ended.output]) == (code, [])


@pytest.mark.exhaustive
def test_a_slip_anywhere_in_an_adapters_package_is_not_the_frameworks(with_adapter, tmp_path):
    adapter = "slips", "tests.vendors.adapters:SlipsInAnotherFile"
    ended = with_adapter(*adapter, "test", "--case=*::test_synchronize_is_local", report=tmp_path)
    assert ended.statuses == {"test_synchronize_is_local": "broken"}


@pytest.mark.exhaustive
def test_spawn_is_not_blamed_where_no_world_can_start(with_adapter, tmp_path):
    adapter, case = (
        ("cannot-connect", "tests.vendors.adapters:CannotConnect"),
        "test_ddp_under_spawn",
    )
    ended = with_adapter(*adapter, "test", f"--case=*::{case}", report=tmp_path)
    assert ended.statuses == {case: "broken"}


def test_the_check_finds_a_faulty_environment(with_adapter):
    ended = with_adapter("acme", "tests.vendors.adapters:Acme", "check", python=sys.executable)
    assert ended.code == 2
    assert "does not have torch\n\nThe environment is at fault" in ended.output


@pytest.mark.parametrize("is_whole", sampled([False, True]))
def test_the_tutorials_adapter_joins_the_matrix(tmp_path, is_whole):
    source = shutil.copytree(ROOT / "examples/mlx-adapter", tmp_path / "source")
    install = ["pip", "install", "-q", "-p", sys.executable, "--target", tmp_path / "site", source]
    subprocess.run([uv.find_uv_bin(), *install], check=True, env=uv_variables(os.environ))
    where = {"cwd": tmp_path, "env": {"PYTHONPATH": str(tmp_path / "site")}}
    checked = run(CLI, "check", "--framework=mlx", **where)
    assert (checked.code, "not run" in checked.output) == (0, False), checked.output
    expected = {
        "test_three_sgd_steps": "pass",
        "test_ddp_under_launcher": "pass",
        "test_failing_rank_under_launcher[raise]": "wrong",
        "test_broadcast[first]": "unsupported",
        "test_parameters_are_broadcast": "unsupported",
        "test_every_sample_once[ordered]": "skipped",
        "test_collective[max-int8]": "pass",
        "test_arithmetic[base]": "skipped",
        "test_training[two_forwards]": "pass",
    }
    chosen = [] if is_whole else [f"--case=*::{case}" for case in expected]
    ended = run(CLI, "test", "--framework=mlx", *chosen, report=tmp_path / "out", **where)
    assert ended.code == 0, ended.output
    assert {case: ended.statuses[case] for case in expected} == expected
    assert "mlx==0.32.5" in (tmp_path / "out/matrix.md").read_text()
