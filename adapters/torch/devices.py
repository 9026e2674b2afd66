"""torch's devices. Each kind has a module such as `torch.cuda`, which a vendor's plugin adds."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import torch
import torch.distributed as dist

from conformance.interface.nccl import SHARING_NCCL
from conformance.interface.nodes import Devices, Node
from conformance.interface.refusals import Unsupported

#: This rank's, once it has connected.
OWN = SimpleNamespace(device=torch.device("cpu"))


def device_api() -> Any:
    return getattr(torch, OWN.device.type)


def choose_device(node: Node, index: int) -> None:
    if node.device != "cpu":
        OWN.device = torch.device(node.device, node.device_index(index))
        device_api().set_device(OWN.device)


def survey(node: Node) -> Devices:
    api: Any = getattr(torch, node.device, None)
    if not hasattr(api, "device_count"):
        raise Unsupported(f"it knows no device {node.device}; a vendor's needs --vendor-plugin")
    count = api.device_count() if node.device != "cpu" else 0
    backend = node.backend or dist.Backend.default_device_backend_map.get(node.device, "")
    if not count and node.device != "cpu":
        return Devices(backend)
    if not backend:
        raise Unsupported(f"it has no usual backend for {node.device}; name one with --backend")
    if not dist.is_backend_available(backend):
        raise Unsupported(f"this build has no backend {backend}; a vendor's needs --vendor-plugin")
    if node.device not in dist.Backend.backend_capability.get(backend, [node.device]):
        raise Unsupported(f"the backend {backend} does not work on {node.device}")
    model = api.get_device_name(0) if count and hasattr(api, "get_device_name") else ""
    precision = {"float32_matmul": torch.get_float32_matmul_precision()} if count else {}
    if node.device == "cuda":
        precision["matmul_tf32"] = torch.backends.cuda.matmul.allow_tf32
        precision["cudnn_tf32"] = torch.backends.cudnn.allow_tf32
    can_share = backend == "gloo" or (backend == "nccl" and _nccl_can_share())
    return Devices(backend, count, model, precision, can_share)


def _nccl_can_share() -> bool:
    """`torch.cuda.nccl.version` is the one that torch was built with, and may not be loaded."""
    version = getattr(dist.ProcessGroupNCCL, "get_runtime_nccl_version", torch.cuda.nccl.version)
    return not torch.version.hip and version()[:2] >= SHARING_NCCL
