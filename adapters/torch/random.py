"""Seeds and DTensors."""

from __future__ import annotations

from typing import Any, List, Optional

import torch

from conformance.interface.layouts import Shard
from conformance.interface.networks import Array
from conformance.interface.random import Distributed, Draw, Random
from conformance.interface.refusals import Missing, Unsupported, refusal
from conformance.interface.tracing import note_route

from .devices import OWN, device_api
from .tensors import dtensor_module, to_numpy

#: For each dimension of a mesh, the tensor's axis that is split along it, if any.
Axes = List[Optional[int]]

_WHOLE_ROUTE = "DTensor has no randperm, arange or randint, so distribute_tensor hands out rank 0's"
_COMPILED_ROUTE = "under torch.compile, each rank makes the whole tensor and calls from_local"


def _generators() -> Any:
    return torch if OWN.device.type == "cpu" else device_api()


class TorchDistributed(Distributed):
    def __init__(self, tensor: Any) -> None:
        self._tensor = tensor

    def local(self) -> Array:
        return to_numpy(self._tensor.to_local())

    def full(self) -> Array:
        mesh = self._tensor.device_mesh
        whole = self._tensor.redistribute(mesh, [dtensor_module().Replicate()] * mesh.ndim)
        return to_numpy(whole.to_local().clone())  # in 2.1 it is a lazy subclass until it is used


class TorchPart(Distributed):
    """What a compiled function returns. In 2.1 that cannot be the DTensor itself."""

    def __init__(self, part: Any) -> None:
        self._part = part

    def local(self) -> Array:
        return to_numpy(self._part.clone())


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
        dtensor = dtensor_module()
        mesh = dtensor.DeviceMesh(OWN.device.type, request.mesh.ranks)
        axes = [
            placement.axis if isinstance(placement, Shard) else None
            for placement in request.mesh.placements
        ]
        if request.graph:
            note_route(_COMPILED_ROUTE)
            return TorchPart(_make_compiled(dtensor, request, mesh, axes))
        if request.factory in ("randperm", "arange", "randint"):
            note_route(_WHOLE_ROUTE)
            return TorchDistributed(_distribute(dtensor, request, mesh, axes))
        self._seed_mesh(dtensor, mesh)
        return TorchDistributed(_make(dtensor, request, mesh, _placements(dtensor, axes)))

    def _seed_mesh(self, dtensor: Any, mesh: Any) -> None:
        """On a device, the private DTensor has a generator of its own, which all ranks seed."""
        seed, self._new_seed = self._new_seed, None
        if seed is not None and OWN.device.type != "cpu" and dtensor.__name__.endswith("._tensor"):
            with refusal(RuntimeError, "different seed values", "DTensor refuses different seeds"):
                dtensor.random.manual_seed(seed, mesh)


def _placements(dtensor: Any, axes: Axes) -> list[Any]:
    return [dtensor.Replicate() if axis is None else dtensor.Shard(axis) for axis in axes]


def _plain_factory(request: Draw) -> tuple[Any, tuple[Any, ...]]:
    """The function that makes the whole tensor, and its arguments."""
    arguments = (request.high, request.shape) if request.factory == "randint" else request.shape
    return getattr(torch, request.factory), arguments


def _distribute(dtensor: Any, request: Draw, mesh: Any, axes: Axes) -> Any:
    factory, arguments = _plain_factory(request)
    whole = factory(*arguments, device=OWN.device)
    return dtensor.distribute_tensor(whole, mesh, _placements(dtensor, axes))


def _keep_own_part(dtensor: Any, whole: Any, mesh: Any, axes: Axes) -> Any:
    """These two calls compile whole, which DTensor's factories and `distribute_tensor` do not."""
    everywhere = _placements(dtensor, [None for _ in axes])
    replicated = dtensor.DTensor.from_local(whole, mesh, everywhere, run_check=False)
    return replicated.redistribute(mesh, _placements(dtensor, axes))


def _make_compiled(dtensor: Any, request: Draw, mesh: Any, axes: Axes) -> Any:
    """Without `fullgraph` torch would fall back to eager mode, and the case would show nothing."""
    import torch._dynamo

    if request.factory == "rand_like":
        raise Missing("the adapter does not compile rand_like")
    (factory, arguments), device = _plain_factory(request), OWN.device

    def make() -> Any:
        return _keep_own_part(dtensor, factory(*arguments, device=device), mesh, axes).to_local()

    torch._dynamo.reset()
    return torch.compile(make, fullgraph=True, backend="aot_eager")()


def _make(dtensor: Any, request: Draw, mesh: Any, placements: list[Any]) -> Any:
    layout = {"device_mesh": mesh, "placements": placements}
    if request.factory != "rand_like":
        return _call_factory(dtensor, request, layout)
    with refusal(NotImplementedError, "not have a sharding strategy", "DTensor has no rand_like"):
        return torch.rand_like(dtensor.zeros(request.shape, **layout))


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
