"""The ring, arrays and collectives."""

from __future__ import annotations

import json
import os
import tempfile

import mlx.core as mx
import numpy as np

from conformance.interface.groups import Group, Tensor
from conformance.interface.networks import Array, Arrays, Network
from conformance.interface.rank import Rank
from conformance.interface.refusals import Unsupported
from conformance.interface.training import Model

from .model import MlxModel, Module, to_mlx


class MlxGroup(Group):
    def all_reduce(self, tensor: Tensor, op: str = "sum") -> Tensor:
        if op not in ("sum", "min", "max"):
            raise Unsupported(f"MLX has no all_{op}")
        return getattr(mx.distributed, f"all_{op}")(tensor)

    def all_gather(self, tensor: Tensor, into: list[Tensor] | None = None) -> list[Tensor]:
        if into:
            raise Unsupported("MLX's collectives make their own outputs")
        return list(mx.distributed.all_gather(tensor[None]))

    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        raise Unsupported("MLX has no broadcast")

    def barrier(self) -> None:
        raise Unsupported("MLX has no barrier")


class MlxRank(Rank):
    group_class = MlxGroup

    def connect(self) -> None:
        node = self.node
        if "MLX_HOSTFILE" not in os.environ and self.world_size > 1:  # as the launcher writes it
            ring = [
                [f"{node.addresses[index // node.size]}:{node.port + index}"]
                for index in range(self.world_size)
            ]
            with tempfile.NamedTemporaryFile("w", delete=False) as file:
                json.dump(ring, file)
            os.environ["MLX_HOSTFILE"] = file.name
        self._world = mx.distributed.init(strict=self.world_size > 1, backend="ring")

    def position(self) -> tuple[int, int] | None:
        return self._world.rank(), self._world.size()

    def tensor(self, array: Array) -> Tensor:
        return to_mlx(array)

    def numpy(self, tensor: Tensor) -> Array:
        return np.array(tensor)

    def synchronize(self) -> None:
        mx.synchronize()

    def build(self, network: Network, weights: Arrays | None = None) -> Model:
        return MlxModel(Module(network, weights or network.weights()))
