"""What an adapter uses to report on a user's unmodified script. It adds no communication.

This module is loaded before the script starts, so it imports nothing that loads NumPy.
"""

from __future__ import annotations

import functools
import os
import re
import signal
import sys
import threading
import time
import traceback
from typing import Any, Callable, Iterable, Mapping, NamedTuple, Sequence

from conformance.interface import events
from conformance.interface.emitter import Emitter
from conformance.interface.events import WORLD, Blinded, Entered, Place
from conformance.interface.import_hook import around_import
from conformance.interface.places import location_of
from conformance.interface.reading import StepReader
from conformance.interface.signatures import MESSAGE, CallReader, Signature, binder

from .origins import Origins
from .sketcher import Sketcher
from .steps import Steps

#: Calls that run the user's own code, and so may wait for anything.
_OPEN_ENDED = ("forward", "backward")
#: A library's other functions write caches and locks, which it means all ranks to share.
_SAVES = re.compile(r"^$|save|dump|write|csv")


class Position(NamedTuple):
    rank: int
    #: Of the group that the process has really joined, which is 1 if there is none.
    world_size: int


class Watcher(Emitter):
    """An adapter sets the three functions below and perhaps a reader, and says what to watch."""

    #: `None` while the process does not know which rank it is.
    position: Callable[[], Position | None]
    #: A module's parameters by name, less those that are sharded or meant to differ.
    parameters: Callable[[Any], Iterable[tuple[str, Any]]]
    #: Each parameter's values, or else its bytes, as a flat array, if possible without a copy.
    memories: Callable[[list[Any]], Iterable[Any]]
    reader = StepReader()

    def __init__(
        self,
        module: str,
        own_folders: Sequence[str],
        checks: bool,
        on_rank: Callable[[], None],
        records: bool = False,
        transposes: bool = False,
    ) -> None:
        super().__init__()
        self._module = module
        self._origins = Origins(own_folders)
        self._on_rank = on_rank
        self._has_trained = False
        self._thread = threading.local()
        self._position: Position | None = None
        self._noticed: set[str] = set()
        self.steps = Steps(self, checks, Sketcher(self, transposes) if records else None)

    def calls(
        self,
        owner: Any,
        names: Iterable[str],
        in_step: bool | Callable[..., bool] = True,
        label: str = "",
    ) -> None:
        """Report calls of those attributes that `owner` has.

        `in_step` says whether every rank of the world must make the call too. If it is a function,
        it gets the call's arguments.
        """
        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, self.reported(getattr(owner, name), label or name, in_step))

    def collectives(
        self,
        owner: Any,
        kinds: Mapping[str, str],
        reader: CallReader,
        parameters: Sequence[str] = (),
    ) -> None:
        """Report these functions with their arguments. `kinds` says by name what each one does.

        `parameters` are their names, for native functions that do not tell them.
        """
        for name, kind in kinds.items():
            if hasattr(owner, name):
                function = getattr(owner, name)
                read = functools.partial(reader.signature, name, kind)
                bind = binder(function, parameters)
                enter = functools.partial(self._enter_collective, name, read, bind)
                setattr(owner, name, self._between(enter, function))

    def reported(
        self, function: Any, label: str, in_step: bool | Callable[..., bool] = True
    ) -> Any:
        """The function, with its calls reported as by `calls`."""
        return self._between(functools.partial(self._enter, label, in_step), function)

    def is_compiling(self) -> bool:
        """An adapter replaces this, if its framework's compiler would trace into our code."""
        return False

    def swap_compiler(self, compiler: Any) -> Any:
        """An adapter replaces this, if a compiler takes over each Python function that is called.

        It installs `compiler`, or none for `None`, and returns the one before.
        """

    def aside(self, work: Callable[..., Any], *args: Any) -> Any:
        """Do our own work where no compiler sees it, or not at all while one is tracing."""
        if self.is_compiling():
            return None
        compiler = self.swap_compiler(None)
        try:
            return work(*args)
        except Exception as error:  # our own fault must not become the script's
            if _is_from_signal_handler(error):
                raise
            self.emit(Blinded(traceback.format_exc()))
            return None
        finally:
            self.swap_compiler(compiler)

    def after(
        self,
        owner: Any,
        name: str,
        then: Callable[..., None] | None,
        first: Callable[..., None] | None = None,
    ) -> None:
        """Call `then(value, *args, **named)` after each outermost call that this watches.

        `first` gets the call's arguments before it.
        """
        function, hook = getattr(owner, name), then or first

        @functools.wraps(function)
        def watched(*args: Any, **named: Any) -> Any:
            if self.is_compiling():
                return function(*args, **named)
            open_calls = vars(self._thread).setdefault("open", set())
            if hook in open_calls:
                return function(*args, **named)
            if first:
                self.aside(functools.partial(first, *args, **named))
            open_calls.add(hook)
            try:
                value = function(*args, **named)
            finally:
                open_calls.discard(hook)
            if then:
                self.aside(functools.partial(then, value, *args, **named))
            return value

        setattr(owner, name, watched)

    def modules(self, module_class: Any, is_training: Callable[[], bool]) -> None:
        """For a recording, see what the script's modules are fed while gradients are on."""
        sketcher = self.steps.sketcher
        if not sketcher:
            return

        def first(module: Any, /, *args: Any, **named: Any) -> None:
            if is_training():
                sketcher.calls(module, (args, named))

        self.after(module_class, "__call__", lambda _, x, /, *_a, **_n: sketcher.called(x), first)

    def once_imported(self, name: str, then: Callable[[Any], None]) -> None:
        """Call `then` with that module, if the script ever loads it."""
        around_import(name, lambda: None, lambda: self.aside(then, sys.modules[name]))

    def spawns(self, owner: Any, name: str) -> None:
        """That function starts ranks."""
        self.after(owner, name, None, lambda *_, **__: self.emit(events.Spawned(self.place())))

    def place(self) -> Place:
        """The innermost line of the user's own, or else of a library that calls the framework."""
        return self._origins.current().place

    def notice(self, fact: str) -> None:
        """Something that the script does, by which a known issue may be recognised."""
        if fact not in self._noticed:
            self._noticed.add(fact)
            self.emit(events.Noticed(fact, self.place()))

    def replicated(self, module: Any, ranks: Sequence[int] | None = None) -> None:
        """From now on, these ranks or else all should hold the same parameters of this module."""
        self.steps.replicated(module, ranks)

    def stepped(self, parameters: Iterable[Any], optimizer: Any = None) -> None:
        """An optimizer has updated these. Name it if the reader can read it."""
        self._locate_if_alone(is_working=bool(self.steps.replicas))
        if not self._has_trained:
            self._has_trained = True
            self.emit(events.Trained(self.place()))
        self.aside(self.steps.after, parameters, optimizer)

    def writes(self, path: Any) -> None:
        """A file's content is about to be replaced. What Python itself opens is seen anyway."""
        if isinstance(path, (str, bytes, os.PathLike)) and self.is_attached:
            origin, name = self._origins.current(), os.path.realpath(os.fsdecode(path))
            is_data = not (name.startswith(("/dev/", "/proc/")) or name.endswith(".lock"))
            if is_data and origin.callers and _SAVES.search(origin.entry):
                self.emit(events.Wrote(name, origin.place))

    def finishes(self) -> None:
        """The process is about to leave its world."""
        self.locate()  # a library may have joined it unseen
        self.aside(self.steps.finish)
        self.emit(events.Finished(self.steps.count))

    def locate(self, is_working: bool = False) -> None:
        """Report the position. A process in no group is a rank only if it `is_working` as one."""
        position = self.aside(self.position) if hasattr(self, "position") else None
        if position and position != self._position and (is_working or position.world_size > 1):
            self._position = position
            self.emit(events.Joined(*position))
            self._on_rank()

    # The rest is not for adapters.

    def report_to(self, send: Callable[..., None]) -> None:
        super().report_to(send)
        self._position, self._noticed, self._has_trained = None, set(), False
        self.note_framework()

    def note_framework(self) -> None:
        if self._module in sys.modules:
            location = location_of(self._module)
            self._origins.add_framework(location + os.sep)
            self.emit(events.Imported(location))

    def _locate_if_alone(self, is_working: bool) -> None:
        """For the calls of every step, none of which takes a rank to another world."""
        if not self._position or self._position.world_size == 1:
            self.locate(is_working)

    def _between(self, enter: Callable[[Any, Any], Any], function: Any) -> Any:
        """`enter` reports a call and returns what reports its end, or else `None`."""

        @functools.wraps(function)
        def watched(*args: Any, **named: Any) -> Any:
            leave = self.aside(enter, args, named)
            if leave is None:
                return function(*args, **named)
            try:
                return function(*args, **named)
            finally:
                self.aside(leave)

        return watched

    def _enter(
        self, label: str, in_step: bool | Callable[..., bool], args: Any, named: Any
    ) -> Callable[[], None] | None:
        origin = self._origins.current()
        if not origin.place[0]:  # as in an exit hook
            return None
        is_in_step = bool(in_step(*args, **named) if callable(in_step) else in_step)
        locate = self._locate_if_alone if label in _OPEN_ENDED else self.locate
        locate(is_in_step)
        entered = Entered(
            name=label,
            place=origin.place,
            thread=threading.get_ident(),
            in_step=is_in_step,
            only_waits=is_in_step and label not in _OPEN_ENDED,
            time=time.monotonic(),
            step=self.steps.count,
            library=origin.library,
        )
        self.emit(entered)
        return functools.partial(self._leave, locate, is_in_step)

    def _leave(self, locate: Callable[[bool], None], is_in_step: bool) -> None:
        locate(is_in_step)
        self.emit(events.Left(threading.get_ident()))

    def _enter_collective(
        self,
        label: str,
        read: Callable[[dict[str, Any]], Signature | None],
        bind: Callable[[Any, Any], dict[str, Any]],
        args: Any,
        named: Any,
    ) -> Callable[[], None] | None:
        """It is reported from any thread, or the ranks' calls could not be lined up."""
        is_inside_another = getattr(self._thread, "communicates", False)
        signature = None if is_inside_another else read(bind(args, named))
        if not signature:
            return None
        (kind, group, terms), origin = signature, self._origins.current()
        waits = kind != MESSAGE
        is_in_step = waits and group == WORLD
        self._locate_if_alone(is_working=is_in_step)
        self.steps.communicates(signature, origin)
        entered = Entered(
            name=label,
            place=origin.place if origin.place[0] else origin.framework or origin.place,
            thread=threading.get_ident(),
            in_step=is_in_step,
            only_waits=waits,
            time=time.monotonic(),
            step=self.steps.count,
            library=origin.library,
            callers=origin.callers,
            kind=kind,
            group=group,
            terms=terms,
        )
        self.emit(entered)
        self._thread.communicates = True
        return self._leave_collective

    def _leave_collective(self) -> None:
        self._thread.communicates = False
        self.emit(events.Left(threading.get_ident()))


def _is_from_signal_handler(error: Exception) -> bool:
    """A script's alarm can ring while our code runs, and the script must still hear it."""
    handlers = map(signal.getsignal, signal.valid_signals())
    codes = {getattr(handler, "__code__", None) for handler in handlers}
    return any(frame.f_code in codes for frame, _ in traceback.walk_tb(error.__traceback__))
