"""Controls whose rank dies, with the last words that a framework may have."""

import os
import sys

import pytest

from conformance.cases.sweeps.operations import control

LAST_WORDS = {
    "crash": "",
    "memory": "terminate called after throwing an instance of 'std::bad_alloc'",
    "disk": "terminate called after throwing an instance of 'No space left on device'",
}


def die(rank, last_words):
    print(last_words, file=sys.stderr)
    os.abort()


@pytest.mark.parametrize("cause", LAST_WORDS)
def test_dying(world, cause):
    control(world, die, LAST_WORDS[cause])
