"""A world's processes and the lines to them. It gathers what they say, and judges nothing."""

import contextlib
import os
import selectors
import shutil
import signal
import socket
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from .keepers import Keeper, Start, start_afresh
from .member import Death, Listener, Member, Tail

#: A command and its environment.
Process = tuple[list[str], dict[str, str]]
_CHUNK = 2**20


class Crew:
    def __init__(self, size: int, forks: Sequence[Start] = (), within: Path | None = None) -> None:
        """With `forks`, each process is forked by a keeper of its own that one of them starts."""
        self.size = size
        self.members: list[Member] = []
        #: What the launcher or the spawning parent printed.
        self.output = Tail()
        #: The processes that the keeper started, and the exit codes of those that have ended.
        self.started: list[int] = []
        self.ended: dict[int, int] = {}
        self.has_keeper = True
        #: The ranks have been asked to exit.
        self.is_leaving = False
        #: Counts messages from the ranks, each of which is a sign of progress.
        self.messages = 0
        self.echo: Callable[[Member, bytes], None] | None = None
        self.listener: Listener | None = None
        self._selector = selectors.DefaultSelector()
        self._resources = contextlib.ExitStack()
        self._resources.callback(self._selector.close)
        self.folder = Path(tempfile.mkdtemp(prefix="ddp-conformance-", dir=within))
        self.keepers: list[Keeper] = []
        try:
            for start in forks or [start_afresh]:
                self.keepers.append(Keeper(self.folder, start))
        except BaseException:
            self.close()
            raise

    def listen(self, name: str) -> socket.socket:
        """A socket in the world's folder, however long that folder's path is."""
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._resources.enter_context(listener)
        directory = os.open(self.folder, os.O_RDONLY)
        self._resources.callback(os.close, directory)
        listener.bind(f"/proc/self/fd/{directory}/{name}")
        listener.listen(socket.SOMAXCONN)
        return listener

    def start(self, processes: list[Process], in_place: bool = False) -> None:
        """They run in the world's folder, unless they are to run `in_place`, in ours."""
        listener = self.listen("supervisor")
        self._selector.register(listener, selectors.EVENT_READ, lambda _: self._accept(listener))
        for position, keeper in enumerate(self.keepers):
            self._follow(keeper.reports, partial(self._hear_keeper, keeper))
            self._follow(keeper.output, self.output.add)
            own = processes[position :: len(self.keepers)]
            keeper.order(processes=own, folder=str(Path.cwd() if in_place else self.folder))

    def send(self, data: bytes) -> None:
        """Queue a request for every rank. A rank that does not read it cannot block us."""
        for member in self.members:
            member.begin_request(data)
            self._write(member)

    def poll(self, seconds: float) -> bool:
        """Wait at most this long for news, and take in what has arrived."""
        events = self._selector.select(max(seconds, 0))
        for key, mask in events:
            key.data(mask)
        return bool(events)

    def drain(self, seconds: float = 0.2) -> None:
        """Take in all that is waiting, unless a rank keeps printing."""
        deadline = time.monotonic() + seconds
        while self.poll(0) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        """Return once every process has ended."""
        for keeper in self.keepers:
            keeper.dismiss()
        for keeper in self.keepers:
            keeper.wait()
        if not all(keeper.has_cleaned_up for keeper in self.keepers):  # somebody killed one
            for pid in (*self.started, *(m.pid for m in self.members if m.pid and not m.death)):
                with contextlib.suppress(OSError):
                    os.killpg(os.getpgid(pid), signal.SIGKILL)
        shutil.rmtree(self.folder, ignore_errors=True)
        self._resources.close()

    def _accept(self, listener: socket.socket) -> None:
        member = Member(self._resources.enter_context(listener.accept()[0]))
        self.members.append(member)
        self._selector.register(member.sentry, selectors.EVENT_READ, lambda _: self._hear(member))

    def _hear(self, member: Member) -> None:
        descriptors = member.hear_sentry()
        if descriptors is None:
            self._selector.unregister(member.sentry)
            # Only SIGKILL ends a sentry without a word, and that takes its rank along.
            member.death = member.death or Death(-signal.SIGKILL, time.monotonic())
        elif descriptors:
            channel, output, stacks = descriptors
            member.channel = self._resources.enter_context(socket.socket(fileno=channel))
            self._selector.register(channel, selectors.EVENT_READ, partial(self._talk, member))
            self._resources.callback(os.close, output)
            self._resources.callback(os.close, stacks)
            self._follow(output, partial(self._hear_output, member))
            self._follow(stacks, member.stacks.add)

    def _talk(self, member: Member, mask: int) -> None:
        assert member.channel
        if mask & selectors.EVENT_WRITE:
            self._write(member)
        if mask & selectors.EVENT_READ:
            self.messages += 1
            if not self._read(
                member.channel.fileno(), partial(member.receive, listener=self.listener)
            ):
                member.channel = None

    def _write(self, member: Member) -> None:
        if member.channel is None:
            return
        try:
            member.outbox = member.outbox[member.channel.send(member.outbox[:_CHUNK]) :]
        except BlockingIOError:
            pass
        except OSError:  # it is dead, and its sentry will say how
            member.outbox = memoryview(b"")
        mask = selectors.EVENT_READ | (selectors.EVENT_WRITE if member.outbox else 0)
        self._selector.modify(member.channel.fileno(), mask, partial(self._talk, member))

    def _follow(self, descriptor: int, sink: Callable[[bytes], None]) -> None:
        self._selector.register(
            descriptor, selectors.EVENT_READ, lambda _: self._read(descriptor, sink)
        )

    def _read(self, descriptor: int, sink: Callable[[bytes], None]) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return True
        except ConnectionResetError:
            data = b""
        if not data:
            self._selector.unregister(descriptor)
        sink(data)
        return bool(data)

    def _hear_output(self, member: Member, data: bytes) -> None:
        member.output.add(data)
        if self.echo:
            self.echo(member, data)

    def _hear_keeper(self, keeper: Keeper, data: bytes) -> None:
        for report in keeper.hear(data):
            self.started += report.get("started", [])
            if "ended" in report:
                self.ended[report["ended"]] = report["code"]
        self.has_keeper &= bool(data) and not keeper.has_cleaned_up
