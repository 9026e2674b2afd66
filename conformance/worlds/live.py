"""N live ranks of one target: start them, give them calls, check them and see them off."""

import contextlib
import functools
import pickle
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from ..agent.station import Process
from ..hosts.host import HostLost, Value
from ..results.status import Status
from ..runtime import values
from ..runtime.calls import Call
from ..runtime.channel import frame
from ..runtime.entry.ddp_conformance_rank import FOLDER_VARIABLE
from ..runtime.exceptions import Unsendable
from ..targets.runtime import Changes
from ..targets.target import Target
from .blame import failures_of
from .circumstances import on_sound_hosts, setting_up
from .crew import Crew, Squad
from .diagnosis import Diagnosis
from .endings import Ending, watch_ending
from .faults import Fault
from .limits import Limits
from .member import Member
from .seating import Seat, runtimes_for, seats_for
from .supervisor import Supervisor
from .templates import Template

#: Ways of starting ranks in which the start is what a case tests.
SPAWNS = ("spawn", "multiprocessing")
#: Worlds with the same one can stand in for each other.
Key = tuple[str, int, str, Changes]
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class Shape:
    """What kind of world. `start` is `direct`, `native`, or one of `SPAWNS`."""

    target: Target
    size: int
    start: str
    #: What a launcher or a spawn function is asked to pass on to the ranks.
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    changes: Changes = ()

    @property
    def key(self) -> Key:
        return self.target.key, self.size, self.start, self.changes


def _on_sound_hosts(
    method: Callable[Concatenate["LiveWorld", Arguments], Value],
) -> Callable[Concatenate["LiveWorld", Arguments], Value]:
    @functools.wraps(method)
    def guarded(world: "LiveWorld", /, *args: Arguments.args, **named: Arguments.kwargs) -> Value:
        with on_sound_hosts(world.shape.target):
            return method(world, *args, **named)

    return guarded


