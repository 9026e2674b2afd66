"""Lets the supervisor see where a rank is, with or without the GIL."""

from __future__ import annotations

import contextlib
import ctypes
import faulthandler
import signal

#: Makes a rank dump its stacks. Programs rarely use real-time signals.
DUMP_SIGNAL = signal.SIGRTMIN + 7


def offer_stacks(descriptor: int) -> None:
    """They are written there on request, and in a crash."""
    faulthandler.register(DUMP_SIGNAL, descriptor, all_threads=True)
    faulthandler.enable(descriptor)


def reclaim_crashes(descriptor: int) -> None:
    """A framework may replace the crash handlers as it loads."""
    faulthandler.disable()
    faulthandler.enable(descriptor)


def runtime_address() -> int:
    """Where the interpreter's state lies. A thread that waits on a lock there wants the GIL."""
    with contextlib.suppress(ValueError):
        return ctypes.addressof(ctypes.c_char.in_dll(ctypes.pythonapi, "_PyRuntime"))
    return 0
