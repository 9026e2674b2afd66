"""Multi-controller JAX with one device in each process, and Flax, Optax and Orbax on top."""

from __future__ import annotations

import contextlib
import importlib
import os
from typing import TYPE_CHECKING, Any, Callable

from conformance.interface.features import Feature, Subject
from conformance.interface.framework import Framework, Recipe, UnusableRelease
from conformance.interface.nodes import DDP, Devices, Node
from conformance.interface.rank import Rank
from conformance.interface.refusals import Unsupported

if TYPE_CHECKING:
    from conformance.interface.spelling import Spelling

_NO_LAUNCHER = "JAX leaves starting its processes to a scheduler or to the user"


class Jax(Framework):
    name = "jax"
    module = "jax"
    distributions = ("jax",)
    default_version = "0.10.2"
    subjects = tuple(x for x in Framework.subjects if x is not Subject.DATA)
    sweep_words = "named overwritten background latest rotated"
    lacks = {
        Feature.FIRST_BROADCAST: "JAX expects every process to bring the same parameters",
        Feature.KEPT_GRADIENTS: "JAX's gradients are values that a function returns",
        Feature.OWN_PROGRAMS: "all of JAX's processes must run one program, on the same shapes",
        Feature.WRAPPER: "JAX has no wrapper",
    }
    strategies = {
        DDP: {},
        "fsdp": {Feature.REPLICAS: "all processes take part in each use of a sharded parameter"},
    }
    api_names = {
        "averaging": "shard_map with lax.pmean",
        "collectives": "jax.lax",
        "subgroups": "jax.sharding.Mesh",
        "sharded-tensors": "jax.Array",
        "checkpoints": "orbax.checkpoint",
        "compile": "jax.jit",
        "recomputation": "jax.checkpoint",
        "optimizers": "optax",
        "random-numbers": "jax.random.key",
    }
    launch_variables = ("JAX_COORDINATOR_*", "JAX_LOCAL_DEVICE_IDS", "JAX_NUM_CPU_DEVICES")
    settings = ("JAX_*", "XLA_*")
    cpu_backend = "gloo"
    can_fork = True
    warm_up_seconds = 10
    lost_peer = (
        r"Connection (reset|closed) by peer|Broken pipe|Read error|Socket closed"
        r"|distributed service detected fatal errors"
    )

    def recipe(self, release: tuple[int, ...]) -> Recipe:
        if release < (0, 8):
            raise UnusableRelease("the adapter needs the sharding API of 0.8 or later")
        return Recipe(size="about 0.7 GB", requirements=("flax", "optax", "orbax-checkpoint"))

    def variables(self, node: Node) -> dict[str, str]:
        defaults = {}
        if node.device != "cpu":  # XLA's own kernels use TF32, whatever NVIDIA's libraries are told
            defaults["JAX_DEFAULT_MATMUL_PRECISION"] = "highest"
        if node.shares_devices:  # the first rank would take three quarters of the memory
            defaults["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        chosen = {name: os.environ.get(name, value) for name, value in defaults.items()}
        return {"JAX_PLATFORMS": node.device, **chosen}

    def launcher(self, node: Node) -> list[str]:
        raise Unsupported(_NO_LAUNCHER)

    def spelling(self, strategy: str) -> Spelling:
        from .printer import SPELLING

        return SPELLING

    def describe(self) -> tuple[str, str | None]:
        import jax

        return jax.__version__, jax.version._git_hash

    def survey(self, node: Node) -> Devices:
        from .meshes import survey

        return survey(node)

    def preload(self) -> None:
        importlib.import_module(".rank", __name__)
        with contextlib.suppress(Exception):  # the cases that need Flax say why it does not import
            importlib.import_module(".automatic", __name__)

    def load(self, index: int, node: Node) -> Rank:
        from .rank import JaxRank

        return JaxRank(index, node)

    def spawn(self, worker: Callable[..., Any], node: Node, *args: Any) -> None:
        raise Unsupported(_NO_LAUNCHER)
