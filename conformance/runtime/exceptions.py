"""Describes an exception in a rank, and decides whose fault it is."""

from __future__ import annotations

import dis
import sysconfig
import time
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any, Sequence

import numpy as np

from ..interface import tracing
from ..interface.refusals import Missing, Unsupported
from .values import Unsendable

_TEXT_LIMIT = 16_000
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


def describe(error: BaseException, own_folders: Sequence[str]) -> dict[str, Any]:
    """`own_folders` hold the harness, the adapter and the bundled cases."""
    links = _links(error)
    frames = [(link.tb_frame.f_code.co_filename, link.tb_lineno) for link in links]
    stack = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    return {
        "kind": _kind(error, links, own_folders),
        "type": type(error).__name__,
        "message": _message(error)[:_TEXT_LIMIT],
        "stack": stack[-_TEXT_LIMIT:],
        "frames": frames[-200:],
        "time": time.monotonic(),
    }


def _kind(error: BaseException, links: list[TracebackType], own_folders: Sequence[str]) -> str:
    if isinstance(error, Unsupported):
        return "unsupported"
    is_pytest_skip = type(error).__name__ == "Skipped" and hasattr(error, "allow_module_level")
    if isinstance(error, Missing) or is_pytest_skip:
        return "skipped"
    if isinstance(error, (Unsendable, MemoryError)):
        return "broken"
    deciding = [link for link in links if not _is_neutral(link)]
    if not deciding:
        return "broken"
    last = deciding[-1]
    if not last.tb_frame.f_code.co_filename.startswith(tuple(own_folders)):
        return "error"
    instruction = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]]
    raised_by_us = instruction == "RAISE_VARARGS" or last is not links[-1]
    return "broken" if raised_by_us or isinstance(error, (*_SLIPS, OSError)) else "error"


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
    if file == tracing.__file__ or file.startswith(("<frozen", str(Path(np.__file__).parent))):
        return True
    return file.startswith(_STANDARD_LIBRARY) and "-packages" not in file


def _message(error: BaseException) -> str:
    try:
        return str(error).strip()
    except Exception:  # the exception's own __str__ is user code
        return "(its message cannot be printed)"
