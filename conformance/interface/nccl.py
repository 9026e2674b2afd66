"""Releases of NVIDIA's NCCL, whose package can be upgraded under a framework that loads it."""

from __future__ import annotations

import contextlib
import ctypes

#: From this release on, ranks can share a GPU.
SHARING_NCCL = (2, 30)


def release_of(code: int) -> tuple[int, int]:
    """NCCL gives 2.30.7 as 23007."""
    return divmod(code // 100, 100)


def loaded_release() -> tuple[int, int]:
    """Once a framework has loaded a copy of its own, the library's name stands for that one."""
    code = ctypes.c_int()
    with contextlib.suppress(OSError):
        ctypes.CDLL("libnccl.so.2").ncclGetVersion(ctypes.byref(code))
    return release_of(code.value)
