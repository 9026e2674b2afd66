"""Lightning's `Trainer`."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Callable

from conformance.interface.features import Feature
from conformance.interface.nodes import DDP, Node
from conformance.interface.wrapping import NeutralOptions

from ..torch import SHARDED_BY_STACK
from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter
    from ..torch.pipelines import StackFeeder
    from ..torch.stack_trainer import StackTrainer

OF_MODEL_PARALLEL: NeutralOptions = {"whole_checkpoint": {"save_distributed_checkpoint": False}}


class Lightning(Stack):
    name = module = "lightning"
    distributions = ("lightning",)
    default_version = "2.6.6"
    api_names = {
        "averaging": "lightning.Trainer",
        "accumulation": "Trainer(accumulate_grad_batches=)",
        "checkpoints": "ModelCheckpoint",
        "evaluation": "Trainer.validate",
    }
    first_of_2024 = (2, 1, 4)
    sweep_words = """iterable table one_shard node_table node_stream persistent stateful own_sampler
        own_batches evaluated resumed named overwritten latest rotated on_signal"""
    strategies = {DDP: {}, "fsdp": SHARDED_BY_STACK}
    lacks = {**Stack.lacks, Feature.STREAM_DEALING: "it leaves dealing out a stream to the script"}
    launch_variables = (*Stack.launch_variables, "LT_*", "PL_GLOBAL_SEED", "PL_SEED_WORKERS")

    def options_under(self, strategy: str) -> NeutralOptions:
        return self.neutral_options if strategy == DDP else OF_MODEL_PARALLEL

    def requirements(self, release: tuple[int, ...]) -> tuple[str, ...]:
        """Its launcher needs click. A script may import it under its older name."""
        return "click", f"pytorch-lightning<={'.'.join(map(str, release))}"

    def launcher(self, node: Node) -> list[str]:
        """`fabric run`."""
        hosts = [f"--num-nodes={node.count}", f"--node-rank={node.index}"]
        master = [f"--main-address={node.master}", f"--main-port={node.port}"]
        devices = [f"--accelerator={node.device}", f"--devices={node.size}"]
        return ["-m", "lightning.fabric.cli", *devices, *hosts, *master]

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        from lightning.fabric import Fabric

        place = {"MASTER_ADDR": node.master, "MASTER_PORT": node.port, "NODE_RANK": node.index}
        os.environ.update({name: str(value) for name, value in place.items()})
        fabric = Fabric(
            accelerator=node.device, strategy="ddp_spawn", devices=node.size, num_nodes=node.count
        )
        fabric.launch(_enter, worker, *args)

    def fitter_class(self) -> type[TorchFitter]:
        from .fit import LightningFitter

        return LightningFitter

    def feeder_class(self) -> type[StackFeeder]:
        from .feed import LightningFeeder

        return LightningFeeder

    def trainer_class(self, strategy: str) -> type[StackTrainer]:
        from .zoo_trainer import LightningTrainer

        return LightningTrainer


def _enter(fabric: Any, worker: Callable[..., Any], *args: Any) -> Any:
    return worker(fabric.global_rank, *args)
