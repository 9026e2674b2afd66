"""Between NumPy and OneFlow."""

from __future__ import annotations

from contextlib import contextmanager
from typing import Any, Iterator

import numpy as np
import oneflow as flow

from conformance.interface.refusals import refusal
from conformance.interface.structures import convert

from .devices import OWN


@contextmanager
def kernel_may_lack() -> Iterator[None]:
    with refusal(Exception, "Cannot find the kernel matching", "OneFlow has no such kernel"):
        yield


def to_flow(value: Any) -> Any:
    return convert(value, np.ndarray, _to_tensor)


def _to_tensor(array: Any) -> Any:
    return flow.tensor(array) if OWN.kind == "cpu" else flow.tensor(array, device=OWN.kind)


def on_device(module: Any) -> Any:
    return module if OWN.kind == "cpu" else module.to(OWN.kind)


def to_numpy(value: Any) -> Any:
    # A wrapper hands back its own sequence type in place of a tuple.
    if isinstance(value, flow._oneflow_internal.TensorTuple):
        value = tuple(value)
    return convert(value, flow.Tensor, _to_array)


def _to_array(tensor: Any) -> Any:
    return np.array((tensor.float() if tensor.dtype == flow.bfloat16 else tensor).numpy())
