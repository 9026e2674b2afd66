"""Turns the state of a world that has gone wrong into a fault that names the cause."""

import json
import math
import re
import signal
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..agent import machine
from ..agent.dumps import native_stack
from ..agent.threads import is_stopped
from ..hosts.host import Host
from ..results.redaction import shortened
from ..results.result import RankReport
from ..results.status import Status
from ..targets.target import Target
from . import blame, stacks
from .crew import Crew
from .faults import Fault
from .member import Member
from .paths import tidy

#: A launcher that fails may list the environment that it gave the ranks.
_ENVIRONMENT_DUMP = re.compile(r"^.*(?:['\"][A-Z_]{2,}['\"]: .*){3}$", re.MULTILINE)


@dataclass
class Diagnosis:
    crew: Crew
    target: Target
    #: The file of the function that the ranks were last given.
    case_file: str = ""
    _memory_kills: dict[Host, int] = field(default_factory=dict)
    _counted: float = -math.inf

    def note_memory_kills(self) -> None:
        """Those so far explain no later death. Counting takes as long as a small call."""
        if time.monotonic() > self._counted + 1:
            hosts = [squad.host for squad in self.crew.squads]
            self._memory_kills = {host: host.ask(machine.memory_kills) for host in hosts}
            self._counted = time.monotonic()

    def of_failures(self, failures: Sequence[blame.Failure], when: str) -> Fault:
        """Some rank raised or died. `when` is empty for the body of a case."""
        first = blame.first_fault(failures, self.target.framework.lost_peer)
        if first.status.is_untested:
            return Fault(first.status, shortened(tidy(first.event)))
        states = {
            failure.member: (failure.event, failure is not first and self._follows(failure, first))
            for failure in failures
        }
        culprit = first.member.index
        inside = first.member.inside
        summary = f"{self.name(first.member)} {first.event}"
        if inside and not first.member.raised:
            summary += f" in {inside.name}()"
        fault = self._fault(first.status, summary, when, culprit, states)
        if first.status is Status.BROKEN and "raised ModuleNotFoundError" in first.event:
            fault.summary += f", which the interpreter of {self.target.label} does not have"
            fault.is_environmental = True
        trouble = machine.trouble_in(first.words[-1000:] if first.code else first.words)
        if first.code is not None and not trouble:
            host = first.member.host
            folder = next(one.station.folder for one in self.crew.squads if one.host is host)
            trouble = host.ask(machine.trouble_behind, first.code, folder, self._memory_kills[host])
        if trouble:
            fault.status, fault.is_transient, fault.is_environmental = Status.BROKEN, True, True
            fault.summary = f"{trouble}: {fault.summary}"
        return fault

    def of_stall(self, seconds: float, when: str) -> Fault:
        stopped = [member for member in self._live() if member.host.ask(is_stopped, member.pid)]
        states = dict.fromkeys(stopped, ("is stopped by a signal", False))
        # Noted first, because the request for stacks interrupts some kinds of wait.
        waiting = [member for member in self._live() if not member.is_settled] or self._live()
        outside = [member for member in waiting if not member.inside]
        fault = self._fault(Status.HANG, "", when, None, states)
        # A rank that waits inside the framework for a peer is a victim of one that waits outside.
        outside = [member for member in outside if not self._stack_ends_in_framework(member)]
        suspects = [member.index for member in stopped or outside or waiting]
        fault.culprit = suspects[0] if len(suspects) == 1 else None
        groups: dict[str, list[int | None]] = {}
        for report in fault.ranks:
            index = None if report.index < 0 else report.index
            if index in suspects:
                groups.setdefault(report.state, []).append(index)
        parts = [f"{blame.name_ranks(ranks)} {state}" for state, ranks in groups.items()]
        fault.summary = f"{', '.join(parts)}{when}; no progress for {seconds:.0f} s"
        return fault

    def of_deadline(self, seconds: float, when: str) -> Fault:
        summary = f"still progressing after {seconds:g} s"
        return self._fault(Status.TIMEOUT, summary, when, None, {}, verb="running")

    def of_lost_parent(self, code: int, status: Status = Status.BROKEN) -> Fault:
        """A launcher or a spawning parent ended badly. `status` applies unless it says why."""
        record = next(filter(None, (s.station.read("parent.json") for s in self.crew.squads)), None)
        if not record:
            output = _ENVIRONMENT_DUMP.sub("[environment left out]", self.crew.output.text())
            last_line = shortened(output.strip().rpartition("\n")[2])
            summary = f"the launcher {blame.describe_exit(code)}: {last_line}".rstrip(": ")
            return Fault(status, tidy(summary), details=tidy(output))
        raised = json.loads(record)
        status, summary = Status(raised["kind"]), raised["message"].partition("\n")[0]
        if status.is_untested:
            return Fault(status, tidy(summary))
        status = Status.BROKEN if machine.trouble_in(raised["message"]) else status
        summary = f"the spawning process raised {raised['type']}: {summary}"
        return Fault(status, tidy(summary), details=tidy(raised["stack"]))

    def waits_in_framework(self, member: Member) -> bool:
        """Whether a rank's wait is the framework's, and not one that the case's code chose."""
        if member.inside:
            return True
        stacks.request_python_stacks(self.crew, [member])
        answer = self._stack_ends_in_framework(member)
        member.stacks.clear()
        return answer

    def name(self, member: Member) -> str:
        return blame.name_ranks([member.index])

    def is_own(self, file: str) -> bool:
        """Whether a report should point to lines in this file."""
        return file == self.case_file

    def members(self) -> list[Member]:
        """Those that a report lists."""
        return sorted(self.crew.members, key=lambda member: member.index or 0)

    def location(self, member: Member) -> str:
        called_from = [member.inside.place] if member.inside else []
        places = [place for place in (*called_from, *self._frames(member)) if self.is_own(place[0])]
        return tidy("{}:{}".format(*places[-1])) if places else ""

    def _fault(
        self,
        status: Status,
        summary: str,
        when: str,
        culprit: int | None,
        states: dict[Member, tuple[str, bool]],
        verb: str = "blocked",
    ) -> Fault:
        members = self.members()
        # Noted first, because asking for stacks wakes a rank that was stopped.
        for member in members:
            states.setdefault(member, (self._state(member, verb), False))
        parting = blame.where_ranks_part(members)
        unfinished = [m for m in self._live() if states[m][0] != "finished" and not m.raised]
        stacks.request_python_stacks(self.crew, unfinished)
        wants_native = status is Status.HANG
        reports = tuple(
            self._report(member, *states[member], wants_native and member in unfinished)
            for member in members
        )
        summary = shortened(tidy(summary)) + when
        return Fault(status, summary, culprit, reports, parting)

    def _state(self, member: Member, verb: str) -> str:
        if member.death:
            return blame.describe_exit(member.death.code)
        if member.answer is not None:
            return f"{verb} while exiting" if self.crew.is_leaving else "finished"
        return f"{verb} in {member.inside.name}()" if member.inside else verb

    def _report(self, member: Member, state: str, set_aside: bool, native: bool) -> RankReport:
        frames = self._frames(member)
        stack = member.raised["stack"] if member.raised else member.stacks.text()
        return RankReport(
            index=-1 if member.index is None else member.index,
            state=shortened(tidy(state)),
            location=self.location(member),
            stack=stacks.without_harness(tidy(stack)),
            native_stack=tidy(member.host.ask(native_stack, member.pid))
            if native and not frames
            else "",
            output=tidy(member.output.text()),
            set_aside=set_aside,
            host=member.host.name,
        )

    def _frames(self, member: Member) -> list[tuple[str, int]]:
        return (
            member.raised["frames"] if member.raised else stacks.main_frames(member.stacks.text())
        )

    def _stack_ends_in_framework(self, member: Member) -> bool:
        frames = self._frames(member)
        return bool(frames) and frames[-1][0].startswith(f"{member.framework_folder}/")

    def _follows(self, failure: blame.Failure, first: blame.Failure) -> bool:
        was_ended_by_launcher = failure.code == -signal.SIGTERM != first.code
        return was_ended_by_launcher or blame.is_consequence(
            failure, self.target.framework.lost_peer
        )

    def _live(self) -> list[Member]:
        return [member for member in self.members() if member.pid and not member.death]
