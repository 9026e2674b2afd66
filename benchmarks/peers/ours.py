"""Through this product. With `$CRASHES`, a rank dies in that many of the tests."""

import os
import signal
from typing import Any

from conformance import must

from .body import COUNT, body

CRASHES = int(os.environ.get("CRASHES", "0"))
NUMBERS = {
    f"{'crash' if CRASHES and n % (COUNT // CRASHES) == 2 else 'well'}{n}": n for n in range(COUNT)
}


def run_body(rank: Any, number: int, crashes: bool) -> None:
    body(number)
    if crashes and rank.index == 1:
        os.kill(os.getpid(), signal.SIGSEGV)


@must("The body holds.", number=NUMBERS)
def test_body(world: Any, number: int) -> None:
    world.run(run_body, number, f"crash{number}" in NUMBERS)


def nothing(rank: Any) -> None:
    """What is left is the harness's own cost."""


@must("Nothing happens.", number=NUMBERS)
def test_empty(world: Any, number: int) -> None:
    world.run(nothing)
