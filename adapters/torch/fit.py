"""torch has no fit of its own. Lightning's Trainer is the one that its users reach for."""

from __future__ import annotations

from typing import Any

import lightning
import torch
from torch.utils.data import DataLoader, TensorDataset

from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.nodes import Node
from conformance.interface.refusals import Missing
from conformance.interface.tracing import note_route
from conformance.interface.training import Fitter

from .model import TorchModel
from .tensors import to_numpy


class _Regression(lightning.LightningModule):
    def __init__(self, module: Any, learning_rate: float) -> None:
        super().__init__()
        self.module = module
        self.learning_rate = learning_rate

    def training_step(self, batch: Any) -> Any:
        return squared_error(self.module, *batch)

    def validation_step(self, batch: Any) -> None:
        inputs, labels = batch
        accuracy = (self.module(inputs).argmax(1) == labels).float().mean()
        self.log("accuracy", accuracy, sync_dist=True, batch_size=len(labels))

    def predict_step(self, batch: Any) -> Any:
        return self.module(*batch)

    def configure_optimizers(self) -> Any:
        return torch.optim.SGD(self.parameters(), lr=self.learning_rate)


class LightningFitter(Fitter):
    def __init__(self, module: Any, learning_rate: float, node: Node) -> None:
        if node.device not in ("cpu", "cuda") or 0 < node.device_count < node.size:
            raise Missing("Lightning is mapped only for a CPU, or a CUDA device for each rank")
        self._regression = _Regression(module, learning_rate)
        self._node = node

    def fit(self, inputs: Array, targets: Array, batch_size: int, epochs: int) -> Arrays:
        self._trainer(epochs).fit(self._regression, _loader(batch_size, inputs, targets))
        return TorchModel(self._regression.module).weights()

    def predict(self, inputs: Array, batch_size: int) -> Array:
        batches = self._trainer().predict(self._regression, _loader(batch_size, inputs))
        return to_numpy(torch.cat(batches))

    def accuracy(self, inputs: Array, labels: Array, batch_size: int) -> float:
        loader = _loader(batch_size, inputs, labels)
        return float(
            self._trainer().validate(self._regression, loader, verbose=False)[0]["accuracy"]
        )

    def _trainer(self, epochs: int = 1) -> Any:
        note_route(f"fit, evaluate and predict are Lightning {lightning.__version__}'s Trainer")
        return lightning.Trainer(
            accelerator=self._node.device,
            strategy="ddp",
            devices=self._node.size,
            num_nodes=self._node.count,
            max_epochs=epochs,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )


def _loader(batch_size: int, *columns: Array) -> Any:
    return DataLoader(TensorDataset(*map(torch.tensor, columns)), batch_size=batch_size)
