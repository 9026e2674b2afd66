"""The `world` that a test receives."""

import contextlib
import os
import reprlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from conformance.interface.features import Feature
from conformance.interface.framework import Framework
from conformance.results.redaction import printable, shortened
from conformance.results.result import RankReport
from conformance.results.status import Status
from conformance.runtime.calls import Call, ModuleLevel, set_variables
from conformance.runtime.exceptions import Unsendable
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.infrastructure import on_sound_hosts
from conformance.supervisor.jobs.limits import Limits
from conformance.supervisor.jobs.paths import tidy
from conformance.targets.runtime import Changes

from .case_calls import CaseCalls
from .launcher_ending import Ending
from .live import SPAWNS, LiveWorld, WorldSpec
from .pool import Freshness, Lease, Pool


class World:
    """One attempt at one case. Ranks start when they are first needed."""

    def __init__(
        self,
        pool: Pool,
        spec: WorldSpec,
        case: str,
        limits: Limits,
        fresh: Freshness,
    ) -> None:
        self._pool = pool
        self._spec = spec
        self._case = CaseCalls(case, limits)
        self._fresh = fresh
        self._lease: Lease | None = None
        #: The cases that had run in the same ranks before this one.
        self.predecessors: list[CaseCalls] = []
        self.was_forked = False
        #: The kind of world in which it shared a launcher or a spawn function with other cases.
        self.shared: WorldSpec | None = None
        self.routes: list[str] = []
        self.observations: list[Any] = []
        self.has_run = False
        #: All that were raised in the test, which may have caught them.
        self.faults: list[Fault] = []
        #: The variables that the test had set when its ranks started.
        self.changes: Changes = ()
        self.is_bundled = spec.is_bundled
        self._last: tuple[LiveWorld, list[Any], list[str]] | None = None

    @property
    def size(self) -> int:
        """The number of ranks."""
        return self._spec.size

    @property
    def hosts(self) -> int:
        """The number of hosts. Each has as many ranks, which are numbered in a row."""
        return len(self._spec.hosts)

    @property
    def framework(self) -> Framework:
        """The target's adapter."""
        return self._spec.target.framework

    @property
    def module(self) -> str:
        """The name under which a rank imports the framework."""
        return self._spec.target.framework.module

    @property
    def other_strategies(self) -> list[str]:
        """Those that the framework has besides the target's. `restart` takes one."""
        target = self._spec.target
        return [name for name in target.framework.strategies if name != target.strategy]

    def run(self, fn: Callable[..., Any], *args: Any, **named: Any) -> list[Any]:
        """Call `fn(rank, *args, **named)` on every rank, and return the values in rank order."""
        __tracebackhide__ = True
        with self._noting_faults():
            call = self._pack(partial(fn, **named) if named else fn, args)
            if self._lease:
                self._pass_variables_on(self._lease)
            return self._run_in((self._lease or self._take()).world, call)

    def restart(
        self, fn: Callable[..., Any], *args: Any, size: int | None = None, strategy: str = ""
    ) -> list[Any]:
        """As `run`, in new interpreters, which then exit."""
        __tracebackhide__ = True
        target = self._spec.target.under(strategy) if strategy else self._spec.target
        spec = replace(self._spec, target=target, size=size or self.size, is_restart=True)
        fresh = Freshness.UNUSED if self.is_bundled else Freshness.PRISTINE
        return self._run_once(spec, fn, args, fresh)

    def launch(
        self,
        fn: Callable[..., Any],
        *args: Any,
        size: int | None = None,
        argv: Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
        shared: bool = False,
    ) -> list[Any]:
        """As `run`, in new ranks under the framework's own launcher, which then exit.

        The launcher is given the script's arguments `argv`, and further environment `variables`.
        Without those, a test that does nothing else can use a launch that is `shared` with others.
        """
        __tracebackhide__ = True
        spec = replace(self._spec, size=size or self.size, start="native")
        spec = replace(spec, arguments=tuple(argv), variables=variables or {})
        return self._share(spec, fn, args) if shared else self._run_once(spec, fn, args)

    def spawn(
        self,
        fn: Callable[..., Any],
        *args: Any,
        standard_library: bool = False,
        argv: Sequence[str] = (),
        shared: bool = False,
    ) -> list[Any]:
        """As `launch`, through the framework's spawn function or through `multiprocessing`.

        `argv` goes through the spawn function's arguments, and ends up in the ranks' `sys.argv`.
        """
        __tracebackhide__ = True
        start = "multiprocessing" if standard_library else "spawn"
        spec = replace(self._spec, start=start, arguments=tuple(argv))
        return self._share(spec, fn, args) if shared else self._run_once(spec, fn, args)

    def watch_launcher(
        self, fn: Callable[..., Any], *args: Any, spawn: bool = False, interrupt: int | None = None
    ) -> Ending:
        """Run `fn` as the rest of a script, and report how the launcher or spawn function ends.

        What the ranks do is no fault here. The signal `interrupt` goes to the launcher alone.
        """
        if self.hosts > 1:
            self.skip("a launcher knows only its own host's ranks")
        call = self._pack(fn, args)
        world = self._take_once(replace(self._spec, start="spawn" if spawn else "native"), call)
        self.has_run = True
        try:
            return world.run_unguarded(call, self._case.limits, interrupt)
        finally:
            world.kill()

    def run_in_doomed_ranks(
        self, signals: Sequence[int], fn: Callable[..., Any], *args: Any
    ) -> list[Any]:
        """As `run`, in new ranks that are then killed.

        A rank's death by one of the `signals` is planned. It ends the call, which returns nothing.
        """
        __tracebackhide__ = True
        with self._noting_faults():
            call = self._pack(fn, args)
            world = self._take_once(replace(self._spec, start="direct"), call)
            self.has_run = True
            try:
                return world.run_to_a_death(call, self._case.limits, signals)
            finally:
                world.kill()

    def observe(self, value: Any) -> None:
        """Record the answer of an `observe` case."""
        self.observations.append(value)

    def clean_observation(self, text: str) -> str:
        """A bundled case observes only its own words, which no variable's value may change."""
        target = self._spec.target
        return (
            printable(text)
            if self._spec.is_bundled
            else target.redactor(self.changes).secrets_only(tidy(text))
        )

    def skip(self, reason: str) -> NoReturn:
        """End the case as `skipped`, for something that this run lacks."""
        raise Fault(Status.SKIPPED, tidy(reason))

    def has(self, feature: Feature) -> bool:
        """Whether the framework has that trait, for a part of a case."""
        return feature not in self._spec.target.lacks

    def require(self, feature: Feature) -> None:
        """End the case as `unsupported`, unless the framework has that trait."""
        if not self.has(feature):
            raise Fault(Status.UNSUPPORTED, self._spec.target.lacks[feature])

    def require_shared(self, folder: Path) -> None:
        """Skip the case unless all hosts see this folder."""
        with on_sound_hosts(self._spec.target):
            if not self._spec.target.cluster.shares(folder):
                self.skip("needs a folder that all hosts share; name one with --basetemp")

    def finish(self, is_misuse: bool = False, defers_exit: bool = False) -> None:
        """Raise whatever the case left behind in its ranks, and pass them on if healthy.

        An exit takes far longer than a fork, so several cases can share a deferred one.
        """
        lease, self._lease = self._lease, None
        if not lease:
            return
        self._case.is_healthy &= not is_misuse
        try:
            is_fit = lease.world.check(self._case.limits)
            if is_fit and not self._fresh:
                lease.served.add(self._case)
                self._pool.give_back(lease)
            elif is_fit and defers_exit and lease.world.is_forked:
                lease.served.add(self._case)
                self._pool.write_off(lease)
            else:
                lease.world.stop(self._case.limits)
        except BaseException:
            self._pool.write_off(lease)
            raise

    def abandon(self) -> None:
        if self._lease:
            self._pool.write_off(self._lease)
            self._lease = None

    def last_values(self) -> tuple[RankReport, ...]:
        """What each rank last returned and printed, for a case that found it wrong."""
        if not self._last:
            return ()
        world, answers, outputs = self._last
        show = _Abbreviator().repr
        hosts = [world.job.hosts[rank.source.host].name for rank in world.ranks]
        return tuple(
            RankReport(
                index,
                tidy(f"returned {shortened(show(answer), 400)}"),
                output=tidy(output),
                host=host,
            )
            for index, (answer, output, host) in enumerate(
                zip(answers, outputs, hosts, strict=True)
            )
        )

    @contextlib.contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.faults.append(fault)
            raise

    def _take(self) -> Lease:
        """Ranks start with the test's variables, since many are read only at an import."""
        self._spec = self._as_set_now(self._spec)
        self._lease = self._pool.take(self._spec, self._fresh)
        self.predecessors = self.predecessors or list(self._lease.served)
        self.was_forked |= self._lease.world.is_forked
        self._lease.world.begin_case()
        return self._lease

    def _as_set_now(self, spec: WorldSpec) -> WorldSpec:
        self.changes = spec.target.runtime.changes()
        return replace(spec, changes=self.changes)

    def _pass_variables_on(self, lease: Lease) -> None:
        """Those that the test has set since its last call. No other test gets such ranks."""
        changes = self._spec.target.runtime.changes()
        if news := set(changes) ^ set(self._spec.changes):
            values = {name: os.environ.get(name) for name, _ in news}
            self._spec = replace(self._spec, changes=changes)
            self._fresh = max(self._fresh, Freshness.UNUSED)
            self._run_in(lease.world, Call.pack(set_variables, (values,), is_bundled=True))

    def _run_in(self, world: LiveWorld, call: Call) -> list[Any]:
        self._case.calls.append(call)
        began = time.monotonic()
        try:
            return self._call(world, call)
        except BaseException as error:
            self._case.is_healthy = False
            if not world.survives(error):
                self.abandon()
            elif isinstance(error, Fault) and error.status is Status.SKIPPED:
                self._case.calls.pop()  # a control that raised may well crash in a replay
            raise
        finally:
            if self._spec.is_bundled:  # a user's tests keep their ranks however long they take
                self._case.seconds += time.monotonic() - began

    def _share(self, spec: WorldSpec, fn: Callable[..., Any], args: tuple[Any, ...]) -> list[Any]:
        """How a shared launcher ends is seen later, and charged to each case that it served."""
        is_usual = spec.is_plain and spec.size == self.size and not spec.target.is_on_device
        runs_at_import = any(isinstance(argument, ModuleLevel) for argument in args)
        if self._fresh or self.has_run or runs_at_import or not is_usual:
            return self._run_once(spec, fn, args)
        self.shared = self._spec = replace(spec, is_judged=True)
        return self.run(fn, *args)

    def _take_once(
        self, spec: WorldSpec, call: Call, fresh: Freshness = Freshness.UNUSED
    ) -> LiveWorld:
        """Unless it is pristine, the launcher itself may be forked. Its ranks never are."""
        if spec.target.is_on_device:  # the case's other ranks must leave the devices first
            self.finish()
        spec = replace(self._as_set_now(spec), is_judged=True)
        early_call = call if spec.start in SPAWNS else None
        world = self._pool.take(spec, max(fresh, self._fresh), early_call).world
        self.was_forked |= world.is_forked
        return world

    def _run_once(
        self,
        spec: WorldSpec,
        fn: Callable[..., Any],
        args: tuple[Any, ...],
        fresh: Freshness = Freshness.UNUSED,
    ) -> list[Any]:
        with self._noting_faults():
            call = self._pack(fn, args)
            world = self._take_once(spec, call, fresh)
            try:
                answers = self._call(world, call)
                world.stop(self._case.limits)
            finally:
                world.kill()
        return answers

    def _call(self, world: LiveWorld, call: Call) -> list[Any]:
        self.has_run = True
        try:
            answers = world.run(call, self._case.limits)
            self._last = world, answers, [rank.output.text() for rank in world.ranks]
            return answers
        finally:
            routes = (route for rank in world.ranks for route in rank.routes)
            self.routes = list(dict.fromkeys([*self.routes, *routes]))

    def _pack(self, fn: Callable[..., Any], args: tuple[Any, ...]) -> Call:
        try:
            return Call.pack(fn, args, self._spec.is_bundled)
        except Unsendable as error:
            raise Fault(Status.BROKEN, f"the call cannot be sent to the ranks: {error}") from None


class _Abbreviator(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
            return " ".join(np.array2string(value, threshold=16, precision=4).split())
        if isinstance(value, dict | list | tuple | set):
            return super().repr1(value, level)
        return shortened(repr(value), 200 if isinstance(value, str) else 60)

    def repr_instance(self, value: Any, _level: int) -> str:
        return shortened(repr(value), 200)
