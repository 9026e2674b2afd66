"""The `Trainer` of Hugging Face transformers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conformance.interface.features import Subject
from conformance.interface.nodes import DDP, Node
from conformance.interface.wrapping import NeutralOptions

from ..torch import SHARDED_BY_STACK
from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter
    from ..torch.pipelines import StackFeeder
    from ..torch.stack_trainer import StackTrainer


class Transformers(Stack):
    name = module = "transformers"
    distributions = ("transformers",)
    default_version = "5.27.1"
    api_names = {
        "averaging": "transformers.Trainer",
        "accumulation": "TrainingArguments(gradient_accumulation_steps=)",
        "checkpoints": "Trainer.train(resume_from_checkpoint=)",
        "evaluation": "Trainer.evaluate",
    }
    first_of_2024 = (4, 37)
    sweep_words = """iterable table stream one_shard persistent own_sampler own_batches
        split_batches dispatched undispatched as_objects evaluated resumed named latest rotated
        on_signal dropout"""
    subjects = tuple(x for x in Stack.subjects if x is not Subject.LAUNCHER)  # that is torch's
    between = ("accelerate",)
    lacks = {}
    strategies = {DDP: {}, "fsdp": SHARDED_BY_STACK, "tp": {}, "fsdp-tp": SHARDED_BY_STACK}
    expert_strategies = ("fsdp", "tp", "fsdp-tp")
    zoo_packages = ("peft<0.22.1",)
    data_packages = ("datasets<5.2.1",)
    neutral_options = {
        "small_buckets": {"ddp_bucket_cap_mb": 1e-5},
        "synced_each_batch": {
            "accelerator_config": {"gradient_accumulation_kwargs": {"sync_each_batch": True}}
        },
        "tokens_counted": {"include_num_input_tokens_seen": True},
    }
    launch_variables = (*Stack.launch_variables, "ACCELERATE_*")

    def subjects_under(self, strategy: str) -> tuple[Subject, ...]:
        """Only a real model has a plan for splitting its layers."""
        return (Subject.ZOO,) if strategy.endswith("tp") else super().subjects_under(strategy)

    def words_under(self, strategy: str) -> str:
        """A model that `from_pretrained` has sharded cannot resume."""
        return self.sweep_words if strategy == DDP else ""

    def strategy_beneath(self, strategy: str) -> str:
        return strategy.partition("-")[0]

    def uses_under(self, strategy: str) -> tuple[str, ...]:
        split = ("tensor-parallel",) if "tp" in strategy else ()
        return (*super().uses_under(strategy), *split)

    def options_under(self, strategy: str) -> NeutralOptions:
        return self.neutral_options

    def requirements(self, release: tuple[int, ...]) -> tuple[str, ...]:
        """The Trainer needs Accelerate, and calls what later releases of that have removed."""
        if release < self.first_of_2024:
            return ("accelerate==0.25.0",)
        return (f"accelerate=={'0.34.2' if release < (4, 45) else '1.16.0'}",)

    def variables(self, node: Node) -> dict[str, str]:
        """A script, which has no backend of ours, may well want the hub."""
        offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"} if node.backend else {}
        return {**super().variables(node), **offline}

    def fitter_class(self) -> type[TorchFitter]:
        from .fit import TransformersFitter

        return TransformersFitter

    def feeder_class(self) -> type[StackFeeder]:
        from .feed import TransformersFeeder

        return TransformersFeeder

    def trainer_class(self, strategy: str) -> type[StackTrainer]:
        from .zoo_trainer import TensorParallelTrainer, TransformersTrainer

        return TensorParallelTrainer if strategy.endswith("tp") else TransformersTrainer
