import inspect
import re
from importlib import import_module

import pytest

from conformance.cases.catalogue import catalogue
from conformance.reports.catalogue import catalogue_page
from docs.reference import reference_page
from tests.cli import CLI, ROOT, run
from tests.wheels import register_adapter


def test_the_page_is_current():
    assert (ROOT / "docs/catalogue.md").read_text() == catalogue_page(), "run `make catalogue`"
    assert (ROOT / "docs/api.md").read_text() == reference_page(), "run `make catalogue`"


def test_every_case_makes_a_promise_of_its_own():
    promises = [entry.declaration.promise for entry in catalogue()]
    assert None not in promises
    assert len(set(promises)) == len(promises)


@pytest.mark.exhaustive
@pytest.mark.usefixtures("torch")
def test_a_generated_failure_is_shrunk_and_names_its_seed(tmp_path):
    register_adapter(tmp_path, "never-reduces", "tests.faulty.training:NeverReduces")
    options = ["--framework=never-reduces", "--case=test_generated.py", "--no-confirm"]
    ended = run(CLI, "test", *options, report=tmp_path, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    smallest = "Example(layers=(), options=(), rows=(1, 1), steps=1)"
    assert f"seed 0 shrinks to {smallest}" in ended.results["test_random_models"]["details"]


def test_every_case_that_starts_interpreters_says_that_it_is_slow():
    starts = re.compile(r"world\.(launch|spawn|restart|watch_launcher)\(")
    for entry in catalogue():
        module = import_module(f"conformance.suites.{entry.file[:-3]}")
        if starts.search(inspect.getsource(getattr(module, entry.name))):
            assert entry.declaration.slow, entry.id
