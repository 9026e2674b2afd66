"""Asks NVIDIA's driver which GPUs this process sees, whatever the framework."""

from __future__ import annotations

import ctypes


def cuda_uuids() -> list[str]:
    """In the order of their numbers here. There are none without that driver, as under ROCm."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
        read = driver.cuDeviceGetUuid_v2  # the first version cannot tell a GPU's MIG parts apart
    except (OSError, AttributeError):
        return []
    count, device, uuid = ctypes.c_int(), ctypes.c_int(), ctypes.create_string_buffer(16)
    if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)):
        return []
    found = []
    for number in range(count.value):
        if driver.cuDeviceGet(ctypes.byref(device), number) or read(uuid, device):
            return []
        found.append(uuid.raw.hex())
    return found
