"""torch has no fit of its own. Lightning's Trainer is the one that its users reach for."""

from __future__ import annotations

from typing import Any

import lightning
import torch
from torch.utils.data import DataLoader, TensorDataset

from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.tracing import note_route
from conformance.interface.training import Fitter

from .model import TorchModel
from .tensors import to_torch


class _Regression(lightning.LightningModule):
    def __init__(self, module: Any, learning_rate: float) -> None:
        super().__init__()
        self.module = module
        self.learning_rate = learning_rate

    def training_step(self, batch: Any) -> Any:
        return squared_error(self.module, *batch)

    def configure_optimizers(self) -> Any:
        return torch.optim.SGD(self.parameters(), lr=self.learning_rate)


class LightningFitter(Fitter):
    def __init__(self, module: Any, learning_rate: float, world_size: int) -> None:
        self._regression = _Regression(module, learning_rate)
        self._world_size = world_size

    def fit(self, inputs: Array, targets: Array, batch_size: int, epochs: int) -> Arrays:
        note_route(f"fit is Lightning {lightning.__version__}'s Trainer")
        trainer = lightning.Trainer(
            accelerator="cpu",
            strategy="ddp",
            devices=self._world_size,
            max_epochs=epochs,
            logger=False,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )
        samples = TensorDataset(*to_torch((inputs, targets)))
        trainer.fit(self._regression, DataLoader(samples, batch_size=batch_size))
        return TorchModel(self._regression.module).weights()
