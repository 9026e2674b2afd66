"""Fills a fault with the evidence: each rank's state, line, stack and output."""

import re
import signal
from collections.abc import Iterator, Mapping, Sequence

from conformance.results.redaction import shortened
from conformance.results.result import RankReport
from conformance.results.status import Status
from conformance.supervisor.history.events import NATIVE_STACK, STACKS, WORKER_STACKS
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.findings import Request
from conformance.supervisor.jobs.paths import tidy

from . import tracebacks
from .call_order import describe_parting
from .wording import name_place

#: These frames only carried the call to the case.
_HARNESS_FRAME = re.compile(
    r'^  File "conformance/(runtime/|interface/(tracing|watching|import_hook)).*\n?(    .*\n?)*',
    re.MULTILINE,
)


def diagnose(
    history: History,
    status: Status,
    summary: str,
    culprit: int | None = None,
    states: Mapping[ProcessState, str] = {},
    set_aside: Sequence[ProcessState] = (),
    stack_age: float = 0,
) -> Fault | Request:
    """`states` replace what would be said of some processes."""
    listed = reported(history)
    unfinished = [
        process for process in listed if process in history.live and not _is_done(history, process)
    ]
    if request := tracebacks.request(history, STACKS, unfinished, stack_age):
        return request
    past_python = [process for process in unfinished if not tracebacks.main_frames(process)]
    native_stacks = tracebacks.request(history, NATIVE_STACK, past_python)
    if status is Status.HANG and native_stacks:
        return native_stacks
    is_stuck = history.job.is_script and status in (Status.HANG, Status.TIMEOUT)
    loading = [process for process in unfinished if is_stuck and not process.is_in_step]
    if request := tracebacks.request(history, WORKER_STACKS, loading):
        return request
    verb = "running" if status is Status.TIMEOUT else "blocked"
    said = {process: states.get(process) or state_of(history, process, verb) for process in listed}
    reports = tuple(_report(history, each, said[each], each in set_aside) for each in listed)
    details = tidy("\n".join([*_busy_workers(history, loading), *describe_parting(history)]))
    return Fault(status, shortened(tidy(summary)), culprit, reports, details)


def reported(history: History) -> list[ProcessState]:
    """A process that is no rank matters if it has failed, or if there are no ranks."""
    ranks = history.ranks
    others = [process for process in history.processes.values() if not process.is_rank]
    failed = [
        process for process in others if process.raised or (process.death and process.death.code)
    ]
    return [*ranks, *failed] if ranks and history.job.is_script else [*ranks, *others]


def state_of(history: History, process: ProcessState, verb: str = "blocked") -> str:
    if process.death:
        return describe_exit(process.death.code)
    if verb == "blocked" and tracebacks.is_exiting(history, process):
        return "blocked while exiting"
    if _is_done(history, process) and not process.raised:
        return "finished"
    return f"{verb} in {process.inside.name}()" if process.inside else verb


def location_of(history: History, process: ProcessState) -> str:
    """The innermost line of the case, or of a script's own code."""
    called_from = [process.inside.place] if process.inside else []
    frames = [*called_from, *tracebacks.main_frames(process)]
    if history.job.is_script:
        places = [(file, line) for file, line in frames if tracebacks.is_users(history, file)]
        library = tracebacks.library_frame(history, process) if places else None
    else:
        places = [(file, line) for file, line in frames if file == history.request.case_file]
        library = None
    through = f" through {name_place(library)}" if library else ""
    return tidy(name_place(places[-1]) + through) if places else ""


def describe_exit(code: int) -> str:
    if code >= 0:
        return f"exited with code {code}"
    try:
        return f"died of {signal.Signals(-code).name}"
    except ValueError:
        return f"died of signal {-code}"


def _busy_workers(history: History, processes: Sequence[ProcessState]) -> Iterator[str]:
    for process in processes:
        for frames in dict.fromkeys(tracebacks.busy_workers(history, process)):
            users_frames = [place for place in frames if tracebacks.is_users(history, place[0])]
            yield f"A worker of {process.name} is at {name_place((users_frames or frames)[-1])}:"
            yield from (f"    {name_place(place)}" for place in frames)


def _is_done(history: History, process: ProcessState) -> bool:
    return bool(process.raised or (process.answer is not None and not history.request.is_last))


def _report(history: History, process: ProcessState, state: str, set_aside: bool) -> RankReport:
    stack = process.raised.stack if process.raised else tracebacks.dump_of(process)
    return RankReport(
        index=-1 if process.index is None else process.index,
        state=shortened(tidy(state)),
        location=location_of(history, process),
        stack=_HARNESS_FRAME.sub("", tidy(stack)),
        native_stack=tidy(process.evidence.get(NATIVE_STACK, (0, ""))[1]),
        output=tidy(process.output.text()),
        set_aside=set_aside,
        host=history.job.hosts[process.source.host],
    )
