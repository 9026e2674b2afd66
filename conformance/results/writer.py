"""Writes `results.jsonl` as the run goes."""

import contextlib
import fcntl
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from conformance.errors import SetupError
from conformance.folders import cache_folder

from .result import Result

FORMAT = "ddp-conformance-results"
FORMAT_VERSION = 1
FILE_NAME = "results.jsonl"
_UNNAMED_RUNS_KEPT = 50


class ResultsWriter:
    """Each line reaches the operating system whole, so a killed run leaves a readable file."""

    def __init__(self, folder: Path | None) -> None:
        """Claim the folder. Without one, the results go to a new folder in the cache."""
        try:
            self.folder = folder or _new_unnamed_folder()
        except OSError as error:
            raise _cannot_write(Path(tempfile.gettempdir()), error) from None
        self._claim = _claim(self.folder)
        self.path = self.folder / FILE_NAME

    def begin(self, results: Iterable[Result] = (), **header: Any) -> None:
        """Start the file with these results. An earlier one is kept, as `results.1.jsonl`."""
        keep_as_numbered(self.path)
        form = {"format": FORMAT, "format_version": FORMAT_VERSION}
        self._write({"type": "header", **form, "started": _now(), **header})
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self._write({"type": "result", **result.to_json()})

    def finish(self, **footer: Any) -> None:
        self._write({"type": "footer", "finished": _now(), **footer})

    def close(self) -> None:
        os.close(self._claim)

    def _write(self, record: dict[str, Any]) -> None:
        try:
            with self.path.open("ab") as file:
                file.write(json.dumps(record, allow_nan=False).encode() + b"\n")
        except OSError as error:
            raise _cannot_write(self.path, error) from None


@contextlib.contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Keep other runs out of a report folder. One that was made for nothing is removed again."""
    is_new = not os.path.lexists(folder)
    claim = _claim(folder)
    try:
        yield
    finally:
        if is_new:
            with contextlib.suppress(OSError):
                folder.rmdir()
        os.close(claim)


def _claim(folder: Path) -> int:
    """It lasts until the descriptor is closed, or the process ends."""
    with contextlib.ExitStack() as on_failure:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            on_failure.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(f"another run is writing its results to {folder}") from None
        except OSError as error:
            raise _cannot_write(folder, error) from None
        on_failure.pop_all()
    return descriptor


def keep_as_numbered(path: Path) -> None:
    names = (path.with_suffix(f".{n}{path.suffix}") for n in itertools.count(1))
    try:
        if path.exists():
            path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise SetupError(f"cannot write to {path.parent}: {error.strerror}") from None


def _new_unnamed_folder() -> Path:
    try:
        runs = cache_folder() / "runs"
        runs.mkdir(parents=True, exist_ok=True)
        for old in sorted(runs.iterdir())[:-_UNNAMED_RUNS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
        return Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-", dir=runs))
    except (OSError, SetupError):  # as for a user without a home
        return Path(tempfile.mkdtemp(prefix="ddp-results-"))


def _cannot_write(path: Path, error: OSError) -> SetupError:
    return SetupError(f"cannot write the results to {path}: {error.strerror}")


def _now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="seconds")
