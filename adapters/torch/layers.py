"""Builds a neutral network from torch's layers."""

from __future__ import annotations

from functools import partial
from typing import Any, Callable

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

from conformance.interface import networks
from conformance.interface.networks import Arrays, Network

from .devices import OWN
from .tensors import to_torch

_LAYERS: dict[type, Callable[[Any], Any]] = {
    networks.Linear: lambda layer: nn.Linear(layer.inputs, layer.outputs),
    networks.Tanh: lambda _: nn.Tanh(),
    networks.Relu: lambda _: nn.ReLU(),
    networks.Conv: lambda layer: nn.Conv2d(
        layer.inputs, layer.outputs, layer.size, layer.stride, layer.size // 2, bias=False
    ),
    networks.MaxPool: lambda _: nn.MaxPool2d(3, 2, 1),
    networks.ImageNorm: lambda layer: nn.BatchNorm2d(layer.features),
    networks.Dropout: lambda _: nn.Dropout(0.5),
    networks.Embedding: lambda layer: nn.Embedding(layer.rows, layer.features, sparse=layer.sparse),
    networks.BatchNorm: lambda layer: nn.BatchNorm1d(layer.features),
    networks.SyncBatchNorm: lambda layer: nn.SyncBatchNorm(layer.features),
    networks.LayerNorm: lambda layer: nn.LayerNorm(layer.features),
    networks.Recompute: lambda layer: partial(checkpoint, use_reentrant=layer.reentrant),
}


class Module(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network = network
        for name, layer in network.layers.items():
            setattr(self, name, _LAYERS[type(layer)](layer))

    def forward(self, *inputs: Any, **named: Any) -> Any:
        return self._network.forward(self, *inputs, **named)


def build_module(network: Network, weights: Arrays | None = None) -> Any:
    values = to_torch(weights or network.weights())
    module = Module(network).to(OWN.device, next(iter(values.values())).dtype)
    for borrower, owner in network.tied.items():
        getattr(module, borrower).weight = getattr(module, owner).weight
    for name in network.frozen:
        getattr(module, name).requires_grad_(False)
    state = module.state_dict()
    with torch.no_grad():
        for name, value in values.items():
            state[name].copy_(value)
    return module
