"""Messages between a rank and the supervisor: tuples of plain values, each after its length."""

from __future__ import annotations

import os
import pickle
import struct
from typing import Any, Iterator

_LENGTH = struct.Struct("!Q")
#: The events that the supervisor is waiting for.
_URGENT = ("Answered", "Raised", "Exiting")


def frame(*message: Any) -> bytes:
    body = pickle.dumps(message, protocol=4)
    return _LENGTH.pack(len(body)) + body


class Inbox:
    """Cuts a stream of bytes back into messages."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[tuple[Any, ...]]:
        self._buffer += data
        while len(self._buffer) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._buffer)[0]
            if len(self._buffer) < end:
                return
            with memoryview(self._buffer) as view:
                message = pickle.loads(view[_LENGTH.size : end])
            del self._buffer[:end]
            yield message


class Channel:
    """The process's end. Most events go to a file, so that a slow supervisor holds nobody up."""

    def __init__(self, line: int, log: int) -> None:
        self._line, self._log = line, log
        self._inodes = {descriptor: os.fstat(descriptor).st_ino for descriptor in (line, log)}

    def send(self, *message: Any) -> None:
        data: bytes | memoryview = frame(*message)
        if message[0] not in _URGENT and self._is_ours(self._log):
            try:
                if os.write(self._log, data) == len(data):
                    return
            except OSError:
                pass
            del self._inodes[self._log]  # the disk is full, so the line takes all from now on
        while data and self._is_ours(self._line):
            data = memoryview(data)[os.write(self._line, data) :]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        inbox = Inbox()
        for data in iter(lambda: os.read(self._line, 2**18), b""):
            yield from inbox.feed(data)

    def _is_ours(self, descriptor: int) -> bool:
        """A script may close all its descriptors, and then open files of its own."""
        try:
            return os.fstat(descriptor).st_ino == self._inodes.get(descriptor)
        except OSError:
            return False
