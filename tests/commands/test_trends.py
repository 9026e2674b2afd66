"""`trend`, on nights that are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.commands import main
from conformance.results.trends import trends_of
from tests.cli import ROOT
from tests.samples import result, run_of, store

STEADY = "a.py::test_steady"


@pytest.fixture
def trend(tmp_path, capsys):
    """Each night is a status, and perhaps a version. The files are given in the wrong order."""

    def trend(nights, *options):
        paths = []
        for day, night in enumerate(nights.split(), 1):
            status, _, version = night.partition("@")
            results = [
                result(status, version=version or "2"),
                result("pass", STEADY, version or "2"),
            ]
            started = f"2027-01-{day:02}T03:00:00+00:00"
            paths.insert(0, str(store(tmp_path / f"{day}.jsonl", results, started=started)))
        return main(["trend", *paths, *options]), "".join(capsys.readouterr())

    return trend


@pytest.mark.parametrize(
    ("nights", "text"),
    [
        ("pass pass wrong", "regressed in run 3 (2027-01-03 03:00, f==2)"),
        ("pass broken wrong", "regressed in one of runs 2 to 3"),
        (
            "wrong pass unsupported",
            "fixed in run 2 (2027-01-02 03:00, f==2); lost support in run 3",
        ),
        ("pass wrong pass wrong", "changed 3 times, so it may be flaky"),
        ("pass timeout pass", "No case that has a verdict in several runs has changed."),
        ("wrong@2.10 pass@2.9", "regressed in run 2 (f==2.10)"),
        ("pass@2+b wrong@2+a", "regressed in run 2"),
        ("pass@2.13 wrong@0.0.0", "regressed in run 2"),
        ("pass@2.14a0 wrong@2.14.dev7", "regressed in run 2"),
        ("wrong", "One run shows no change."),
    ],
)
def test_a_change_is_dated(trend, nights, text):
    code, output = trend(nights)
    assert (code, text in output, STEADY in output) == (0, True, False), output
    assert ("flaky" in output) == ("flaky" in text)


def test_the_latest_regressions_come_first():
    histories = {
        "a": ("pass", "wrong", "wrong"),
        "b": ("wrong", "wrong", "pass"),
        "c": ("pass", "pass", "wrong"),
    }
    runs = [
        run_of(*(result(x[n], f"a.py::{case}", str(n + 1)) for case, x in histories.items()))
        for n in range(3)
    ]
    (found,) = trends_of(runs, "version")
    assert [course.case for course in found.courses] == ["a.py::c", "a.py::b", "a.py::a"]


def test_the_order_and_the_cases_can_be_chosen(trend):
    assert "fixed in run 2" in trend("wrong@2.10 pass@2.9", "--by=date")[1]
    assert "No case that" in trend("pass wrong", f"--case={STEADY}")[1]
    assert trend("pass wrong", "--case=test_b")[0] == trend("pass", "-o", "t.csv")[0] == 2


def test_shards_make_one_run_and_earlier_files_in_a_folder_count(tmp_path, capsys):
    for day, status in ((1, "pass"), (2, "wrong")):
        for part, of_shard in enumerate([result(status), result(case=STEADY)], 1):
            name = "results.jsonl" if (day, part) == (2, 2) else f"results.{day}{part}.jsonl"
            store(
                tmp_path / name,
                [of_shard],
                started=f"2027-01-0{day}T0{part}:00:00",
                shard=[part, 2],
            )
    assert main(["trend", str(tmp_path)]) == 0
    assert "f: 2 runs, by date\n1 case changed." in capsys.readouterr().out
    for name in ("results.12.jsonl", "results.21.jsonl"):  # what is left is of two nights
        (tmp_path / name).unlink()
    assert main(["trend", str(tmp_path)]) == 2
    assert capsys.readouterr().err.count("these are missing") == 2


def test_a_change_is_not_charged_to_the_framework_alone(released, tmp_path, capsys):
    published = next(ROOT.glob("reports/results/torch-2.13.0.*"))
    assert main(["trend", str(released / "torch-2.13.0.jsonl"), str(published)]) == 0
    assert "regressed" not in capsys.readouterr().out
    for day, (status, platform) in enumerate([("pass", "a"), ("timeout", "b"), ("wrong", "b")], 1):
        store(
            tmp_path / f"{day}.jsonl",
            [result(status)],
            started=f"2027-01-0{day}",
            platform=platform,
        )
    assert main(["trend", str(tmp_path), "--exclude=test_sweeps.py"]) == 0
    assert "Runs 1 and 3 also differ in platform" in capsys.readouterr().out


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["pass", "wrong", "broken"]), min_size=1, max_size=6), st.randoms())
def test_changes_are_those_between_verdicts_in_any_order_of_files(statuses, dice):
    runs = [
        run_of(result(status), started=f"2027-01-0{n + 1}") for n, status in enumerate(statuses)
    ]
    dice.shuffle(runs)
    firm = [(n, status) for n, status in enumerate(statuses) if status != "broken"]
    expected = [n for (_, old), (n, new) in zip(firm, firm[1:], strict=False) if old != new]  # noqa: RUF007
    (trend,) = trends_of(runs, None)
    assert [n for course in trend.courses for n in course.changes] == expected
