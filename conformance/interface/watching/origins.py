"""Finds the user's lines, and the library, that a call into the framework comes from."""

from __future__ import annotations

import functools
import linecache
import sys
from typing import Any, NamedTuple, Sequence

from conformance.interface.events import Caller, Place
from conformance.interface.places import is_installed

_OURS, _FRAMEWORK, _LIBRARY, _STANDARD, _USER = "ours", "framework", "library", "standard", "user"
_MOST_CALLERS = 3


class Origin(NamedTuple):
    #: The user's own frames, innermost first.
    callers: tuple[Caller, ...]
    #: The innermost frame of a library between those and the call.
    library: Place | None
    #: The innermost frame of the framework there.
    framework: Place | None
    #: The function of either that the user's line called.
    entry: str

    @property
    def place(self) -> Place:
        """The user's line, or else the library's."""
        return self.callers[0][:2] if self.callers else self.library or ("", 0)


class Origins:
    def __init__(self, own_folders: Sequence[str]) -> None:
        self._own_folders = tuple(own_folders)
        self._framework_folders: tuple[str, ...] = ()
        self._owners: dict[str, str] = {}

    def add_framework(self, folder: str) -> None:
        self._framework_folders, self._owners = (folder,), {}

    def current(self) -> Origin:
        callers: list[Caller] = []
        innermost: dict[str, Place] = {}
        entry, frame = "", sys._getframe(2)
        while frame and len(callers) < _MOST_CALLERS:
            file = frame.f_code.co_filename
            owner = self._owners.get(file) or self._owners.setdefault(file, self._owner_of(file))
            if owner is _USER:
                callers.append(_caller(file, frame.f_lineno or 0))
            elif not callers and owner in (_FRAMEWORK, _LIBRARY):
                if owner not in innermost:  # Python takes long to find a frame's line
                    innermost[owner] = file, frame.f_lineno or 0
                entry = frame.f_code.co_name
            back: Any = frame.f_back
            frame = back
        return Origin(tuple(callers), innermost.get(_LIBRARY), innermost.get(_FRAMEWORK), entry)

    def _owner_of(self, file: str) -> str:
        if file.startswith(self._own_folders):
            return _OURS
        if f"{file}/".startswith(self._framework_folders):  # a framework may be a single file
            return _FRAMEWORK
        if not is_installed(file):
            return _USER
        return _LIBRARY if "-packages/" in file else _STANDARD


@functools.lru_cache(maxsize=4096)
def _caller(file: str, line: int) -> Caller:
    return file, line, linecache.getline(file, line).strip()
