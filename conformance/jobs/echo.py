"""Shows the ranks' output as it comes, in whole lines, so that they do not mix."""

import re
from collections.abc import Callable

from ..results.redaction import printable
from .processes import ProcessState

_LONGEST_LINE = 2**16


class Echo:
    def __init__(
        self, write: Callable[[str], object], label: Callable[[ProcessState], str]
    ) -> None:
        self._write = write
        self._label = label
        self._unfinished: dict[ProcessState, bytes] = {}

    def __call__(self, process: ProcessState, data: bytes) -> None:
        """No `data` means the end of the process's output."""
        *lines, rest = re.split(rb"\r?\n|\r(?=.)", self._unfinished.pop(process, b"") + data)
        if rest and data and len(rest) <= _LONGEST_LINE:
            self._unfinished[process] = rest
        elif rest:
            lines.append(rest)
        for line in lines:
            text = printable(line.decode(errors="backslashreplace")).rstrip()
            self._write(f"[{self._label(process)}] {text}\n")

    def flush(self) -> None:
        for process in list(self._unfinished):
            self(process, b"")
