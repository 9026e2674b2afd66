"""The bundled test functions and what they declare."""

from __future__ import annotations

import importlib
import pkgutil
from dataclasses import dataclass

from .promises import Declaration, declaration_of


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
