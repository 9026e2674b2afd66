"""Faults in the launcher and the spawn function."""

import contextlib

from .planting import Faulty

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

    def launcher(self, world_size, port):
        return ["-c", CARELESS_SHELL, *super().launcher(world_size, port)]


class SwallowsSpawnErrors(Faulty):
    aims = ("*::test_failing_rank_under_spawn",)

    def spawn(self, *args):
        with contextlib.suppress(Exception):
            super().spawn(*args)


class PassesNothingOn(Faulty):
    aims = ("*_reach_the_ranks", "*_reach_the_workers")

    def launcher(self, world_size, port):
        return ["-c", FORGETFUL_SHELL, *super().launcher(world_size, port)]

    def spawn(self, worker, world_size, port, *args):
        super().spawn(worker, world_size, port, *args[:-1])
