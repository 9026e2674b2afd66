"""One case that ends, and one that keeps ranks and a detached grandchild alive."""

import os
import subprocess
import time
from pathlib import Path

from .injection import add_indexes


def test_first(world):
    assert world.run(add_indexes) == [3, 3]


def linger(rank, flag, seconds):
    subprocess.run(["sh", "-c", "trap '' TERM; sleep 300 &"], start_new_session=True)
    Path("litter").write_text("from a rank")
    add_indexes(rank)
    Path(flag).touch()
    time.sleep(seconds)


def test_lingers(world):
    world.run(linger, os.environ["FLAG"], float(os.environ["LINGER_SECONDS"]))
