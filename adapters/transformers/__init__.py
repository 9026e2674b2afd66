"""The `Trainer` of Hugging Face transformers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conformance.interface.features import Subject
from conformance.interface.nodes import Node

from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter


class Transformers(Stack):
    name = module = "transformers"
    distributions = ("transformers",)
    default_version = "5.27.1"
    first_of_2024 = (4, 37)
    subjects = (Subject.FIT, Subject.LOOP)  # its launcher is torch's
    between = ("accelerate",)
    lacks = {}
    neutral_options = {"small_buckets": {"ddp_bucket_cap_mb": 1e-5}}
    launch_variables = (*Stack.launch_variables, "ACCELERATE_*")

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
