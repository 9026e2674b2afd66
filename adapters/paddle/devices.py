"""Paddle's devices. A vendor's is a custom device, which Paddle finds as it is imported."""

from __future__ import annotations

import paddle
from paddle.framework import core

from conformance.interface.nccl import SHARING_NCCL, release_of
from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Unsupported
from conformance.runtime.gpus import cuda_free_bytes

#: Paddle takes the device from the backend, so each has only one.
_BACKENDS = {"cpu": "gloo", "cuda": "nccl", "xpu": "bkcl"}
_TF32_SWITCHES = {"matmul_tf32": "get_cublas_switch", "cudnn_tf32": "get_cudnn_switch"}


def is_on_cpu() -> bool:
    """For vendors' adapters that extend this one."""
    return bool(paddle.get_device() == "cpu")


def survey(node: Node) -> Devices:
    backend = _BACKENDS.get(node.device, "xccl")
    if node.backend not in ("", backend) and (node.backend != "flagcx" or node.device == "cpu"):
        raise Unsupported(f"on {node.device} its backend is {backend}, and not {node.backend}")
    backend = node.backend or backend
    if node.device == "cpu":
        return Devices(backend)
    if node.device == "xpu":
        return Devices(backend, core.get_xpu_device_count() if paddle.is_compiled_with_xpu() else 0)
    if node.device != "cuda":
        if node.device not in (paddle.device.get_all_custom_device_type() or ()):
            raise Unsupported(f"it knows no device {node.device}; install the vendor's plugin")
        return Devices(backend, core.get_custom_device_count(node.device))
    count = paddle.device.cuda.device_count()
    if not count:
        return Devices(backend)
    switches = {name: getattr(core, call, None) for name, call in _TF32_SWITCHES.items()}
    precision = {name: switch() for name, switch in switches.items() if switch}
    is_nvidias = backend == "nccl" and not paddle.is_compiled_with_rocm()
    nccl = core.nccl_version() if is_nvidias and hasattr(core, "nccl_version") else 0
    can_share = release_of(nccl) >= SHARING_NCCL
    return Devices(backend, count, paddle.device.cuda.get_device_name(0), precision, can_share)


def free_bytes(kind: str, index: int) -> int:
    """Where the driver cannot be asked, only this process's own use is known."""
    if kind == "cuda" and hasattr(getattr(paddle, "cuda", None), "mem_get_info"):
        return int(paddle.cuda.mem_get_info(index)[0])
    if kind == "cuda" and (free := cuda_free_bytes(index)) is not None:
        return free
    if kind == "xpu" and hasattr(paddle.device.xpu, "memory_total"):
        return int(paddle.device.xpu.memory_total(index) - paddle.device.xpu.memory_used(index))
    api = paddle.device.cuda if kind == "cuda" else paddle.device
    if kind == "cpu" or not hasattr(api, "memory_allocated"):
        raise Unsupported(f"this Paddle does not say how much memory {kind} has")
    return int(api.get_device_properties(index).total_memory - api.memory_allocated(index))
