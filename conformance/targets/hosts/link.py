"""One ssh or srun process, with our agent at its far end."""

import base64
import contextlib
import functools
import io
import itertools
import os
import queue
import select
import shlex
import subprocess
import tempfile
import threading
import time
import zipfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from conformance.results.redaction import printable

from . import agent
from .agent import wire
from .host import HostLost
from .transports import Engine

_CONNECT_SECONDS = 30.0
_LEAVE_SECONDS = 5.0
#: It unpacks the agent from its first line of input. The package is a bare one, because the real
#: `conformance/__init__.py` imports NumPy.
_BOOT = (
    "import base64, io, signal, sys, tempfile, types, zipfile; signal.alarm(60);"
    " code = zipfile.ZipFile(io.BytesIO(base64.b64decode(sys.stdin.buffer.readline())));"
    ' scratch = tempfile.mkdtemp(prefix="ddp-conformance-"); code.extractall(scratch);'
    ' ours = sys.modules["conformance"] = types.ModuleType("conformance");'
    ' ours.__path__ = [scratch + "/conformance"];'
    " from conformance.targets.hosts.agent.main import serve; serve(scratch)"
)
_AGENT_FILES = (
    "interface/*.py",
    "runtime/**/*.py",
    "targets/__init__.py",
    "targets/hosts/__init__.py",
    "targets/hosts/agent/*.py",
)
_IS_RECENT = "import sys; sys.exit(sys.hexversion < 0x3080000)"


class Link:
    """Every call raises `HostLost` once the far end has ended or fallen silent."""

    def __init__(self, host: str, engine: Engine, pythons: Sequence[str]) -> None:
        """The agent runs in the first of `pythons` that the host has."""
        self.loss = ""
        #: What each open session has told, and nobody has taken yet.
        self.news: dict[int, deque[tuple[Any, ...]]] = {}
        self._host, self._engine = host, engine
        self._tickets = itertools.count(1)
        self._reply: tuple[Any, ...] = (None, None, None)
        self._lines = wire.Lines()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._is_up = False
        self._heard = time.monotonic()
        command = engine.command(host, _script(pythons))
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        # Its own session keeps Ctrl-C from it, so that the ranks can be seen off in order.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        self._outbox.put(_agent_code())
        threading.Thread(target=self._speak, daemon=True).start()
        try:
            self.scratch, self.environ = self._await(0)
        except BaseException:
            self.close(seconds=0)
            raise
        self._is_up = True

    def fileno(self) -> int:
        self._raise_if_lost()
        assert self._process.stdout
        return self._process.stdout.fileno()

    def tell(self, session: int | None, what: Any, *args: Any) -> int:
        """Make a request, and do not wait for its answer."""
        self._raise_if_lost()
        ticket = next(self._tickets)
        self._outbox.put(wire.line(ticket, session, what, args))
        return ticket

    def ask(self, session: int | None, what: Any, *args: Any) -> Any:
        return self._await(self.tell(session, what, *args))

    def hear(self, seconds: float = 0) -> None:
        waiting = select.poll()
        waiting.register(self, select.POLLIN)
        if not waiting.poll(1000 * seconds):
            limit = wire.SILENCE_SECONDS if self._is_up else _CONNECT_SECONDS
            if time.monotonic() - self._heard > limit:
                self._give_up(f"no answer for {limit:g} s")
            return
        data = os.read(self.fileno(), 2**20)
        if not data:
            self._give_up(self._last_words())
        self._heard = time.monotonic()
        for message in filter(None, self._lines.feed(data)):
            if message[0] != "news":
                self._reply = message
            elif message[1] in self.news:
                self.news[message[1]].append(message[2:])

    def close(self, seconds: float = _LEAVE_SECONDS) -> None:
        """The end of its input tells the agent to leave."""
        self.loss = self.loss or f"the connection to {self._host} was closed"
        self._outbox.put(None)
        for end in (self._process.terminate, self._process.kill):
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
            end()
            seconds = 1  # srun ends its step when it is told to stop
        self._process.wait()
        assert self._process.stdout
        self._process.stdout.close()
        self._errors.close()

    def _await(self, ticket: int) -> Any:
        while self._reply[1] != ticket:
            self.hear(wire.BEAT_SECONDS)
        kind, _, value = self._reply
        if kind == "raised":
            raise value
        return value

    def _speak(self) -> None:
        """In a thread, so that the agent hears of us whatever a test is doing."""
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while (data := self._next_words()) is not None:
                wire.write_all(pipe.fileno(), data)

    def _next_words(self) -> bytes | None:
        try:
            return self._outbox.get(timeout=wire.BEAT_SECONDS)
        except queue.Empty:
            return wire.line() if self._is_up else b""

    def _last_words(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        said = printable(" ".join(line.strip() for line in lines[-3:]))[-400:]
        return said or f"{self._engine.name} ended with code {self._process.returncode}"

    def _give_up(self, cause: str) -> NoReturn:
        event = "lost the host" if self._is_up else "cannot reach the host"
        self.loss = f"{event} {self._host} through {self._engine.name}: {cause}"
        self.close(seconds=0)
        raise HostLost(self.loss)

    def _raise_if_lost(self) -> None:
        if self.loss:
            raise HostLost(self.loss)


def _script(pythons: Sequence[str]) -> str:
    """On one line, since not every login shell passes on a line break."""
    check, boot = shlex.quote(_IS_RECENT), shlex.quote(_BOOT)
    return (
        f'for python in {shlex.join(pythons)}; do "$python" -c {check} 2>/dev/null </dev/null &&'
        f' exec "$python" -I -S -c {boot}; done; echo "it has no Python 3.8 or later" >&2; exit 1'
    )


@functools.cache
def _agent_code() -> bytes:
    package, buffer = Path(agent.__path__[0]).parents[2], io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for pattern in _AGENT_FILES:
            for path in package.glob(pattern):
                archive.writestr(f"conformance/{path.relative_to(package)}", path.read_bytes())
    return base64.b64encode(buffer.getvalue()) + b"\n"
