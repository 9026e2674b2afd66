"""The launch conventions that several frameworks share."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import Any, Callable

LOOPBACK = "127.0.0.1"
_LISTENING = "0A"


def master_variables(index: int, world_size: int, port: int) -> dict[str, str]:
    """The variables of the `env://` rendezvous, for ranks on one machine."""
    return {
        "MASTER_ADDR": LOOPBACK,
        "MASTER_PORT": str(port),
        "WORLD_SIZE": str(world_size),
        "RANK": str(index),
        "LOCAL_RANK": str(index),
    }


def enter_with_master_variables(
    index: int, worker: Callable[..., Any], world_size: int, port: int, *args: Any
) -> Any:
    """Begin a worker of a spawn function that passes the index and leaves the rest to the user."""
    os.environ.update(master_variables(index, world_size, port))
    return worker(index, *args)


def wait_for_listener(port: int, seconds: float = 10) -> None:
    """Hold this rank back until rank 0 listens: a refused dial costs seconds of back-off.

    It reads the kernel's tables, since a trial connection would reach the framework's server.
    """
    began = time.monotonic()
    tables = [path for path in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if path.exists()]
    while (waited := time.monotonic() - began) < seconds:
        rows = (line.split() for table in tables for line in table.read_text().splitlines())
        if any(row[1].endswith(f":{port:04X}") and row[3] == _LISTENING for row in rows):
            return
        time.sleep(min(0.02, 0.002 + waited / 20))
