"""A run survives the death of a rank. See [crashes.md](crashes.md)."""

from conformance import Sweep, must, needs, should
from conformance.cases.promises import about
from conformance.cases.sweeps import crashes, restarts
from conformance.interface.features import Subject


@must(
    "If a rank is killed during a save, loading that checkpoint gives the old state, the new one or"
    " an error, and never a mixture.",
    program=crashes.named_sweep(),
)
@needs(ranks=2, heavy=True, fresh=True)
@about(Subject.CRASH)
def test_kill_during_a_save(world, tmp_path, program):
    program[0].check_in(world, tmp_path)


@should(
    "If a rank is killed during a save, a library that finds its own latest checkpoint goes on from"
    " a whole one, and ends as the unbroken run does.",
    program=crashes.latest_sweep(),
)
@needs(ranks=2, heavy=True, fresh=True)
@about(Subject.CRASH)
def test_kill_and_find_latest(world, tmp_path, program):
    program[0].check_in(world, tmp_path)


@should(
    "A library that saves on SIGTERM leaves a checkpoint from which the run ends as the unbroken"
    " one does.",
    program=Sweep(crashes.Termination()),
)
@needs(ranks=2, heavy=True)
@about(Subject.CRASH)
def test_kill_with_a_grace_period(world, tmp_path, program):
    program[0].check_in(world, tmp_path)


@should(
    "After a rank is killed, a launcher that restarts finishes training with the right weights.",
    program=restarts.sweep(),
)
@needs(ranks=2, heavy=True, one_host=True)
@about(Subject.CRASH)
def test_kill_and_restart(world, tmp_path, program):
    program[0].check_in(world, tmp_path)
