"""Which processes of a script have written the same file."""

from conformance.interface.events import Place

from .processes import ProcessState

_MOST_FILES, _MOST_SHARED = 1000, 20
#: A host and a path. On two hosts, one path may well be two files.
File = tuple[int, str]


class WrittenFiles:
    def __init__(self) -> None:
        #: Each one's writers, with their lines.
        self.shared: dict[File, dict[ProcessState, Place]] = {}
        self._latest: dict[File, dict[ProcessState, Place]] = {}

    def add(self, process: ProcessState, path: str, place: Place) -> None:
        file = process.source.host, path
        writers = self._latest[file] = self._latest.pop(file, {})
        writers.setdefault(process, place)
        if len(writers) > 1 and len(self.shared) < _MOST_SHARED:
            self.shared[file] = writers
        if len(self._latest) > _MOST_FILES:
            del self._latest[next(iter(self._latest))]
