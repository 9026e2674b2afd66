"""PaddlePaddle in dynamic-graph mode."""

from __future__ import annotations

import importlib
import os

# Paddle 2.6.2 can crash if zlib is first loaded after it. A case of its own shows that.
import zlib  # noqa: F401
from typing import TYPE_CHECKING, Any, Callable, ContextManager

from conformance.interface.features import Feature, Subject
from conformance.interface.framework import Framework, Recipe
from conformance.interface.nodes import DDP, Devices, Node
from conformance.interface.rank import Rank
from conformance.interface.refusals import refusal
from conformance.interface.watching import Watcher

from .zoo import ZOO

if TYPE_CHECKING:
    from conformance.interface.spelling import Spelling


class Paddle(Framework):
    name = "paddle"
    aliases = ("paddlepaddle",)
    module = "paddle"
    distributions = ("paddlepaddle", "paddlepaddle-gpu", "paddlepaddle-xpu")
    default_version = "3.3.1"
    subjects = tuple(Subject)
    sweep_words = "persistent named overwritten etcd"
    lacks = {Feature.TOKEN_AVERAGING: "paddle.Model leaves the loss to the script"}
    strategies = {
        DDP: {},
        "fsdp": {
            Feature.REPLICAS: "all ranks take part in each use of a sharded parameter",
            Feature.WRAPPER: "group_sharded_parallel changes the model in place",
        },
    }
    neutral_options = {"small_buckets": {"comm_buffer_size": 1e-5, "last_comm_buffer_size": 1e-5}}
    launch_variables = (
        "PADDLE_*TRAINER*",
        "PADDLE_*SERVER*",
        "PADDLE_*RANK*",
        "PADDLE_*ENDPOINT*",
        "POD_IP",
        "PADDLE_MASTER",
        "PADDLE_IPS",
        "PADDLE_SORT_IP",
        "PADDLE_NNODES",
        "PADDLE_NPROC_*",
        "PADDLE_GLOBAL_SIZE",
        "PADDLE_LOCAL_SIZE",
        "PADDLE_*DEVICE*",
        "FLAGS_selected_*",
        "PADDLE_PORT*",
        "PADDLE_START_PORT",
        "FLAGS_FIXED_PORT",
        "PORT_RANGE",
        "PADDLE_*GLOO*",
        "PADDLE_JOB_ID",
        "PADDLE_RUN_MODE",
        "PADDLE_ELASTIC_*",
        "PADDLE_MAX_RESTART",
        "PADDLE_AUTO_*",
        "PADDLE_LOG_DIR",
        "PADDLE_DISTRI_BACKEND",
    )
    api_names = {
        "averaging": "paddle.DataParallel",
        "accumulation": "DataParallel.no_sync",
        "unused-parameters": "DataParallel(find_unused_parameters=)",
        "tuning": "DataParallel(comm_buffer_size=)",
        "collectives": "paddle.distributed",
        "subgroups": "paddle.distributed.new_group",
        "sharded-tensors": "paddle.distributed.shard_tensor",
        "checkpoints": "state_dict",
        "distributed-checkpoints": "paddle.distributed.save_state_dict",
        "compile": "paddle.jit.to_static",
        "recomputation": "fleet.utils.recompute",
        "bfloat16": "paddle.amp.auto_cast",
        "float16": "paddle.amp",
        "optimizers": "Optimizer.clear_grad(set_to_zero=)",
        "shuffling": "DistributedBatchSampler",
        "workers": "DataLoader(num_workers=)",
        "random-numbers": "paddle.seed",
        "sparse-gradients": "Embedding(sparse=)",
        "launcher": "paddle.distributed.launch",
        "spawn": "paddle.distributed.spawn",
        "fit": "paddle.Model",
    }
    zoo = ZOO
    settings = ("GLOO_SOCKET_IFNAME", "FLAGS_*")
    cpu_backend = "gloo"
    can_fork = True
    transposes_linear_weights = True
    # Paddle's gloo words a closed connection as a timeout.
    lost_peer = r"Connection (reset|closed) by peer|Broken pipe|Read error|TIMEOUT self_rank"

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        requirements = ["setuptools"]  # imported, but not declared
        if release < (3, 3):
            requirements.append("protobuf<7")  # Fleet reads a field that protobuf 7 removed
        if release < (2, 6, 2):
            requirements.append("numpy<2")
        return Recipe(size="about 1 GB", requirements=tuple(requirements))

    def variables(self, node: Node) -> dict[str, str]:
        backend = {"PADDLE_DISTRI_BACKEND": node.backend} if node.backend else {}
        vendor = {"PADDLE_XCCL_BACKEND": node.device} if node.backend == "xccl" else {}
        return {"GLOO_SOCKET_IFNAME": node.interface, **backend, **vendor}

    def log_variables(self, folder: str) -> dict[str, str]:
        return {"PADDLE_LOG_DIR": folder}

    def rank_variables(self, index: int, node: Node) -> dict[str, str]:
        # Only the master's port is ever bound; the endpoints just tell ranks apart.
        ports = range(node.port, node.port + node.size)
        endpoints = [f"{address}:{port}" for address in node.addresses for port in ports]
        device = {f"FLAGS_selected_{device_kind(node)}s": str(node.device_index(index))}
        return {
            "PADDLE_TRAINER_ID": str(index),
            "PADDLE_TRAINERS_NUM": str(node.world_size),
            "PADDLE_LOCAL_RANK": str(index % node.size),
            "PADDLE_CURRENT_ENDPOINT": endpoints[index],
            "PADDLE_TRAINER_ENDPOINTS": ",".join(endpoints),
            "PADDLE_MASTER": endpoints[0],
            **(device if node.device != "cpu" else {}),
        }

    def launcher(self, node: Node) -> list[str]:
        options = [f"--nproc_per_node={node.size}", f"--host={node.address}"]
        if node.count > 1:
            master = f"--master={node.master}:{node.port}"
            options += [master, f"--nnodes={node.count}", f"--rank={node.index}"]
        return ["-m", "paddle.distributed.launch", *options]

    def restarting_launcher(self, node: Node, rendezvous: str) -> ContextManager[list[str]]:
        from .restarts import with_etcd

        return with_etcd(self.launcher(node), node)

    def spelling(self, strategy: str) -> Spelling:
        from .printer import SPELLING

        return SPELLING

    def describe(self) -> tuple[str, str | None]:
        import paddle

        return paddle.__version__, paddle.version.commit

    def survey(self, node: Node) -> Devices:
        from .devices import survey

        return survey(node)

    def preload(self) -> None:
        importlib.import_module(".rank", __name__)

    def launched_index(self) -> int:
        return int(os.environ["PADDLE_TRAINER_ID"])

    def load(self, index: int, node: Node) -> Rank:
        from .rank import PaddleRank

        return PaddleRank(index, node)

    def watch(self, watcher: Watcher) -> None:
        from .watching import PaddleWatch

        PaddleWatch(watcher).install()

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        import paddle

        options = {"nprocs": node.size, "ips": ",".join(node.addresses), "backend": node.backend}
        if node.count > 1:
            options.update(node_ip=node.address, started_port=node.port)
        reason = "on a CPU, Paddle's spawn refuses several hosts"
        hosts = refusal(AssertionError, "^CPUONLY spawn only support single trainer", reason)
        backend = refusal(ValueError, "backend must be one of", f"spawn refuses {node.backend}")
        too_few = rf"visible devices\({node.device_count}\) is less than the number of spawn"
        sharing = refusal(RuntimeError, too_few, "Paddle's spawn needs a device for each rank")
        with hosts, backend, sharing:
            paddle.distributed.spawn(_enter, (worker, *args), **options)


def device_kind(node: Node) -> str:
    """Paddle's own name for it."""
    return "gpu" if node.device == "cuda" else node.device


def _enter(worker: Callable[..., Any], *args: Any) -> Any:
    return worker(Paddle().launched_index(), *args)
