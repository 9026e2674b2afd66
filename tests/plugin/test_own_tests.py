"""The plugin in a library's own test suite."""

import pytest

from tests.cli import PYTEST, run

FILES = {
    "src/mylib/__init__.py": "def double(value):\n    return 2 * value\n",
    "src/mylib/steps.py": "def name(_):\n    import mylib.steps\n    return mylib.steps.__name__\n",
    "pytest.ini": "[pytest]\npythonpath = src\n",
    "conftest.py": """
pytest_plugins = ["conformance.plugin"]

def pytest_addoption(parser):
    parser.addoption("--framework", default="their own")
""",
    "tests/test_lib.py": """
import pytest
from mylib import double

def doubled(rank, factor):
    print("hello from", rank.index)
    assert double(rank.index) == pytest.approx(factor * rank.index), "not doubled"
    return rank.world_size

@pytest.mark.parametrize("factor", [2, 3])
def test_factor(world, factor):
    assert world.run(doubled, factor) == [2, 2]

@pytest.mark.world(nproc=[1, 3])
def test_sizes(world):
    assert world.run(doubled, 2) == [world.size] * world.size

def dawdle(rank):
    import time
    time.sleep(30)

@pytest.mark.world(case_limit=0.5)
def test_limit(world):
    world.run(dawdle)

def import_missing(rank):
    import jinja2_of_the_controller

def test_missing(world):
    world.run(import_missing)

def test_package(world):
    from mylib import steps
    assert world.run(steps.name) == ["mylib.steps"] * 2

def test_lambda(world):
    world.run(lambda rank: 0)

def test_plain(request):
    assert request.config.getoption("--framework") == "theirs"
""",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def run_tests(project, quick):
    def run_tests(*options):
        ours = [option.replace("--", "--ddp-", 1) for option in quick.options]
        command = [*PYTEST[:3], *ours, "--framework=theirs", "--no-confirm"]
        return run(command, *options, cwd=project, report=project / "out")

    return run_tests


@pytest.fixture(scope="module")
def whole(run_tests):
    return run_tests("-n1")


def test_statuses(whole):
    assert whole.statuses == {
        "test_factor[2]": "pass",
        "test_factor[3]": "error",
        "test_sizes": "pass",
        "test_limit": "timeout",
        "test_missing": "broken",
        "test_package": "pass",
        "test_lambda": "broken",
    }
    assert "4 failed, 5 passed" in whole.output
    assert {
        record["nproc"] for record in whole.records if "test_sizes" in record.get("case", "")
    } == {1, 3}


@pytest.mark.parametrize(
    ("case", "text"),
    [
        ("test_factor[3]", "not doubled: assert double(rank.index) == pytest.approx("),
        ("test_factor[3]", "where double(rank.index) = 2, pytest.approx(factor * rank.index) = 3"),
        ("test_missing", "'jinja2_of_the_controller', which the interpreter of"),
        ("test_lambda", "define it at the top level of its module"),
    ],
)
def test_messages(whole, case, text):
    assert text in whole.results[case]["summary"]


@pytest.mark.usefixtures("whole")
def test_pytests_options_behave_as_usual(run_tests):
    ended = run_tests("--lf", "-x", "-s", "-k", "factor or lambda")
    assert ended.statuses == {"test_factor[3]": "error"}
    assert "[rank 1] hello from 1" in ended.output


def test_a_mistake_in_the_marker_is_named(run_tests, project):
    text = "import pytest\n@pytest.mark.world(ranks=3)\ndef test_it(world): pass\n"
    (project / "mistaken.py").write_text(text)
    assert "test_it: the marker world does not take ranks" in run_tests("mistaken.py").output
