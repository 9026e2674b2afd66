"""Which of the things that went wrong with a script gives its status."""

from collections.abc import Iterator
from dataclasses import replace

from ..reports.blocks import counted
from ..results.result import RankReport
from ..results.status import Status
from ..worlds.blame import name_ranks
from ..worlds.faults import Fault
from .record import Record

#: A fingerprint is dated when it arrives, which may be just after the failure that followed it.
_LAG_SECONDS = 0.5


def faults_of(record: Record, fault: Fault | None, failed_at: float, nproc: int) -> list[Fault]:
    """The first one decides. `fault` is what ended the script, if it did not end well."""
    ending = fault or _apart(record, nproc)
    faults = [ending] if ending else []
    if divergence := record.replicas.first_divergence:
        place = "The step is at {}:{}.".format(*divergence.place)
        silent = Fault(Status.WRONG, str(divergence), None, fault.ranks if fault else (), place)
        faults.insert(0 if record.diverged_at < failed_at + _LAG_SECONDS else 1, silent)
    if record.blindness and not (divergence or (fault and fault.status.is_defect)):
        # That no world was seen means nothing then.
        blind = Fault(Status.BROKEN, "the script could not be fully watched")
        return [replace(blind, details=record.blindness), *filter(None, [fault])]
    return faults


def checks_made(record: Record, checks_parameters: bool) -> Iterator[str]:
    replicas = record.replicas
    if not checks_parameters:
        yield "Parameters were not compared, as asked."
    elif not replicas.compared:
        yield "No parameters could be compared: no two ranks stepped an optimizer on a replica."
    elif not replicas.first_divergence:
        steps = counted(replicas.compared, "optimizer step")
        yield f"The ranks held the same parameters after each of {steps}."
    if uneven := replicas.uneven_steps():
        yield uneven


def trails(record: Record, verdict: Fault) -> Iterator[str]:
    """Where the ranks parted, and what each did last."""
    if not (verdict.ranks and record.ranks):
        return
    if lockstep := record.lockstep(record.ranks[-1]):
        yield lockstep.describe()
    for process in record.ranks if verdict.status is not Status.WRONG else ():
        if process.recent:
            yield f"rank {process.member.index} last entered:"
            yield from (f"    {call}" for call in process.recent)


def _apart(record: Record, nproc: int) -> Fault | None:
    problem = _why_no_world(record, nproc)
    states = tuple(
        RankReport(rank.member.index or 0, f"finished in a world of {rank.world_size or 1}")
        for rank in record.ranks
    )
    summary = f"the ranks never formed one world: {problem}"
    return Fault(Status.WRONG, summary, ranks=states) if problem else None


def _why_no_world(record: Record, nproc: int) -> str | None:
    ranks = record.ranks
    if record.size:
        alone = [rank.member.index for rank in ranks if rank.world_size != nproc]
        return f"{name_ranks(alone)} joined no group of {nproc}" if alone and nproc > 1 else None
    if any(rank.world_size > 1 for rank in ranks):
        return None
    if len(ranks) > 1:
        return f"{len(ranks)} processes each worked alone"
    return "no process joined a group of several" if nproc > 1 else None
