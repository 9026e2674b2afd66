import re
from dataclasses import replace

import pytest

from conformance.cases.catalogue import case_ids
from conformance.errors import SetupError
from conformance.interface.registry import installed_frameworks
from conformance.results.cells import Cell
from conformance.results.known_issues import bundled_known_issues, likely_issues, read_known_issues
from conformance.results.result import RankReport
from tests.cli import PYTEST, run
from tests.samples import result

TEXT = """format_version = 1

[[issue]]
cases = ["a.py::test_x"]
versions = ">=2,<3"
nproc = ">=2"
status = "crash"
summary_contains = "SIGSEGV"
reason = "It crashes."
"""


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "known.toml"
    path.write_bytes(text.encode(encoding))
    return read_known_issues(path, "f")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_like_a_clean_one(tmp_path, encoding):
    assert read(tmp_path, TEXT.replace("\n", "\r\n\r\n"), encoding) == read(tmp_path, TEXT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"crash"', '"broken"', "line 7: status must be one of wrong, error, crash, hang"),
        ("versions", "version", "line 5: version should be spelt versions"),
        (">=2,<3", "two", "line 5: versions 'two' is not a range"),
        ("nproc", "ranks", "line 6: ranks is not a key here"),
        ('reason = "It crashes."', "", "line 3: reason is missing"),
        ('"SIGSEGV"', "SIGSEGV", "line 8: Invalid value"),
        ("[[issue]]", "[[issues]]", "line 3: issues does not belong here"),
        ("format_version = 1", "format_version = 2", "line 1: format_version is 2"),
    ],
)
def test_mistakes_name_their_line(tmp_path, old, new, message):
    with pytest.raises(SetupError, match=re.escape(f"known.toml, {message}")):
        read(tmp_path, TEXT.replace(old, new))


def test_what_an_issue_covers(tmp_path):
    (issue,) = read(tmp_path, TEXT)
    assert issue.applies_to.covers(Cell("a.py::test_x[1]", "f", "2.5rc1+cpu", 2, "direct"))
    assert not issue.applies_to.covers(Cell("a.py::test_xy", "f", "2.5", 2, "direct"))
    assert not issue.applies_to.covers(Cell("a.py::test_x", "f", "3.0", 2, "direct"))
    assert not issue.applies_to.covers(Cell("a.py::test_x", "f", "2.5", 1, "direct"))
    assert not issue.applies_to.covers(Cell("a.py::test_x", "g", "2.5", 2, "direct"))


@pytest.mark.parametrize(
    ("line", "inside", "outside"),
    [
        ('hosts = ">=2"', {"hosts": 2}, {"hosts": 1}),
        ('device = "GPU"', {"device": "cuda"}, {"device": "cpu"}),
        ('backend = "Gloo"', {"backend": "gloo"}, {"backend": "nccl"}),
    ],
)
def test_an_issue_can_depend_on_where_ranks_run(tmp_path, line, inside, outside):
    (issue,) = read(tmp_path, TEXT + line)
    cells = [Cell("a.py::test_x", "f", "2.5", 2, "direct", **facts) for facts in (inside, outside)]
    assert list(map(issue.applies_to.covers, cells)) == [True, False]


@pytest.mark.parametrize(
    "line", ['device = "cuda:0"', 'device = "cuda."', 'backend = "nccl, gloo"']
)
def test_a_name_that_could_never_match_is_refused(tmp_path, line):
    with pytest.raises(SetupError, match=r"line 10: .* is not one name"):
        read(tmp_path, TEXT + line)


@pytest.mark.parametrize(
    ("status", "summary", "excused", "unexpected"),
    [
        ("crash", "died of SIGSEGV", True, False),
        ("crash", "died of SIGABRT", False, True),
        ("hang", "SIGSEGV", False, True),
        ("pass", "", False, True),
        ("broken", "SIGSEGV", False, False),
    ],
)
def test_only_the_exact_fault_is_excused(tmp_path, status, summary, excused, unexpected):
    seen = result(status, summary=summary)
    seen = replace(seen, known_issue=read(tmp_path, TEXT)[0].compare(Cell.of(seen), seen))
    assert (seen.is_as_recorded, seen.is_unexpected) == (excused, unexpected)


def test_every_bundled_pattern_names_a_case():
    lines = run(PYTEST, "suites/", "--collect-only", "-q").output.splitlines()
    cases = [line.removeprefix("suites/") for line in lines if "::" in line]
    assert sorted(cases) == sorted(case_ids())
    issues = [
        issue
        for adapter in installed_frameworks().values()
        for issue in bundled_known_issues(adapter)
    ]
    assert (
        issues
        and [pattern for issue in issues for pattern in issue.applies_to.dead_patterns(cases)] == []
    )


def test_an_entry_may_name_its_framework_as_the_command_line_does(tmp_path):
    (issue,) = read(tmp_path, TEXT + 'framework = "PyTorch"')
    assert issue.applies_to.covers(Cell("a.py::test_x", "torch", "2.5", 2, "direct"))


@pytest.mark.parametrize(
    ("recorded", "status", "summary", "is_named"),
    [
        ("wrong", "wrong", "the ranks differ", True),
        ("wrong", "error", "rank 0 raised AssertionError", True),
        ("wrong", "error", "rank 0 raised KeyError", False),
        ("wrong", "pass", "every rank ended well", False),
        ("crash", "crash", "rank 0 died", True),
        ("crash", "error", "rank 0 raised AssertionError", False),
    ],
)
def test_code_is_a_sign_only_of_a_like_failure(tmp_path, recorded, status, summary, is_named):
    issues = read(tmp_path, TEXT.replace("crash", recorded, 1) + 'signs = ["static_graph"]')
    ended = result(status, summary=summary)
    assert any(likely_issues(issues, ended, [], "wrap(static_graph=True)")) == is_named
    assert not any(likely_issues(issues, ended, [], "wrap()"))


@pytest.mark.parametrize(
    ("status", "output", "is_named"),
    [
        ("crash", "terminate called without an active exception", True),
        ("crash", "double free or corruption", False),
        ("error", "terminate called without an active exception", False),
    ],
)
def test_an_issue_without_cases_is_named_by_a_scripts_output(status, output, is_named):
    issues = bundled_known_issues(installed_frameworks()["torch"])
    ended = replace(
        result(status, summary="rank 0 died of SIGABRT"),
        framework="torch",
        version="2.13.0",
        ranks=(RankReport(0, "died", output=output),),
    )
    assert any("as Python exits" in text for text in likely_issues(issues, ended, [])) == is_named


@pytest.mark.parametrize("name", installed_frameworks())
def test_every_bundled_issue_has_signs(name):
    issues = bundled_known_issues(installed_frameworks()[name])
    assert issues and [issue.reason for issue in issues if not issue.signs] == []
