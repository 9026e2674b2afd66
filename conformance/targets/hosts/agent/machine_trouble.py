"""Recognises failures of the machine, which are never the framework's."""

from __future__ import annotations

import os
import re
import signal
from pathlib import Path

from conformance.interface.events import AT_MEMORY_LIMIT

from .threads import read_or_empty

NO_MEMORY = "the machine ran out of memory"
_TROUBLE = {
    r"No space left on device|Disk quota exceeded": "a disk or /dev/shm is full",
    r"[Aa]ddress already in use|EADDRINUSE": "a port was taken by another program",
    r"Too many open files": "the limit on open files was reached",
    r"Cannot allocate memory|can't allocate memory|std::bad_alloc|^MemoryError|"
    r"Fail to alloc memory|failed to map segment from shared object|"
    r"OpenBLAS error: Memory allocation": NO_MEMORY,
    re.escape(AT_MEMORY_LIMIT): NO_MEMORY,
    r"CUDA(_ERROR_| error: )(NO_DEVICE|ECC_UNCORRECTABLE|uncorrectable ECC)|"
    r"CUDA-capable device.* busy or unavailable": "a device has failed or is in use",
    r"CUDA (error: )?out of memory|Out of memory error on GPU|CUDA_ERROR_OUT_OF_MEMORY|"
    r"cudaErrorMemoryAllocation": "a device ran out of memory",
    r"can't start new thread": "the limit on processes was reached",
}
_NEARLY_FULL_BYTES = 2**20


def trouble_in(text: str) -> str | None:
    return next((cause for pattern, cause in _TROUBLE.items() if re.search(pattern, text)), None)


def trouble_behind(code: int, folder: str, earlier_memory_kills: int) -> str | None:
    """Whether the machine explains a death with this exit code."""
    if code == -signal.SIGKILL and memory_kills() > earlier_memory_kills:
        return "the kernel killed it for lack of memory"
    if code == -signal.SIGBUS:  # a write to a mapped file that has no room to grow
        for place in filter(Path.exists, (Path("/dev/shm"), Path(folder))):
            space = os.statvfs(place)
            if space.f_bavail * space.f_frsize < _NEARLY_FULL_BYTES:
                return "a disk or /dev/shm is full"
    return None


def memory_kills() -> int:
    """How many processes the kernel has killed for lack of memory, in control groups too."""
    found = re.search(r"^oom_kill (\d+)", read_or_empty(Path("/proc/vmstat")), re.MULTILINE)
    return int(found[1]) if found else 0
