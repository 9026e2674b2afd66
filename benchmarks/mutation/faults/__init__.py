"""The faults, and the patches that plant them. An overlay environment imports this as it starts.

It runs in the framework's interpreter, and imports nothing of the suite that it measures.
"""

from __future__ import annotations

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

#: After each of these modules is imported, the function beside it patches it.
_PATCHES = {
    "torch": "in_torch.patch",
    "torch.distributed.checkpoint": "in_torch.patch_distributed_checkpoint",
    "paddle": "in_paddle.patch",
    "oneflow": "in_oneflow.patch",
    "jax": "in_jax.patch",
    "accelerate": "in_stacks.patch_accelerate",
    "lightning": "in_stacks.patch_lightning",
}


class _PatchingFinder:
    def __init__(self) -> None:
        self._sought: set[str] = set()

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name not in _PATCHES or name in self._sought:
            return None
        self._sought.add(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._sought.remove(name)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                file, function = _PATCHES[name].split(".")
                getattr(importlib.import_module(f"{__name__}.{file}"), function)()

            spec.loader.exec_module = execute_and_patch  # type: ignore[method-assign]
        return spec


def install() -> None:
    """Python runs a .pth file twice in a virtual environment, and two swaps would cancel."""
    if not any(isinstance(finder, _PatchingFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _PatchingFinder())
