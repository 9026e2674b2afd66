"""torch's collectives and messages, and what their arguments say."""

from __future__ import annotations

import functools
import sys
from typing import Any, Callable, Mapping

import torch
import torch.distributed as dist
from torch.distributed import distributed_c10d as c10d

from conformance.interface.events import WORLD, Group
from conformance.interface.signatures import MESSAGE, CallReader, Signature

_NAMES = {
    "all_reduce": ["all_reduce_coalesced"],
    "all_gather": [
        "all_gather_into_tensor",
        "all_gather_single",
        "_all_gather_base",
        "all_gather_tensor",
        "all_gather_coalesced",
        "all_gather_single_coalesced",
        "all_gather_into_tensor_coalesced",
        "all_gather_single_autograd",
        "all_gather_tensor_autograd",
    ],
    "reduce_scatter": [
        "reduce_scatter_tensor",
        "reduce_scatter_single",
        "_reduce_scatter_base",
        "reduce_scatter_single_coalesced",
        "reduce_scatter_tensor_coalesced",
        "reduce_scatter_single_autograd",
        "reduce_scatter_tensor_autograd",
    ],
    "all_to_all": ["all_to_all_single", "all_to_all_single_autograd", "permute_tensor"],
    MESSAGE: ["send", "recv", "isend", "irecv", "send_object_list", "recv_object_list"],
}
_OTHERS = (
    "reduce",
    "broadcast",
    "barrier",
    "monitored_barrier",
    "gather",
    "scatter",
    "all_gather_object",
    "gather_object",
    "broadcast_object_list",
    "scatter_object_list",
)
#: By the name of a function in `torch.distributed` or among its functional collectives.
KINDS = {
    **{name: kind for kind, names in _NAMES.items() for name in (kind, *names)},
    **{name: name for name in _OTHERS},
}
FUNCTIONAL = "torch.distributed._functional_collectives"
#: Compilers run collectives on these, and not on every rank if some have a cache.
_STAND_INS = ("FakeTensor", "FunctionalTensor", "Proxy")


class TorchCalls(CallReader):
    tensor_names = (
        "tensor",
        "input_tensor",
        "input",
        "self",
        "output",
        "tensors",
        "inputs",
        "input_tensor_list",
    )
    operator_names = ("op", "reduceOp")
    member_names = ("group_src", "group_dst")

    def __init__(self, notice: Callable[[str], None]) -> None:
        self._notice = notice

    def signature(self, name: str, kind: str, arguments: Mapping[str, Any]) -> Signature | None:
        for argument in arguments.values():
            if type(argument) is torch.Tensor and argument.layout == torch.strided:
                if argument.is_meta:
                    return None
                if (
                    not argument.is_contiguous() and "self" not in arguments
                ):  # a functional one copies
                    self._notice(f"{name} of a strided view")
            elif type(argument).__name__ in _STAND_INS:
                return None
        return super().signature(name, kind, arguments)

    def form(self, value: Any) -> tuple[str, tuple[int, ...]] | None:
        is_regular = isinstance(value, torch.Tensor) and not value.is_nested
        return (str(value.dtype)[len("torch.") :], tuple(value.shape)) if is_regular else None

    def group(self, value: Any) -> Group | None:
        if value is None:
            return WORLD
        group = value if isinstance(value, dist.ProcessGroup) else _resolved(value)
        if group is not None and group is dist.group.WORLD:
            return WORLD
        ranks = c10d._world.pg_group_ranks.get(group)
        return (c10d._get_process_group_name(group), tuple(ranks)) if ranks else None

    def operator(self, value: Any) -> str:
        return _name_of(getattr(value, "op", value))


@functools.lru_cache(maxsize=64)
def _name_of(operator: Any) -> str:
    """An enum of pybind11 searches for its name each time."""
    return str(getattr(operator, "name", operator)).lower()


def _resolved(value: Any) -> Any:
    """A functional collective also takes a group's name, a mesh, or a mesh and one of its axes."""
    resolve = getattr(sys.modules.get(FUNCTIONAL), "_resolve_group_name", None)
    if not resolve or isinstance(value, (int, list)):  # a list would get a warning
        return None
    try:
        return c10d._resolve_process_group(resolve(value))
    except (ValueError, RuntimeError, AssertionError, LookupError):  # the call itself will say so
        return None
