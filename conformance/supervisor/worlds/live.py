"""N live ranks of one target: start them, give them calls, check them and see them off."""

import contextlib
import functools
import math
import pickle
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec

from conformance.results.cells import Cell
from conformance.results.status import Status
from conformance.runtime import values
from conformance.runtime.calls import Call
from conformance.runtime.channel import frame
from conformance.runtime.entry.ddp_conformance_rank import FOLDER_VARIABLE
from conformance.runtime.exceptions import Unsendable
from conformance.supervisor.checkers import launcher
from conformance.supervisor.checkers.failure import failures_of, first_failure
from conformance.supervisor.checkers.hang import deadline, hang
from conformance.supervisor.history.events import Awaited, Requested, Reused
from conformance.supervisor.history.history import History
from conformance.supervisor.history.processes import ProcessState
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.host_plans import HostPlan, host_plans, runtimes_for
from conformance.supervisor.jobs.infrastructure import on_sound_hosts, setting_up
from conformance.supervisor.jobs.job import Job
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.jobs.watch import check, watch
from conformance.targets.hosts.agent.session import Command
from conformance.targets.hosts.host import PRIVATE, AnyHostSession, Host, HostLost, Value
from conformance.targets.runtime import Changes
from conformance.targets.target import Target

from .fork_servers import ForkServer
from .launcher_ending import Ending, watch_ending

CHECKERS = (launcher.lost_reaper, first_failure, launcher.early_exit, hang, deadline)
#: Ways of starting ranks in which the start is what a case tests.
SPAWNS = ("spawn", "multiprocessing")
#: Worlds with the same one can stand in for each other.
Key = tuple[str, int, str, Changes, bool, bool, bool]
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True)
class WorldSpec:
    """What kind of world. `start` is `direct`, `native`, or one of `SPAWNS`."""

    target: Target
    size: int
    start: str
    #: What a launcher or a spawn function is asked to pass on to the ranks.
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    changes: Changes = ()
    #: Whether what starts the ranks is under test too, and must end well once they have.
    is_judged: bool = False
    #: Whether it runs our own code only, and none of a user's.
    is_bundled: bool = False
    #: Whether it is kept after an error that every rank raises. Nothing is learnt from its exit.
    outlives_errors: bool = False
    #: Its ranks must share no hash seed or address with the earlier ranks of their indices.
    is_restart: bool = False

    @property
    def hosts(self) -> list[Host]:
        if self.is_bundled and self.target.cluster_options.has_private_network:
            return [PRIVATE]
        return [runtime.host for runtime in runtimes_for(self.target, self.size)]

    @property
    def is_plain(self) -> bool:
        return not (self.arguments or self.variables or self.is_restart)

    def cell(self, case: str) -> Cell:
        release = self.target.framework.name, self.target.build.version
        return Cell(case, *release, self.size, self.start, **self.target.circumstances())

    @property
    def key(self) -> Key:
        uses = self.is_judged, self.is_bundled, self.outlives_errors
        return self.target.key, self.size, self.start, self.changes, *uses


def _on_sound_hosts(
    method: Callable[Concatenate["LiveWorld", Arguments], Value],
) -> Callable[Concatenate["LiveWorld", Arguments], Value]:
    @functools.wraps(method)
    def guarded(world: "LiveWorld", /, *args: Arguments.args, **named: Arguments.kwargs) -> Value:
        with on_sound_hosts(world.spec.target):
            return method(world, *args, **named)

    return guarded


