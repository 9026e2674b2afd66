"""A bundled case that fails only in used or forked ranks, with real ranks."""

import pytest

from tests.faulty import taint

STEPS, AVERAGE = "test_three_sgd_steps", "test_gradients_equal_the_joined_batch"


def test_damage_that_the_framework_carries_from_case_to_case_is_a_defect(planted):
    ended = planted(taint.TiresOfWrapping, "test", f"--case={AVERAGE}", f"--case={STEPS}")
    assert (ended.code, ended.statuses) == (1, {AVERAGE: "pass", STEPS: "wrong"}), ended.output
    assert ended.results[STEPS]["summary"].endswith(f"only after test_gradients.py::{AVERAGE}")


@pytest.mark.exhaustive
def test_damage_from_a_misuse_of_ours_is_no_verdict(planted):
    misuse = "test_mismatched_operators"
    ended = planted(taint.NeverGetsOverAMisuse, "test", f"--case={misuse}", f"--case={STEPS}")
    assert (ended.code, ended.statuses[STEPS]) == (2, "broken"), ended.output
    assert f"only after test_collectives.py::{misuse}" in ended.results[STEPS]["summary"]


@pytest.mark.exhaustive
def test_a_target_that_forks_harm_gets_new_interpreters_from_then_on(planted):
    ended = planted(taint.DislikesForks, "test", f"--case={AVERAGE}", f"--case={STEPS}")
    assert (ended.code, ended.statuses) == (0, {AVERAGE: "pass", STEPS: "pass"}), ended.output
    assert [len(result["warnings"]) for result in ended.results.values()] == [1, 0]
