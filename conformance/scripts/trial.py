"""One run of a user's script on one target, from its start to its result."""

import contextlib
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..results.known_issues import KnownIssue, likely_issues
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target
from ..worlds.circumstances import on_sound_hosts, setting_up
from ..worlds.crew import Crew
from ..worlds.faults import Fault
from ..worlds.paths import tidy
from ..worlds.seating import seats_for
from .diagnosis import ScriptDiagnosis
from .launch import Script, process_of
from .record import Record
from .supervisor import ScriptSupervisor
from .verdict import checks_made, faults_of, trails

INTERRUPTED = "interrupted by Ctrl-C"
_LACKS_FILE = re.compile(r"FileNotFoundError|ModuleNotFoundError|ImportError")


@dataclass(frozen=True)
class Settings:
    nproc: int
    has_launcher: bool
    patience: float
    time_limit: float
    checks_parameters: bool


def try_script(
    script: Script,
    target: Target,
    settings: Settings,
    issues: Sequence[KnownIssue],
    write: Callable[[str], None],
) -> Result:
    began, size = time.monotonic(), settings.nproc if settings.has_launcher else None
    record = Record(size, write)
    copied: list[str] = []
    with _crew(record, target) as crew:
        diagnosis = ScriptDiagnosis(crew, target, record)
        supervisor = ScriptSupervisor(crew, diagnosis, record, lambda text: write(f"{text}\n"))
        try:
            with on_sound_hosts(target):
                diagnosis.note_memory_kills()
                copied = _start(script, crew, target, settings, write)
                supervisor.watch(settings.patience, settings.time_limit)
            fault = None
        except Fault as raised:
            fault = raised
        except KeyboardInterrupt:  # whoever gives up on a script wants to know where it was
            fault = replace(diagnosis.of_deadline(0, ""), summary=INTERRUPTED)
    faults = faults_of(record, fault, supervisor.failed_at, settings.nproc)
    verdict, *later = faults or [Fault(Status.PASS, "every rank ended well")]
    notes = [f"Also {one.status}: {one.summary}." for one in later]
    if copied and verdict.status is Status.ERROR and _LACKS_FILE.search(verdict.summary):
        verdict = replace(verdict, status=Status.BROKEN)
        notes.append(f"On {', '.join(copied)} it ran in a copy, which has no data or libraries.")
    notes += checks_made(record, settings.checks_parameters)
    formed = [rank.world_size for rank in record.ranks if rank.world_size > 1 and not size]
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
        details=tidy("\n".join(filter(None, [verdict.details, *trails(record, verdict)]))),
        culprit=verdict.culprit,
        ranks=verdict.ranks,
        notes=tuple(map(tidy, [*notes, *_hints(verdict, target)])),
        **target.circumstances(),
        command=tuple(script.words),
    )
    facts = [tidy("{} at {}:{}".format(fact, *place)) for fact, place in record.noticed.items()]
    return redactor.result(
        replace(result, likely_issues=tuple(likely_issues(issues, result, facts)))
    )


@contextlib.contextmanager
def _crew(record: Record, target: Target) -> Iterator[Crew]:
    target.cluster.revive()
    with contextlib.ExitStack() as stack:
        stack.callback(record.echo.flush)
        crew = Crew(record.size or 0, target.cluster.hosts)
        stack.callback(crew.close)
        crew.echo, crew.listener = record.echo, record.hear
        yield crew


def _start(
    script: Script, crew: Crew, target: Target, settings: Settings, write: Callable[[str], None]
) -> list[str]:
    """It returns the hosts on which the script runs in a copy."""
    copied = []
    with setting_up():
        port = crew.squads[0].station.claim_ports(target.framework.ports(settings.nproc))
        seats = seats_for(target, settings.nproc, port)
        for squad, seat in zip(crew.squads, seats, strict=True):
            folder = squad.host.carry(str(Path.cwd()))
            if folder != str(Path.cwd()):
                copied.append(squad.host.name)
                write(
                    f"{squad.host.name} does not have this folder as it is here, so the script runs"
                    f" in a copy of its code. What it writes stays there, in {folder}\n"
                )
            checks = settings.checks_parameters
            process = process_of(script, squad, seat, settings.has_launcher, checks)
            squad.station.start([process], folder)
    return copied


def _hints(verdict: Fault, target: Target) -> list[str]:
    if target.runtime.is_managed and "ModuleNotFoundError" in verdict.summary:
        return ["A managed environment has only the framework. Name your own with --target-python."]
    return []
