"""One run of a user's script on one target, from its start to its result."""

import contextlib
import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..checkers.diagnosis import diagnose
from ..checkers.launcher import is_over
from ..jobs.echo import Echo
from ..jobs.events import Awaited
from ..jobs.faults import Fault
from ..jobs.host_plans import host_plans
from ..jobs.infrastructure import on_sound_hosts, setting_up
from ..jobs.job import Job
from ..jobs.paths import tidy
from ..jobs.watch import watch
from ..results.known_issues import KnownIssue, likely_issues
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target
from .launch import Script, command_of
from .verdict import checkers_for, checks_made, faults_of, last_calls

INTERRUPTED = "interrupted by Ctrl-C"
_LACKS_FILE = re.compile(r"FileNotFoundError|ModuleNotFoundError|ImportError")


@dataclass(frozen=True)
class Settings:
    nproc: int
    has_launcher: bool
    patience: float
    time_limit: float
    checks_parameters: bool


def run_script(
    script: Script,
    target: Target,
    settings: Settings,
    issues: Sequence[KnownIssue],
    write: Callable[[str], None],
) -> Result:
    began, size = time.monotonic(), settings.nproc if settings.has_launcher else 0
    code, copied = script.code(), list[str]()
    with _job(target, size, write) as job:
        try:
            with on_sound_hosts(target):
                copied = _start(script, job, target, settings, write)
                _watch(job, settings, write)
            fault = None
        except Fault as raised:
            fault = raised
    history = job.history
    faults = faults_of(history, fault, settings.nproc)
    verdict, *later = faults or [Fault(Status.PASS, "every rank ended well")]
    notes = [f"Also {one.status}: {one.summary}." for one in later]
    if copied and verdict.status is Status.ERROR and _LACKS_FILE.search(verdict.summary):
        verdict = replace(verdict, status=Status.BROKEN)
        notes.append(f"On {', '.join(copied)} it ran in a copy, which has no data or libraries.")
    notes += checks_made(history, settings.nproc, settings.checks_parameters)
    formed = [rank.world_size for rank in history.ranks if rank.world_size > 1 and not size]
    redactor = target.redactor(arguments=script.arguments)
    result = Result(
        case=redactor.argument(script.name),
        target=target.label,
        framework=target.framework.name,
        version=target.build.version,
        nproc=max(formed, default=settings.nproc),
        status=verdict.status,
        summary=tidy(verdict.summary),
        launcher="native" if size else "none",
        seconds=round(time.monotonic() - began, 3),
        details=tidy("\n".join(filter(None, [verdict.details, *last_calls(history, verdict)]))),
        culprit=verdict.culprit,
        ranks=verdict.ranks,
        notes=tuple(map(tidy, [*notes, *_hints(verdict, target)])),
        **target.circumstances(),
        command=tuple(script.words),
    )
    facts = [tidy("{} at {}:{}".format(fact, *place)) for fact, place in history.noticed.items()]
    return redactor.result(
        replace(result, likely_issues=tuple(likely_issues(issues, result, facts, code)))
    )


@contextlib.contextmanager
def _job(target: Target, size: int, write: Callable[[str], None]) -> Iterator[Job]:
    target.cluster.revive()
    echo = Echo(write, lambda one: one.name.removeprefix("the ").removesuffix(" process"))
    with contextlib.closing(Job(target, size, target.cluster.hosts, is_script=True)) as job:
        job.echo = echo
        try:
            yield job
        finally:
            echo.flush()


def _watch(job: Job, settings: Settings, write: Callable[[str], None]) -> None:
    """A script is waited for as long as anything could end its stall."""
    limits = Awaited(settings.time_limit, settings.patience, settings.patience, math.inf)
    try:
        watch(job, limits, is_over, checkers_for(settings.nproc), lambda text: write(f"{text}\n"))
        job.take_in()
    except KeyboardInterrupt:  # whoever gives up on a script wants to know where it was
        watch(job, limits, bool, [lambda history: diagnose(history, Status.TIMEOUT, INTERRUPTED)])


def _start(
    script: Script, job: Job, target: Target, settings: Settings, write: Callable[[str], None]
) -> list[str]:
    """It returns the hosts on which the script runs in a copy."""
    copied = []
    with setting_up():
        port = job.sessions[0].claim_ports(target.framework.ports(settings.nproc))
        plans = host_plans(target, settings.nproc, port, for_script=True)
        for host, session, plan in zip(job.hosts, job.sessions, plans, strict=True):
            folder = host.carry(str(Path.cwd()))
            if folder != str(Path.cwd()):
                copied.append(host.name)
                write(
                    f"{host.name} does not have this folder as it is here, so the script runs"
                    f" in a copy of its code. What it writes stays there, in {folder}\n"
                )
            checks = settings.checks_parameters
            command = command_of(script, session, plan, settings.has_launcher, checks)
            session.start([command], folder)
    return copied


def _hints(verdict: Fault, target: Target) -> list[str]:
    if target.runtime.is_managed and "ModuleNotFoundError" in verdict.summary:
        return ["A managed environment has only the framework. Name your own with --target-python."]
    return []
