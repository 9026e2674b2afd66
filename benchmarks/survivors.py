"""Finds the processes that a run has left behind."""

import contextlib

import psutil


def marked_processes(variable: str, value: str) -> list[psutil.Process]:
    """Those that have inherited this variable."""
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.environ().get(variable) == value:
                found.append(process)
    return found
