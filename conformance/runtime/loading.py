"""Imports modules by their location. The entry script loads it before anything else of ours."""

from __future__ import annotations

import importlib.util
import sys
import types
from typing import Any


def register(modules: list[Any], loader: Any = None) -> None:
    """Import modules by their location, so that nothing beside them becomes importable."""
    for name, file, search_path in modules:
        if name in sys.modules:
            continue
        spec = file and importlib.util.spec_from_file_location(
            name,
            file,
            loader=loader(name, file) if loader and file.endswith(".py") else None,
            submodule_search_locations=search_path,
        )
        module = importlib.util.module_from_spec(spec) if spec else types.ModuleType(name)
        sys.modules[name] = module
        try:
            if spec and spec.loader:
                spec.loader.exec_module(module)
            else:
                module.__path__ = search_path or []
        except BaseException:
            del sys.modules[name]
            raise
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            setattr(sys.modules[parent], child, module)
