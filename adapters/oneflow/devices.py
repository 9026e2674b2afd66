"""OneFlow's devices. A rank's own is always the one that has its local rank's number."""

from __future__ import annotations

import os
from types import SimpleNamespace

import oneflow as flow

from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Unsupported
from conformance.runtime.gpus import cuda_generations

#: This rank's kind of device.
OWN = SimpleNamespace(kind="cpu")
#: The compute capability of the first GPUs that need CUDA 11.
_AMPERE = 8


def survey(node: Node, cpu_backend: str) -> Devices:
    backend = {"cpu": cpu_backend, "cuda": "nccl"}.get(node.device)
    if not backend:
        raise Unsupported(f"its releases have no device {node.device}, only cpu and cuda")
    if node.backend not in ("", backend):
        raise Unsupported(f"on {node.device} its backend is {backend}, and not {node.backend}")
    if node.device == "cuda":
        _require_recent_cuda()
    count = flow.cuda.device_count() if node.device == "cuda" else 0
    if not count:
        return Devices(backend)
    model = flow.cuda.get_device_name(0) if hasattr(flow.cuda, "get_device_name") else ""
    tf32 = os.environ.get("ONEFLOW_EP_CUDA_ENABLE_TF32_EXECUTION", "default")
    return Devices(backend, count, model, {"tf32": tf32})


def _require_recent_cuda() -> None:
    """Otherwise, what its CUDA libraries cannot do on this GPU would pass for OneFlow's defects."""
    from oneflow import sysconfig

    if not sysconfig.with_cuda():
        return
    major, minor = divmod(sysconfig.get_cuda_version() // 10, 100)
    if major < 11 and max(cuda_generations(), default=0) >= _AMPERE:
        raise Unsupported(
            f"its CUDA {major}.{minor} is too old for an Ampere or later GPU, which needs CUDA 11;"
            " name a build for that with --target-python"
        )
