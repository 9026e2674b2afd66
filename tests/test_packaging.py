"""The product as it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
import uv

from conformance.commands.cli.parser import COMMANDS
from conformance.targets.pip_settings import uv_variables
from conformance.targets.pythons import installed_pythons

from .cli import CLI, ROOT, run

CASE = "--case=*::test_three_sgd_steps"
#: As root in a network of its own, gives up everything but the right to read the interpreters.
AS_NOBODY = (
    "ip link set lo up && exec setpriv --reuid=65534 --regid=65534 --clear-groups"
    " --securebits=+no_setuid_fixup"
    ' --inh-caps=+dac_read_search --ambient-caps=+dac_read_search "$@"'
)


def with_uv(*arguments):
    subprocess.run([uv.find_uv_bin(), "-q", *arguments], check=True, env=uv_variables(os.environ))


@pytest.fixture(scope="module")
def folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        ignored = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
        shutil.copytree(ROOT, Path(name, "source"), ignore=ignored)
        yield Path(name)


@pytest.fixture(scope="module")
def wheel(folder):
    with_uv("build", "--wheel", "-o", folder, shutil.copytree(folder / "source", folder / "copy"))
    return next(folder.glob("*.whl"))


def install(folder, name, requirement):
    with_uv("venv", "-p", sys.executable, folder / name)
    with_uv("pip", "install", "--compile-bytecode", "-p", folder / name, requirement)
    return [folder / name / "bin/ddp-conformance"]


@pytest.fixture(scope="module")
def installed(folder, wheel):
    return install(folder, "from-wheel", wheel)


def test_the_wheel_holds_everything_under_one_name(folder, wheel):
    places = {"conformance": "", "adapters": "conformance/", "suites": "conformance/"}
    expected = {
        f"{prefix}{path.relative_to(folder / 'source')}"
        for name, prefix in places.items()
        for path in (folder / "source" / name).rglob("*")
        if path.is_file()
    }
    published = (folder / "source/reports/results").glob("*.*")
    expected |= {f"conformance/published/{path.name}" for path in published}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_wheel_tests_runs_and_reproduces(installed, target, tmp_path):
    target("paddle")
    options = ["--framework=paddle", "--nproc=2", CASE]
    ended = run(installed, "test", *options, cwd=tmp_path, report=tmp_path)
    assert (ended.code, ended.statuses) == (0, {"test_three_sgd_steps": "pass"}), ended.output
    script = [ROOT / "tests/scripts/paddle_train.py", "late"]
    ended = run(installed, "run", "--framework=paddle", "--launcher=none", *script, cwd=tmp_path)
    assert (ended.code, "2 optimizer steps" in ended.output) == (0, True), ended.output
    ended = run(installed, "repro", "*::test_all_reduce_mean", "--framework=paddle", cwd=tmp_path)
    assert ended.code == 0, ended.output


@pytest.mark.exhaustive
def test_the_lowest_declared_versions_work(folder, wheel, quick, tmp_path):
    python = installed_pythons().get("3.10", sys.executable)
    with_uv("venv", "-p", python, folder / "lowest")
    into = ["pip", "install", "--only-binary=:all:", "-p", folder / "lowest"]
    with_uv(*into, "--resolution=lowest-direct", "-r", folder / "source/pyproject.toml")
    with_uv(*into, "--no-deps", wheel)
    command = [folder / "lowest/bin/ddp-conformance"]
    assert "pytest 8.2." in run([folder / "lowest/bin/pytest"], "--version", cwd=tmp_path).output
    assert run(command, "--help").code == 0
    chosen = ["-k", "TestUnit or world_on_request or keywords", "-n1"]
    tests = shutil.copytree(ROOT / "tests/sample_cases", tmp_path / "cases") / "habits.py"
    ended = run(command, "test", tests, *quick.options, *chosen, cwd=tmp_path, report=tmp_path)
    assert sorted(ended.statuses.values()) == ["pass", "pass", "pass", "wrong"], ended.output
    ended = run(command, "qualify", *quick.options, CASE, "--draft-waivers=w.toml", cwd=tmp_path)
    assert ended.code == 0, ended.output
    assert run(command, "known-issues", ".", "--file=k.toml", "--update", cwd=tmp_path).code == 0


@pytest.mark.exhaustive
def test_an_install_from_git(folder, quick, tmp_path):
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    git = ["git", "-C", folder / "source", *author]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *step], check=True)
    command = install(folder, "from-git", f"git+{(folder / 'source').as_uri()}")
    assert run(command, "test", *quick.options, CASE, cwd=tmp_path).code == 0


@pytest.mark.exhaustive
def test_a_user_without_rights_a_home_or_a_network(installed, folder, torch):
    shell = ["unshare", "--net", "sh", "-c", AS_NOBODY, "sh"]
    if os.geteuid() or not shutil.which("unshare") or subprocess.run([*shell, "true"]).returncode:
        pytest.skip("only root can become another user in a network of its own")
    options = ["--framework=torch", f"--target-python={torch.runtime.python}", CASE]
    variables = {"HOME": "/nonexistent", "DDP_CONFORMANCE_CACHE": "", "XDG_CACHE_HOME": ""}
    inception = "--case=*::test_inception_v3_without_wrapper"
    ended = run(
        [*shell, *installed],
        "test",
        *options,
        inception,
        cwd=folder,
        env=variables,
        report=folder / "out",
    )
    assert ended.code == 0, ended.output
    has_zoo = torch.runtime.can_import("torchvision")
    assert ended.statuses == {
        "test_three_sgd_steps": "pass",
        "test_inception_v3_without_wrapper": "pass" if has_zoo else "skipped",
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_builds_nothing(tmp_path, command):
    ended = run(CLI, command, "--help", env={"DDP_CONFORMANCE_CACHE": tmp_path})
    assert f"ddp-conformance {command} " in ended.output.partition("example: ")[2]
    assert not list(tmp_path.iterdir())
