"""`paddle.Model`."""

from __future__ import annotations

from typing import Any

import paddle

from conformance.interface.networks import Array, Arrays
from conformance.interface.training import Fitter

from .model import PaddleModel


class _Samples(paddle.io.Dataset):
    def __init__(self, *columns: Array) -> None:
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __getitem__(self, index: int) -> tuple[Array, ...]:
        return tuple(column[index] for column in self._columns)


class PaddleFitter(Fitter):
    def __init__(self, layer: Any, learning_rate: float) -> None:
        self._layer = layer
        self._model = paddle.Model(layer, inputs=paddle.static.InputSpec([None, None], name="x"))
        optimizer = paddle.optimizer.SGD(learning_rate, parameters=layer.parameters())
        self._model.prepare(optimizer, paddle.nn.MSELoss())

    def fit(self, inputs: Array, targets: Array, batch_size: int, epochs: int) -> Arrays:
        samples = _Samples(inputs, targets)
        self._model.fit(samples, batch_size=batch_size, epochs=epochs, shuffle=False, verbose=0)
        return PaddleModel(self._layer).weights()
