"""A user's tests, one for each status."""

import os

import pytest

from conformance import assert_close, must, needs, observe

from .injection import add_indexes, inject
from .values import pid


def chatter(rank):
    print("token", os.environ["MY_TOKEN"], "at https://me:hunter2@example.invalid/simple")
    return rank.index, "a prefix that is long enough to be cut " + os.environ["MY_TOKEN"] * 3


def test_passes(world):
    assert world.run(add_indexes) == [3, 3]


@must("Every rank returns [b]zero[/b].")
def test_wrong(world):
    assert_close([index for index, _ in world.run(chatter)], 0, "indexes")


def test_crashes(world):
    world.run(inject, "SIGSEGV", 1, "after")


def test_own_slip(world):
    {}["key"]


@must("It asks the ranks nothing.")
def test_vacuous(world):
    pass


@needs(ranks=9)
def test_needs_more(world):
    world.run(pid)


@pytest.mark.skip(reason="by mark")
def test_marked(world):
    world.run(pid)


@pytest.mark.xfail(reason="the user's own expectation")
def test_expected_to_fail(world):
    assert world.run(add_indexes) == []


@observe("What is the sum?", scale={"double": 2})
def test_observed(world, scale):
    world.observe({"sum": world.run(add_indexes)[0] * scale, (1, 2): float("nan")})


def test_without_ranks():
    assert os.getpid()
