"""Lets a rank import the user's own modules as their tests do, and no installed package of ours."""

from __future__ import annotations

import functools
import importlib.util
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType
from typing import Any

from conformance.interface.places import is_installed

from .asserts import compile_with_values


def own_folders() -> list[str]:
    """In the test's process: where it finds modules that are not installed."""
    return [entry for entry in sys.path if entry and not is_installed(f"{entry}/")]


def own_packages() -> dict[str, str]:
    """In the test's process: such modules by name, as an editable install may be on no path."""
    return _own_packages(len(sys.modules))


@functools.lru_cache(maxsize=1)
def _own_packages(_module_count: int) -> dict[str, str]:
    files = {
        name: getattr(sys.modules[name], "__dict__", {}).get("__file__")
        for name in list(sys.modules)
        if "." not in name
    }
    return {
        name: file
        for name, file in files.items()
        if isinstance(file, str) and not is_installed(file) and name != "__main__"
    }


class ShowingValues(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile_with_values(self.path)


class LastResort:
    """Last on `sys.meta_path`, so that whatever the rank's interpreter has comes first."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        return (
            importlib.util.spec_from_file_location(name, self.files[name])
            if name in self.files
            else None
        )


_last_resort = LastResort()


def offer(folders: list[str], files: dict[str, str]) -> None:
    """In a rank."""
    sys.path.extend(folder for folder in folders if folder not in sys.path)
    _last_resort.files.update(files)
    if files and _last_resort not in sys.meta_path:
        sys.meta_path.append(_last_resort)
