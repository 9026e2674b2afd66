"""Tells the supervisor which adapter call a rank is in, with no work for adapter authors."""

from __future__ import annotations

import functools
import sys
import threading
from typing import Any, Callable, TypeVar

from .emitter import Emitter
from .events import Entered, Left, Routed
from .refusals import Missing

Method = TypeVar("Method", bound=Callable[..., Any])


class Tracer(Emitter):
    """Reports the outermost adapter calls of the rank's main thread."""

    def __init__(self) -> None:
        super().__init__()
        self._thread = 0
        self._inside = False

    def report_to(self, send: Callable[..., None]) -> None:
        super().report_to(send)
        self._thread = threading.get_ident()

    def wrap(self, method: Callable[..., Any], communicates: bool) -> Callable[..., Any]:
        @functools.wraps(method)
        def traced(*args: Any, **kwargs: Any) -> Any:
            if self._inside or threading.get_ident() != self._thread:
                return method(*args, **kwargs)
            caller = sys._getframe(1)
            place = (caller.f_code.co_filename, caller.f_lineno)
            self.emit(Entered(method.__name__, place, in_step=communicates))
            self._inside = True
            try:
                return method(*args, **kwargs)
            finally:
                self._inside = False
                self.emit(Left())

        return traced


tracer = Tracer()


def note_route(route: str) -> None:
    """Record in the result that the adapter went this way, where a reader would not assume it."""
    tracer.emit(Routed(route))


def local(method: Method) -> Method:
    """Mark an interface method that ranks need not call in step with each other."""
    method.is_local = True  # type: ignore[attr-defined]
    return method


def collective(method: Method) -> Method:
    """Mark an adapter's method that all ranks must call, though the interface's is `local`."""
    method.is_local = False  # type: ignore[attr-defined]
    return method


class Surface:
    """Base of the classes that adapters fill in. Their public methods are traced."""

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if name.startswith("_") or not isinstance(member, type(local)):
                continue
            declared: list[Any] = [vars(base).get(name) for base in cls.__mro__]
            marks = (method.is_local for method in declared if hasattr(method, "is_local"))
            is_local = next(
                marks,
                False,
            )
            setattr(cls, name, tracer.wrap(member, communicates=not is_local))

    def _omitted(self) -> Missing:
        method = sys._getframe(1).f_code.co_name
        return Missing(f"the adapter does not implement {type(self).__name__}.{method}()")
