"""Builds a neutral network from OneFlow's layers."""

from __future__ import annotations

import importlib.util
from typing import Any, Callable

from oneflow import nn

from conformance.interface import networks
from conformance.interface.networks import Arrays, Network
from conformance.interface.refusals import Unsupported, refusal

from .tensors import on_device, to_flow


def _embedding(layer: networks.Embedding) -> Any:
    with refusal(AssertionError, "^Not support sparse", "OneFlow refuses sparse gradients"):
        return nn.Embedding(layer.rows, layer.features, sparse=layer.sparse)


def _sync_batch_norm(layer: networks.SyncBatchNorm) -> Any:
    if not hasattr(nn, "SyncBatchNorm"):
        raise Unsupported("OneFlow has no SyncBatchNorm")
    return nn.SyncBatchNorm(layer.features)


def _recompute(layer: networks.Recompute) -> Any:
    if layer.reentrant or not importlib.util.find_spec("oneflow.utils.checkpoint"):
        raise Unsupported("OneFlow has no such recomputation in eager mode")
    return importlib.import_module("oneflow.utils.checkpoint").checkpoint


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
    networks.Embedding: _embedding,
    networks.BatchNorm: lambda layer: nn.BatchNorm1d(layer.features),
    networks.SyncBatchNorm: _sync_batch_norm,
    networks.LayerNorm: lambda layer: nn.LayerNorm(layer.features),
    networks.Recompute: _recompute,
}


class Module(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self._network = network
        for name, layer in network.layers.items():
            setattr(self, name, _LAYERS[type(layer)](layer))

    def forward(self, *inputs: Any, **named: Any) -> Any:
        with refusal(ValueError, "^SyncBatchNorm expected .* GPU", "SyncBatchNorm needs a GPU"):
            return self._network.forward(self, *inputs, **named)


def build_module(network: Network, weights: Arrays | None = None) -> Any:
    values = weights or network.weights()
    module = on_device(Module(network))
    dtype = next(iter(values.values())).dtype.name
    if dtype != "float32":
        {"float64": module.double, "float16": module.half}[dtype]()
    for borrower, owner in network.tied.items():
        getattr(module, borrower).weight = getattr(module, owner).weight
    module.load_state_dict(to_flow(values), strict=False)
    for name in network.frozen:
        for parameter in getattr(module, name).parameters():
            parameter.requires_grad = False
    return module
