"""Asserts in a user's rank functions."""

import pytest

from conformance.runtime.asserts import compile_with_values


def execute(tmp_path, line):
    (tmp_path / "a.py").write_text(f"import numpy as np\nx, items = 2, iter([1, 2])\n{line}\n")
    scope = {}
    exec(compile_with_values(str(tmp_path / "a.py")), scope)
    return scope


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("assert x == 3", "assert x == 3, where x = 2"),
        (
            "assert next(items) > x, 'late'",
            "late: assert next(items) > x, where next(items) = 1, x = 2",
        ),
        ("assert x < 1 and 1 / 0", "assert x < 1 and 1 / 0, where x = 2"),
        ("assert np.allclose(np.ones(2), x)", "where np.ones(2) = array([1., 1.]), x = 2"),
        ("assert (np.arange(2) == x).all()", "where np.arange(2) = array([0, 1]), x = 2"),
        ("class A:\n    assert not all(n for n in [x])", "assert not all(n for n in [x])"),
    ],
)
def test_a_failure_shows_its_values(tmp_path, line, message):
    with pytest.raises(AssertionError) as raised:
        execute(tmp_path, line)
    assert str(raised.value).endswith(message)


def test_a_passing_assert_evaluates_nothing_twice_and_keeps_nothing(tmp_path):
    scope = execute(tmp_path, "assert next(items) == 1, 1 / 0")
    assert list(scope["items"]) == [2]
    assert set(scope) == {"__builtins__", "np", "x", "items"}
