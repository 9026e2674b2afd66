"""Puts a rank that ended too early before the errors and waits that this gave its peers."""

from dataclasses import replace

from conformance.interface.events import Entered
from conformance.results.status import Status
from conformance.supervisor.checkers.failure import failures_of, lost_a_peer
from conformance.supervisor.checkers.wording import name_place, name_ranks
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault


def with_departure(history: History, fault: Fault) -> Fault:
    """The same fault, if nobody left."""
    of_ranks = (failure for failure in failures_of(history) if failure.process.is_rank)
    failures = {failure.process.index: failure for failure in of_ranks}
    first = failures.get(fault.culprit)
    if not (fault.status is Status.HANG or (first and lost_a_peer(history, first))):
        return fault
    for leaver in filter(_has_left, history.ranks):
        if missed := _missed_calls(history, leaver):
            victims = {rank for rank, failure in failures.items() if lost_a_peer(history, failure)}
            ranks = tuple(
                replace(rank, set_aside=rank.set_aside or rank.index in victims)
                for rank in fault.ranks
            )
            return replace(
                fault, summary=_summary(leaver, missed), culprit=leaver.index, ranks=ranks
            )
    return fault


def _has_left(process: ProcessState) -> bool:
    has_ended_well = process.death and not process.death.code
    return bool((process.finished or has_ended_well) and not process.gives_up)


def _missed_calls(history: History, leaver: ProcessState) -> dict[int, Entered]:
    """By rank, the first of its calls that the leaver never made."""
    for (generation, _), order in history.call_orders.items():
        heads = dict(zip(order.ranks, order.heads, strict=False))
        is_behind = leaver.index in heads and not heads[leaver.index]
        if generation == leaver.generation and is_behind and any(heads.values()):
            return {rank: call for rank, call in heads.items() if call}
    return {}


def _summary(leaver: ProcessState, missed: dict[int, Entered]) -> str:
    call = next(iter(missed.values()))
    was_in_loop = any(made.place == call.place for made in leaver.recent)
    deed = "left the loop" if was_in_loop else "finished"
    if leaver.finished and leaver.finished.step:
        deed += f" after step {leaver.finished.step}"
    return (
        f"{leaver.name} {deed}, while {name_ranks(list(missed))} went on to {call.name}() at"
        f" {name_place(call.place)}"
    )
