"""What crosses ssh or srun. Messages are marked lines of text: srun buffers by the line, and a
login script may print lines of its own."""

from __future__ import annotations

import base64
import os
import pickle
from typing import Any

#: Each end speaks at least this often, and takes a long silence for the loss of the other.
BEAT_SECONDS, SILENCE_SECONDS = 1.0, 10.0
_MARK = b"\x1eddp-conformance\x1f"


def line(*message: Any) -> bytes:
    return _MARK + base64.b64encode(pickle.dumps(message, protocol=4)) + b"\n"


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


class Lines:
    """Cuts a stream back into messages."""

    def __init__(self) -> None:
        self._unfinished = bytearray()

    def feed(self, data: bytes) -> list[tuple[Any, ...]]:
        whole, newline, rest = data.rpartition(b"\n")
        if not newline:
            self._unfinished += rest
            return []
        lines = (self._unfinished + whole).split(b"\n")
        self._unfinished = bytearray(rest)
        bodies = (line.rpartition(_MARK)[2] for line in lines if _MARK in line)
        return [pickle.loads(base64.b64decode(body)) for body in bodies]
