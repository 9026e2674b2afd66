"""Starts worlds, by forking where that can be done, and tries again where that may help."""

import contextlib
from collections.abc import Callable, Iterator

from ..results.status import Status
from ..runtime.calls import Call
from .faults import Fault
from .limits import Limits
from .live import Key, LiveWorld, Shape
from .templates import Templates

#: Each template holds a framework's memory.
_TARGETS_WITH_TEMPLATES = 2
_ATTEMPTS = 3


class Starter:
    def __init__(self, limits: Limits, forks: bool, retire_target: Callable[[str], None]) -> None:
        """`retire_target` must end the worlds of a target whose templates are about to go."""
        self._limits = limits
        self._forks = forks
        self._retire_target = retire_target
        self._templates: dict[str, Templates] = {}
        self._has_started: set[Key] = set()
        self._cannot_start: dict[Key, Fault] = {}

    def can_fork(self, shape: Shape) -> bool:
        """A fork would lose a device's context, and a plugin's load may well make one."""
        venue = shape.target.venue
        is_plain = shape.start == "direct" and not (
            venue.hosts or venue.needs_survey or shape.changes
        )
        return self._forks and is_plain and shape.target.framework.can_fork

    def expect(self, shape: Shape) -> None:
        """Begin to import the framework, while pytest is still collecting."""
        if self.can_fork(shape):
            self._templates_of(shape).prepare(shape.size)

    def start(self, shape: Shape, call: Call | None, may_fork: bool) -> LiveWorld:
        if shape.key in self._cannot_start:
            raise self._cannot_start[shape.key]
        world = self._fork(shape) if may_fork and self.can_fork(shape) else None
        try:
            world = world or self._start_afresh(shape, call, _ATTEMPTS)
        except Fault as fault:
            if fault.status.is_defect:
                self._require_any_start(shape)
            raise
        self._has_started.add(shape.key)
        return world

    def close(self) -> None:
        while self._templates:
            self._templates.popitem()[1].close()

    def _require_any_start(self, shape: Shape) -> None:
        """A spawn function's failed start is a defect only where ranks can start without it."""
        if not any(key[:2] == shape.key[:2] for key in self._has_started):
            self.start(Shape(shape.target, shape.size, "direct"), None, may_fork=False).kill()

    def _fork(self, shape: Shape) -> LiveWorld | None:
        """A fork that fails is no verdict on anything: the world is then started afresh."""
        templates = self._templates_of(shape)
        if ready := templates.ready(shape.size, self._limits.start):
            try:
                return self._started(LiveWorld(shape, ready), None)
            except Fault:
                templates.failures += 1
        return None

    def _start_afresh(self, shape: Shape, call: Call | None, attempts: int) -> LiveWorld:
        try:
            return self._started(LiveWorld(shape), call)
        except Fault as fault:
            if fault.is_transient and attempts > 1:
                return self._start_afresh(shape, call, attempts - 1)
            fault.is_transient = False
            is_plain = not (call or shape.arguments or shape.variables)
            if fault.status is Status.BROKEN and is_plain and shape.key not in self._has_started:
                self._cannot_start[shape.key] = fault
            raise

    def _started(self, world: LiveWorld, call: Call | None) -> LiveWorld:
        with killed_on_error(world):
            world.start(self._limits, call)
        return world

    def _templates_of(self, shape: Shape) -> Templates:
        key = shape.target.key
        if key not in self._templates and len(self._templates) >= _TARGETS_WITH_TEMPLATES:
            oldest = next(iter(self._templates))
            self._retire_target(oldest)
            self._templates.pop(oldest).close()
        return self._templates.setdefault(key, Templates(shape.target))


@contextlib.contextmanager
def killed_on_error(world: LiveWorld) -> Iterator[None]:
    try:
        yield
    except BaseException:
        world.kill()
        raise
