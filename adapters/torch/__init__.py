"""PyTorch."""

from __future__ import annotations

import importlib
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Callable, ContextManager, Mapping

from conformance.interface.features import Feature
from conformance.interface.framework import Framework, Recipe
from conformance.interface.nodes import DDP, Devices, Node
from conformance.interface.rank import Rank
from conformance.interface.rendezvous import (
    enter_with_master_variables,
    master_options,
)
from conformance.interface.watching import Watcher
from conformance.interface.wrapping import NeutralOptions

from .zoo import ZOO

if TYPE_CHECKING:
    from conformance.interface.spelling import Spelling

#: What `fully_shard` lacks even where a stack calls it.
SHARDED_BY_STACK = {
    Feature.FIRST_BROADCAST: "fully_shard expects every rank to bring the same parameters",
}
_SHARDED = {
    **SHARDED_BY_STACK,
    Feature.REPLICAS: "under fully_shard, all ranks take part in each use of a parameter",
    Feature.WRAPPER: "fully_shard changes the model in place",
}
#: Arguments of `fully_shard`, and methods of the module that it returns.
SHARDING_OPTIONS: NeutralOptions = {
    "always_resharded": {"reshard_after_forward": True},
    "never_resharded": {"reshard_after_forward": False},
    "column_shards": {"shard_placement_fn": "columns"},
    "offloaded": {"offload_policy": {"pin_memory": False}},
    "forced_sums": {"set_force_sum_reduction_for_comms": True},
    "prefetched": {"set_modules_to_forward_prefetch": 1, "set_modules_to_backward_prefetch": -1},
    "more_buffers": {"set_reduce_scatter_max_input_buffers": 2},
    "kept_storage": {"set_keep_unsharded_storage": True},
    "bfloat16_forward": {"mp_policy": {"param_dtype": "bfloat16", "reduce_dtype": "float32"}},
    "bfloat16_reduction": {"mp_policy": {"reduce_dtype": "bfloat16"}},
    "doubled_divisor": {  # gloo has no operator that divides
        "set_gradient_divide_factor": 2,
        "set_force_sum_reduction_for_comms": True,
    },
}
_OF_CHECKPOINTS = "named overwritten background traits_resumed"
OPTIMIZER_OPTIONS: NeutralOptions = {"parameter_views": {"parameters_as_bucket_view": True}}


