"""Faults in the launcher and the spawn function."""

import contextlib
import os
import tempfile
from pathlib import Path

from .planting import Faulty, after

CARELESS_SHELL = (
    "import os, sys; os.spawnv(os.P_WAIT, sys.executable, [sys.executable, *sys.argv[1:]])"
)
FORGETFUL_SHELL = """
import os, sys
kept = {name: value for name, value in os.environ.items() if " " not in value}
os.execve(sys.executable, [sys.executable, *filter(None, sys.argv[1:])], kept)
"""


class LaunchesThroughACarelessShell(Faulty):
    """It passes on neither exit codes nor signals."""

    aims = ("*::test_failing_rank_under_launcher", "*::test_interrupted_launcher")

    def launcher(self, node):
        return ["-c", CARELESS_SHELL, *super().launcher(node)]


class SwallowsSpawnErrors(Faulty):
    aims = ("*::test_failing_rank_under_spawn",)

    def spawn(self, *args):
        with contextlib.suppress(Exception):
            super().spawn(*args)


class PassesNothingOn(Faulty):
    aims = ("*_reach_the_ranks", "*_reach_the_workers")

    def launcher(self, node):
        return ["-c", FORGETFUL_SHELL, *super().launcher(node)]

    def spawn(self, worker, node, *args):
        super().spawn(worker, node, *args[:-1])


class MiscountsLocalRanks(Faulty):
    aims = ("*::test_local_and_global_numbers",)

    def plant(self, rank):
        after("rank.TorchRank", "local_position", lambda _: 0)


class ImportsOnlyInRanks(Faulty):
    """A plain script that imports it fails."""

    aims = ("*::test_framework_before_zlib",)

    def plant(self, rank):
        folder = Path(tempfile.mkdtemp())
        (folder / "torch.py").write_text("raise ImportError")
        os.environ["PYTHONPATH"] = str(folder)
