"""DeepSpeed's engine, in each stage of ZeRO."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from conformance.interface.features import Feature
from conformance.interface.nodes import Node
from conformance.interface.refusals import Missing

from ..torch.stack import Stack

if TYPE_CHECKING:
    from ..torch.loops import TorchFitter


class DeepSpeed(Stack):
    name = module = "deepspeed"
    distributions = ("deepspeed",)
    default_version = "0.20.4"
    first_of_2024 = (0, 12, 7)
    build_variables = {"DS_ACCELERATOR": "cpu", "DS_BUILD_OPS": "0"}
    lacks = {
        **Stack.lacks,
        Feature.EPOCHS: "the engine accumulates across the end of an epoch",
    }
    strategies = {
        "zero0": {},
        **{f"zero{stage}{offload}": {} for stage in (1, 2, 3) for offload in ("", "-offload")},
    }

    def requirements(self, release: tuple[int, ...]) -> tuple[str, ...]:
        return ("setuptools", *(("pydantic<2",) if release < (0, 15) else ()))

    def variables(self, node: Node) -> dict[str, str]:
        device = {"DS_ACCELERATOR": node.device} if node.backend else {}
        return {**super().variables(node), **device}

    def launcher(self, node: Node) -> list[str]:
        if node.count > 1:
            raise Missing("DeepSpeed's launcher is mapped only for one host")
        master = [f"--master_addr={node.master}", f"--master_port={node.port}"]
        # With a cluster's own hostfile, it would start ranks on other hosts.
        options = [f"--hostfile={os.devnull}", f"--num_gpus={node.size}", "--no_local_rank"]
        return ["-m", "deepspeed.launcher.runner", *options, *master]

    def fitter_class(self) -> type[TorchFitter]:
        from .fit import DeepSpeedFitter

        return DeepSpeedFitter
