"""Calls functions just before and after a package is imported, without importing it."""

from __future__ import annotations

import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable


def around_import(name: str, first: Callable[[], None], then: Callable[[], None]) -> None:
    spec = getattr(sys.modules.get(name), "__spec__", None)
    if name not in sys.modules:
        sys.meta_path.insert(0, _Finder(name, first, then))
    elif spec and getattr(spec, "_initializing", False):
        _once_loaded(spec, then)
    else:
        then()


def _once_loaded(spec: ModuleSpec, then: Callable[[], None]) -> None:
    """The package is being imported right now. Python marks the end of that only in its spec."""
    usual = type(spec)

    def set_and_call(spec: ModuleSpec, name: str, value: Any) -> None:
        object.__setattr__(spec, name, value)
        if name == "_initializing" and not value:
            spec.__class__ = usual
            if spec.name in sys.modules:
                then()

    spec.__class__ = type(usual.__name__, (usual,), {"__setattr__": set_and_call})


class _Finder:
    """It stays until the package has loaded, since libraries also look for one that they skip."""

    def __init__(self, name: str, first: Callable[[], None], then: Callable[[], None]) -> None:
        self._first = first
        self._name = name
        self._then = then
        self._is_asking = False

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if name != self._name or self._is_asking:
            return None
        self._is_asking = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._is_asking = False
        if spec and spec.loader and spec.origin:
            execute = spec.loader.exec_module

            def execute_and_call(module: ModuleType) -> None:
                self._first()
                execute(module)
                if self in sys.meta_path:
                    sys.meta_path.remove(self)
                    self._then()

            spec.loader.exec_module = execute_and_call  # type: ignore[method-assign]
        return spec
