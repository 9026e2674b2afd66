"""Comparing two runs, and searching releases."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.commands import main
from conformance.results.bisection import find_boundary
from conformance.results.comparison import Comparison
from tests.cli import CLI, run
from tests.samples import RACE, result, run_of, store


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (result("pass"), result("hang"), "regressed"),
        (result("pass"), result("unsupported"), "regressed"),
        (result("hang"), result("pass"), "fixed"),
        (result("unsupported"), result("pass"), "newly supported"),
        (result("hang"), result("crash"), "changed"),
        (result("unsupported"), result("error"), "changed"),
        (result("observed", summary="a"), result("observed", summary="b"), "changed"),
        (result("wrong", summary="by 1"), result("wrong", summary="by 2"), "unchanged"),
        (result("pass"), result("broken"), "undecided"),
        (result("timeout"), result("pass"), "undecided"),
        (result("pass"), result("skipped"), "undecided"),
        (result("skipped", summary="its factors give a known error"), result("error"), "undecided"),
        (result("observed", summary="yes"), result("observed", summary="crash"), "regressed"),
        (result("observed", summary="yes"), result("unsupported"), "regressed"),
        (result("observed", summary="error"), result("observed", summary="hang"), "changed"),
        (result("wrong", summary="too small"), result("wrong", summary="not split"), "changed"),
        (result("wrong", flaky=True), result("pass"), "undecided"),
        (result("pass", known_issue=RACE), result("error"), "undecided"),
    ],
)
def test_kinds_of_change(old, new, kind):
    (change,) = Comparison(run_of(old), run_of(new)).changes
    assert change.kind.value == kind


@pytest.fixture
def diff(tmp_path, capsys):
    def diff(old, new, *options, **header):
        files = store(tmp_path / "old", old), store(tmp_path / "new", new, **header)
        return main(["diff", *map(str, files), *options]), "".join(capsys.readouterr())

    return diff


@pytest.mark.parametrize(("status", "code"), [("pass", 0), ("wrong", 1), ("broken", 2)])
def test_exit_codes(diff, status, code):
    steady = result(case="a.py::steady")
    assert diff([steady, result()], [steady, result(status)])[0] == code


def test_added_and_removed_cases_are_no_regressions(diff):
    code, text = diff([result(), result(case="a.py::old")], [result(), result("hang", "a.py::new")])
    assert code == 0
    assert "0 regressed, 0 fixed, 0 changed, 0 undecided, 1 added, 1 removed, 1 unchanged" in text


def test_runs_with_nothing_in_common_give_no_verdict(diff):
    assert diff([result(nproc=2)], [result(nproc=3)])[0] == 2


def test_other_differences_are_pointed_out(diff):
    target = {"numpy": "1.26", "distribution": "f-gpu"}
    _, text = diff([result()], [result()], device="cuda", suite_version="9", target=target)
    for fact in ("suite version", "device", "distribution", "NumPy: 2.0 against 1.26"):
        assert f"also differ in {fact}" in text


def test_targets_are_never_paired_by_guess(diff):
    both = [result("hang", version="1"), result(version="2")]
    assert "choose with --old-target" in diff(both, [result(version="3")])[1]
    code, text = diff(both, both, "--old-target=f==1", "--new-target=f==2")
    assert (code, "1 fixed" in text) == (0, True)


@settings(derandomize=True)
@given(st.data(), st.integers(2, 30))
def test_bisection_brackets_the_change(data, count):
    first = data.draw(st.integers(1, count - 1))
    unusable = data.draw(st.sets(st.integers(1, count - 1))) - {count - 1}
    tried = []

    def is_same(release):
        tried.append(release)
        return None if release in unusable else release < first

    found = find_boundary(range(count), is_same)
    assert found.last_same < first <= found.first_different
    assert set(found.untried) <= unusable
    assert len(tried) == len(set(tried)) <= count.bit_length() + len(unusable) * 2


@pytest.mark.exhaustive
def test_bisect_steps_over_a_release_that_does_not_install(target):
    target("oneflow==0.8.0"), target("oneflow==0.9.0")
    options = ["--framework=oneflow", "--bad=0.8.0", "--good=0.9.0"]
    case = "*::test_seeded_shards_differ[rand-even-eager]"
    ended = run(CLI, "bisect", case, *options, "--releases=0.8.77")
    assert "0.8.77: stepped over" in ended.output
    assert "after 0.8.0: in oneflow 0.9.0, or in 0.8.77" in ended.output
    assert ended.code == 2
