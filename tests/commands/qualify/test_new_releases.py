"""A release that nobody has triaged: causes are carried over, and the verdict says what changed."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from conformance.commands import main
from conformance.commands.qualify.summary import Summary
from conformance.commands.qualify.verdict import Qualification
from conformance.results.carrying_over import carried_over, explained
from conformance.results.cells import Cell
from conformance.results.known_issues import read_known_issues
from conformance.results.merging import read_and_merge
from conformance.results.result import KnownMatch
from conformance.results.runs import Setup
from conformance.results.status import Status
from conformance.results.suite_corrections import is_corrected
from tests.cli import CLI, ROOT, run
from tests.samples import RACE, result, run_of, store

ISSUES = """
[[issue]]
cases = ["a.py::test_a"]
versions = "==1.0"
status = "wrong"
reason = "Only in 1."

[[issue]]
cases = ["a.py::test_a"]
versions = "==3.0.*"
status = "error"
summary_contains = "KeyError"
reason = "Only in 3, in `f`."
workaround = "Do without."
"""
KNOWN = KnownMatch("error", "It is known.", as_recorded=True)


@pytest.fixture
def issues(tmp_path):
    (tmp_path / "ours.toml").write_text(ISSUES)
    return tmp_path / "ours.toml"


@pytest.fixture
def next_torch(released, tmp_path, monkeypatch):
    """What the first release stored for torch, as if a later torch had given the same."""
    monkeypatch.chdir(tmp_path)
    text = (released / "torch-2.13.0.jsonl").read_text().replace("2.13.0", "2.99.1")
    records = [{**json.loads(line), "known_issue": None} for line in text.splitlines()]
    (tmp_path / "next.jsonl").write_text("\n".join(map(json.dumps, records)))
    return tmp_path / "next.jsonl"


@pytest.mark.parametrize(
    ("version", "status", "summary", "source"),
    [
        ("3.1.0.dev7+cpu", "error", "raised KeyError", "f==3.0.0"),
        ("0.0.0", "error", "raised KeyError", "f==3.0.0"),
        ("mine", "error", "raised KeyError", "f==3.0.0"),
        ("2.0", "wrong", "", "f==1.0"),
        ("2.0", "error", "raised KeyError", "f==3.0.0"),
        ("0.5", "wrong", "", "f==1.0"),
        ("4.0", "error", "raised OSError", None),
        ("4.0", "wrong", "", None),  # it was fixed in between
        ("1.0", "error", "raised KeyError", None),
        ("4.0", "pass", "", None),
    ],
)
def test_only_a_neighbouring_release_lends_its_cause(issues, version, status, summary, source):
    seen = result(status, version=version, summary=summary)
    found = carried_over(read_known_issues(issues), Cell.of(seen), seen)
    assert (found and found.carried_from) == source


@pytest.mark.parametrize(
    ("summary", "is_explained", "changes"),
    [
        ("rank 1 raised KeyError: no such key 7", True, "0 new, 0 regressed, 1 inherited, 0 fixed"),
        ("rank 0 raised KeyError: found no key", True, "0 new, 0 regressed, 1 inherited, 0 fixed"),
        ("rank 0 raised KeyError: bad bucket", False, "1 new, 0 regressed, 0 inherited, 0 fixed"),
        ("rank 0 raised OSError: 3", False, "1 new, 0 regressed, 0 inherited, 0 fixed"),
    ],
)
def test_the_baseline_explains_only_what_fails_alike(summary, is_explained, changes):
    seen = "rank 0 raised KeyError: no such key 3"
    old = run_of(result("error", version="1", summary=seen, known_issue=KNOWN))
    new = explained(run_of(result("error", summary=summary)), baseline=old)
    (found,) = new.results.values()
    assert (bool(found.carried_over), found.is_unexpected) == (is_explained, True)
    assert Summary(Qualification(new, old)).changes == changes


@pytest.mark.parametrize(
    ("old", "new", "changes", "step"),
    [
        ("pass", "hang", "0 new, 1 regressed, 0 inherited, 0 fixed", "ddp-conformance repro a.py"),
        ("pass", "unsupported", "0 regressed, 0 inherited, 0 fixed, 1 lost support", "refuses"),
        ("wrong", "wrong", "1 inherited, 0 fixed", "add `--regressions-only`"),
        ("wrong", "pass", "0 inherited, 1 fixed", "Attach this report"),
        ("broken", "crash", "0 fixed, 1 not compared", "Report or fix"),
        ("skipped", "skipped", "0 fixed", "`--exclude a.py::test_a`"),
        ("broken", "unsupported", "0 fixed, 1 refused", "why the release refuses"),
        ("pass", "timeout", "0 fixed", "Get a firm result"),
    ],
)
def test_the_verdict_says_what_changed_and_what_to_do(old, new, changes, step):
    steady = result(case="a.py::test_steady")
    summary = Summary(Qualification(run_of(steady, result(new)), run_of(steady, result(old))))
    assert (summary.changes.endswith(changes), step in summary.next_step) == (True, True)


def test_a_known_race_that_passes_once_is_not_fixed():
    judged = Qualification(run_of(result()), run_of(result("error", known_issue=RACE)))
    assert Summary(judged).changes.endswith("0 fixed")


def test_every_inherited_defect_is_explained(next_torch, released, tmp_path, capsys):
    baseline = released / "torch-2.13.0.jsonl"
    defects = [
        result for result in read_and_merge([baseline]).results.values() if result.status.is_defect
    ]
    sides = ["--framework=torch", f"--results={next_torch}", f"--baseline={baseline}"]
    assert main(["qualify", *sides, "--regressions-only", "--exclude=*inception*"]) == 0
    first = capsys.readouterr().out.partition("\n")[0]
    assert first == f"0 new, 0 regressed, {len(defects)} inherited, 0 fixed"
    report = (tmp_path / "qualification/qualification.md").read_text()
    rows = report.partition("## Inherited defects")[2].partition("##")[0].strip().splitlines()[2:]
    assert len(rows) == len({result.recorded_issue.reason for result in defects}) > 3
    assert all("Cause carried over from torch==2.13.0" in row for row in rows)


@pytest.mark.parametrize(("label", "is_ours"), [("+cpu", True), ("+cpu@mine.1a2b", False)])
def test_a_correction_of_the_suite_is_not_charged_to_the_release(
    released, tmp_path, label, is_ours
):
    """Both sides are one release, under two versions of the suite."""
    path = tmp_path / "old.jsonl"
    path.write_text(
        (released / "torch-2.13.0.jsonl").read_text().replace("==2.13.0+cpu", f"==2.13.0{label}")
    )
    new = read_and_merge(ROOT.glob("reports/results/torch-2.13.0.*"))
    old = read_and_merge([path])
    column = next(x for x in old.results.values() if x.case.endswith("test_all_reduce_of_a_column"))
    old.add(replace(column, status=Status.PASS, known_issue=None, signature=None))
    judged = Qualification(new, old)
    counts = {count.name: count.number for count in Summary(judged).counts}
    gains = counts["fixed"] + counts.get("newly supported", 0)
    assert (counts["new"] + counts["regressed"] == 0, gains == 0) == (is_ours, is_ours)
    assert ("the suite has changed" in judged.comparison.confounders()[-1]) == is_ours


@pytest.mark.parametrize(
    ("facts", "setup", "expected"),
    [
        ({}, {}, True),
        ({"device": "cuda"}, {}, False),
        ({"hosts": 2}, {}, False),
        ({}, {"requirements": "numpy==1.26"}, False),
        ({}, {"plugins": "vendor==1"}, False),
        ({}, {"options": ("--backend=mpi",)}, False),
    ],
)
def test_our_records_correct_only_a_setup_like_ours(released, facts, setup, expected):
    stored = read_and_merge([released / "paddle-3.3.1.jsonl"]).results.values()
    new = next(
        result for result in stored if result.case.endswith("test_all_reduce_dtypes[float16]")
    )
    old = replace(new, status=Status.PASS, **facts)
    assert is_corrected(old, new, Setup(**setup)) == expected


def test_a_matrix_carries_causes_over_and_keeps_its_junit_names(next_torch, released, tmp_path):
    def names(results):
        assert main(["matrix", str(results), "-o", "m.xml"]) == 0
        found = ElementTree.parse("m.xml").iter()
        return [
            (record.get("classname"), record.get("name")) for record in found if record.get("name")
        ]

    assert names(next_torch) == names(released / "torch-2.13.0.jsonl")
    assert main(["matrix", str(next_torch), "-o", "m.md"]) == 0
    text = (tmp_path / "m.md").read_text()
    assert ("wrong^" in text, "not a known issue" in text, "wrong!" in text) == (True, False, False)
    assert (
        main(["matrix", str(next_torch), str(released / "torch-2.13.0.jsonl"), "-o", "m.md"]) == 0
    )
    assert "(Cause carried over to torch==2.99.1+cpu.)" in (tmp_path / "m.md").read_text()


def test_junit_tells_two_releases_in_one_file_apart(tmp_path):
    stored = store(tmp_path / "r.jsonl", [result(version="1"), result(version="2")])
    main(["matrix", str(stored), "-o", str(tmp_path / "m.xml")])
    names = [case.get("name") for case in ElementTree.parse(tmp_path / "m.xml").iter("testcase")]
    assert names == ["test_a (f==1, n=2)", "test_a (f==2, n=2)"]


@pytest.mark.parametrize(("version", "mark"), [("3.0.1", "error*"), ("4", "error^")])
def test_a_matrix_takes_known_issues(issues, tmp_path, capsys, version, mark):
    failure = result("error", version=version, summary="raised KeyError")
    stored = store(tmp_path / "r.jsonl", [failure, replace(failure, case="a.py::test_b")])
    assert main(["matrix", str(stored), f"--known-issues={issues}", "--format=markdown"]) == 0
    shown = capsys.readouterr()
    assert all(text in shown.out.replace("\\", "") for text in (mark, "error!", "in `f`."))
    assert shown.err.count("matches nothing") == 1


def test_qualify_explains_with_known_issues_and_excuses_nothing(next_torch, tmp_path, capsys):
    case = "test_gradients.py::test_three_sgd_steps"
    failure = replace(result("wrong", case), framework="torch", target="torch==2")
    (tmp_path / "ours.toml").write_text(ISSUES.replace("a.py::test_a", case).replace("1.0", "2"))
    stored = f"--results={store(tmp_path / 'r.jsonl', [failure])}"
    assert main(["qualify", "--framework=torch", stored, "--known-issues=ours.toml"]) == 1
    assert "is wrong. Only in 1." in capsys.readouterr().out


def test_qualify_passes_its_time_limits_on(quick, tmp_path, capsys):
    assert main(["qualify", *quick.options, f"--report-dir={tmp_path}", "--case-limit=0"]) == 2
    assert "--case-limit needs a number of seconds above 0" in capsys.readouterr().err
    options = ["--case=*::test_three_sgd_steps", "--case-limit=77"]
    assert run(CLI, "qualify", *quick.options, *options, report=tmp_path).code == 0
    assert '"body": 77' in (tmp_path / "candidate/results.jsonl").read_text()


def test_a_run_carries_a_cause_over_and_still_fails(quick, tmp_path):
    (tmp_path / "test_own.py").write_text("def test_a(world):\n    assert world.run(int) == []\n")
    text = ISSUES.replace("a.py", "test_own.py").partition("\n\n[[issue]]")[0]
    (tmp_path / "ours.toml").write_text(text.replace("1.0", "0.1"))
    options = ["test_own.py", *quick.options, "--known-issues=ours.toml"]
    ended = run(CLI, "test", *options, cwd=tmp_path, report=tmp_path / "out")
    assert (ended.code, "Only in 1. (Cause carried over from" in ended.output) == (1, True)
    assert ended.results["test_a"]["carried_over"]["reason"] == "Only in 1."
    assert ended.results["test_a"]["attempts"] == {"wrong": 1}
