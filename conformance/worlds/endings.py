"""Watches how a launcher ends, for the cases in which the launcher itself is on trial."""

import os
from dataclasses import dataclass

from ..results.status import Status
from .crew import Crew
from .faults import Fault
from .limits import Limits
from .supervisor import Supervisor

#: How long after its launcher a rank may still be dying.
_ORPHAN_SECONDS = 5.0
#: Launchers poll their ranks every few seconds, so a known hang cannot be called much sooner.
_LEAST_PATIENCE = 10.0


@dataclass(frozen=True)
class Ending:
    #: The launcher's exit code; negative for a signal.
    code: int
    #: The ranks that outlived it.
    orphans: list[int]


def watch_ending(
    crew: Crew, supervisor: Supervisor, limits: Limits, interrupt: int | None
) -> Ending:
    wait, (squad,) = supervisor.wait_unjudged, crew.squads
    wait(lambda: not squad.station.is_sending(), limits.body)
    if interrupt:
        squad.host.ask(os.kill, squad.started[0], interrupt)
    patience = max(limits.busy_patience, _LEAST_PATIENCE)
    if not wait(lambda: bool(crew.ended), patience):
        summary = f"the launcher still ran after {patience:g} s, with the ranks {_alive(crew)}"
        raise Fault(Status.HANG, summary)
    wait(lambda: all(member.death for member in crew.members), _ORPHAN_SECONDS)
    return Ending(squad.ended[0], _alive(crew))


def _alive(crew: Crew) -> list[int]:
    return sorted(member.index or 0 for member in crew.members if not member.death)
