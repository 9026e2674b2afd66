"""The cache of built environments.

An environment is built in place, since a virtual environment cannot be moved, and exists only
once its record has been written. Builders take turns through one lock; users share another.
"""

import fcntl
import hashlib
import json
import os
import shutil
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import IO

from conformance.errors import SetupError
from conformance.folders import CACHE_VARIABLE, cache_folder
from conformance.interface.framework import Recipe, UnusableRelease
from conformance.interface.registry import find_framework
from conformance.results.result import Build

from .installer import Installer, Say
from .requirements import amended, with_needs_of
from .runtime import Runtime
from .specs import Release, Wheel

_RECORD = "ddp-conformance.json"
#: Held until this process ends, so that nobody removes an environment under its ranks.
_in_use: dict[Path, IO[str]] = {}


@dataclass(frozen=True)
class Environment:
    folder: Path

    @classmethod
    def all(cls) -> list["Environment"]:
        folders = (cache_folder() / "environments").glob("*")
        return [cls(folder) for folder in sorted(folders) if folder.is_dir()]

    @classmethod
    def of(cls, spec: Release | Wheel) -> "Environment":
        """A changed recipe or wheel gives another environment."""
        source = spec.sha256 if isinstance(spec, Wheel) else spec.requirement
        contents = repr((source, replace(_recipe(spec), size="")))
        digest = hashlib.sha256(contents.encode()).hexdigest()[:8]
        return cls(cache_folder() / "environments" / f"{spec.distribution}-{spec.version}-{digest}")

    @property
    def python(self) -> Path:
        return self.folder / "bin/python"

    def build(self) -> Build | None:
        """What it holds; `None` if it is unfinished, or the Python that it links to is gone."""
        try:
            build = Build(**json.loads((self.folder / _RECORD).read_text()))
        except (OSError, ValueError, TypeError):
            return None
        return build if self.python.exists() else None

    def prepare(self, spec: Release | Wheel, say: Say) -> Build:
        """Build it unless it is there, and mark it as in use."""
        try:
            if self.folder not in _in_use:
                _in_use[self.folder] = self._lock_file("use")
                fcntl.flock(_in_use[self.folder], fcntl.LOCK_SH)
            return self.build() or self._build_in_turn(spec, say)
        except OSError as error:
            raise SetupError(
                f"cannot write to the cache {cache_folder()}: {error.strerror}."
                f" Set {CACHE_VARIABLE} to use another folder."
            ) from None

    def remove(self) -> None:
        with self._lock_file("use") as use, self._lock_file("build") as building:
            if not (_try_lock(use) and _try_lock(building)):
                raise SetupError(f"{self.folder.name} is in use by another run")
            self._clear()

    def size(self) -> int:
        return sum(path.lstat().st_size for path in self.folder.rglob("*"))

    def _build_in_turn(self, spec: Release | Wheel, say: Say) -> Build:
        with self._lock_file("build") as lock:
            if not _try_lock(lock):
                say(f"Waiting for another process that is building {spec.name}")
                fcntl.flock(lock, fcntl.LOCK_EX)
            try:
                return self.build() or self._fill(spec, say, lock.fileno())
            except BaseException:
                self._clear()
                raise

    def _fill(self, spec: Release | Wheel, say: Say, lock: int) -> Build:
        recipe = _recipe(spec)
        say(f"Building an environment for {spec.name} ({recipe.size}), once, in {self.folder}")
        self._clear()
        self.folder.mkdir()
        wheel_sha256 = Installer(spec, recipe, self.folder, say, lock).install()
        compiling = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # whatever it imports
        build = Runtime(spec.framework, str(self.python), True, environ=compiling).describe()
        build = replace(build, wheel_sha256=wheel_sha256)
        draft = self.folder / f"{_RECORD}.draft"
        draft.write_text(json.dumps(asdict(build)))
        draft.replace(self.folder / _RECORD)
        return build

    def _clear(self) -> None:
        (self.folder / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _lock_file(self, purpose: str) -> IO[str]:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        return self.folder.with_name(f".{self.folder.name}.{purpose}").open("a+")


def _recipe(spec: Release | Wheel) -> Recipe:
    try:
        recipe = amended(spec.framework.recipe(spec.version.release), spec.requirements)
        beneath = spec.framework.beneath
        return with_needs_of(find_framework(beneath), recipe) if beneath else recipe
    except UnusableRelease as error:
        raise SetupError(f"{spec.framework.name} {spec.version} cannot be used: {error}") from None


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
