import inspect
import re
from importlib import import_module

import pytest

from conformance.cases.catalogue import catalogue
from conformance.reports.catalogue import catalogue_page
from conformance.reports.reference import reference_page
from conformance.results.known_issues import read_known_issues

from .commands import CLI, ROOT, run
from .faulty import training
from .proof import failed_by, failed_by_issues
from .wheels import register_adapter


def test_the_page_is_current():
    assert (ROOT / "docs/catalogue.md").read_text() == catalogue_page(), "run `make catalogue`"
    assert (ROOT / "docs/api.md").read_text() == reference_page(), "run `make catalogue`"


def test_every_case_makes_a_promise_of_its_own():
    promises = [entry.declaration.promise for entry in catalogue()]
    assert None not in promises
    assert len(set(promises)) == len(promises)


@pytest.mark.parametrize(
    ("pattern", "status", "is_proof"),
    [
        ("*::test_broadcast", "wrong", True),
        ("*::test_broadcast[l*]", "hang", True),
        ("*::test_broadcast", "error", False),
        ("*::test_broadcast", "crash", False),
        ("*::test_broadcast[middle]", "wrong", False),
    ],
)
def test_which_known_issues_prove_that_a_case_can_fail(tmp_path, pattern, status, is_proof):
    entry = f'cases = ["{pattern}"]\nversions = "1"\nstatus = "{status}"\nreason = "Why."'
    (tmp_path / "issues.toml").write_text(f"format_version = 1\n[[issue]]\n{entry}")
    proven = failed_by_issues(read_known_issues(tmp_path / "issues.toml"))
    assert proven == ({"test_collectives.py::test_broadcast"} if is_proof else set())


@pytest.mark.usefixtures("torch")
def test_a_planted_fault_fails_only_what_it_breaks(tmp_path):
    names = ("test_three_sgd_steps", "test_loss_is_local")
    entries = [entry for entry in catalogue() if entry.name in names]
    failed = failed_by(training.SumsGradients, entries, tmp_path)
    assert failed == {"test_gradients.py::test_three_sgd_steps"}


@pytest.mark.exhaustive
@pytest.mark.usefixtures("torch")
def test_a_generated_failure_is_shrunk_and_names_its_seed(tmp_path):
    register_adapter(tmp_path, "never-reduces", "tests.faulty.training:NeverReduces")
    options = ["--framework=never-reduces", "--case=test_generated.py", "--no-confirm"]
    ended = run(CLI, "test", *options, report=tmp_path, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    smallest = "[base]"
    assert ended.results["test_random_models"]["summary"] == f"seed 0 shrinks to {smallest}"


def test_every_case_that_starts_interpreters_says_that_it_is_slow():
    starts = re.compile(r"world\.(launch|spawn|restart|watch_launcher)\(")
    for entry in catalogue():
        module = import_module(f"conformance.suites.{entry.file[:-3]}")
        if starts.search(inspect.getsource(getattr(module, entry.name))):
            assert entry.declaration.slow, entry.id