class Torch(Framework):
    name = "torch"
    aliases = ("pytorch",)
    module = "torch"
    distributions = ("torch",)
    default_version = "2.13.0"
    strategies: Mapping[str, Mapping[Feature, str]] = {
        DDP: {},
        "fsdp": _SHARDED,
        "hsdp": _SHARDED,
        "zero1": {},
    }
    neutral_options: Mapping[str, Mapping[str, Any]] = {
        "small_buckets": {"bucket_cap_mb": 1e-5},
        "gradient_views": {"gradient_as_bucket_view": True},
        "listed_buckets": {"bucket_cap_mb_list": [1e-5, 3e-5]},
        "batched_copies": {"batched_grad_copy": True},
        "lazy_buckets": {"lazy_bucket_allocation": True},
        "unused_not_reduced": {"skip_all_reduce_unused_params": True},
        "unsynced_buffers": {"forward_sync_buffers": False},
    }
    api_names: Mapping[str, str] = {
        "averaging": "DistributedDataParallel",
        "accumulation": "DistributedDataParallel.no_sync",
        "buffers": "DistributedDataParallel(broadcast_buffers=)",
        "static-graph": "DistributedDataParallel(static_graph=)",
        "tuning": "DistributedDataParallel(bucket_cap_mb=, gradient_as_bucket_view=)",
        "unused-parameters": "DistributedDataParallel(find_unused_parameters=)",
        "join": "DistributedDataParallel.join",
        "hooks": "register_comm_hook",
        "collectives": "torch.distributed",
        "subgroups": "torch.distributed.new_group",
        "sharded-tensors": "DTensor",
        "checkpoints": "state_dict",
        "distributed-checkpoints": "torch.distributed.checkpoint",
        "compile": "torch.compile",
        "recomputation": "torch.utils.checkpoint",
        "bfloat16": "torch.autocast",
        "float16": "torch.amp",
        "optimizers": "Optimizer.zero_grad(set_to_none=)",
        "shuffling": "DistributedSampler",
        "workers": "DataLoader(num_workers=)",
        "random-numbers": "torch.manual_seed",
        "sparse-gradients": "Embedding(sparse=)",
        "launcher": "torchrun",
        "spawn": "torch.multiprocessing.spawn",
        "fit": "lightning.Trainer",
    }
    zoo = ZOO
    sweep_words = f"persistent static c10d {_OF_CHECKPOINTS}"
    launch_variables: tuple[str, ...] = (
        "TORCHELASTIC_*",
        "PET_*",
        "ROLE_NAME",
        "ROLE_RANK",
        "ROLE_WORLD_SIZE",
        "GROUP_WORLD_SIZE",
    )
    settings = (
        "GLOO_SOCKET_IFNAME",
        "TORCH_DISTRIBUTED_DEBUG",
        "USE_LIBUV",
        "TORCH_NCCL_*",
        "TORCH_ALLOW_TF32_*",
        "PYTORCH_*ALLOC_CONF",
    )
    cpu_backend = "gloo"
    can_fork = True
    warm_up_seconds: float = 1  # for its exit, and the modules that it imports late
    kept_threads = ("tqdm_monitor",)  # after torch.compile
    lost_peer = (
        r"Connection (reset|closed) by peer|Broken pipe|Read error|Socket (unexpectedly )?closed"
        r"|remote process exit"
    )

    def options_under(self, strategy: str) -> NeutralOptions:
        tables = {"fsdp": SHARDING_OPTIONS, "hsdp": SHARDING_OPTIONS, "zero1": OPTIMIZER_OPTIONS}
        return tables.get(strategy, self.neutral_options)

    def words_under(self, strategy: str) -> str:
        """`zero1` has no distributed checkpoint, and a restart is alike under every strategy."""
        others = {"fsdp": _OF_CHECKPOINTS, "hsdp": _OF_CHECKPOINTS, "zero1": "traits_resumed"}
        return others.get(strategy, self.sweep_words)

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        return Recipe(
            size="about 1 GB for a CPU build, up to 6 GB for a CUDA build",
            requirements=("numpy<2", "setuptools<80") if release < (2, 3) else (),
            # A later Lightning could fail the borrowed fit, and torch would get the blame.
            optional=("torchvision", "lightning<2.6.7"),
        )

    def variables(self, node: Node) -> dict[str, str]:
        return {"GLOO_SOCKET_IFNAME": node.interface}

    def cache_variables(self, folder: str) -> dict[str, str]:
        return {"TORCHINDUCTOR_CACHE_DIR": folder}

    def launcher(self, node: Node) -> list[str]:
        return ["-m", "torch.distributed.run", *master_options(node)]

    def restarting_launcher(self, node: Node, rendezvous: str) -> ContextManager[list[str]]:
        options = ["--max_restarts=1", "--monitor_interval=0.1", f"--rdzv_backend={rendezvous}"]
        if rendezvous != "static":
            options += [
                f"--rdzv_endpoint={node.master}:{node.port}",
                f"--local_addr={node.address}",
            ]
        return nullcontext([*self.launcher(node), *options])

    def spelling(self, strategy: str) -> Spelling:
        from .printer import SPELLING, sharded_spelling, zero_spelling

        if strategy == "zero1":
            return zero_spelling()
        return SPELLING if strategy == DDP else sharded_spelling(strategy)

    def describe(self) -> tuple[str, str | None]:
        import torch

        return str(torch.__version__), torch.version.git_version

    def survey(self, node: Node) -> Devices:
        from .devices import survey

        return survey(node)

    def preload(self) -> None:
        importlib.import_module(".rank", __name__)
        importlib.import_module("torch._dynamo")  # the wrapper and the optimizers import it late

    def load(self, index: int, node: Node) -> Rank:
        from .rank import TorchRank

        return TorchRank(index, node)

    def watch(self, watcher: Watcher) -> None:
        from .watching import TorchWatch

        TorchWatch(watcher).install()

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        import torch.multiprocessing

        arguments = (worker, node, *args)
        torch.multiprocessing.spawn(enter_with_master_variables, arguments, nprocs=node.size)
