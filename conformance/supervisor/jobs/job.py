"""A set of processes on all its hosts. It puts what they do into its history."""

import contextlib
import select
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from conformance.interface.events import Dumped, Printed, Sketched
from conformance.supervisor.history.events import (
    NATIVE_STACK,
    STACKS,
    WORKER_STACKS,
    Began,
    Inspected,
    Requested,
    Sampled,
    Source,
    Ticked,
)
from conformance.supervisor.history.history import History
from conformance.supervisor.history.history_file import HistoryFile
from conformance.supervisor.history.processes import ProcessState, Tail
from conformance.targets.hosts.agent import network, threads, tracebacks
from conformance.targets.hosts.agent.reapers import Start
from conformance.targets.hosts.agent.wire import BEAT_SECONDS
from conformance.targets.hosts.host import AnyHostSession, Host
from conformance.targets.runtime import Changes
from conformance.targets.target import Target

from .findings import Request
from .paths import bundled_folder

_DUMP_SECONDS = 1.0
_QUIET_SECONDS = 0.03
_MOST_WORKERS = 32
#: In bytes. Within one host, only a bulk transfer can be slow.
_MORE_THAN_A_HEARTBEAT = 2**14


class Job:
    """Whatever waits for another host raises `HostLost` if that is gone."""

    def __init__(
        self,
        target: Target,
        size: int,
        hosts: Sequence[Host],
        is_script: bool = False,
        forks: Sequence[Start] = (),
        within: str | None = None,
        changes: Changes = (),
        arguments: Sequence[str] = (),
    ) -> None:
        """`changes` and a script's `arguments` may hold secrets, which a saved history must not."""
        self.hosts = hosts
        self.sessions: list[AnyHostSession] = []
        self.echo: Callable[[ProcessState, bytes], None] | None = None
        #: Receives the `Sketched` events for `--record`, which no history keeps.
        self.recorder: Callable[[ProcessState, Sketched], None] | None = None
        self._target = target
        self._arrivals = select.poll()
        #: While stacks are gathered, what else happens waits here: asking may have caused it.
        self._deferred: deque[tuple[Source, Any]] = deque()
        self._is_deferring = False
        self._resources = contextlib.ExitStack()
        with contextlib.ExitStack() as stack:
            stack.callback(self.close)
            for number, host in enumerate(hosts):
                self.sessions.append(host.open_session(partial(self._hear, number), forks, within))
                self._resources.callback(self.sessions[-1].close)
                self._arrivals.register(self.sessions[-1].fileno(), select.POLLIN)
            self.history = History(self._describe(size, is_script))
            self._history_file = self._resources.enter_context(
                HistoryFile(self.history.job, partial(target.redactor, changes, arguments))
            )
            stack.pop_all()

    def record(self, event: Any, source: Source = Source()) -> None:  # noqa: B008
        if self.echo and isinstance(event, Printed) and source in self.history.processes:
            self.echo(self.history.processes[source], event.data)
        if isinstance(event, Sketched):
            if self.recorder and source in self.history.processes:
                self.recorder(self.history.processes[source], event)
            return
        self._history_file.add(source, event)
        self.history.add(source, event)

    def send(self, request: Callable[[Host], bytes], event: Requested) -> None:
        """Queue it for every rank."""
        requests = list(map(request, self.hosts))
        self.record(event)
        for session, data in zip(self.sessions, requests, strict=True):
            session.send(data)

    def poll(self, seconds: float) -> bool:
        """Wait at most this long for news, and take in what has arrived."""
        if self._deferred and not self._is_deferring:
            while self._deferred:
                self.record(*reversed(self._deferred.popleft()))
            return True
        deadline = time.monotonic() + seconds
        while not sum(session.poll() for session in self.sessions):
            if (left := deadline - time.monotonic()) <= 0:
                return False
            self._arrivals.poll(1000 * min(left, BEAT_SECONDS))
        return True

    def take_in(self, seconds: float = 0.2) -> None:
        """All that is waiting, unless a process goes on for so long."""
        deadline = time.monotonic() + seconds
        while self.poll(0) and time.monotonic() < deadline:
            pass

    def tick(self, seconds: float, samples: bool) -> None:
        self.record(Ticked(seconds))
        live = self.history.live if samples else []
        for process in live:
            others = {other.pid for other in live if other.source.host == process.source.host}
            found = self.hosts[process.source.host].ask(threads.sample, process.pid, others)
            self.record(Sampled(*found), process.source)

    def inspect(self, request: Request) -> None:
        processes = [self.history.processes[source] for source in request.sources]
        is_dump = request.what in (STACKS, WORKER_STACKS)
        for process in processes:
            answer = None if is_dump else self._ask(request.what, process)
            self.record(Inspected(request.what, answer), process.source)
        if request.what == STACKS:
            self._gather_stacks([(process, process.pid, process.stacks) for process in processes])
        elif request.what == WORKER_STACKS:
            for process in processes:
                pids = dict.fromkeys(thread.pid for thread in process.activity.threads)
                workers = [pid for pid in pids if pid != process.pid]
                for pid in workers[:_MOST_WORKERS]:  # in turn, since they share a pipe
                    self._gather_stacks([(process, pid, process.worker_stacks)])

    def _ask(self, what: str, process: ProcessState) -> str | bool:
        host = self.hosts[process.source.host]
        if what == NATIVE_STACK:
            return host.ask(tracebacks.native_stack, process.pid)
        least_bytes = 1 if len(self.hosts) > 1 else _MORE_THAN_A_HEARTBEAT
        if is_sending := host.ask(network.is_sending, process.pid, least_bytes):
            self._target.cluster.check_network()  # data also looks under way on a dead link
        return is_sending

    def close(self) -> None:
        """Return once every process has ended, on the hosts that can still be reached."""
        with self._resources:
            for session in self.sessions:
                session.dismiss()

    def _describe(self, size: int, is_script: bool) -> Began:
        folders = [bundled_folder("conformance"), bundled_folder("conformance.adapters")]
        session_folders = [session.folder for session in self.sessions]
        return Began(
            size=size,
            hosts=tuple(host.name for host in self.hosts),
            is_script=is_script,
            target=self._target.label,
            lost_peer=self._target.framework.lost_peer,
            is_on_device=self._target.is_on_device,
            our_folders=tuple(f"{folder}/" for folder in (*folders, *session_folders)),
        )

    def _gather_stacks(self, requests: list[tuple[ProcessState, int, Tail]]) -> None:
        """Each has the watched process, the one to ask, and where its answer will go."""
        asked = [
            (tail, tail.text())
            for process, pid, tail in requests
            if self.hosts[process.source.host].ask(tracebacks.request_dump, pid)
        ]
        deadline, self._is_deferring = time.monotonic() + _DUMP_SECONDS, True
        try:
            while time.monotonic() < deadline:
                if not self.poll(_QUIET_SECONDS) and all(tail.text() != old for tail, old in asked):
                    return
        finally:
            self._is_deferring = False

    def _hear(self, host: int, process: int | None, event: Any) -> None:
        source, event = Source(host, process), self.hosts[host].as_ours(event)
        if self._is_deferring and not isinstance(event, Dumped | Printed):
            self._deferred.append((source, event))
        else:
            self.record(event, source)
