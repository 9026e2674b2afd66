"""The rules on the layout that import-linter, in `make lint`, cannot hold."""

import ast
import os
import re
import shutil
import subprocess
import sys

import pytest
import uv

from conformance.interface.registry import installed_frameworks
from conformance.targets.pip_settings import uv_variables
from conformance.targets.pythons import installed_pythons

from .cli import CLI, ROOT, run


def packages_imported_in(folder):
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                found |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found.add(node.module.partition(".")[0])
    return found


def test_only_adapters_know_a_framework():
    modules = {framework.module for framework in installed_frameworks().values()}
    assert not packages_imported_in("conformance") & modules
    names = re.compile("|".join(modules), re.IGNORECASE)
    assert [p.name for p in (ROOT / "suites").glob("*.py") if names.search(p.read_text())] == []


def test_the_suites_need_only_numpy():
    """They lie outside the package in a checkout, so import-linter does not see them."""
    assert packages_imported_in("suites") - sys.stdlib_module_names == {"numpy", "conformance"}


@pytest.mark.exhaustive
def test_the_suites_run_in_a_bare_python_3_8(target, tmp_path):
    python = installed_pythons().get("3.8")
    if not python:
        pytest.skip("this machine has no Python 3.8")
    target("oneflow==0.8.0")
    subprocess.run([uv.find_uv_bin(), "venv", "-q", "-p", python, tmp_path / "env"], check=True)
    install = ["pip", "install", "-q", "-p", tmp_path / "env", "oneflow==0.8.0", "numpy==1.23.5"]
    subprocess.run([uv.find_uv_bin(), *install], check=True, env=uv_variables(os.environ))
    options = ["--framework=oneflow", f"--target-python={tmp_path / 'env'}"]
    chosen = "three_sgd or multiprocessing or split_arange or after_collective or random_models"
    # This release now and then dies as it starts a graph, which says nothing about Python 3.8.
    ended = run(CLI, "test", *options, "-k", f"({chosen}) and not graph", report=tmp_path)
    assert ended.records[0]["targets"][0]["python"].startswith("3.8.")
    assert set(ended.statuses.values()) == {"pass"}, ended.output
    shutil.rmtree(tmp_path / "env")


def test_the_agent_imports_in_python_3_8_without_numpy():
    python = installed_pythons().get("3.8")
    if not python:
        pytest.skip("this machine has no Python 3.8")
    lines = [
        "import sys, types",
        "sys.modules['conformance'] = ours = types.ModuleType('conformance')",
        f"ours.__path__ = [{str(ROOT / 'conformance')!r}]",
        *(
            f"import conformance.targets.hosts.agent.{path.stem}"
            for path in ROOT.glob("conformance/targets/hosts/agent/*.py")
        ),
    ]
    ended = run([python, "-I", "-S", "-B", "-c"], "\n".join(lines))
    assert (ended.code, ended.output) == (0, "")
