"""Saves a job's events as JSON Lines, and reads them back."""

import gzip
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from .. import events as said
from ..folders import user_path
from ..hosts.agent.threads import Thread
from ..hosts.agent.waits import Wait
from ..targets.target import Target
from . import events
from .events import Began, Source

#: Names the folder that gets a file for each job.
VARIABLE = "DDP_CONFORMANCE_HISTORIES"
_KINDS = {
    **said.EVENTS,
    **{name: kind for name, kind in vars(events).items() if hasattr(kind, "_fields")},
    "Thread": Thread,
    "Wait": Wait,
}


class HistoryFile:
    """It writes nothing unless it is asked to, and leaves out secrets and the ranks' values."""

    def __init__(self, target: Target, job: Began) -> None:
        self._file: IO[str] | None = None
        if name := os.environ.get(VARIABLE):
            user_path(name).mkdir(parents=True, exist_ok=True)
            descriptor, _ = tempfile.mkstemp(".jsonl", "history-", user_path(name))
            self._file = os.fdopen(descriptor, "w")
            self._redact = target.redactor().secrets_only
        self.add(Source(), job)

    def add(self, source: Source, event: Any) -> None:
        if self._file:
            event = said.Answered(b"") if isinstance(event, said.Answered) else event
            print(json.dumps([*source, _plain(event, self._redact)]), file=self._file, flush=True)

    def __enter__(self) -> "HistoryFile":
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.close()


def read_events(path: Path) -> Iterator[tuple[Source, Any]]:
    """The first is the job's `Began`."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        for host, process, event in map(json.loads, file):
            yield Source(host, process), _typed(event)


def _plain(value: Any, redact: Callable[[str], str]) -> Any:
    """Each JSON object has one key, which says what kind of value it holds."""
    if isinstance(value, said.Stepped | said.Held):
        digests = {name: digest.hex().encode() for name, digest in value.fingerprints.items()}
        value = value._replace(fingerprints=digests)
    if isinstance(value, bytes):
        return {"bytes": redact(value.decode(errors="backslashreplace"))}
    if isinstance(value, dict):
        return {"dict": {name: _plain(item, redact) for name, item in value.items()}}
    if isinstance(value, tuple | list):
        items = [_plain(item, redact) for item in value]
        return {type(value).__name__: items} if hasattr(value, "_fields") else items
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
