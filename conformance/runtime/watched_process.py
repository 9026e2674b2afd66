"""Ties one process of a user's script to the supervisor, and says how it fails.

Under a launcher, the ranks are the processes that have the launcher's variables. Without one, every
Python process is watched, and turns out to be a rank when it first works with a group.
"""

from __future__ import annotations

import atexit
import functools
import importlib
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any, Callable, ContextManager

from ..interface.nodes import Node
from ..interface.rendezvous import wait_for_listener
from ..interface.watching import Watcher
from .channel import Channel
from .entry.ddp_conformance_rank import attach, register
from .exceptions import describe_in_script, exit_code
from .import_hook import around_import
from .stack_dumps import offer_stacks, reclaim_crashes, runtime_address

#: The pipe that the parent's output goes to. Output that goes elsewhere is the script's own affair.
_OUTPUT_VARIABLE = "DDP_CONFORMANCE_OUTPUT"


class WatchedProcess:
    def __init__(
        self,
        plan: dict[str, Any],
        folder: Path,
        variable: str,
        our_imports: Callable[[], ContextManager[None]],
    ) -> None:
        self._plan = plan
        self._node = Node(**plan["node"])
        self._folder = folder
        self._variable = variable
        self._our_imports = our_imports
        self._stacks = -1
        self._watcher = Watcher(
            plan["module"], plan["own_folders"], plan["checks"], self._stop_watching_children
        )

    def begin(self) -> None:
        command = Path("/proc/self/cmdline").read_bytes()
        if self._plan["start"] == "native":
            if self._plan["index_variable"] not in os.environ:
                return
            self._attach("rank", int(os.environ[self._plan["index_variable"]]))
            self._stop_watching_children()
        elif b"multiprocessing.resource_tracker" in command:
            return
        else:
            self._watch_multiprocessing()
            if _OUTPUT_VARIABLE not in os.environ:
                self._attach("main")
            elif b"multiprocessing.forkserver" not in command:
                self._attach("child" if b"--multiprocessing-fork" in command else "other")
        # The script or the framework may replace sys.excepthook, but not this event.
        sys.addaudithook(self._hear)
        sys.exit = self._noting_exit(sys.exit)
        around_import(self._plan["module"], self._await_rank0, self._instrument)

    def _attach(self, role: str, index: int | None = None) -> None:
        inherited = os.environ.get(_OUTPUT_VARIABLE)
        streams = [n for n in (1, 2) if role == "rank" or inherited in (None, _identity(n))]
        connection, self._stacks = attach(self._folder, streams)
        if role != "rank" and streams:
            os.environ[_OUTPUT_VARIABLE] = _identity(streams[0])
        offer_stacks(self._stacks)
        self._watcher.report_to(Channel(connection).send)
        self._watcher.tell("index", index, runtime_address())
        self._watcher.tell("role", role)

    def _stop_watching_children(self) -> None:
        """Those of a rank load its data or log for it."""
        os.environ.pop(self._variable, None)
        os.environ.pop(_OUTPUT_VARIABLE, None)
        kept = [
            p
            for p in os.environ.pop("PYTHONPATH", "").split(os.pathsep)
            if p != self._plan["startup"]
        ]
        if any(kept):
            os.environ["PYTHONPATH"] = os.pathsep.join(kept)

    def _watch_multiprocessing(self) -> None:
        """A forked child starts no interpreter, and no child lets an exception reach the top."""
        from multiprocessing.process import BaseProcess

        bootstrap = BaseProcess._bootstrap  # type: ignore[attr-defined]

        def watched_bootstrap(process: Any, *args: Any, **named: Any) -> Any:
            if not self._watcher.is_attached and self._variable in os.environ:
                self._attach("child")
            process.run = functools.partial(self._run_reporting, process.run)
            return bootstrap(process, *args, **named)

        BaseProcess._bootstrap = watched_bootstrap  # type: ignore[attr-defined]

    def _run_reporting(self, run: Callable[[], None]) -> None:
        try:
            run()
        except SystemExit as leaving:
            # Spawn functions catch a worker's exception, send it to the parent and exit.
            if leaving.code and leaving.__context__:
                self._report(leaving.__context__)
            raise
        except Exception as error:
            self._report(error)
            raise
        self._watcher.locate()

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "sys.excepthook":
            self._report(arguments[2])

    def _report(self, error: BaseException) -> None:
        self._watcher.tell("raised", describe_in_script(error))

    def _noting_exit(self, exit: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(exit)
        def noted(code: Any = None) -> Any:
            self._watcher.tell("asked to exit", exit_code(code), time.monotonic())
            return exit(code)

        return noted

    def _await_rank0(self) -> None:
        if self._plan["dials"] and os.environ.get(self._plan["index_variable"], "0") != "0":
            wait_for_listener(self._node, self._node.port)

    def _instrument(self) -> None:
        for plugin in self._node.plugins:
            importlib.import_module(plugin)
        self._watcher.note_framework()
        atexit.register(self._watcher.locate)  # a library may have joined the world unseen
        if self._watcher.is_attached:
            reclaim_crashes(self._stacks)
        try:
            with self._our_imports():
                register(self._plan["modules"])
                module, name = self._plan["framework"]
                getattr(importlib.import_module(module), name)().watch(self._watcher)
        except Exception:  # our own fault must not become the script's
            self._watcher.tell("blind", traceback.format_exc())


def _identity(descriptor: int) -> str:
    try:
        return str(os.fstat(descriptor).st_ino)
    except OSError:
        return "closed"
