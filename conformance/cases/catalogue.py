"""The bundled test functions and what they declare."""

from __future__ import annotations

import functools
import hashlib
import importlib
import itertools
import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Collection, Mapping

from conformance.interface.features import Subject

from .promises import Declaration, declaration_of
from .sweeps.sweep import Sweep


@dataclass(frozen=True)
class Entry:
    file: str
    #: The docstring of its file.
    topic: str
    name: str
    declaration: Declaration

    @property
    def id(self) -> str:
        return f"{self.file}::{self.name}"

    @property
    def function(self) -> Any:
        return getattr(importlib.import_module(f"conformance.suites.{self.file[:-3]}"), self.name)

    def cases(self) -> dict[str, dict[str, Any]]:
        """By case id, the key or position of each parameter's value."""
        choices = [
            [(name, key, key) for key in values]
            if isinstance(values, Mapping)
            else [(name, position, str(value)) for position, value in enumerate(values)]
            for name, values in self.declaration.parameters.items()
        ]
        return {
            self.id + f"[{'-'.join(label for *_, label in chosen)}]" * bool(chosen): {
                name: key for name, key, _ in chosen
            }
            for chosen in itertools.product(*choices)
        }

    def keys_of(self, case: str) -> dict[str, Any]:
        """As one item of `cases`, which lists a sweep only to the usual depth."""
        if self.declaration.sweep is None:
            return self.cases()[case]
        return dict.fromkeys(self.declaration.parameters, case[len(self.id) + 1 : -1])


def entry_of(case: str) -> Entry:
    return next(entry for entry in catalogue() if entry.id == case.partition("[")[0])


def catalogue() -> list[Entry]:
    suites = importlib.import_module("conformance.suites")
    names = [found.name for found in pkgutil.iter_modules(suites.__path__)]
    modules = {name: importlib.import_module(f"{suites.__name__}.{name}") for name in sorted(names)}
    return [
        Entry(f"{file}.py", module.__doc__ or "", name, declaration_of(member))
        for file, module in modules.items()
        for name, member in vars(module).items()
        if name.startswith("test_")
    ]


def case_ids(subjects: Collection[Subject] = tuple(Subject)) -> list[str]:
    """Those of a default run."""
    entries = (entry for entry in catalogue() if entry.declaration.subject in subjects)
    return [case for entry in entries for case in entry.cases()]


@functools.lru_cache(maxsize=None)
def sweeps() -> dict[str, Sweep]:
    """By the id of their test."""
    return {
        one.id: one.declaration.sweep for one in catalogue() if one.declaration.sweep is not None
    }


def suite_digest() -> str:
    """Tells apart two states of the cases and adapters that share a version number."""
    digest = hashlib.sha256()
    for package in ("suites", "adapters", "cases", "interface"):
        folder = Path(importlib.import_module(f"conformance.{package}").__path__[0])
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
