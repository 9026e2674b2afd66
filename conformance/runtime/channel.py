"""Messages between a rank and the supervisor: tuples of plain values, each after its length."""

from __future__ import annotations

import pickle
import socket
import struct
from typing import Any, Iterator

_LENGTH = struct.Struct("!Q")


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
    """The rank's end."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def send(self, *message: Any) -> None:
        self._connection.sendall(frame(*message))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        inbox = Inbox()
        for data in iter(lambda: self._connection.recv(2**18), b""):
            yield from inbox.feed(data)
