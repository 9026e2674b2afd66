"""What a terminal shows while a run goes on, and at its end."""

import os
import pty
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance import assert_close, assert_equal, assert_finite, assert_ranks_agree
from conformance.plugin.progress_line import Estimate
from conformance.reports.matrix import Matrix
from conformance.reports.overview import overview_text
from conformance.results.known_issues import summary_holds
from conformance.results.merging import read_and_merge
from tests.cli import CASES, CLI, ROOT
from tests.samples import HOSTILE, result, run_of


def test_the_overview_of_a_stored_run(released):
    matrix = Matrix(read_and_merge([released / "paddle-3.3.1.jsonl"]))
    text = overview_text(matrix, 52, None, False)
    assert len(text.splitlines()) <= 52
    assert text.count("`all_reduce` of float16 with gloo gives wrong sums (2 cases)") == 1
    assert text.index("all reduce") < text.index("Distinct defects") < text.index("0 new")


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(1, 30), st.integers(0, 90), st.sampled_from([40, 80, None]))
def test_the_overview_fits_and_counts_what_it_leaves_out(topics, defects, width):
    results = [result(case=f"t{n % topics}.py::test_{n}") for n in range(40)]
    results += [result("wrong", f"t0.py::test_bad{n}", summary=HOSTILE * 3) for n in range(defects)]
    text = overview_text(Matrix(run_of(*results)), 52, width, False)
    assert len(text.splitlines()) <= 52
    assert "\x1b" not in text
    hidden = defects - text.count(" NEW ")
    assert not hidden or f"and {hidden} more" in text


def test_the_estimate_does_not_take_slow_cases_for_quick_ones():
    estimate = Estimate([0] * 100 + [2] * 10)
    for _ in range(100):
        estimate.add(0, 0.01)
    assert estimate.seconds_left() == 30
    estimate.add(2, 9)
    assert estimate.seconds_left() == 45


def test_a_terminal_shows_progress_and_each_new_defect_at_once(torch, tmp_path):
    ours, theirs = pty.openpty()
    words = ["test", CASES / "verdicts.py", *torch.options, "--no-confirm", "-k=passes or wrong"]
    variables = {**os.environ, "MY_TOKEN": "s3cr3t-value", "COLUMNS": "200"}
    command, shown = [*CLI, *words, f"--report-dir={tmp_path}"], b""
    with subprocess.Popen(command, stdout=theirs, env=variables, cwd=ROOT):
        os.close(theirs)
        with (
            os.fdopen(ours, "rb", buffering=0) as terminal,
            pytest.raises(OSError, match="Errno 5"),
        ):
            while True:
                shown += terminal.read(4096)
    during = shown.decode().partition("FAILURES")[0]
    assert "1 of 2 tests, 0 with a defect, about 0:0" in during
    assert "indexes came out as 1, expected 0, on rank 1" in during


INF = np.float16([np.inf, 3])


@pytest.mark.parametrize(
    ("check", "summary"),
    [
        (
            lambda: assert_equal([INF, INF], np.float16([12, 3]), "sums", of="all_reduce"),
            "all_reduce gave inf, expected 12, on ranks 0 and 1",
        ),
        (
            lambda: assert_close([{"w": [1.0]}, {"w": [2.0]}], {"w": [3.0]}, "weights"),
            "weights came out as 1, expected 3, at w[0], on rank 0; also wrong on rank 1",
        ),
        (
            lambda: assert_ranks_agree([1.0, 1.0 + 2**-20], "losses"),
            "losses, compared with rank 0, came out as 1.0000009536743164, expected 1.0, on rank 1",
        ),
        (
            lambda: assert_equal([np.zeros(2)], np.zeros(3), "it", of="gather"),
            "gather gave (2,), expected shape (3,)",
        ),
        (
            lambda: assert_finite([1.0, np.nan], "losses"),
            "losses came out as nan, expected a finite number, on rank 1",
        ),
    ],
)
def test_a_summary_says_what_came_out(check, summary):
    with pytest.raises(AssertionError) as caught:
        check()
    assert caught.value.summary == summary


@pytest.mark.parametrize(
    ("text", "matches"),
    [("sums: wrong on ranks 0, 1", True), ("gave inf", True), ("2 of 6", False), ("dtypes", False)],
)
def test_summary_contains_matches_the_headline_too(text, matches):
    details = "sums: wrong on ranks 0, 1\nrank 0: 2 of 6 values differ"
    seen = result("wrong", summary="all_reduce gave inf", details=details)
    assert summary_holds(seen, text) == matches
