"""Shows the ranks' output as it comes, in whole lines, so that they do not mix."""

import re
from collections.abc import Callable

from ..results.redaction import printable
from .member import Member

_LONGEST_LINE = 2**16


class Echo:
    def __init__(self, write: Callable[[str], object], label: Callable[[Member], str]) -> None:
        self._write = write
        self._label = label
        self._unfinished: dict[Member, bytes] = {}

    def __call__(self, member: Member, data: bytes) -> None:
        """No `data` means the end of the member's output."""
        *lines, rest = re.split(rb"\r?\n|\r(?=.)", self._unfinished.pop(member, b"") + data)
        if rest and data and len(rest) <= _LONGEST_LINE:
            self._unfinished[member] = rest
        elif rest:
            lines.append(rest)
        for line in lines:
            text = printable(line.decode(errors="backslashreplace")).rstrip()
            self._write(f"[{self._label(member)}] {text}\n")

    def flush(self) -> None:
        for member in list(self._unfinished):
            self(member, b"")