class LiveWorld:
    """After a fault only `kill` is left to call, unless the world `survives` it."""

    def __init__(self, spec: WorldSpec, fork_servers: Sequence[ForkServer] = ()) -> None:
        """With `fork_servers`, the ranks are forked from them."""
        self.is_forked = bool(fork_servers)
        self.spec = spec
        self.is_alive = True
        hosts = spec.hosts
        with on_sound_hosts(spec.target), setting_up():
            spec.target.cluster.revive()
            # A fork server's folder is removed even if its end takes this world's reapers along.
            within = fork_servers[0].folder if fork_servers else None
            forks = [server.fork_reaper for server in fork_servers]
            self.job = Job(
                spec.target, spec.size, hosts, forks=forks, within=within, changes=spec.changes
            )
        self._history = self.job.history

    @property
    def ranks(self) -> list[ProcessState]:
        return self._history.ranks

    def survives(self, error: BaseException) -> bool:
        """Whether every rank has given its call up alike, so that they may go on.

        One that finished instead may have sent a message, which a later case would receive.
        """
        raised = [rank.raised for rank in self.ranks if rank.raised and not rank.death]
        if not isinstance(error, Fault) or len(raised) < len(self.ranks):
            return False
        if error.status is Status.ERROR and self.spec.outlives_errors:
            return len({exception.type for exception in raised}) == 1
        statuses = [error.status, *(failure.status for failure in failures_of(self._history))]
        return all(status.is_untested for status in statuses)

    def has_died(self, linger: float = 0) -> bool:
        """Whether a rank has died since the last request, or does within `linger` seconds."""
        until = time.monotonic() + linger
        with contextlib.suppress(HostLost):  # the next request will say so
            self.job.take_in(0.01)
            while time.monotonic() < until:
                self.job.poll(until - time.monotonic())
        return any(rank.death for rank in self.ranks)

    @_on_sound_hosts
    def launch(self, call: Call | None = None) -> None:
        """A spawned world needs its call now if a part of that runs at module level."""
        size, sessions = self.spec.size, self.job.sessions
        self.job.record(Requested(call.file if call else ""))
        with setting_up():
            port = sessions[0].claim_ports(self.spec.target.framework.ports(size))
            plans = host_plans(self.spec.target, size, port, self.spec.changes)
            for session, plan in zip(sessions, plans, strict=True):
                session.start(self._commands(session, plan, call))

    @_on_sound_hosts
    def await_start(self, limits: Limits) -> None:
        size = self.spec.size
        try:
            patience = limits if self.spec.start in SPAWNS else None
            self._wait(_have_answered, limits.start, patience, " while starting")
            if self.spec.start in SPAWNS:
                return
            positions = self._answers()
            if positions != [(index, size) for index in range(size)]:
                raise Fault(Status.BROKEN, f"the ranks formed no one world; they say {positions}")
            self.check(limits, " while starting")
        except Fault as fault:
            is_tested = self.spec.start in SPAWNS and fault.status is not Status.TIMEOUT
            if not is_tested and fault.status is not Status.BROKEN:
                fault.original_status, fault.status = fault.status, Status.BROKEN
                fault.is_transient = True
            raise

    def begin_case(self) -> None:
        """Forget what earlier cases printed."""
        self.job.record(Reused())

    @_on_sound_hosts
    def run(self, call: Call, limits: Limits) -> list[Any]:
        self._send_call("run", call)
        self._wait(_have_answered, limits.body, limits)
        return self._answers()

    @_on_sound_hosts
    def run_to_a_death(self, call: Call, limits: Limits, signals: Sequence[int]) -> list[Any]:
        """There are no answers if a rank dies of one of the signals, and nothing is judged."""

        def has_died(history: History) -> bool:
            return any(rank.death and -rank.death.code in signals for rank in history.ranks)

        self._send_call("run", call)
        watch(
            self.job,
            limits.of_wait(limits.body),
            until=lambda history: has_died(history) or _have_answered(history),
            checkers=[lambda history: None if has_died(history) else check(history, CHECKERS)],
        )
        return [] if has_died(self._history) else self._answers()

    @_on_sound_hosts
    def run_unguarded(self, call: Call, limits: Limits, interrupt: int | None) -> Ending:
        """Let the ranks end as the call makes them, and watch what their launcher does then."""
        self._send_call("run unguarded", call)
        return watch_ending(self.job, limits, interrupt)

    @_on_sound_hosts
    def check(self, limits: Limits, when: str = " in the check after the case") -> bool:
        """Raise unless the ranks are still in step. Return whether the world is fit for reuse."""
        size, token = self.spec.size, random.SystemRandom().randrange(1, 2**12)
        self.job.send(lambda _: frame("check", token), self._history.request)
        self._wait(_have_answered, limits.teardown, limits, when)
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
    def stop(self, limits: Limits) -> None:
        """Let the ranks exit as a script would, and raise unless they do so cleanly."""
        try:
            self.job.send(lambda _: frame("stop"), self._history.request._replace(is_last=True))
            self._wait(lambda history: not history.live, limits.teardown, limits, " in teardown")
            if self.spec.is_judged:
                awaited = Awaited(math.inf, busy_patience=limits.busy_patience)
                checkers = launcher.lost_reaper, launcher.bad_ending
                watch(self.job, awaited, launcher.is_over, checkers)
        finally:
            self.kill()

    def kill(self) -> None:
        if self.is_alive:
            self.is_alive = False
            self.job.close()

    def _wait(
        self,
        until: Callable[[History], bool],
        seconds: float,
        limits: Limits | None,
        when: str = "",
    ) -> None:
        """Without `limits`, only the deadline ends a stall."""
        awaited = limits.of_wait(seconds, when) if limits else Awaited(seconds, when=when)
        watch(self.job, awaited, until, CHECKERS)

    def _send_call(self, request: str, call: Call) -> None:
        self.job.send(
            lambda host: frame(request, *(call.carried(host.carry) if host.name else call)),
            Requested(call.file),
        )

    def _commands(
        self, session: AnyHostSession, plan: HostPlan, call: Call | None
    ) -> list[Command]:
        spec, runtime = self.spec, plan.runtime
        session.write("plan.json", runtime.plan(spec.start, plan.node, arguments=spec.arguments))
        if call:
            session.write("call.pickle", pickle.dumps(tuple(call.carried(runtime.host.carry)), 4))
        folders = {FOLDER_VARIABLE: session.folder, "TMPDIR": session.folder}
        variables = {**plan.variables, **spec.variables, **folders}
        python, script = runtime.python, runtime.entry_script
        if spec.start == "direct":
            of_ranks = [
                runtime.framework.rank_variables(index, plan.node) for index in plan.node.ranks
            ]
            return [([python, script], {**variables, **extra}) for extra in of_ranks]
        if spec.start in SPAWNS:
            return [([python, script], variables)]
        return [
            ([python, *runtime.framework.launcher(plan.node), script, *spec.arguments], variables)
        ]

    def _answers(self) -> list[Any]:
        answers = []
        for rank in self.ranks:
            try:
                answers.append(values.decode_without_imports(rank.answer or b""))
            except Unsendable as error:
                summary = f"the value of rank {rank.index} cannot be received: {error}"
                raise Fault(Status.BROKEN, summary, rank.index) from None
        return answers


def _have_answered(history: History) -> bool:
    answers = sum(process.answer is not None for process in history.processes.values())
    return answers == history.job.size
