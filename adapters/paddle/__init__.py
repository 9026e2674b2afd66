"""PaddlePaddle in dynamic-graph mode, over gloo."""

from __future__ import annotations

import importlib
import os

# Paddle 2.6.2 can crash if zlib is first loaded after it. A case of its own shows that.
import zlib  # noqa: F401
from typing import Any, Callable

from conformance.interface.framework import Framework, Recipe
from conformance.interface.rank import Rank
from conformance.interface.rendezvous import LOOPBACK
from conformance.interface.watching import Watcher


class Paddle(Framework):
    name = "paddle"
    aliases = ("paddlepaddle",)
    module = "paddle"
    distributions = ("paddlepaddle", "paddlepaddle-gpu", "paddlepaddle-xpu")
    default_version = "3.3.1"
    launch_variables = ("PADDLE_*", "POD_IP", "FLAGS_selected_*", "FLAGS_FIXED_PORT", "PORT_RANGE")
    settings = ("GLOO_SOCKET_IFNAME", "FLAGS_*")
    can_fork = True
    # Paddle's gloo words a closed connection as a timeout.
    lost_peer = r"Connection (reset|closed) by peer|Broken pipe|Read error|TIMEOUT self_rank"

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        requirements = ["setuptools"]  # imported, but not declared
        if release < (3, 3):
            requirements.append("protobuf<7")  # Fleet reads a field that protobuf 7 removed
        if release < (2, 6, 2):
            requirements.append("numpy<2")
        return Recipe(size="about 1 GB", requirements=tuple(requirements))

    def variables(self) -> dict[str, str]:
        return {"GLOO_SOCKET_IFNAME": "lo"}

    def log_variables(self, folder: str) -> dict[str, str]:
        return {"PADDLE_LOG_DIR": folder}

    def rank_variables(self, index: int, world_size: int, port: int) -> dict[str, str]:
        # With gloo only the master's port is ever bound; the endpoints just tell ranks apart.
        endpoints = [f"{LOOPBACK}:{port + offset}" for offset in range(world_size)]
        return {
            "PADDLE_TRAINER_ID": str(index),
            "PADDLE_TRAINERS_NUM": str(world_size),
            "PADDLE_CURRENT_ENDPOINT": endpoints[index],
            "PADDLE_TRAINER_ENDPOINTS": ",".join(endpoints),
            "PADDLE_MASTER": endpoints[0],
            "PADDLE_DISTRI_BACKEND": "gloo",
        }

    def launcher(self, world_size: int, port: int) -> list[str]:
        options = [f"--nproc_per_node={world_size}", f"--host={LOOPBACK}"]
        return ["-m", "paddle.distributed.launch", *options]

    def describe(self) -> tuple[str, str | None]:
        import paddle

        return paddle.__version__, paddle.version.commit

    def preload(self) -> None:
        importlib.import_module(".rank", __name__)

    def launched_index(self) -> int:
        return int(os.environ["PADDLE_TRAINER_ID"])

    def load(self, index: int, world_size: int) -> Rank:
        from .rank import PaddleRank

        return PaddleRank(index, world_size)

    def watch(self, watcher: Watcher) -> None:
        from .watching import PaddleWatch

        PaddleWatch(watcher).install()

    def spawn(self, worker: Callable[..., Any], world_size: int, port: int, *args: Any) -> None:
        import paddle

        options = {"nprocs": world_size, "ips": LOOPBACK, "backend": "gloo"}
        paddle.distributed.spawn(_enter, (worker, *args), **options)


def _enter(worker: Callable[..., Any], *args: Any) -> Any:
    return worker(Paddle().launched_index(), *args)
