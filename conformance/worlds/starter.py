"""Starts worlds, by forking where that can be done, and tries again where that may help."""

import contextlib
from collections.abc import Callable, Iterator

from ..jobs.faults import Fault
from ..jobs.limits import Limits
from ..results.status import Status
from ..runtime.calls import Call
from .fork_servers import ForkServers
from .live import Key, LiveWorld, WorldSpec

#: Each fork server holds a framework's memory.
_TARGETS_WITH_FORK_SERVERS = 2
_ATTEMPTS = 3


class Starter:
    def __init__(self, limits: Limits, forks: bool, retire_target: Callable[[str], None]) -> None:
        """`retire_target` must end the worlds of a target whose fork servers are about to go."""
        self._limits = limits
        self._forks = forks
        self._retire_target = retire_target
        self._fork_servers: dict[str, ForkServers] = {}
        self._has_started: set[Key] = set()
        self._cannot_start: dict[Key, Fault] = {}

    def can_fork(self, spec: WorldSpec) -> bool:
        """A fork would lose a device's context, and a plugin's load may well make one."""
        cluster_options = spec.target.cluster_options
        is_plain = spec.start == "direct" and not (
            cluster_options.hosts or cluster_options.needs_survey or spec.changes
        )
        return self._forks and is_plain and spec.target.framework.can_fork

    def expect(self, spec: WorldSpec) -> None:
        """Begin to import the framework, while pytest is still collecting."""
        if self.can_fork(spec):
            self._fork_servers_of(spec).prepare(spec.size)

    def start(self, spec: WorldSpec, call: Call | None, may_fork: bool) -> LiveWorld:
        if spec.key in self._cannot_start:
            raise self._cannot_start[spec.key]
        world = self._fork(spec) if may_fork and self.can_fork(spec) else None
        try:
            world = world or self._start_afresh(spec, call, _ATTEMPTS)
        except Fault as fault:
            if fault.status.is_defect:
                self._require_any_start(spec)
            raise
        self._has_started.add(spec.key)
        return world

    def close(self) -> None:
        while self._fork_servers:
            self._fork_servers.popitem()[1].close()

    def _require_any_start(self, spec: WorldSpec) -> None:
        """A spawn function's failed start is a defect only where ranks can start without it."""
        if not any(key[:2] == spec.key[:2] for key in self._has_started):
            self.start(WorldSpec(spec.target, spec.size, "direct"), None, may_fork=False).kill()

    def _fork(self, spec: WorldSpec) -> LiveWorld | None:
        """A fork that fails is no verdict on anything: the world is then started afresh."""
        fork_servers = self._fork_servers_of(spec)
        if ready := fork_servers.ready(spec.size, self._limits.start):
            try:
                return self._started(LiveWorld(spec, ready), None)
            except Fault:
                fork_servers.failures += 1
        return None

    def _start_afresh(self, spec: WorldSpec, call: Call | None, attempts: int) -> LiveWorld:
        try:
            return self._started(LiveWorld(spec), call)
        except Fault as fault:
            if fault.is_transient and attempts > 1:
                return self._start_afresh(spec, call, attempts - 1)
            fault.is_transient = False
            is_plain = not (call or spec.arguments or spec.variables)
            if fault.status is Status.BROKEN and is_plain and spec.key not in self._has_started:
                self._cannot_start[spec.key] = fault
            raise

    def _started(self, world: LiveWorld, call: Call | None) -> LiveWorld:
        with killed_on_error(world):
            world.start(self._limits, call)
        return world

    def _fork_servers_of(self, spec: WorldSpec) -> ForkServers:
        key = spec.target.key
        if key not in self._fork_servers and len(self._fork_servers) >= _TARGETS_WITH_FORK_SERVERS:
            oldest = next(iter(self._fork_servers))
            self._retire_target(oldest)
            self._fork_servers.pop(oldest).close()
        return self._fork_servers.setdefault(key, ForkServers(spec.target))


@contextlib.contextmanager
def killed_on_error(world: LiveWorld) -> Iterator[None]:
    try:
        yield
    except BaseException:
        world.kill()
        raise
