"""Starts worlds: ahead of time and by forking where it can, and again where that may help."""

import contextlib
from collections.abc import Callable, Iterator

from conformance.results.status import Status
from conformance.runtime.calls import Call
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.limits import Limits

from .fork_servers import ForkServer, ForkServers
from .live import Key, LiveWorld, WorldSpec

#: Each fork server holds a framework's memory.
_BUILDS_WITH_FORK_SERVERS = 2
_ATTEMPTS = 3
#: The ways of starting in which a parent imports the framework, so that it is worth forking.
_LAUNCHERS = ("native", "spawn")


class Starter:
    def __init__(self, limits: Limits, forks: bool, retire_build: Callable[[str], None]) -> None:
        """`retire_build` must end the worlds of a build whose fork servers are about to go."""
        self._limits = limits
        self._forks = forks
        self._retire_build = retire_build
        self._fork_servers: dict[str, ForkServers] = {}
        self._harmed_by_forks: set[str] = set()
        self._has_started: set[Key] = set()
        self._cannot_start: dict[Key, Fault] = {}
        #: It starts while a case runs or is waited out, and nobody has waited for it yet.
        self._spare: LiveWorld | None = None
        self.keeps_spare = True

    def can_fork(self, spec: WorldSpec) -> bool:
        """A fork would lose a device's context, and a plugin's load may well make one."""
        is_forkable = spec.start == "direct" or (spec.is_judged and spec.start in _LAUNCHERS)
        is_plain = _is_local(spec) and not (spec.changes or spec.variables)
        target = spec.target
        is_safe = target.framework.can_fork and target.build_key not in self._harmed_by_forks
        return self._forks and is_forkable and is_plain and is_safe

    def stop_forking(self, build_key: str) -> None:
        """For a build whose forked ranks fail where new interpreters do not."""
        self._harmed_by_forks.add(build_key)
        self._drop_spare()
        self._retire_build(build_key)

    def expect(self, spec: WorldSpec) -> None:
        """Begin to import the framework, while pytest is still collecting."""
        if self.can_fork(spec):
            self._fork_servers_of(spec).prepare(spec.size)

    def start(self, spec: WorldSpec, call: Call | None, may_fork: bool) -> LiveWorld:
        if spec.key in self._cannot_start:
            raise self._cannot_start[spec.key]
        is_usual = may_fork and spec.is_plain and not call
        world = self._take_spare(spec) if is_usual else None
        if not world and may_fork and self.can_fork(spec):
            world = self._fork(spec, call)
        try:
            world = world or self._start_afresh(spec, call, _ATTEMPTS)
        except Fault as fault:
            if fault.status.is_defect:
                self._require_any_start(spec)
            raise
        if is_usual and spec.key in self._has_started:  # what needed a second will need a third
            self._launch_spare(spec, world.is_forked)
        self._has_started.add(spec.key)
        return world

    def close(self) -> None:
        self._drop_spare()
        while self._fork_servers:
            self._fork_servers.popitem()[1].close()

    def _require_any_start(self, spec: WorldSpec) -> None:
        """A spawn function's failed start is a defect only where ranks can start without it."""
        if not any(key[:2] == spec.key[:2] for key in self._has_started):
            plain = WorldSpec(spec.target, spec.size, "direct", is_bundled=spec.is_bundled)
            self.start(plain, None, may_fork=False).kill()

    def _fork(self, spec: WorldSpec, call: Call | None) -> LiveWorld | None:
        """A fork that fails is no verdict on anything: the world is then started afresh."""
        if ready := self._ready_fork_servers(spec):
            try:
                return self._started(LiveWorld(spec, ready), call)
            except Fault:
                self._fork_servers_of(spec).failures += spec.start == "direct"
        return None

    def _ready_fork_servers(self, spec: WorldSpec) -> list[ForkServer]:
        count = spec.size if spec.start == "direct" else 1
        if spec.is_restart and spec.start == "direct":  # each rank takes its neighbour's
            servers = self._fork_servers_of(spec).ready(max(count, 2), self._limits.start)
            return [*servers[1:], *servers[:1]][:count]
        return self._fork_servers_of(spec).ready(count, self._limits.start)

    def _launch_spare(self, spec: WorldSpec, forks: bool) -> None:
        self._drop_spare()
        if self.keeps_spare and _is_local(spec) and not spec.changes:
            with contextlib.suppress(Fault):
                spare = LiveWorld(spec, self._ready_fork_servers(spec) if forks else ())
                with killed_on_error(spare):
                    spare.launch()
                self._spare = spare

    def _take_spare(self, spec: WorldSpec) -> LiveWorld | None:
        """A spare that has failed is no verdict either."""
        if self._spare and self._spare.spec.key == spec.key:
            spare, self._spare = self._spare, None
            with contextlib.suppress(Fault), killed_on_error(spare):
                spare.await_start(self._limits)
                return spare
        return None

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.kill()
        self._spare = None

    def _start_afresh(self, spec: WorldSpec, call: Call | None, attempts: int) -> LiveWorld:
        try:
            return self._started(LiveWorld(spec), call)
        except Fault as fault:
            if fault.is_transient and attempts > 1:
                return self._start_afresh(spec, call, attempts - 1)
            fault.is_transient = False
            is_plain = spec.is_plain and not call
            if fault.status is Status.BROKEN and is_plain and spec.key not in self._has_started:
                self._cannot_start[spec.key] = fault
            raise

    def _started(self, world: LiveWorld, call: Call | None) -> LiveWorld:
        with killed_on_error(world):
            world.launch(call)
            world.await_start(self._limits)
        return world

    def _fork_servers_of(self, spec: WorldSpec) -> ForkServers:
        key = spec.target.build_key
        if key not in self._fork_servers and len(self._fork_servers) >= _BUILDS_WITH_FORK_SERVERS:
            oldest = next(iter(self._fork_servers))
            self._retire_build(oldest)
            self._drop_spare()
            self._fork_servers.pop(oldest).close()
        return self._fork_servers.setdefault(key, ForkServers(spec.target))


def _is_local(spec: WorldSpec) -> bool:
    """It needs no other host, no device and no plugin."""
    cluster_options = spec.target.cluster_options
    return not (cluster_options.hosts or cluster_options.needs_survey)


@contextlib.contextmanager
def killed_on_error(world: LiveWorld) -> Iterator[None]:
    try:
        yield
    except BaseException:
        world.kill()
        raise
