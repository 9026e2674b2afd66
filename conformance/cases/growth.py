"""What a rank holds as it repeats a step, and whether that keeps growing.

A rank takes readings with a `Gauge`, and the test judges them with `growing`. Nothing here looks
at a clock.
"""

from __future__ import annotations

import ctypes
import functools
import gc
import mmap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import numpy as np

from conformance.interface.networks import Array

#: A run has so many equal parts. All but the first end in readings, so two parts are warm-up.
PARTS = 5
#: A part is read after each of its last steps. The least counts, since a queue may still be full.
READINGS = 3


class _MallocInfo(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = [
        ("earlier", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("in_use", ctypes.c_size_t),
        ("later", ctypes.c_size_t * 2),
    ]


@functools.lru_cache(maxsize=None)
def _c_function(name: str, returns: Any) -> Any:
    """`None` if this C library lacks it."""
    function = getattr(ctypes.CDLL(None), name, None)
    if function:
        function.restype = returns
    return function


def _allocated_bytes() -> int:
    """0 before glibc 2.33, and with other allocators. Resident memory then has to show a leak."""
    mallinfo = _c_function("mallinfo2", _MallocInfo)
    info = mallinfo() if mallinfo else _MallocInfo()
    return int(info.in_use + info.mapped)


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def _release_what_is_free() -> None:
    """Neither garbage that waits for the collector, nor a page that malloc keeps, is a leak."""
    gc.collect()
    trim = _c_function("malloc_trim", ctypes.c_int)
    if trim:
        trim(ctypes.c_size_t(0))


def _count_of(folder: str) -> Callable[[], int]:
    return lambda: len(list(Path(folder).iterdir()))


@dataclass(frozen=True)
class Measure:
    resource: str
    unit: str
    read: Callable[[], int]
    #: The growth for each step that still counts as none.
    allowance: float


MEASURES = (
    # A log of collectives can take thousands of steps to fill, at 2 KiB a step.
    Measure("memory", "allocated bytes", _allocated_bytes, allowance=4096),
    # It is noisier, but also sees a framework's own pool fill up, and what bypasses malloc.
    Measure("memory", "resident bytes", _resident_bytes, allowance=8192),
    Measure("descriptors", "open descriptors", _count_of("/proc/self/fd"), allowance=0.01),
    Measure("threads", "threads", _count_of("/proc/self/task"), allowance=0.01),
)


class Gauge:
    """Call `tick` once for each of so many steps. It keeps nothing that grows."""

    def __init__(self, steps: int) -> None:
        if steps % PARTS or steps < PARTS * READINGS:
            raise ValueError(f"{steps} steps do not make {PARTS} parts of {READINGS} or more")
        self.steps = steps
        self.ticks = 0
        #: By measure, part and reading.
        self.readings = np.zeros((len(MEASURES), PARTS - 1, READINGS), "int64")

    def tick(self) -> None:
        length = self.steps // PARTS
        part, position = divmod(self.ticks, length)
        self.ticks += 1
        reading = position - (length - READINGS)
        if 0 < part < PARTS and reading >= 0:
            if reading == 0:
                _release_what_is_free()
            self.readings[:, part - 1, reading] = [measure.read() for measure in MEASURES]


def least_slope(readings: Array, steps: int) -> float:
    """The growth for each step, in the part that grew least.

    So a single jump has no slope, and neither has a cache that is full before the last part.
    """
    return float(np.diff(readings.min(axis=1)).min() / (steps // PARTS))


def growing(gauge: Gauge) -> dict[Measure, float]:
    """The measures that grew by more than their allowance in every part, with their slopes."""
    slopes = [least_slope(readings, gauge.steps) for readings in gauge.readings]
    return {measure: slope for measure, slope in zip(MEASURES, slopes) if slope > measure.allowance}
