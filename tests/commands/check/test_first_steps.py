"""What `check` tells the author of an adapter that has only been begun."""

import pytest

from tests.cli import CLI, ROOT, run
from tests.wheels import register_adapter


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    register_adapter(site, "beginner", "tests.vendors.beginners:Beginner")
    (site / "single_file.py").write_text("__version__ = '1'\n")
    (site / "single_file-1.5.dist-info").mkdir()
    (site / "single_file-1.5.dist-info/METADATA").write_text("Name: single-file\nVersion: 1.5\n")
    return site


@pytest.fixture(scope="module")
def checked(site):
    variables = {"PYTHONPATH": f"{site}:{ROOT}"}
    return run(CLI, "check", "--framework=beginner", "--nproc=1", env=variables)


def test_a_framework_may_be_a_single_file(checked):
    assert "ok       The framework imports: single-file 1.5" in checked.output
    assert "ok       Arrays become tensors" in checked.output
    assert checked.code == 0, checked.output


def test_an_unmapped_layer_is_among_the_next_steps(checked):
    steps = " ".join(checked.output.partition("for the gradient cases:")[2].split())
    assert "LayerNorm" in steps.partition("Then,")[0]
    assert "Tanh" not in steps
    assert "checks could not run yet" in checked.output
    assert "The adapter works" not in checked.output


def test_a_run_in_which_all_is_skipped_says_why(site):
    options = ["--framework=beginner", "--nproc=1", "--case=*::test_three_sgd_steps"]
    ended = run(CLI, "test", *options, env={"PYTHONPATH": f"{site}:{ROOT}"})
    assert ended.code == 2
    assert "Every case was skipped, the first because: the adapter does not" in ended.output
