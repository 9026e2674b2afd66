"""A launcher passes on what it is given, says promptly when a job fails, and leaves no rank."""

import os
import signal
import sys
import time

from conformance import assert_each_close, assert_equal, must, needs, observe, should
from conformance.cases.promises import about, when_porting
from conformance.interface.features import Subject

#: Longer than any launcher is given.
FOR_EVER = 3600


def fail_on_last_rank(rank, how):
    """The others are busy with something else, so only the launcher can end them."""
    if rank.index < rank.world_size - 1:
        time.sleep(FOR_EVER)
    elif how == "raise":
        raise RuntimeError("the last rank fails on purpose")
    elif how == "exit":
        os._exit(3)
    else:
        os.kill(os.getpid(), signal.SIGKILL)


def assert_no_orphans(ending):
    assert not ending.orphans, f"the ranks {ending.orphans} outlived the launcher"


def assert_failed_tidily(ending):
    assert ending.code != 0, "the launcher exited with 0"
    assert_no_orphans(ending)


@must("When a rank fails, the launcher ends the others and fails too.", how=["raise", "kill"])
@needs(one_host=True, slow=True)
@about(Subject.LAUNCHER)
def test_failing_rank_under_launcher(world, how):
    assert_failed_tidily(world.watch_launcher(fail_on_last_rank, how))


@must("When a spawned rank raises, the spawn function ends the others and raises too.")
@needs(one_host=True, slow=True)
def test_failing_rank_under_spawn(world):
    assert_failed_tidily(world.watch_launcher(fail_on_last_rank, "raise", spawn=True))


def interrupt_last_rank(rank):
    rank.group.barrier()
    if rank.index == rank.world_size - 1:
        raise KeyboardInterrupt


@should("When a spawned rank is interrupted before its work is done, the spawn function fails.")
@needs(one_host=True, slow=True)
def test_interrupted_rank_under_spawn(world):
    assert_failed_tidily(world.watch_launcher(interrupt_last_rank, spawn=True))


@observe("When a rank exits with 3, does the launcher pass that code on?")
@needs(one_host=True, slow=True)
@about(Subject.LAUNCHER)
@when_porting("Test the launcher's exit code only against 0.")
def test_exit_code_of_the_launcher(world):
    code = world.watch_launcher(fail_on_last_rank, "exit").code
    world.observe({0: "exits with 0", 3: "yes"}.get(code, "no"))


def keep_busy(rank):
    time.sleep(FOR_EVER)


@should(
    "A launcher that is told to stop takes its ranks along.",
    number={"SIGTERM": signal.SIGTERM.value, "SIGINT": signal.SIGINT.value},
)
@needs(one_host=True, slow=True)
@about(Subject.LAUNCHER)
def test_interrupted_launcher(world, number):
    assert_no_orphans(world.watch_launcher(keep_busy, interrupt=number))


def position(rank):
    return rank.position()


@should("Spawned processes know their rank, and the size of the world.")
@needs(ranks=2, slow=True)
def test_spawned_ranks_know_their_place(world):
    expected = [(index, world.size) for index in range(world.size)]
    assert_each_close(world.spawn(position, shared=True), expected, "rank and world size")


#: What a shell or an option parser on the way could take for its own.
ARGUMENTS = ["--epochs", "3", "two words", "", "$HOME", "it's", "é", "--nproc_per_node=7", "-h"]


def script_arguments(rank):
    return sys.argv[1:]


@must("The launcher hands the script's arguments to every rank as they are.")
@needs(slow=True)
@about(Subject.LAUNCHER)
def test_arguments_reach_the_ranks(world):
    assert_equal(world.launch(script_arguments, argv=ARGUMENTS), ARGUMENTS, "arguments")


@must("The spawn function hands its arguments to every worker.")
@needs(slow=True)
def test_arguments_reach_the_workers(world):
    assert_equal(world.spawn(script_arguments, argv=ARGUMENTS), ARGUMENTS, "arguments")


def variables(rank, names):
    return {name: os.environ.get(name) for name in names}


@must("The user's environment variables reach every rank as they are.")
@needs(slow=True)
@about(Subject.LAUNCHER)
def test_variables_reach_the_ranks(world):
    given = {"EXPERIMENT_NAME": "it's  é=$HOME", "EXPERIMENT_NOTE": ""}
    assert_equal(world.launch(variables, list(given), variables=given), given, "variables")


@observe("Which of `RANK`, `LOCAL_RANK` and `WORLD_SIZE` does the launcher set?")
@needs(slow=True)
@about(Subject.LAUNCHER)
@when_porting("Ask the framework for the rank and the world size, and not the environment.")
def test_variables_of_the_launcher(world):
    found = world.launch(variables, ["RANK", "LOCAL_RANK", "WORLD_SIZE"], shared=True)[0]
    world.observe(", ".join(name for name in found if found[name]) or "none")


def return_history(rank):
    return bytes(2**20)


@should("A spawned function can return a megabyte, and the spawn function still ends well.")
@needs(one_host=True, slow=True)
def test_returning_from_a_spawned_function(world):
    ending = world.watch_launcher(return_history, spawn=True)
    assert ending.code == 0, f"the spawning process exited with {ending.code}"
