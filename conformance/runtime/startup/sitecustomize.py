"""Python runs this first in every process of a watched script, its launcher included.

The script must find its process as it would without us: no NumPy and no framework imported yet,
nothing of ours on `sys.path` or in `sys.modules`, and its own `sitecustomize` run.
"""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import sys
import types
from pathlib import Path
from typing import Any, Iterator

FOLDER_VARIABLE = "DDP_CONFORMANCE_SCRIPT"
_our_modules: dict[str, Any] = {}


@contextlib.contextmanager
def our_imports() -> Iterator[None]:
    def take_out() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == "conformance"]
        return {name: sys.modules.pop(name) for name in names}

    theirs = take_out()
    sys.modules.update(_our_modules)
    try:
        yield
    finally:
        _our_modules.update(take_out())
        sys.modules.update(theirs)


def begin(folder: Path) -> None:
    plan = json.loads((folder / "plan.json").read_text())
    # Bare packages, because the real `conformance/__init__.py` imports NumPy.
    for name, _, search_path in plan["modules"][:2]:
        _our_modules[name] = types.ModuleType(name)
        _our_modules[name].__path__ = search_path
    with our_imports():
        from conformance.runtime.watched_process import WatchedProcess
    WatchedProcess(plan, folder, FOLDER_VARIABLE, our_imports).begin()


def run_their_own() -> None:
    ours = sys.modules.pop(__name__)
    try:
        importlib.import_module(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, ours)


if __name__ == "sitecustomize":
    sys.path[:] = [entry for entry in sys.path if entry != str(Path(__file__).parent)]
    if FOLDER_VARIABLE in os.environ and sys.version_info >= (3, 8):
        begin(Path(os.environ[FOLDER_VARIABLE]))
    run_their_own()
