"""Gets our code, and the user's, to a host that need not share a file system with us."""

import contextlib
import os
from collections import deque
from pathlib import Path

from conformance.errors import SetupError

from .agent import copies
from .host import Host

#: Code, and what commonly configures it. Data must be on the host.
_COMPARED = (".py", ".yaml", ".yml", ".toml", ".cfg", ".ini")
#: The others are as often a job's output, which differs from host to host.
_COPIED = (*_COMPARED, ".json", ".txt")
_LARGEST_FILE, _MOST_BYTES, _MOST_ENTRIES = 2**20, 64 * 2**20, 50_000
_NOT_CODE = ("__pycache__", "node_modules", "site-packages", "dist-packages")


class CodeSync:
    def __init__(self, host: Host, prefix: str) -> None:
        #: A copy's path is this and then the original's.
        self.prefix = prefix
        self._host = host
        #: Whether each folder or file had to be copied.
        self._is_copy: dict[str, bool] = {}

    def carry(self, path: str) -> str:
        """What the host has at the same path, with the same code, is used in place."""
        if path not in self._is_copy:
            self._is_copy[path] = self._pack(path)
        return self.prefix + path if self._is_copy[path] else path

    def _pack(self, root: str) -> bool:
        if not (Path(root).is_absolute() and Path(root).exists()):
            return False
        files, are_all = _files_of(Path(root))
        code = {str(p): copies.digest(str(p)) for p in files if _is_code(p, root)}
        if self._host.ask(copies.has_the_same, root, code):
            return False
        if not are_all:
            raise SetupError(
                f"{root} is not on {self._host.name} as it is here, and is too large to be copied"
                " there; put it there, or work in a smaller folder"
            )
        contents = {}
        for path in files:
            with contextlib.suppress(OSError):
                contents[f"{self.prefix}{path}"] = path.read_bytes()
        folders = {path.parent for path in files} | {Path(root)} - set(files)
        self._host.ask(copies.receive, [f"{self.prefix}{folder}" for folder in folders], contents)
        self._is_copy.update(dict.fromkeys(map(str, [*folders, *files]), True))
        return True


def _is_code(path: Path, root: str) -> bool:
    return path.suffix in _COMPARED or str(path) == root


def _files_of(root: Path) -> tuple[list[Path], bool]:
    """And whether they are all. Of too many, those nearest to the root are given."""
    if root.is_file():
        return [root], True
    found, entries, weight = [], 0, 0
    waiting = deque([str(root)])
    while waiting:
        folder, folders, names = next(os.walk(waiting.popleft()), ("", [], []))
        waiting += (f"{folder}/{name}" for name in folders if _may_hold_code(Path(folder, name)))
        entries += len(folders) + len(names)
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            size = path.stat().st_size if path.suffix in _COPIED and path.is_file() else None
            if size is not None and (size <= _LARGEST_FILE or path.suffix == ".py"):
                found.append(path)
                weight += size
        if entries > _MOST_ENTRIES or weight > _MOST_BYTES:
            return found, False
    return found, True


def _may_hold_code(folder: Path) -> bool:
    is_environment = any(os.access(folder / name, os.F_OK) for name in ("pyvenv.cfg", "conda-meta"))
    return not (folder.name.startswith(".") or folder.name in _NOT_CODE or is_environment)
