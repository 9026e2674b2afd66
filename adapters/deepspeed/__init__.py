"""DeepSpeed's engine, in each stage of ZeRO."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from conformance.interface.features import Feature
from conformance.interface.nodes import Node
from conformance.interface.refusals import Missing, Unsupported
from conformance.interface.wrapping import NeutralOptions

from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter
    from ..torch.pipelines import StackFeeder
    from ..torch.stack_trainer import StackTrainer

_PARTITIONED: NeutralOptions = {
    "scattered_gradients": {"contiguous_gradients": False},
    "no_reduce_scatter": {"reduce_scatter": False},
    "overlapped": {"overlap_comm": True},
}
_OF_STAGE_1_AND_2: NeutralOptions = {
    **_PARTITIONED,
    "round_robin": {"round_robin_gradients": True},
    "one_rank_buckets": {"use_multi_rank_bucket_allreduce": False},
    "small_gathers": {"allgather_bucket_size": 8},
    "aligned": {"parameter_alignment": True},
}
#: The further neutral options of each stage.
_OF_STAGES: dict[str, NeutralOptions] = {
    "0": {"predivided": {"prescale_gradients": True, "gradient_predivide_factor": 2.0}},
    "1": _OF_STAGE_1_AND_2,
    "2": _OF_STAGE_1_AND_2,
    "3": {
        **_PARTITIONED,
        "small_groups": {"sub_group_size": 20},
        "persistent": {"stage3_param_persistence_threshold": 10},
        "never_kept": {
            "stage3_prefetch_bucket_size": 0,
            "stage3_max_live_parameters": 0,
            "stage3_max_reuse_distance": 0,
        },
        "coarse_modules": {"stage3_module_granularity_threshold": 1000},
        "fetched_by_sums": {"stage3_use_all_reduce_for_fetch_params": True},
        "gathered_in_turn": {"stage3_allgather_sequential": True},
    },
}


class DeepSpeed(Stack):
    name = module = "deepspeed"
    distributions = ("deepspeed",)
    default_version = "0.20.4"
    api_names = {
        "averaging": "deepspeed.initialize",
        "accumulation": "gradient_accumulation_steps",
        "checkpoints": "engine.save_checkpoint",
        "launcher": "deepspeed",
    }
    first_of_2024 = (0, 12, 7)
    sweep_words = "named overwritten latest"
    data_packages = ()
    build_variables = {"DS_ACCELERATOR": "cpu", "DS_BUILD_OPS": "0"}
    lacks = {
        **Stack.lacks,
        Feature.EPOCHS: "the engine accumulates across the end of an epoch",
    }
    # Sizes count values. Any parameter of the loop sweep fits in 13, but no two weights do.
    neutral_options = {"small_buckets": {"reduce_bucket_size": 13}}
    strategies = {
        "zero0": {},
        **{f"zero{stage}{offload}": {} for stage in (1, 2, 3) for offload in ("", "-offload")},
    }

    def strategy_beneath(self, strategy: str) -> None:
        """The engine reduces and shards by itself."""

    def uses_under(self, strategy: str) -> tuple[str, ...]:
        return () if strategy == "zero0" else ("sharding",)

    def options_under(self, strategy: str) -> NeutralOptions:
        return {**self.neutral_options, **_OF_STAGES[strategy[len("zero")]]}

    def requirements(self, release: tuple[int, ...]) -> tuple[str, ...]:
        return ("setuptools", *(("pydantic<2",) if release < (0, 15) else ()))

    def variables(self, node: Node) -> dict[str, str]:
        device = {"DS_ACCELERATOR": node.device} if node.backend else {}
        return {**super().variables(node), **device}

    def launcher(self, node: Node) -> list[str]:
        if node.count > 1:
            raise Missing("DeepSpeed's launcher is mapped only for one host")
        master = [f"--master_addr={node.master}", f"--master_port={node.port}"]
        return ["-m", "deepspeed.launcher.runner", *_placement(node), "--no_local_rank", *master]

    def fitter_class(self) -> type[TorchFitter]:
        from .fit import DeepSpeedFitter

        return DeepSpeedFitter

    def feeder_class(self) -> type[StackFeeder]:
        from .feed import DeepSpeedFeeder

        return DeepSpeedFeeder

    def trainer_class(self, strategy: str) -> type[StackTrainer]:
        from .zoo_trainer import DeepSpeedTrainer

        return DeepSpeedTrainer


def _placement(node: Node) -> list[str]:
    """`--num_gpus` makes the launcher discard `CUDA_VISIBLE_DEVICES`, and count GPUs from 0."""
    # With a cluster's own hostfile, it would start ranks on other hosts.
    no_hostfile = f"--hostfile={os.devnull}"
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", "").replace(" ", "")
    gpus = visible.split(",")
    are_numbers = all(gpu.isdigit() for gpu in gpus)
    if node.device == "cuda":
        if visible and not are_numbers:
            raise Unsupported("DeepSpeed's launcher takes only numbers in CUDA_VISIBLE_DEVICES")
        if 0 < node.device_count < node.size:
            raise Unsupported("DeepSpeed's launcher starts one rank for each GPU")
        return [no_hostfile]  # the variable will name just the GPUs that the ranks have claimed
    is_script = not node.backend  # which may use GPUs without our --device
    if is_script and node.device == "cpu" and are_numbers and len(gpus) >= node.size:
        hostfile, slots = Path(__file__).with_name("hostfile"), ",".join(gpus[: node.size])
        return [f"--hostfile={hostfile}", "--no_ssh_check", f"--include=localhost:{slots}"]
    return [no_hostfile, f"--num_gpus={node.size}"]
