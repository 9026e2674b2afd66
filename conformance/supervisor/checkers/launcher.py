"""Finds fault with what starts and keeps the ranks."""

import re

from conformance.interface.events import LauncherEnded, Raised
from conformance.results.redaction import shortened
from conformance.results.status import Status
from conformance.supervisor.history.history import History
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import LAUNCHER_SECONDS
from conformance.supervisor.jobs.paths import tidy
from conformance.targets.hosts.agent.machine_trouble import trouble_in

from .diagnosis import describe_exit

#: A launcher that fails may list the environment that it gave the ranks.
_ENVIRONMENT_DUMP = re.compile(r"^.*(?:['\"][A-Z_]{2,}['\"]: .*){3}$", re.MULTILINE)


def lost_reaper(history: History) -> Fault | None:
    if history.has_reaper:
        return None
    summary = "the process that keeps the ranks was ended from outside"
    details = tidy(history.launcher_output.text())
    return Fault(Status.BROKEN, summary, details=details, is_transient=True, is_environmental=True)


def early_exit(history: History) -> Fault | None:
    """The launcher of a world has ended although no rank has failed or been asked to leave."""
    ending = history.worst_ending
    return (
        _of_ending(history, ending, Status.BROKEN)
        if ending and not history.request.is_last
        else None
    )


def bad_ending(history: History) -> Fault | None:
    """Once the ranks have ended well, whatever started them must do the same."""
    size, ending = history.job.size, history.worst_ending
    seconds = max(history.wait.busy_patience, LAUNCHER_SECONDS)
    has_all = len(history.ranks) >= size and bool(history.processes)
    if ending and is_over(history):
        status = Status.CRASH if has_all and size else Status.BROKEN
        return _of_ending(history, ending, status) if ending.code or not has_all else None
    if size and has_all and not history.live and history.now - history.heard_at >= seconds:
        return Fault(Status.HANG, f"the launcher still ran {seconds:g} s after its ranks")
    return None


def is_over(history: History) -> bool:
    """On every host, or on one whose launcher has failed and so left the others waiting."""
    busy = {
        process.source.host for process in history.live if process.is_rank or process.role == "main"
    }
    over = [endings[0] for host, endings in history.endings.items() if host not in busy]
    return len(over) == len(history.job.hosts) or any(ending.code for ending in over)


def _of_ending(history: History, ending: LauncherEnded, status: Status) -> Fault:
    """`status` applies unless a spawning process has said why it ended."""
    if not ending.raised:
        output = _ENVIRONMENT_DUMP.sub("[environment left out]", history.launcher_output.text())
        last_line = shortened(output.strip().rpartition("\n")[2])
        summary = f"the launcher {describe_exit(ending.code)}: {last_line}".rstrip(": ")
        return _with_trouble(Fault(status, tidy(summary), details=tidy(output)), last_line)
    raised = Raised(*ending.raised)
    status, summary = Status(raised.kind), raised.message.partition("\n")[0]
    if status.is_untested:
        return Fault(status, tidy(summary))
    summary = f"the spawning process raised {raised.type}: {summary}"
    fault = Fault(status, tidy(summary), details=tidy(raised.stack))
    return _with_trouble(fault, raised.message)


def _with_trouble(fault: Fault, last_words: str) -> Fault:
    if trouble := trouble_in(last_words):
        fault.charge_to_machine(trouble)
    return fault
