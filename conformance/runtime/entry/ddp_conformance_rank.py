"""The script that every rank starts as, whether we, a launcher or a spawn function start it."""

from __future__ import annotations

import gc
import importlib.util
import json
import os
import sys
from pathlib import Path
from typing import Any, Callable

#: Names the world's private folder. A rank removes it, so that its own children stay ordinary.
FOLDER_VARIABLE = "DDP_CONFORMANCE_WORLD"


def load_alone(plan: dict[str, Any], name: str) -> Any:
    """A module of `runtime`, without the package, whose import of NumPy may start threads."""
    _, _, (package,) = plan["modules"][0]
    spec = importlib.util.spec_from_file_location(name, f"{package}/runtime/{name}.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def begin(is_main: bool, fork: Callable[[], int] = os.fork) -> None:
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit("ranks need Python 3.8 or later")
    folder = Path(os.environ[FOLDER_VARIABLE])
    plan = json.loads((folder / "plan.json").read_text())
    gc.disable()  # until the framework is imported, which makes many objects and little garbage
    register = load_alone(plan, "loading").register
    if plan["start"] == "fork_server":
        register(plan["modules"])
        from conformance.runtime import fork_server, starting

        framework = starting.framework_of(plan)
        _, script, *words = fork_server.serve_forks(framework, folder)
        if script == "-m":
            return fork_server.run_module(*words)
        fork_server.stop_preempting()
        return begin(is_main, framework.fork)
    descriptors = None
    if plan["start"] in ("direct", "native") or not is_main:
        del os.environ[FOLDER_VARIABLE]
        descriptors = load_alone(plan, "exit_reporter").attach(folder, fork=fork)
    register(plan["modules"])
    from conformance.runtime.starting import run

    return run(plan, folder, descriptors)


# A spawn function imports the main module again in each child, under another name.
if __name__ in ("__main__", "__mp_main__") and FOLDER_VARIABLE in os.environ:
    begin(is_main=__name__ == "__main__")
