"""The precision of the assertions, and what they make of NaN."""

import numpy as np
import pytest

from conformance import assert_close, assert_each_close, assert_equal
from conformance.cases import checks
from conformance.suites.twins import assert_twins
from conformance.suites.workloads import PLAIN
from tests.cli import run

THIRDS = np.float64([1, 2]) / 3


@pytest.mark.parametrize("expected", [THIRDS, THIRDS.astype("float32"), THIRDS.tolist()])
def test_values_cut_to_float16_are_wrong(expected):
    message = r'^it: wrong on rank 0\n(?s:.*)came back as float16.*pass dtype="float16"'
    with pytest.raises(AssertionError, match=message):
        assert_close([THIRDS.astype("float16")], expected, "it")


def test_float16_is_enough_where_it_is_asked_for_or_expected():
    half = THIRDS.astype("float16")
    assert_close([half], THIRDS, "it", dtype="float16")
    assert_each_close([half.astype("float32")], [THIRDS], "it", dtype=np.float16)
    assert_close([np.nextafter(half, half + 1)], half, "it")


def test_a_float64_case_rejects_float32():
    assert_close([THIRDS.astype("float32")], THIRDS, "it")
    with pytest.raises(AssertionError, match="came back as float32"):
        assert_close([THIRDS.astype("float32")], THIRDS, "it", dtype="float64")


def test_the_dtype_is_not_blamed_for_a_value_that_is_wrong_anyway():
    with pytest.raises(AssertionError) as failure:
        assert_close([np.float16([1, 2])], THIRDS, "it")
    assert "came back" not in str(failure.value)


def test_integers_are_always_exact():
    with pytest.raises(AssertionError):
        assert_close([np.int64([10_001])], np.int64([10_000]), "it", dtype="float16")


def test_bfloat16_can_be_named_without_its_package():
    assert_close([THIRDS * 1.01], THIRDS, "it", dtype="bfloat16")
    with pytest.raises(AssertionError):
        assert_close([THIRDS * 1.1], THIRDS, "it", dtype="bfloat16")


BFLOAT16 = """
import ml_dtypes, numpy as np
from conformance.cases.checks import *

def complaint(check, *args, **named):
    try:
        check(*args, "it", **named)
    except AssertionError as error:
        return str(error)

thirds = np.float32([1, 2]) / 3
coarse = thirds.astype(ml_dtypes.bfloat16)
assert 'pass dtype="bfloat16"' in complaint(assert_close, [coarse], thirds)
assert not complaint(assert_close, [coarse], thirds, dtype=ml_dtypes.bfloat16)
assert not complaint(assert_close, [coarse[0]], thirds[0], dtype="bfloat16")
assert not complaint(assert_equal, [coarse], coarse.astype("float64"))
assert "2 of 2 values differ" in complaint(assert_close, [coarse], -coarse)
assert not complaint(assert_finite, [coarse])
assert complaint(assert_finite, [np.array([np.nan], ml_dtypes.bfloat16)])
"""


def test_bfloat16_arrays_are_numbers(target):
    ended = run([target("jax").runtime.python, "-B", "-c"], BFLOAT16)
    assert ended.code == 0, ended.output


@pytest.mark.parametrize(
    "value", [{"w": [1.0, np.nan]}, np.float32([np.inf]), {}, None, np.ones(0)]
)
def test_finite_means_some_numbers_and_no_others(value):
    with pytest.raises(AssertionError, match=r"^it: not finite on rank 1\n"):
        checks.assert_finite([{"w": THIRDS, "frozen": None}, value], "it")


def test_an_expected_nan_still_matches():
    assert_equal([np.float32([np.nan])], np.float32([np.nan]), "it")


def test_twins_that_both_end_in_nan_fail():
    blown_up = {name: value * np.nan for name, value in PLAIN.weights().items()}
    with pytest.raises(AssertionError, match="not finite"):
        assert_twins([(blown_up, blown_up)] * 2, PLAIN)


def test_twins_that_both_leave_a_parameter_untrained_fail():
    weights = {**PLAIN.weights(1), "head.bias": PLAIN.weights()["head.bias"]}
    with pytest.raises(AssertionError, match=r"did not change head\.bias"):
        assert_twins([(weights, weights)] * 2, PLAIN)


@pytest.mark.parametrize("size", range(2, 17))
def test_a_sum_in_bfloat16_that_loses_a_rank_is_wrong(size):
    with pytest.raises(AssertionError):
        assert_close([np.float32([size - 1])] * size, np.float32([size]), "it", dtype="bfloat16")


@pytest.mark.parametrize("size", [1, 2, 3, 8, 16, 64])
@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_a_mean_is_right_in_any_order(dtype, size):
    addends = np.random.RandomState(size).uniform(1, 2, (size, 10_000)).astype(dtype)
    for order in (addends, addends[::-1]):
        mean = sum(addend / np.array(size, dtype) for addend in order)
        assert_close([mean] * size, addends.mean(0, dtype="float64"), "it", dtype=dtype)


def kinds_of(check, *args, **named):
    with pytest.raises(AssertionError) as failure:
        check(*args, "it", **named)
    return [difference.kind for difference in failure.value.mismatch.differences[-1]]


def test_another_dtype_is_wrong_even_if_it_holds_the_values():
    half, double = np.float16([1, 2]), np.float64([1, 2])
    assert_equal([half], double, "it")
    assert kinds_of(checks.assert_identical, [half], double) == ["dtype"]
    assert kinds_of(checks.assert_identical, [double], half) == ["dtype"]
    assert kinds_of(checks.assert_ranks_agree, [double, half]) == ["dtype"]
    assert kinds_of(assert_close, [half], double, dtype="float64") == ["dtype"]
    assert kinds_of(checks.assert_dtype, [{"w": [double]}], "float16") == ["dtype"]


def test_each_kind_of_difference_is_named():
    found = {"a": np.float16([1, 3]), "b": np.ones(3), "c": None}
    expected = dict.fromkeys(found, np.float64([1, 2]))
    kinds = kinds_of(checks.assert_identical, [found], expected)
    assert kinds == ["dtype", "values", "shape", "structure"]


def test_a_longer_computation_may_round_more():
    found = [THIRDS.astype("float32") * np.float32(1 + 3e-5)]
    assert_close(found, THIRDS, "it", steps=100)
    assert kinds_of(assert_close, found, THIRDS) == ["values"]


def test_the_error_of_a_small_update_does_not_hide_behind_a_large_one():
    start = {"small.weight": np.float32([0.01]), "large.weight": np.float32([0.5])}
    end = {"small.weight": np.float32([0.0101]), "large.weight": np.float32([100])}
    checks.assert_trained([end], [end], "it", start=start, steps=3)
    short = {**end, "small.weight": np.float32([0.01 + 0.997 * 0.0001])}
    assert kinds_of(checks.assert_trained, [short], [end], start=start, steps=3) == ["values"]
