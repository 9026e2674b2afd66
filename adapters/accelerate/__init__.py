"""Hugging Face Accelerate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conformance.interface.nodes import Node

from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter
    from ..torch.pipelines import StackFeeder
    from ..torch.stack_trainer import StackTrainer


class Accelerate(Stack):
    name = module = "accelerate"
    distributions = ("accelerate",)
    default_version = "1.16.0"
    api_names = {
        "averaging": "Accelerator.prepare",
        "accumulation": "Accelerator.accumulate",
        "checkpoints": "Accelerator.save_state",
        "evaluation": "Accelerator.gather_for_metrics",
        "launcher": "accelerate launch",
    }
    first_of_2024 = (0, 26)
    sweep_words = """iterable table stream one_shard seedable persistent stateful own_sampler
        own_batches split_batches dispatched undispatched uneven_batches as_objects evaluated
        resumed split_by_helper named overwritten latest rotated dropout"""
    neutral_options = {
        "small_buckets": {"bucket_cap_mb": 1e-5},
        "gradient_views": {"gradient_as_bucket_view": True},
        "synced_each_batch": {"sync_each_batch": True},
    }
    launch_variables = (*Stack.launch_variables, "ACCELERATE_*")

    def launcher(self, node: Node) -> list[str]:
        """With `--cpu` it would start one process, and leave the others to MPI."""
        if node.world_size == 1:  # which --multi_gpu refuses
            return super().launcher(node)
        hosts = [f"--num_machines={node.count}", f"--machine_rank={node.index}"]
        master = [f"--main_process_ip={node.master}", f"--main_process_port={node.port}"]
        options = [f"--num_processes={node.world_size}", *hosts, *master]
        # These override the user's own config file. A script, which has no backend, keeps that.
        if node.backend:
            options += ["--gpu_ids=all", "--mixed_precision=no", "--dynamo_backend=no"]
        return ["-m", "accelerate.commands.launch", "--multi_gpu", "--same_network", *options]

    def fitter_class(self) -> type[TorchFitter]:
        from .fit import AccelerateFitter

        return AccelerateFitter

    def feeder_class(self) -> type[StackFeeder]:
        from .feed import AccelerateFeeder

        return AccelerateFeeder

    def trainer_class(self, strategy: str) -> type[StackTrainer]:
        from .zoo_trainer import AccelerateTrainer

        return AccelerateTrainer
