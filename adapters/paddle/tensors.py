"""Between NumPy and Paddle."""

from __future__ import annotations

from typing import Any

import numpy as np
import paddle

from conformance.interface.structures import convert


def to_paddle(value: Any) -> Any:
    return convert(value, np.ndarray, paddle.to_tensor)


def to_numpy(value: Any) -> Any:
    return convert(value, paddle.Tensor, _to_array)


def _to_array(tensor: Any) -> Any:
    is_bfloat16 = tensor.dtype == paddle.bfloat16
    return np.array((tensor.astype("float32") if is_bfloat16 else tensor).numpy())
