"""One run of a user's script on one target, from its start to its result."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..reports.blocks import counted
from ..results.known_issues import KnownIssue, likely_issues
from ..results.redaction import without_secrets
from ..results.result import RankReport, Result
from ..results.status import Status
from ..targets.target import Target
from ..worlds.blame import name_ranks
from ..worlds.crew import Crew
from ..worlds.diagnosis import Diagnosis
from ..worlds.faults import Fault
from ..worlds.member import Member
from ..worlds.paths import bundled_folder
from ..worlds.ports import Port
from .launch import Script, process_of
from .processes import is_users
from .record import Record
from .supervisor import ScriptSupervisor

INTERRUPTED = "interrupted by Ctrl-C"


@dataclass(frozen=True)
class Settings:
    nproc: int
    has_launcher: bool
    patience: float
    time_limit: float
    checks_parameters: bool


class ScriptDiagnosis(Diagnosis):
    """In terms of the user's own lines, and of the processes that matter."""

    record: Record

    def name(self, member: Member) -> str:
        return self.record.name(member)

    def is_own(self, file: str) -> bool:
        frameworks = {member.framework_folder for member in self.crew.members}
        folders = [
            bundled_folder("conformance"),
            bundled_folder("conformance.adapters"),
            self.crew.folder,
        ]
        return is_users(
            file, tuple(f"{folder}/" for folder in (*folders, *filter(None, frameworks)))
        )

    def members(self) -> list[Member]:
        """A process that is no rank matters if it has failed, or if there are no ranks."""
        ranks = [process.member for process in self.record.ranks]
        others = [
            m
            for m in self.crew.members
            if m.index is None and (m.raised or (m.death and m.death.code) or not ranks)
        ]
        return [*ranks, *others]


def try_script(
    script: Script,
    target: Target,
    settings: Settings,
    issues: Sequence[KnownIssue],
    write: Callable[[str], None],
) -> Result:
    began, size = time.monotonic(), settings.nproc if settings.has_launcher else None
    record = Record(size, write)
    with _crew(record) as (crew, port):
        diagnosis = ScriptDiagnosis(crew, target)
        diagnosis.record = record
        supervisor = ScriptSupervisor(crew, diagnosis, record, lambda text: write(f"{text}\n"))
        crew.start(
            [process_of(script, target, size, port, crew.folder, settings.checks_parameters)],
            in_place=True,
        )
        try:
            supervisor.watch(settings.patience, settings.time_limit)
            fault = None
        except Fault as raised:
            fault = raised
        except KeyboardInterrupt:  # whoever gives up on a script wants to know where it was
            fault = replace(diagnosis.of_deadline(0, ""), summary=INTERRUPTED)
    verdict, notes = _verdict(record, fault, supervisor.failed_at, settings)
    clean = diagnosis.clean
    result = Result(
        case=without_secrets(script.name),
        target=target.label,
        framework=target.framework.name,
        version=target.build.version,
        nproc=max(
            [process.world_size for process in record.ranks if process.world_size > 1 and not size]
            or [settings.nproc]
        ),
        status=verdict.status,
        summary=clean(verdict.summary),
        launcher="native" if size else "none",
        seconds=round(time.monotonic() - began, 3),
        details=clean("\n".join(filter(None, [verdict.details, *_trails(record, verdict)]))),
        culprit=verdict.culprit,
        ranks=verdict.ranks,
        notes=tuple(map(clean, [*notes, *_hints(verdict, target)])),
        command=tuple(map(without_secrets, script.words)),
    )
    facts = [clean("{} at {}:{}".format(fact, *place)) for fact, place in record.noticed.items()]
    return replace(result, likely_issues=tuple(likely_issues(issues, result, facts)))


@contextlib.contextmanager
def _crew(record: Record) -> Iterator[tuple[Crew, int]]:
    with contextlib.ExitStack() as stack:
        port = Port()
        stack.callback(port.release)
        stack.callback(record.flush)
        crew = Crew(record.size or 0)
        stack.callback(crew.close)
        crew.echo, crew.listener = record.echo, record.hear
        yield crew, port.number


def _verdict(
    record: Record, fault: Fault | None, failed_at: float, settings: Settings
) -> tuple[Fault, list[str]]:
    """The first fault decides, and the others become notes."""
    divergence = record.replicas.first_divergence
    apart = None if fault else _world_fault(record, settings.nproc)
    faults = [one for one in (fault, apart) if one]
    if divergence:
        silent = Fault(
            Status.WRONG, str(divergence), details="The step is at {}:{}.".format(*divergence.place)
        )
        faults.insert(
            0 if record.diverged_at < failed_at + 0.5 else 1,
            replace(silent, ranks=fault.ranks if fault else ()),
        )
    if record.blindness and not any(one.status.is_defect for one in faults):
        faults.insert(
            0,
            Fault(Status.BROKEN, "the script could not be fully watched", details=record.blindness),
        )
    first, *later = faults or [Fault(Status.PASS, "every rank ended well")]
    notes = [f"Also {one.status}: {one.summary}." for one in later]
    if not divergence:
        notes.append(_what_was_checked(record, settings))
    return first, list(filter(None, [*notes, record.replicas.uneven_steps()]))


def _world_fault(record: Record, nproc: int) -> Fault | None:
    ranks = record.ranks
    if record.size:
        alone = [rank.member.index for rank in ranks if rank.world_size != nproc]
        problem = f"{name_ranks(alone)} joined no group of {nproc}" if alone and nproc > 1 else None
    elif any(rank.world_size > 1 for rank in ranks) or (nproc == 1 and len(ranks) < 2):
        problem = None
    else:
        problem = (
            f"{len(ranks)} processes each worked alone"
            if len(ranks) > 1
            else "no process joined a group of several"
        )
    states = tuple(
        RankReport(r.member.index or 0, f"finished in a world of {r.world_size or 1}")
        for r in ranks
    )
    return (
        Fault(Status.WRONG, f"the ranks never formed one world: {problem}", ranks=states)
        if problem
        else None
    )


def _what_was_checked(record: Record, settings: Settings) -> str:
    if not settings.checks_parameters:
        return "Parameters were not compared, as asked."
    if count := record.replicas.compared:
        return (
            f"The ranks held the same parameters after each of {counted(count, 'optimizer step')}."
        )
    return (
        "No parameters could be compared: no two ranks stepped an optimizer on a replicated model."
    )


def _trails(record: Record, verdict: Fault) -> Iterator[str]:
    """Where the ranks parted, and what each did last."""
    if verdict.status is Status.PASS or not verdict.ranks or not record.ranks:
        return
    if lockstep := record.lockstep(record.ranks[-1]):
        yield lockstep.describe()
    for process in record.ranks if verdict.status is not Status.WRONG else ():
        if process.recent:
            yield f"rank {process.member.index} last entered:"
            yield from (f"    {call}" for call in process.recent)


def _hints(verdict: Fault, target: Target) -> list[str]:
    if target.runtime.is_managed and "ModuleNotFoundError" in verdict.summary:
        return ["A managed environment has only the framework. Name your own with --target-python."]
    return []
