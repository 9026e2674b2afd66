"""Data parallelism with global tensors: broadcast parameters, and a batch that is split."""

from __future__ import annotations

from typing import Any

import oneflow as flow

from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.training import Trainer

from .devices import OWN
from .graphs import LastingGraph
from .tensors import to_flow, to_numpy


class _TrainingGraph(LastingGraph):
    def __init__(self, module: Any, optimizer: Any) -> None:
        super().__init__()
        self.module = module
        self.add_optimizer(optimizer)

    def build(self, inputs: Any, targets: Any) -> Any:
        loss = squared_error(self.module, inputs, targets)
        loss.backward()
        return loss


class GlobalTrainer(Trainer):
    def __init__(self, module: Any, learning_rate: float, in_graph: bool) -> None:
        self._ranks = flow.placement(OWN.kind, list(range(flow.env.get_world_size())))
        self._module = module.to_global(self._ranks, flow.sbp.broadcast)
        self._optimizer = flow.optim.SGD(self._module.parameters(), learning_rate)
        self._graph = _TrainingGraph(self._module, self._optimizer) if in_graph else None

    def step(self, inputs: Array, targets: Array) -> None:
        batch = [
            local.to_global(self._ranks, flow.sbp.split(0)) for local in to_flow([inputs, targets])
        ]
        if self._graph is not None:
            self._graph(*batch)
            return
        self._optimizer.zero_grad()
        squared_error(self._module, *batch).backward()
        self._optimizer.step()

    def weights(self) -> Arrays:
        return {name: to_numpy(value.to_local()) for name, value in self._module.named_parameters()}
