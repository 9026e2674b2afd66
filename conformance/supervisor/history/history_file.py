"""Saves a job's events as JSON Lines, and reads them back."""

import gzip
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from conformance.folders import user_path
from conformance.interface import events as said
from conformance.results.redaction import Redactor
from conformance.targets.hosts.agent.threads import Thread
from conformance.targets.hosts.agent.waits import Wait

from . import events
from .events import Began, Reused, Source

#: Names the folder that gets a file for each job.
VARIABLE = "DDP_CONFORMANCE_HISTORIES"
_KINDS = {
    **said.EVENTS,
    **{name: kind for name, kind in vars(events).items() if hasattr(kind, "_fields")},
    "Thread": Thread,
    "Wait": Wait,
}
#: Fields with words and digests of our own. The rules depend on them, even if a password is `rank`.
_OUR_WORDS = {
    "role",
    "kind",
    "what",
    "causes",
    "topic",
    "state",
    "lost_peer",
    "launched_as",
    "fingerprints",
    "evidence",
    "order",
}
_LONGEST_LINE = 2**20


class HistoryFile:
    """It writes nothing unless it is asked to, and leaves out secrets and the ranks' values."""

    def __init__(self, job: Began, redactor: Callable[[], Redactor]) -> None:
        self._file: IO[str] | None = None
        #: Output waits here for the end of its line, since a secret may arrive in two reads.
        self._unfinished: dict[tuple[Source, type], bytes] = {}
        if name := os.environ.get(VARIABLE):
            user_path(name).mkdir(parents=True, exist_ok=True)
            descriptor, _ = tempfile.mkstemp(".jsonl", "history-", user_path(name))
            self._file = os.fdopen(descriptor, "w")
            self._redact = redactor().keeping_paths
        self.add(Source(), job)

    def add(self, source: Source, event: Any) -> None:
        if not self._file:
            return
        if isinstance(event, said.Printed | said.LauncherPrinted):
            self._add_output(source, event)
            return
        if isinstance(event, Reused):
            self._write_unfinished()
        self._write(source, said.Answered(b"") if isinstance(event, said.Answered) else event)

    def __enter__(self) -> "HistoryFile":
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            with self._file:
                self._write_unfinished()

    def _add_output(self, source: Source, event: said.Printed | said.LauncherPrinted) -> None:
        kind = type(event)
        data = self._unfinished.pop((source, kind), b"") + event.data
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if not event.data or len(data) - end > _LONGEST_LINE:
            end = len(data)
        if data[:end]:
            self._write(source, kind(data[:end]))
        if data[end:]:
            self._unfinished[source, kind] = data[end:]
        if not event.data:
            self._write(source, event)

    def _write_unfinished(self) -> None:
        for (source, kind), data in self._unfinished.items():
            self._write(source, kind(data))
        self._unfinished.clear()

    def _write(self, source: Source, event: Any) -> None:
        print(json.dumps([*source, _plain(event, self._redact)]), file=self._file, flush=True)


def read_events(path: Path) -> Iterator[tuple[Source, Any]]:
    """The first is the job's `Began`."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        for host, process, event in map(json.loads, file):
            yield Source(host, process), _typed(event)


def _plain(value: Any, redact: Callable[[str], str]) -> Any:
    """Each JSON object has one key, which says what kind of value it holds."""
    if isinstance(value, said.Stepped | said.Held):
        digests = {
            redact(name): digest.hex().encode() for name, digest in value.fingerprints.items()
        }
        value = value._replace(fingerprints=digests)
    if isinstance(value, bytes):
        return {"bytes": redact(value.decode(errors="backslashreplace"))}
    if isinstance(value, dict):
        return {"dict": {name: _plain(item, redact) for name, item in value.items()}}
    if hasattr(value, "_fields"):
        fields = value._asdict().items()
        items = [_plain(item, str if name in _OUR_WORDS else redact) for name, item in fields]
        return {type(value).__name__: items}
    if isinstance(value, tuple | list):
        return [_plain(item, redact) for item in value]
    return redact(value) if isinstance(value, str) else value


def _typed(value: Any) -> Any:
    match value:
        case {"bytes": text}:
            return text.encode()
        case {"dict": items}:
            return {name: _typed(item) for name, item in items.items()}
        case dict():
            ((name, fields),) = value.items()
            return _KINDS[name](*map(_typed, fields))
        case list():
            return tuple(map(_typed, value))
    return value
