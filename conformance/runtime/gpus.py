"""Asks NVIDIA's driver about the GPUs that this process sees, whatever the framework.

There are none without that driver, as under ROCm.
"""

from __future__ import annotations

import contextlib
import ctypes
from ctypes import byref, c_int, c_size_t, c_void_p
from typing import Any

_COMPUTE_CAPABILITY_MAJOR = 75


def cuda_uuids() -> list[str]:
    """In the order of their numbers here."""
    uuid, found = ctypes.create_string_buffer(16), []
    try:
        for device in _devices():
            _call("cuDeviceGetUuid_v2", uuid, device)  # the first version mixes up MIG parts
            found.append(uuid.raw.hex())
    except OSError:
        return []
    return found


def cuda_generations() -> list[int]:
    """The major number of each one's compute capability, such as 8 for Ampere."""
    major, found = c_int(), []
    with contextlib.suppress(OSError):
        for device in _devices():
            _call("cuDeviceGetAttribute", byref(major), _COMPUTE_CAPABILITY_MAJOR, device)
            found.append(major.value)
    return found


def cuda_free_bytes(number: int) -> int | None:
    """What no process uses of that GPU's memory, if the driver says."""
    context, free, total = c_void_p(), c_size_t(), c_size_t()
    with contextlib.suppress(OSError, IndexError), contextlib.ExitStack() as stack:
        device = _devices()[number]
        # The primary context is the one that frameworks use, so asking takes no memory.
        _call("cuDevicePrimaryCtxRetain", byref(context), device)
        stack.callback(_call, "cuDevicePrimaryCtxRelease", device)
        _call("cuCtxPushCurrent_v2", context)
        stack.callback(_call, "cuCtxPopCurrent_v2", byref(context))
        _call("cuMemGetInfo_v2", byref(free), byref(total))
        return free.value
    return None


def _devices() -> list[c_int]:
    count = c_int()
    _call("cuInit", 0)
    _call("cuDeviceGetCount", byref(count))
    devices = [c_int() for _ in range(count.value)]
    for number, device in enumerate(devices):
        _call("cuDeviceGet", byref(device), number)
    return devices


def _call(name: str, *arguments: Any) -> None:
    function = getattr(ctypes.CDLL("libcuda.so.1"), name, None)
    if function is None or function(*arguments):
        raise OSError(f"the driver's {name} is missing, or has failed")
