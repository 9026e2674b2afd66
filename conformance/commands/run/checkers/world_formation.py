"""Whether the processes of a script that has ended were seen to work apart."""

from conformance.results.result import RankReport
from conformance.results.status import Status
from conformance.supervisor.checkers.wording import name_place, name_ranks
from conformance.supervisor.history.history import History
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.paths import tidy


def has_world(history: History) -> bool:
    return any(rank.world_size > 1 for rank in history.ranks)


def starts_own_ranks(history: History) -> Fault | None:
    """Each of the launcher's ranks would start a world of its own, on the same port."""
    for rank in history.processes.values():
        if rank.spawned_at and not any(call.in_step for call in rank.recent):
            summary = (
                f"the script starts its own ranks at {name_place(rank.spawned_at)}, so run it with"
                " --launcher none"
            )
            return Fault(Status.BROKEN, tidy(summary))
    return None


def ranks_apart(history: History, nproc: int) -> Fault | None:
    """Silence is no evidence: a rank may do its work in a program that is not watched."""
    problem = (
        _under_a_launcher(history, nproc) if history.job.size else _on_their_own(history, nproc)
    )
    states = tuple(
        RankReport(rank.index or 0, f"finished in a world of {rank.world_size or 1}")
        for rank in history.ranks
    )
    summary = f"the ranks never formed one world: {problem}"
    return Fault(Status.WRONG, summary, ranks=states) if problem else None


def _under_a_launcher(history: History, nproc: int) -> str | None:
    seen = [
        process
        for process in history.ranks
        if process.is_followed and (process.world_size or process.has_trained)
    ]
    alone = [rank.index for rank in seen if rank.world_size != nproc]
    return f"{name_ranks(alone)} joined no group of {nproc}" if alone and nproc > 1 else None


def _on_their_own(history: History, nproc: int) -> str | None:
    processes = history.processes.values()
    launched = {
        process.launched_as for process in processes if process.has_trained and process.launched_as
    }
    if len(launched) > 1 and not has_world(history):
        return f"{len(launched)} processes each worked alone"
    if has_world(history) or not all(process.is_followed for process in processes):
        return None
    if len(history.ranks) > 1:
        return f"{len(history.ranks)} processes each worked alone"
    has_worked = any(process.is_rank or process.has_trained for process in processes)
    return "no process joined a group of several" if has_worked and nproc > 1 else None
