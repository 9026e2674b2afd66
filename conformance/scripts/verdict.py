"""Which checkers watch a script, and which of the things that went wrong gives its status."""

from collections.abc import Iterator
from dataclasses import replace

from ..checkers import launcher
from ..checkers.divergence import announce_divergence, comparisons_made, divergence
from ..checkers.failure import blame, failed_helpers, first_failure
from ..checkers.hang import deadline, hang
from ..checkers.membership import has_world, ranks_apart
from ..jobs.faults import Fault
from ..jobs.findings import Checker, Finding
from ..jobs.history import History
from ..results.status import Status


def _failed_workers(history: History, nproc: int) -> Finding:
    """As many helpers as there were to be ranks have failed, and there never was a world."""
    failures = failed_helpers(history) if launcher.is_over(history) else []
    return blame(history, failures) if len(failures) == nproc > 1 and not history.ranks else None


def checkers_for(nproc: int) -> list[Checker]:
    return [
        announce_divergence,
        launcher.lost_reaper,
        first_failure,
        lambda history: _failed_workers(history, nproc),
        launcher.bad_ending,
        hang,
        lambda history: None if launcher.is_over(history) else deadline(history),
    ]


def faults_of(history: History, fault: Fault | None, nproc: int) -> list[Fault]:
    """The first one decides. `fault` is what ended the script, if it did not end well."""
    silent = divergence(history)
    if history.blindness and not (silent or (fault and fault.status.is_defect)):
        blind = Fault(Status.BROKEN, "the script could not be fully watched")
        return [replace(blind, details=history.blindness), *filter(None, [fault])]
    silent = silent and replace(silent, ranks=fault.ranks if fault else ())
    faults = filter(None, [silent, fault or ranks_apart(history, nproc)])
    return sorted(faults, key=lambda one: one.time)


def checks_made(history: History, nproc: int, checks_parameters: bool) -> Iterator[str]:
    if nproc > 1 and not has_world(history):
        yield "No process was seen to join a world of several."
    for failure in failed_helpers(history)[:3]:
        yield f"A process that is no rank {failure.event}."
    yield from (
        comparisons_made(history)
        if checks_parameters
        else ["Parameters were not compared, as asked."]
    )


def last_calls(history: History, verdict: Fault) -> Iterator[str]:
    for rank in history.ranks if verdict.ranks and verdict.status is not Status.WRONG else ():
        if rank.recent:
            yield f"{rank.name} last entered:"
            yield from (f"    {call}" for call in rank.recent)
