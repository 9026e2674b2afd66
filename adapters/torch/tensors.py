"""Between NumPy and torch."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from conformance.interface.structures import convert

from .devices import OWN


def to_torch(value: Any) -> Any:
    return convert(value, np.ndarray, lambda array: torch.tensor(array, device=OWN.device))


def to_numpy(value: Any) -> Any:
    return convert(
        value, torch.Tensor, lambda tensor: tensor.detach().to_dense().cpu().numpy().copy()
    )
