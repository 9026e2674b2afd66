"""`torch.compile` around the data-parallel model."""

from __future__ import annotations

import torch
import torch._dynamo

from conformance.interface.tracing import note_route
from conformance.interface.training import Model, ModelTrainer, Workings

from .model import TorchModel
from .sharding import ShardedModel


class CompiledTrainer(ModelTrainer):
    def __init__(self, model: Model, learning_rate: float) -> None:
        assert isinstance(model, TorchModel)
        note_route("torch.compile uses the backend aot_eager, which needs no C++ compiler")
        torch._dynamo.reset()  # a graph from an earlier case would be reused, and not counted
        self._earlier_graphs = _count_graphs()
        if isinstance(model, ShardedModel):  # its hooks cannot be traced, so each layer is apart
            for layer in model._module.children():
                layer.forward = torch.compile(layer.forward, backend="aot_eager")
        else:
            model._module = torch.compile(model._module, backend="aot_eager")
        super().__init__(model, model.optimizer(learning_rate))

    def workings(self) -> Workings:
        """Where it cannot capture a model, torch silently runs it in eager mode."""
        return Workings(compiled=_count_graphs() > self._earlier_graphs)


def _count_graphs() -> int:
    return int(torch._dynamo.utils.counters["stats"]["unique_graphs"])
