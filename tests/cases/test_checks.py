"""The checks and the reference decide verdicts, so they must not pass what is wrong."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from conformance import (
    BatchNorm,
    LayerNorm,
    Linear,
    Network,
    Tanh,
    assert_close,
    assert_each_close,
    assert_equal,
    assert_ranks_agree,
)
from conformance.cases import reference
from conformance.results.redaction import Redactor, printable
from conformance.runtime import values
from conformance.runtime.channel import Inbox, frame

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
RIGHT = {"w": np.float32([1, 2]), "pair": (np.float32(3), None)}


@pytest.mark.parametrize(
    "wrong",
    [
        {**RIGHT, "w": np.float32([1, 2.001])},
        {**RIGHT, "w": np.float32([1, np.nan])},
        {**RIGHT, "w": np.float32([1, np.inf])},
        {**RIGHT, "w": np.float32([[1, 2]])},
        {**RIGHT, "w": None},
        {**RIGHT, "pair": (np.float32(3), np.float32(0))},
        {**RIGHT, "pair": (np.float32(3),)},
        {**RIGHT, "more": 1},
        None,
    ],
)
def test_a_difference_is_found_and_its_rank_named(wrong):
    with pytest.raises(AssertionError, match=r"^it: wrong on rank 1\n"):
        assert_close([RIGHT, wrong, RIGHT], RIGHT, "it")


def test_only_assert_close_allows_rounding():
    rounded = np.nextafter(np.float32([1, 2]), np.float32(3))
    assert_close([rounded], np.float64([1, 2]), "it")
    with pytest.raises(AssertionError, match="2 of 2 values differ"):
        assert_equal([rounded], np.float32([1, 2]), "it")
    with pytest.raises(AssertionError, match="wrong on rank 1"):
        assert_ranks_agree([np.float32([1, 2]), rounded], "it")


def test_checking_no_ranks_is_a_mistake():
    with pytest.raises(ValueError, match="cannot compare"):
        assert_close([], 1, "it")


@pytest.mark.parametrize("seed", range(3))
def test_reference_gradients_match_finite_differences(seed):
    network = Network(a=Linear(3, 4), b=BatchNorm(4), c=Tanh(), d=LayerNorm(4), e=Linear(4, 2))
    generator = np.random.RandomState(seed)
    inputs, targets = generator.randn(5, 3), generator.randn(5, 2)
    weights = {name: value.astype(float) for name, value in network.weights(seed).items()}
    for name, gradient in reference.gradients(network, weights, inputs, targets).items():
        step = 1e-6 * generator.randn(*gradient.shape)
        outputs = [
            reference.forward(network, {**weights, name: weights[name] + move}, inputs)
            for move in (step, -step)
        ]
        up, down = (np.mean((output - targets) ** 2) for output in outputs)
        assert (up - down) / 2 == pytest.approx(np.sum(gradient * step), rel=1e-4, abs=1e-14)


@seeded
@given(arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0)))
def test_arrays_survive_the_wire_without_numpys_pickles(array):
    data = values.encode(array.T)
    back = values.decode_without_imports(data)
    assert (back.dtype, back.shape, back.tobytes()) == (
        array.dtype,
        array.T.shape,
        array.T.tobytes(),
    )
    assert b"multiarray" not in data


@seeded
@given(st.lists(st.tuples(st.text(), st.binary())), st.integers(1, 40))
def test_messages_survive_any_cutting(messages, size):
    data, inbox = b"".join(frame(*message) for message in messages), Inbox()
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    assert [message for piece in pieces for message in inbox.feed(piece)] == messages


@seeded
@given(st.text(st.characters(max_codepoint=0xE000)), st.text("abc/+=.$\\", min_size=8))
def test_no_secret_or_control_character_survives(text, secret):
    cleaned = Redactor(environ={"X": secret})(f"{text} {secret} {text}")
    assert secret not in cleaned
    assert not {"\x1b", "\x07", "\r", "\x9b"} & set(cleaned)
    assert printable(cleaned).encode().decode() == cleaned


def test_ordinary_settings_are_no_secrets():
    variables = {
        "TOKENIZERS_PARALLELISM": "false",
        "GIT_AUTHOR_NAME": "mean",
        "AUTHORIZATION": "abcd",
    }
    assert Redactor(environ=variables)("false mean abcd") == "false mean $AUTHORIZATION"


def test_an_error_within_a_given_bound_passes():
    assert_each_close([np.float32([0.009, 1])], [np.float32([0, 1])], "x", within=0.01)
    with pytest.raises(AssertionError):
        assert_each_close([np.float32([0.011, 1])], [np.float32([0, 1])], "x", within=0.01)
