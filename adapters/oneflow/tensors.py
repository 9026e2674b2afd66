"""Between NumPy and OneFlow."""

from __future__ import annotations

from typing import Any

import numpy as np
import oneflow as flow

from conformance.interface.structures import convert


def to_flow(value: Any) -> Any:
    return convert(value, np.ndarray, flow.tensor)


def to_numpy(value: Any) -> Any:
    # A wrapper hands back its own sequence type in place of a tuple.
    if isinstance(value, flow._oneflow_internal.TensorTuple):
        value = tuple(value)
    return convert(value, flow.Tensor, lambda tensor: np.array(tensor.numpy()))