class LiveWorld:
    """After a fault only `kill` is left to call, unless the world `has_merely_declined`."""

    def __init__(self, shape: Shape, templates: Sequence[Template] = ()) -> None:
        """With `templates`, the ranks are forked from them."""
        self.is_forked = bool(templates)
        self.shape = shape
        self.is_alive = True
        hosts = [runtime.host for runtime in runtimes_for(shape.target, shape.size)]
        with on_sound_hosts(shape.target), setting_up():
            shape.target.cluster.revive()
            # Inside a template's folder, which goes even if that takes this world's keepers along.
            within = templates[0].folder if templates else None
            self.crew = Crew(shape.size, hosts, [one.fork_keeper for one in templates], within)
        self.diagnosis = Diagnosis(self.crew, shape.target)
        self._supervisor = Supervisor(self.crew, self.diagnosis)

    @property
    def members(self) -> list[Member]:
        return sorted(self.crew.members, key=lambda member: member.index or 0)

    @property
    def has_merely_declined(self) -> bool:
        """Every rank has finished its call, or given it up as unsupported or skipped."""
        failures = failures_of(self.crew.members, is_leaving=False)
        are_settled = all(member.is_settled for member in self.crew.members)
        return are_settled and all(failure.status.is_untested for failure in failures)

    def has_died(self, linger: float = 0) -> bool:
        """Whether a rank has died since the last request, or does within `linger` seconds."""
        deadline = time.monotonic() + linger
        with contextlib.suppress(HostLost):  # the next request will say so
            self.crew.drain(0.01)
            while time.monotonic() < deadline:
                self.crew.poll(deadline - time.monotonic())
        return any(member.death for member in self.crew.members)

    @_on_sound_hosts
    def start(self, limits: Limits, call: Call | None = None) -> None:
        """A spawned world needs its one call now, for the part of it that runs at module level."""
        size = self.shape.size
        self.diagnosis.case_file = call.file if call else ""
        self.diagnosis.note_memory_kills()
        with setting_up():
            squads, ports = self.crew.squads, self.shape.target.framework.ports(size)
            port = squads[0].station.claim_ports(ports)
            seats = seats_for(self.shape.target, size, port, self.shape.changes)
            pairs = zip(squads, seats, strict=True)
            self.crew.start([self._processes(squad, seat, call) for squad, seat in pairs])
        try:
            patience = limits if self.shape.start in SPAWNS else None
            self._supervisor.wait(self._has_answers, limits.start, patience, " while starting")
            if self.shape.start in SPAWNS:
                return
            positions = self._answers()
            if positions != [(index, size) for index in range(size)]:
                raise Fault(Status.BROKEN, f"the ranks formed no one world; they say {positions}")
            self.check(limits, " while starting")
        except Fault as fault:
            is_tested = self.shape.start in SPAWNS and fault.status is not Status.TIMEOUT
            if not is_tested and fault.status is not Status.BROKEN:
                fault.beneath, fault.status, fault.is_transient = fault.status, Status.BROKEN, True
            raise

    def begin_case(self) -> None:
        """Forget what earlier cases printed."""
        for member in self.crew.members:
            member.output.clear()
            member.routes.clear()

    @_on_sound_hosts
    def run(self, call: Call, limits: Limits) -> list[Any]:
        self.diagnosis.case_file = call.file
        self.diagnosis.note_memory_kills()
        self._send_call("run", call)
        self._supervisor.wait(self._has_answers, limits.body, limits)
        self.crew.drain(0.01)  # for the last of their output
        return self._answers()

    @_on_sound_hosts
    def run_unguarded(self, call: Call, limits: Limits, interrupt: int | None) -> Ending:
        """Let the ranks end as the call makes them, and watch what their launcher does then."""
        self._send_call("run unguarded", call)
        return watch_ending(self.crew, self._supervisor, limits, interrupt)

    @_on_sound_hosts
    def check(self, limits: Limits, when: str = " in the check after the case") -> bool:
        """Raise unless the ranks are still in step. Return whether the world is fit for reuse."""
        size, token = self.shape.size, random.SystemRandom().randrange(1, 2**12)
        self.crew.send(lambda _: frame("check", token))
        self._supervisor.wait(self._has_answers, limits.teardown, limits, when)
        answers = self._answers()
        expected = [token * size, size * (size + 1) // 2, size]
        for index, (total, _) in enumerate(answers):
            if total not in (expected, None):
                summary = (
                    f"an all-reduce{when} gave rank {index} a wrong sum: ranks are out of step"
                )
                raise Fault(Status.WRONG, summary, details=f"expected {expected}, got {total}")
        return not any(has_leftovers for _, has_leftovers in answers)

    @_on_sound_hosts
    def stop(self, limits: Limits, judges_launcher: bool = False) -> None:
        """Let the ranks exit as a script would, and raise unless they do so cleanly."""
        crew = self.crew
        try:
            crew.send(lambda _: frame("stop"))
            crew.is_leaving = True
            self._supervisor.wait(
                lambda: all(member.death for member in crew.members),
                limits.teardown,
                limits,
                " in teardown",
            )
            if judges_launcher:
                self._supervisor.wait_for_launcher(limits.busy_patience)
        finally:
            self.kill()

    def kill(self) -> None:
        if self.is_alive:
            self.is_alive = False
            self.crew.close()

    def _send_call(self, request: str, call: Call) -> None:
        self.crew.send(
            lambda host: frame(request, *(call.carried(host.carry) if host.name else call))
        )

    def _processes(self, squad: Squad, seat: Seat, call: Call | None) -> list[Process]:
        shape, station, runtime = self.shape, squad.station, seat.runtime
        station.write("plan.json", runtime.plan(shape.start, seat.node, arguments=shape.arguments))
        if call:
            station.write("call.pickle", pickle.dumps(tuple(call.carried(squad.host.carry)), 4))
        folders = {FOLDER_VARIABLE: station.folder, "TMPDIR": station.folder}
        variables = {**seat.variables, **shape.variables, **folders}
        python, script = runtime.python, runtime.entry_script
        if shape.start == "direct":
            own = [runtime.framework.rank_variables(index, seat.node) for index in seat.node.ranks]
            return [([python, script], {**variables, **extra}) for extra in own]
        if shape.start in SPAWNS:
            return [([python, script], variables)]
        launcher = runtime.framework.launcher(seat.node)
        return [([python, *launcher, script, *shape.arguments], variables)]

    def _has_answers(self) -> bool:
        return sum(member.answer is not None for member in self.crew.members) == self.shape.size

    def _answers(self) -> list[Any]:
        answers = []
        for member in self.members:
            try:
                answers.append(values.decode_without_imports(member.answer or b""))
            except Unsendable as error:
                summary = f"the value of rank {member.index} cannot be received: {error}"
                raise Fault(Status.BROKEN, summary, member.index) from None
        return answers
