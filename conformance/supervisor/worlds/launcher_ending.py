"""Watches how a launcher ends, for the cases that test the launcher itself."""

import os
from dataclasses import dataclass

from conformance.results.status import Status
from conformance.supervisor.checkers.launcher import lost_reaper
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.job import Job
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.jobs.watch import wait_unjudged

#: How long after its launcher a rank may still be dying.
_ORPHAN_SECONDS = 5.0
#: A launcher that is told to stop may give its ranks this long, and only then kill them.
_GRACE_SECONDS = 30.0


@dataclass(frozen=True)
class Ending:
    #: The launcher's exit code; negative for a signal.
    code: int
    #: The ranks that outlived it.
    orphans: list[int]


def watch_ending(job: Job, limits: Limits, interrupt: int | None) -> Ending:
    history, (host,), (session,) = job.history, job.hosts, job.sessions
    wait_unjudged(job, lambda _: not session.is_sending(), limits.body)
    patience = max(limits.busy_patience, limits.launcher)
    if interrupt:
        host.ask(os.kill, history.launched[0][0], interrupt)
        patience += _GRACE_SECONDS
    if wait_unjudged(job, lambda _: history.endings, patience):
        wait_unjudged(job, lambda _: not history.live, _ORPHAN_SECONDS)
    alive = [rank.index or 0 for rank in history.ranks if not rank.death]
    if fault := lost_reaper(history):
        raise fault
    if not history.worst_ending:
        summary = f"the launcher still ran after {patience:g} s, with the ranks {alive}"
        raise Fault(Status.HANG, summary)
    return Ending(history.worst_ending.code, alive)
