"""Shows the ranks' output as it comes, in whole lines, so that they do not mix."""

from collections.abc import Callable

from conformance.results.redaction import printable
from conformance.supervisor.history.processes import ProcessState

_LONGEST_LINE = 2**16
_ERASE_LINE = "\r\x1b[K"


class Echo:
    """A progress bar keeps to one line. Given a terminal's `width`, it is shown as it moves."""

    def __init__(
        self, write: Callable[[str], object], label: Callable[[ProcessState], str], width: int = 0
    ) -> None:
        self._write = write
        self._label = label
        self._width = width
        self._unfinished: dict[ProcessState, bytes] = {}
        self._shows_bar = False

    def __call__(self, process: ProcessState, data: bytes) -> None:
        """No `data` means the end of the process's output."""
        # A bar below another is redrawn by moving up and down again.
        text = (self._unfinished.pop(process, b"") + data).replace(b"\x1b[A\n", b"\r")
        *lines, rest = text.split(b"\n")
        kept = rest[max(rest.rstrip(b"\r").rfind(b"\r"), 0) :]
        if kept and data and len(kept) <= _LONGEST_LINE:
            self._unfinished[process] = kept
        elif kept:
            lines.append(kept)
        for line in lines:
            self.say(self._shown(process, line))
        if self._width and b"\r" in self._unfinished.get(process, b""):
            self._write(_ERASE_LINE + self._shown(process, kept)[: self._width - 1])
            self._shows_bar = True

    def say(self, line: str) -> None:
        self._write(f"{_ERASE_LINE * self._shows_bar}{line}\n")
        self._shows_bar = False

    def flush(self) -> None:
        for process in list(self._unfinished):
            self(process, b"")

    def _shown(self, process: ProcessState, line: bytes) -> str:
        last = line.rstrip(b"\r").rpartition(b"\r")[2].decode(errors="backslashreplace")
        return f"[{self._label(process)}] {printable(last).rstrip()}"
