"""Seeds and DTensors."""

from __future__ import annotations

import functools
import importlib
import importlib.util
from typing import Any, Callable

import torch

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Unsupported, refusal
from conformance.interface.tracing import note_route

from .devices import OWN, device_api
from .tensors import to_numpy


def _dtensor() -> Any:
    """DTensor became public in 2.5. It is slow to import, and few cases need it."""
    is_public = importlib.util.find_spec("torch.distributed.tensor._api")
    return importlib.import_module(f"torch.distributed.{'tensor' if is_public else '_tensor'}")


def _generators() -> Any:
    return torch if OWN.device.type == "cpu" else device_api()


class TorchDistributed(Distributed):
    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor

    def local(self) -> Array:
        return to_numpy(self._tensor.to_local())

    def full(self) -> Array:
        mesh = self._tensor.device_mesh
        whole = self._tensor.redistribute(mesh, [_dtensor().Replicate()] * mesh.ndim)
        return to_numpy(whole.to_local().clone())  # in 2.1 it is a lazy subclass until it is used


class TorchRandom(Random):
    _new_seed: int | None = None

    def seed(self, seed: int) -> None:
        torch.manual_seed(seed)
        self._new_seed = seed

    def state(self) -> Any:
        return _generators().get_rng_state()

    def restore(self, state: Any) -> None:
        _generators().set_rng_state(state)

    def uniform(self, size: int) -> Array:
        return to_numpy(torch.rand(size, device=OWN.device))

    def draw(self, request: Draw) -> Distributed:
        dtensor = _dtensor()
        mesh = dtensor.DeviceMesh(OWN.device.type, request.mesh.ranks)
        placements = [
            dtensor.Shard(placement.axis) if isinstance(placement, Shard) else dtensor.Replicate()
            for placement in request.mesh.placements
        ]
        if request.factory in ("randperm", "arange", "randint"):
            note_route("sharded randperm, arange and randint go through distribute_tensor")
        else:
            self._seed_mesh(dtensor, mesh)
        make = functools.partial(_make, dtensor, request, mesh, placements)
        return TorchDistributed(_call_compiled(make) if request.graph else make())

    def _seed_mesh(self, dtensor: Any, mesh: Any) -> None:
        """On a device, the private DTensor has a generator of its own, which all ranks seed."""
        seed, self._new_seed = self._new_seed, None
        if seed is not None and OWN.device.type != "cpu" and dtensor.__name__.endswith("._tensor"):
            with refusal(RuntimeError, "different seed values", "DTensor refuses different seeds"):
                dtensor.random.manual_seed(seed, mesh)


def _call_compiled(make: Callable[[], Any]) -> Any:
    """Without `fullgraph` torch would fall back to eager mode, and the case would show nothing."""
    import torch._dynamo

    torch._dynamo.reset()
    with refusal(
        torch._dynamo.exc.Unsupported, "", "torch.compile cannot capture this DTensor call"
    ):
        return torch.compile(lambda: make(), fullgraph=True, backend="aot_eager")()


def _make(dtensor: Any, request: Draw, mesh: Any, placements: list[Any]) -> Any:
    layout = {"device_mesh": mesh, "placements": placements}
    if request.factory == "rand_like":
        with refusal(
            NotImplementedError, "not have a sharding strategy", "DTensor has no rand_like"
        ):
            return torch.rand_like(dtensor.zeros(request.shape, **layout))
    if request.factory in ("rand", "randn"):
        return _call_factory(dtensor, request, layout)
    arguments = (request.high, request.shape) if request.factory == "randint" else request.shape
    whole = getattr(torch, request.factory)(*arguments, device=OWN.device)
    return dtensor.distribute_tensor(whole, **layout)


def _call_factory(dtensor: Any, request: Draw, layout: dict[str, Any]) -> Any:
    if not hasattr(dtensor, request.factory):
        raise Unsupported(f"DTensor has no {request.factory} factory")
    try:
        return getattr(dtensor, request.factory)(request.shape, **layout)
    except AssertionError as error:
        # The assertion has no text, but torch has a documented way to ask why.
        random = getattr(dtensor, "_random", None) or dtensor.random
        if str(error) or random.is_rng_supported_mesh(layout["device_mesh"]):
            raise
        raise Unsupported("DTensor's random factories need a CUDA-like device") from error
