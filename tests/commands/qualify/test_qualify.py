"""The gates, the waivers and the report."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.cases.timings import resnet50
from conformance.commands import main
from conformance.commands.qualify.reasons import reasons_of, scope_of
from conformance.commands.qualify.report import Report
from conformance.commands.qualify.speed import SpeedPlan, Timings
from conformance.commands.qualify.summary import Summary
from conformance.commands.qualify.verdict import Qualification
from conformance.commands.qualify.waivers import draft_waivers, read_waivers
from conformance.errors import SetupError
from conformance.reports.files import FORMATS
from conformance.reports.matrix import Matrix
from conformance.results.result import KnownMatch, ResultWarning
from conformance.results.signatures import Signature
from conformance.results.status import Status
from tests.cli import CLI, run
from tests.samples import RACE, result, run_of

YES, NO, OPEN = "QUALIFIED", "NOT QUALIFIED", "INCONCLUSIVE"
STEADY = result(case="a.py::test_steady")
KNOWN = KnownMatch("wrong", "It is known.", as_recorded=True)
VALUES, NAN = (Signature(Status.WRONG, "weights", kind) for kind in ("values", "NaN"))


def verdict(old, new, **options):
    baseline = run_of(STEADY, *filter(None, [old]))
    return Qualification(run_of(STEADY, new), baseline, **options).verdict.value


def should(status, **rest):
    return result(status, level="should", **rest)


def answer(text):
    return result("observed", level="observe", summary=text)


@pytest.mark.parametrize(
    ("old", "new", "full", "regressions_only"),
    [
        (result(), result(), YES, YES),
        (result(), result("wrong"), NO, NO),
        (result(), result("wrong", known_issue=KNOWN), NO, NO),
        (result(), result("unsupported"), NO, NO),
        (should("pass"), should("hang"), NO, NO),
        (result("wrong"), result("wrong"), NO, YES),
        (result("unsupported"), result("error"), NO, YES),
        (should("wrong"), should("wrong"), YES, YES),
        (result("unsupported"), result("unsupported"), NO, YES),
        (should("unsupported"), should("unsupported"), YES, YES),
        (should("unsupported"), should("wrong"), NO, YES),
        (should("unsupported"), should("wrong", known_issue=KNOWN), YES, YES),
        (should("wrong", signature=VALUES), should("wrong", signature=NAN), NO, NO),
        (should("wrong", signature=VALUES), should("crash"), NO, NO),
        (should("wrong", signature=VALUES), should("crash", known_issue=KNOWN), YES, YES),
        (answer("yes"), answer("yes"), YES, YES),
        (answer("yes"), answer("no"), NO, NO),
        (answer("yes"), answer("crash"), NO, NO),
        (result(), result("skipped"), OPEN, OPEN),
        (result("skipped"), result("skipped"), OPEN, OPEN),
        (result(), result("timeout"), OPEN, OPEN),
        (result(), result("broken"), OPEN, OPEN),
        (result(), result("wrong", flaky=True), OPEN, OPEN),
        (result(), result("pass", known_issue=RACE), OPEN, OPEN),
        (result(), result("wrong", attempts={"wrong": 1, "timeout": 1}), OPEN, OPEN),
        (should("pass"), should("broken"), OPEN, OPEN),
        (should("observed"), should("timeout"), OPEN, OPEN),
        (should("timeout"), should("timeout"), OPEN, OPEN),
        (should("wrong", flaky=True), should("timeout"), OPEN, OPEN),
        (should("wrong"), should("timeout"), YES, YES),
        (result("broken"), result("wrong"), NO, OPEN),
        (None, should("wrong"), OPEN, OPEN),
        (should("timeout"), should("unsupported"), OPEN, OPEN),
        (result("wrong", flaky=True, attempts={"pass": 9, "wrong": 1}), result("wrong"), NO, OPEN),
        (None, result("skipped", applies=False), YES, YES),
    ],
)
def test_the_gates(old, new, full, regressions_only):
    assert [verdict(old, new, regressions_only=only) for only in (False, True)] == [
        full,
        regressions_only,
    ]


@settings(derandomize=True, max_examples=400)
@given(st.sampled_from(Status), st.sampled_from(Status), st.booleans(), st.booleans())
def test_no_must_qualifies_without_a_firm_answer(old, new, flaky, only):
    if verdict(result(old), result(new, flaky=flaky), regressions_only=only) == YES:
        assert result(new).has_verdict and not flaky
        assert only or not new.is_defect
        assert old != "pass" or new in ("pass", "observed")


def test_incomplete_runs_are_inconclusive():
    interrupted, faulty = run_of(STEADY, result("wrong")), run_of(STEADY)
    interrupted.gaps.append("no footer")
    faulty.unexplained.append("a world crashed")
    unconfirmed = run_of(STEADY, result("wrong"), confirms=False)
    for candidate in (interrupted, faulty, unconfirmed, run_of(should("unsupported"))):
        assert Qualification(candidate, None).verdict.value == OPEN
    for baseline in (interrupted, run_of(result(nproc=3)), run_of(STEADY, result())):
        assert Qualification(run_of(STEADY), baseline).verdict.value == OPEN


def test_a_waiver_excuses_exactly_its_defect(tmp_path):
    path = tmp_path / "waivers.toml"
    path.write_text(draft_waivers([result("wrong")]).replace('""', '"Unused."'))
    waivers = read_waivers(path)
    assert verdict(result(), result("wrong"), waivers=waivers) == YES
    assert verdict(result(), result("crash"), waivers=waivers) == NO
    path.write_text(draft_waivers([result("wrong", known_issue=KNOWN)]))
    with pytest.raises(SetupError, match=r"waivers\.toml, line 13: reason is missing or empty"):
        read_waivers(path)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [({}, YES), ({"summary": "raised OSError"}, NO), ({"device": "cuda"}, NO)],
)
def test_a_drafted_waiver_holds_for_one_exception_on_one_device(tmp_path, facts, expected):
    seen = result("error", summary="rank 0 raised KeyError: 3")
    (tmp_path / "w.toml").write_text(draft_waivers([seen]).replace('""', '"Unused."'))
    waivers = read_waivers(tmp_path / "w.toml")
    assert verdict(result(), replace(seen, signature=None, **facts), waivers=waivers) == expected


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (should("wrong"), NO),
        (result("crash", level="observe"), NO),
        (should("wrong", known_issue=KNOWN), YES),
        (should("wrong", carried_over=KNOWN), YES),
        (should("wrong", flaky=True), OPEN),
        (should("timeout"), OPEN),
        (should("broken"), OPEN),
        (should("unsupported"), YES),
        (should("unsupported", lost_from="f==1"), NO),
        (result("unsupported"), NO),
        (result("unsupported", known_issue=replace(KNOWN, status="unsupported")), YES),
    ],
)
def test_the_gate_without_a_baseline(new, expected):
    assert Qualification(run_of(STEADY, new), None).verdict.value == expected


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        (answer("yes"), answer("no"), answer("crash")),
        (result("unsupported"), result("unsupported"), result("wrong")),
        (result(), result("wrong", signature=VALUES), result("wrong", signature=NAN)),
    ],
)
def test_a_draft_acknowledges_what_was_seen_and_nothing_else(tmp_path, old, new, other):
    (tmp_path / "w.toml").write_text(draft_waivers([new]).replace('""', '"Intended."'))
    waivers = read_waivers(tmp_path / "w.toml")
    assert [verdict(old, seen, waivers=waivers) for seen in (new, other)] == [YES, NO]


def test_a_changed_answer_is_among_the_reasons():
    judged = Qualification(run_of(STEADY, answer("no")), run_of(STEADY, answer("yes")))
    assert next(reasons_of(judged)).text == (
        'Changed behaviour: a.py::test_a at 2 ranks answers "no". On f==2 it was "yes".'
    )


@pytest.mark.parametrize("status", ["skipped", "unsupported"])
def test_a_headline_counts_only_what_was_tested(status):
    judged = Qualification(run_of(STEADY, should(status)), None)
    assert "on 1 of 2 cases" in Summary(judged).headline
    assert "Only 1 of the catalogue's 2 cases were tested." in scope_of(judged)


def test_what_weakens_a_verdict_is_in_every_report(tmp_path):
    reused = should("pass", warnings=(ResultWarning("reused ranks", "It was wrong once"),))
    candidate, baseline = run_of(STEADY, reused, numpy="2"), run_of(STEADY, should("pass"))
    Report(Qualification(candidate, baseline), [], {}).write(tmp_path)
    for suffix in ("html", "md", "xml"):
        text = (tmp_path / f"qualification.{suffix}").read_text()
        assert "It was wrong once" in text and "also differ in NumPy" in text
    assert "It was wrong once" in FORMATS["junit"](Matrix(candidate))


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [([1, 1, 1.05], (0, 0)), ([1, 1.3, 1.3], (0, 1)), ([1.2] * 3, (1, 0)), ([1.3] * 2, (0, 1))],
)
def test_speed_rejects_only_what_is_slower_in_every_round(seconds, expected):
    timings = Timings(SpeedPlan(2, [1], 64, 2), ["new", "old"])
    timings.seconds["step"].update({0: seconds, 1: [1.0] * 3})
    assert tuple(map(len, timings.gate(10))) == expected


def test_only_a_side_that_was_not_timed_puts_speed_in_doubt():
    plan, labels = SpeedPlan(2, [1], 64, 2), ["new", "old", "peer"]
    doubts = [Timings(plan, labels, failures={n: "it hung"}).gate(10)[1] for n in range(3)]
    assert list(map(len, doubts)) == [1, 1, 0]


def test_the_timed_network_is_resnet_50():
    assert sum(value.size for value in resnet50().weights().values()) == 25_557_032


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--gate=regressions"], "needs a --baseline"),
        (["--max-slowdown=5"], "need --speed"),
        (["--baseline=out/nothing.jsonl"], "cannot read out/nothing.jsonl"),
        (["--results=x", "--isolate"], "cannot apply to --results"),
        (["--waivers=nothing.toml"], "cannot read nothing.toml"),
        (["--draft-waivers=."], "exists, and would be lost"),
    ],
)
def test_bad_usage_is_refused_before_any_run(capsys, monkeypatch, tmp_path, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "qualification").mkdir()
    (tmp_path / "qualification/qualification.md").write_text("QUALIFIED")
    assert main(["qualify", "--framework=paddle==99", *options]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*.md")] == ["qualification.1.md"]


@pytest.mark.exhaustive
def test_real_releases_from_rejection_to_waiver(target, tmp_path):
    old, new = target("oneflow==0.9.0"), target("oneflow==0.8.0")
    case = "test_sharded_random.py::test_seeded_shards_differ[rand-even-eager]"
    sides = [*new.options, f"--baseline={old.runtime.python}"]
    chosen = [f"--case={case}", "--case=*::test_three_sgd_steps"]
    speed = [
        "--speed",
        "--speed-image=33",
        "--speed-batches=1",
        "--speed-rounds=1",
        "--speed-bytes=64",
        "--nproc=2",
    ]
    ended = run(CLI, "qualify", *sides, *chosen, *speed, "--draft-waivers=w.toml", cwd=tmp_path)
    assert ended.code == 1, ended.output
    assert f"Regression: {case} at 2 ranks is wrong" in ended.output
    report = (tmp_path / "qualification/qualification.md").read_text()
    for text in ("# NOT QUALIFIED", "Only 2 of the catalogue", "numpy==1.23.5", "Scaling, batch 1"):
        assert text in report
    assert "Loader epoch, 8 workers" in report
    assert "| 64 B | " in report.partition("## Bandwidth")[2]
    assert (
        len(ElementTree.parse(tmp_path / "qualification/qualification.xml").findall(".//failure"))
        == 2
    )
    stored = ["--results=qualification/candidate", "--baseline=qualification/baseline"]
    (tmp_path / "w.toml").write_text((tmp_path / "w.toml").read_text().replace('""', '"Unused."'))
    again = run(CLI, "qualify", *new.options, *stored, "--waivers=w.toml", cwd=tmp_path)
    assert (again.code, "Waived: 1 defect" in again.output) == (0, True), again.output
    fixed = run(CLI, "diff", "candidate", "baseline", cwd=tmp_path / "qualification")
    assert (fixed.code, "1 fixed" in fixed.output) == (0, True)
