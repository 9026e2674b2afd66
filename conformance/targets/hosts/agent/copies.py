"""Holds copies of the controller's code, on a host that does not have it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
from pathlib import Path

#: With the time of writing, by which a file that a script has changed is known.
_written: dict[Path, int] = {}


def digest(path: str) -> bytes:
    try:
        return hashlib.sha256(Path(path).read_bytes()).digest()
    except OSError:
        return b""


def has_the_same(root: str, digests: dict[str, bytes]) -> bool:
    return os.access(root, os.R_OK) and all(digest(path) == digests[path] for path in digests)


def receive(folders: list[str], files: dict[str, bytes]) -> None:
    for folder in folders:
        Path(folder).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = Path(name)
        if not path.exists():
            path.write_bytes(data)
            _written[path] = path.stat().st_mtime_ns


def remove(scratch: str) -> None:
    """Whatever a script or a test has written there stays."""
    shutil.rmtree(Path(scratch, "conformance"), ignore_errors=True)
    for path, written in _written.items():
        with contextlib.suppress(OSError):
            if path.stat().st_mtime_ns == written:
                path.unlink()
    for name, _, _ in os.walk(scratch, topdown=False):
        shutil.rmtree(Path(name, "__pycache__"), ignore_errors=True)
        with contextlib.suppress(OSError):
            Path(name).rmdir()
