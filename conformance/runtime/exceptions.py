"""Describes an exception in a rank, and decides whose fault it is.

A user's script loads this module before it starts, so it does not import NumPy.
"""

from __future__ import annotations

import dis
import re
import sysconfig
import time
import traceback
from pathlib import Path
from types import TracebackType
from typing import Sequence

from conformance.interface import tracing
from conformance.interface.events import AT_MEMORY_LIMIT, Raised
from conformance.interface.places import is_installed
from conformance.interface.refusals import Missing, Unsupported

_TEXT_LIMIT = 16_000
#: Less leaves no room for a thread's stack or a library.
_LEAST_FREE_BYTES = 32 * 2**20
_STANDARD_LIBRARY = sysconfig.get_paths()["stdlib"]
#: What Python raises for a slip in our code. Compiled framework code raises other kinds.
_SLIPS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    ImportError,
    LookupError,
    NameError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
)
#: Our functions that only pass a script's call on.
_CARRIERS = ("watched", "execute_and_call", "_passed_on")
#: By name, since a rank imports neither pytest nor unittest. pytest says that its own are builtins.
_SKIPS = {
    "builtins.Skipped",
    "_pytest.outcomes.Skipped",
    "_pytest.outcomes.XFailed",
    "unittest.case.SkipTest",
}


class Unsendable(Exception):
    """A value cannot cross between the test and a rank."""


def describe(error: BaseException, own_folders: Sequence[str]) -> Raised:
    """`own_folders` hold the harness, the adapter and the bundled cases."""
    return _described(error, _kind(error, _links(error), own_folders))


def describe_in_script(error: BaseException, own_folders: Sequence[str]) -> Raised:
    is_ours = _is_missing_package(error) or _passed_through_hooks(error, tuple(own_folders))
    return _described(error, "broken" if is_ours else "error")


def exit_code(argument: object) -> int:
    """What `sys.exit` makes of it."""
    return int(argument) if isinstance(argument, int) else int(argument is not None)


def _described(error: BaseException, kind: str) -> Raised:
    frames = [(link.tb_frame.f_code.co_filename, link.tb_lineno) for link in _links(error)]
    stack = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    message, name = _message(error)[:_TEXT_LIMIT], type(error).__name__
    if kind == "error" and _is_at_memory_limit():  # where anything can fail, with any exception
        message += f"\n{AT_MEMORY_LIMIT}"
    return Raised(kind, name, message, stack[-_TEXT_LIMIT:], frames[-200:], time.monotonic())


def _is_at_memory_limit() -> bool:
    try:
        limit = re.search(r"Max address space +(\d+)", Path("/proc/self/limits").read_text())
        peak = re.search(r"VmPeak:\s+(\d+) kB", Path("/proc/self/status").read_text())
    except (OSError, MemoryError) as error:
        return isinstance(error, MemoryError)
    return bool(limit and peak and int(limit[1]) - 1024 * int(peak[1]) < _LEAST_FREE_BYTES)


def _passed_through_hooks(error: BaseException, own_folders: tuple[str, ...]) -> bool:
    """A compiler's message lists the frames that it was tracing."""
    codes = [link.tb_frame.f_code for link in _links(error)]
    frames = [(code.co_filename, code.co_name) for code in codes]
    frames += re.findall(r'File "(.*)", line \d+, in (\S+)', _message(error))
    return isinstance(error, Exception) and any(
        file.startswith(own_folders) and name not in _CARRIERS for file, name in frames
    )


def _kind(error: BaseException, links: list[TracebackType], own_folders: Sequence[str]) -> str:
    if isinstance(error, Unsupported):
        return "unsupported"
    if isinstance(error, Missing) or not _SKIPS.isdisjoint(map(_name, type(error).__mro__)):
        return "skipped"
    if isinstance(error, (Unsendable, MemoryError)) or _is_missing_package(error):
        return "broken"
    deciding = [link for link in links if not _is_neutral(link)]
    if not deciding:
        return "broken"
    last = deciding[-1]
    if not last.tb_frame.f_code.co_filename.startswith(tuple(own_folders)):
        return "error"
    instruction = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]]
    raised_by_us = instruction == "RAISE_VARARGS" or last is not links[-1]
    is_slip = isinstance(error, (*_SLIPS, OSError)) and not hasattr(error, "blames_the_framework")
    return "broken" if raised_by_us or is_slip else "error"


def _name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def _is_missing_package(error: BaseException) -> bool:
    """The user's own code imports something that this environment does not have."""
    if not isinstance(error, ModuleNotFoundError) or "." in (error.name or "."):
        return False
    importers = [
        link.tb_frame.f_code.co_filename for link in _links(error) if not _is_neutral(link)
    ]
    return not importers or not is_installed(importers[-1])


def _links(error: BaseException) -> list[TracebackType]:
    links = []
    link = error.__traceback__
    while link:
        links.append(link)
        link = link.tb_next
    return links


def _is_neutral(link: TracebackType) -> bool:
    """Code that raises on behalf of its caller."""
    file = link.tb_frame.f_code.co_filename
    if file == tracing.__file__ or file.startswith("<frozen") or "-packages/numpy/" in file:
        return True
    return file.startswith(_STANDARD_LIBRARY) and "-packages" not in file


def _message(error: BaseException) -> str:
    try:
        return str(error).strip()
    except Exception:  # the exception's own __str__ is user code
        return "(its message cannot be printed)"
