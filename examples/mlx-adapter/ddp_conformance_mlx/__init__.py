"""MLX on a CPU, over its ring backend. This module must not import MLX."""

from __future__ import annotations

import os

from conformance.interface.features import Feature
from conformance.interface.framework import Framework, Recipe
from conformance.interface.nodes import Node
from conformance.interface.rank import Rank
from conformance.interface.refusals import Missing

#: mlx.launch is a program beside the interpreter, and wants the ranks' whole command.
_START_LAUNCHER = """
import os, sys
launcher = os.path.join(os.path.dirname(sys.executable), "mlx.launch")
end = sys.argv.index("--") + 1
os.execv(launcher, [launcher, *sys.argv[1:end], sys.executable, *sys.argv[end:]])
"""


class Mlx(Framework):
    name = "mlx"
    module = "mlx"
    distributions = ("mlx",)
    default_version = "0.32.5"
    cpu_backend = "ring"
    launch_variables = ("MLX_RANK", "MLX_HOSTFILE")
    lacks = {
        Feature.FIRST_BROADCAST: "MLX expects every rank to bring the same parameters",
        Feature.KEPT_GRADIENTS: "MLX's gradients are values that a function returns",
    }

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        return Recipe(size="about 0.2 GB", requirements=("mlx[cpu]",))

    def ports(self, world_size: int) -> int:
        return world_size  # each rank listens for its neighbour

    def rank_variables(self, index: int, node: Node) -> dict[str, str]:
        return {"MLX_RANK": str(index)}

    def launcher(self, node: Node) -> list[str]:
        if node.count > 1:
            raise Missing(
                "mlx.launch reaches other hosts by itself, which the adapter does not map"
            )
        ring = ["--backend=ring", f"--hosts={node.address}", f"--starting-port={node.port}"]
        return ["-c", _START_LAUNCHER, *ring, "-n", str(node.size), "--"]

    def describe(self) -> tuple[str, str | None]:
        import mlx.core

        return mlx.core.__version__, None

    def launched_index(self) -> int:
        return int(os.environ["MLX_RANK"])

    def load(self, index: int, node: Node) -> Rank:
        from .rank import MlxRank

        return MlxRank(index, node)
