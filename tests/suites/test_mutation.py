"""The mutation score: its effects, its verdicts, and a handful of its mutants in the real torch."""

import re
import sys

import ml_dtypes
import numpy as np
import pytest

from benchmarks.mutation.faults import effects
from benchmarks.mutation.faults.calls import Call
from benchmarks.mutation.faults.mutants import MUTANTS
from benchmarks.mutation.trials import Control
from tests.cli import run


def result(case, status="pass", seconds=1, as_recorded=None):
    known_issue = None if as_recorded is None else {"as_recorded": as_recorded}
    return {"case": case, "status": status, "seconds": seconds, "known_issue": known_issue}


def control_of(*results, reaches=()):
    by_case = {result["case"]: result for result in results}
    return Control(0, by_case, {name: list(by_case) for name in reaches})


def test_every_mutant_has_an_effect_that_exists():
    assert {mutant.effect for mutant in MUTANTS.values()} == {*effects.DISTORTIONS, *effects.DEEDS}


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_lost_precision_is_that_of_the_real_dtype(dtype):
    values = np.random.default_rng(0).uniform(0.001, 1000, 5000).astype(np.float32)
    rounded = effects.DISTORTIONS[np.dtype(dtype).name](Call("all_reduce", values))
    assert np.array_equal(rounded, values.astype(dtype).astype(np.float32))


@pytest.mark.parametrize(
    ("before", "status", "as_recorded", "is_catch"),
    [
        ("pass", "wrong", None, True),
        ("wrong", "crash", False, True),
        ("pass", "unsupported", None, True),
        ("wrong", "wrong", True, False),
        ("wrong", "pass", False, False),
        ("unsupported", "unsupported", None, False),
        ("pass", "broken", None, False),
        ("pass", "timeout", None, False),
    ],
)
def test_only_a_new_defect_or_lost_support_is_a_catch(before, status, as_recorded, is_catch):
    control = control_of(result("a", before))
    assert control.is_contradicted_by(result("a", status, as_recorded=as_recorded)) is is_catch


def test_tests_take_turns_unless_a_mutant_needs_the_default_order():
    names = ("torch-gradient-scale-always", "torch-gradient-scale-old_process")
    results = [result("a[1]"), result("a[2]"), result("b", seconds=1.5), result("c", "wrong")]
    control = control_of(*results, reaches=names)
    assert control.cases_for(MUTANTS[names[0]]) == ["a[1]", "b", "a[2]"]
    assert control.cases_for(MUTANTS[names[1]]) == ["a[1]", "a[2]", "b"]


@pytest.mark.usefixtures("torch")
def test_a_handful_of_mutants_are_caught_and_the_control_passes(tmp_path):
    catchers = {
        "torch-all_reduce-scale-average": "test_all_reduce_mean",
        "torch-sampler-swap-in_order": "test_order_without_shuffling",  # twice would be harmless
        "torch-gradient-scale-rank1": "test_three_sgd_steps",
        "torch-seed-even-always": "test_dropout_differs_by_seed",
    }
    untouched = "torch-sharded_load-stale_tail-rank1"
    options = [f"--folder={tmp_path}", *(f"--case=*::{case}" for case in catchers.values())]
    workers = {"PYTEST_ADDOPTS": "-n2"}  # as the whole catalogue gets by default
    command = [sys.executable, "-m", "benchmarks.mutation"]
    ended = run(command, *catchers, untouched, *options, env=workers)
    for mutant, case in catchers.items():
        line = rf"^caught +{mutant} +\S+::{re.escape(case)} is wrong"
        assert re.search(line, ended.output, re.MULTILINE), ended.output
    assert f"never reached  {untouched}" in ended.output
    assert "The control of torch ran 4 cases, and exited with 0." in ended.output
    assert "Score: 80% of 5 mutants" in ended.output
    assert ended.code == 1
