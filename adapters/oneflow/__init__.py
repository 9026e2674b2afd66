"""OneFlow, over its own transport on a CPU and over NCCL on CUDA devices."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any, Callable

from conformance.interface.framework import Framework, Recipe, UnusableRelease
from conformance.interface.nodes import Devices, Node
from conformance.interface.rank import Rank
from conformance.interface.rendezvous import (
    enter_with_master_variables,
    master_options,
    wait_for_listener,
)
from conformance.interface.watching import Watcher

from .forking import fork_unnoticed, load_native_library
from .zoo import ZOO

if TYPE_CHECKING:
    from conformance.interface.spelling import Spelling

#: 0.9.0 links against these without declaring them, and needs them even on a CPU.
_CUDA_LIBRARIES = ("nvidia-cublas-cu11==11.10.3.66", "nvidia-cudnn-cu11==8.5.0.96")


class OneFlow(Framework):
    name = "oneflow"
    module = "oneflow"
    distributions = ("oneflow",)
    default_version = "0.9.0"
    neutral_options = {"small_buckets": {"bucket_size": 1}}
    api_names = {
        "averaging": "oneflow.nn.parallel.DistributedDataParallel",
        "buffers": "DistributedDataParallel(broadcast_buffers=)",
        "tuning": "DistributedDataParallel(bucket_size=)",
        "collectives": "oneflow.comm",
        "sharded-tensors": "Tensor.to_global",
        "checkpoints": "state_dict",
        "compile": "oneflow.nn.Graph",
        "recomputation": "oneflow.utils.checkpoint",
        "optimizers": "Optimizer.zero_grad(set_to_none=)",
        "shuffling": "DistributedSampler",
        "workers": "DataLoader(num_workers=)",
        "random-numbers": "oneflow.manual_seed",
        "launcher": "oneflow.distributed.launch",
        "spawn": "oneflow.multiprocessing.spawn",
    }
    zoo = ZOO
    sweep_words = "persistent"
    settings = ("ONEFLOW_*",)
    cpu_backend = "oneflow"
    connects_on_import = True
    can_fork = True
    lost_peer = r"Connection reset by peer|Broken pipe|events & EPOLLERR|closed by peer"

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        if release < (0, 8):
            raise UnusableRelease("its wheel is a placeholder; the first real release is 0.8.0")
        is_0_9 = release[:2] == (0, 9)
        return Recipe(
            size="about 4 GB" if is_0_9 else "about 2 GB",
            requirements=("numpy==1.23.5", *(_CUDA_LIBRARIES if is_0_9 else ())),
            python="<3.12",
            optional=("flowvision==0.2.1",),  # 0.2.2 needs an unreleased OneFlow
            build_constraints=("setuptools<70",),  # flowvision's build imports pkg_resources
        )

    def log_variables(self, folder: str) -> dict[str, str]:
        return {"GLOG_log_dir": folder}

    def launcher(self, node: Node) -> list[str]:
        return ["-m", "oneflow.distributed.launch", *master_options(node)]

    def spelling(self, strategy: str) -> Spelling:
        from .printer import SPELLING

        return SPELLING

    def describe(self) -> tuple[str, str | None]:
        import oneflow

        return oneflow.__version__, oneflow.__git_commit__

    def survey(self, node: Node) -> Devices:
        from .devices import survey

        return survey(node, self.cpu_backend)

    def preload(self) -> None:
        load_native_library()

    def fork(self) -> int:
        return fork_unnoticed()

    def load(self, index: int, node: Node) -> Rank:
        if index and "oneflow" not in sys.modules:  # it connects while it is imported
            wait_for_listener(node, int(os.environ["MASTER_PORT"]))
        from .rank import OneFlowRank

        return OneFlowRank(index, node)

    def watch(self, watcher: Watcher) -> None:
        from .watching import OneFlowWatch

        OneFlowWatch(watcher).install()

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        import oneflow.multiprocessing

        arguments = (worker, node, *args)
        oneflow.multiprocessing.spawn(enter_with_master_variables, arguments, nprocs=node.size)
