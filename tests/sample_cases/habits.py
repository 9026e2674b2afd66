"""Tests as their authors write them for pytest, for unittest and for `mp.spawn`."""

import contextlib
import json
import os
import sys
import time
import unittest
import warnings

import numpy as np
import pytest

from .injection import inject

SEEN, TRIES = [], []


def index(rank):
    return rank.index


async def test_async_without_a_plugin(world):
    assert world.run(index) == [0, 1]


def test_assert_before_any_rank(world):
    assert os.getpid() < 0, "my data set is missing"


class TestUnit(unittest.TestCase):
    @pytest.fixture(autouse=True)
    def _world(self, world):
        self.world = world

    def test_right(self):
        self.assertEqual(self.world.run(index), list(range(self.world.size)))

    def test_wrong(self):
        self.assertEqual(self.world.run(index), [])


def test_world_on_request(request):
    assert request.getfixturevalue("world").run(index) == [0, 1]


def test_crash_on_request(request):
    request.getfixturevalue("world").run(inject, "SIGSEGV", 1, "after")


def fork(rank, how):
    if not os.fork():
        return sys.exit(0) if how == "exit" else {"return": "the child"}[how]
    return os.WEXITSTATUS(os.wait()[1])


def test_forked_children(world):
    assert [world.run(fork, how)[0] for how in ("exit", "return", "raise")] == [0, 0, 1]


def skip(rank, how):
    if how == "unittest":
        raise unittest.SkipTest("no GPU")
    getattr(pytest, how)("no GPU")


@pytest.mark.parametrize("how", ["unittest", "skip", "xfail"])
def test_skip_in_a_rank(world, how):
    world.run(skip, how)


def as_a_number(rank):
    tensor = rank.group.broadcast(rank.tensor(np.float32([rank + 5])), rank * 0)
    uses = [rank == 0, not rank, "ab"[rank], {1: "one"}.get(rank), f"{rank:02}", json.dumps(rank)]
    return [*uses, isinstance(rank, int), rank, float(rank.numpy(tensor)[0])]


def test_rank_is_its_index(world):
    assert world.run(as_a_number) == [
        [True, True, "a", None, "00", "0", True, 0, 5],
        [False, False, "b", "one", "01", "1", True, 1, 5],
    ]


def scaled(rank, value, *, by):
    return value * by


def test_keywords(world):
    assert world.run(scaled, 2, by=3) == [6, 6]


def expect(rank, raises):
    with pytest.warns(UserWarning, match="old"):
        warnings.warn("it is old", stacklevel=1)
    with pytest.raises(KeyError):
        {False: None}[raises]


@pytest.mark.parametrize("raises", [True, False])
def test_expectation_in_a_rank(world, raises):
    world.run(expect, raises)


AT_IMPORT = os.environ.get("MY_FLAG")


def flag(rank):
    return AT_IMPORT, os.environ.get("MY_FLAG")


def test_patched_variable(world, monkeypatch):
    monkeypatch.setenv("MY_FLAG", "1")
    assert world.run(flag) == [("1", "1")] * 2
    monkeypatch.delenv("MY_FLAG")
    assert world.run(flag) == [("1", None)] * 2


def test_unpatched_variable(world):
    assert world.run(flag) == [(None, None)] * 2


def leak(rank):
    SEEN.append(None)
    return len(SEEN)


@pytest.mark.parametrize("turn", ["first", "second"])
def test_leak(world, turn):
    assert world.run(leak) == [1, 1]


@pytest.fixture
def untidy():
    yield
    raise OSError("cannot tidy up")


@pytest.mark.parametrize("call", ["unsupported", "wrong"])
def test_teardown(world, untidy, call):
    assert world.run(refuse if call == "unsupported" else index) == []


def refuse(rank):
    from conformance.interface.refusals import Unsupported

    raise Unsupported("it has none")


@pytest.mark.parametrize(
    "call", [(lambda _: 0,), (inject, "SIGKILL", 1, "after")], ids=["slip", "crash"]
)
def test_catching_everything(world, call):
    with contextlib.suppress(Exception):
        world.run(*call)


def dawdle(rank):
    time.sleep(60)


@pytest.mark.timeout(4)
def test_timed(world):
    world.run(dawdle)


@pytest.mark.timeout(4)
def test_timed_confirmation(world):
    TRIES.append("timed")
    assert TRIES.count("timed") > 1 or world.run(index) == []
    time.sleep(600)


@pytest.mark.flaky(reruns=2)
def test_rerun(world):
    TRIES.append("rerun")
    assert world.run(index) and TRIES.count("rerun") > 1
