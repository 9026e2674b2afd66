"""Reads the tensors and optimizers of a user's torch script."""

from __future__ import annotations

import itertools
import sys
from typing import Any, Iterable, Iterator

import torch

from conformance.interface.reading import Part, StepReader, array_at, stride_for

from ..deepspeed.reading import zero_part

_PLAIN = (torch.Tensor, torch.nn.Parameter)
_DTYPES = {torch.float32: "<f4", torch.float64: "<f8", torch.int64: "<i8", torch.int32: "<i4"}
_DTYPES.update({torch.int16: "<i2", torch.int8: "|i1", torch.uint8: "|u1", torch.bool: "|u1"})


class TorchReader(StepReader):
    module_class, tensor_class, parameter_class = torch.nn.Module, torch.Tensor, torch.nn.Parameter

    def __init__(self) -> None:
        #: By id, those that an optimizer is given elsewhere than in their parameter.
        self.gradients: dict[int, Part] = {}

    def can_read(self) -> bool:
        is_capturing = torch.cuda.is_initialized() and torch.cuda.is_current_stream_capturing()
        return not (is_capturing or torch.jit.is_tracing())

    def part(self, tensor: Any) -> Part | None:
        if type(tensor) not in _PLAIN:
            return _shard_of(tensor) if type(tensor).__name__ == "DTensor" else None
        if hasattr(tensor, "ds_tensor"):
            return zero_part(tensor)
        is_regular = tensor.layout == torch.strided and not (tensor.is_nested or tensor.is_meta)
        is_odd = tensor.is_quantized or torch._C._functorch.is_functorch_wrapped_tensor(tensor)
        is_piece = hasattr(tensor, "_fsdp_flattened")  # of FSDP1, which does not say of what
        return Part(tensor) if is_regular and not (is_odd or is_piece) else None

    def gradient(self, parameter: Any) -> Part | None:
        if id(parameter) in self.gradients or hasattr(parameter, "ds_tensor"):
            return self.gradients.get(id(parameter))
        return super().gradient(parameter) if parameter.is_leaf else None

    def arrays(self, tensors: list[Any]) -> Iterable[Any]:
        return map(_array, tensors)

    def samples(self, tensors: list[Any]) -> Iterator[Any]:
        """What would be copied is thinned out first."""
        for tensor in tensors:
            stride = stride_for(tensor.numel())
            yield (
                _array(tensor)[::stride]
                if _is_at_hand(tensor)
                else _array(tensor.detach().reshape(-1)[::stride])
            )

    def settings(self, optimizer: Any) -> list[dict[str, Any]]:
        groups = getattr(optimizer, "optimizer", optimizer).param_groups
        numbers = ({k: v for k, v in group.items() if type(v) in (int, float)} for group in groups)
        return [
            {**numeric, "lr": float(group.get("lr") or 0)}
            for numeric, group in zip(numbers, groups)
        ]

    def state(self, optimizer: Any) -> Iterator[Any]:
        """An engine or an optimizer that shards its state has none of its own."""
        if state := vars(optimizer).get("state"):
            groups = (group["params"] for group in optimizer.param_groups)
            for parameter in itertools.chain.from_iterable(groups):
                moments = state.get(parameter)
                values = moments.values() if isinstance(moments, dict) else ()
                yield from (value for value in values if isinstance(value, torch.Tensor))

    def random_states(self, module: Any) -> list[bytes]:
        device = [torch.cuda.get_rng_state()] if torch.cuda.is_initialized() else []
        return [_array(state).tobytes() for state in (torch.get_rng_state(), *device)]


def _is_at_hand(tensor: Any) -> bool:
    return bool(tensor.dtype in _DTYPES and tensor.is_cpu and tensor.is_contiguous())


def _array(tensor: Any) -> Any:
    """After `numpy()`, the script could no longer resize the tensor."""
    if not _is_at_hand(tensor):
        tensor = tensor.detach().cpu()
        tensor = torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor
        tensor = (tensor if tensor.dtype in _DTYPES else tensor.float()).contiguous()
    return array_at(tensor, tensor.data_ptr(), tensor.numel(), _DTYPES[tensor.dtype])


def _shard_of(tensor: Any) -> Part | None:
    """A partial or strided placement makes no box."""
    homes = (sys.modules.get(f"torch.distributed.{name}._utils") for name in ("tensor", "_tensor"))
    utils = next(filter(None, homes), None)
    locate = getattr(utils, "compute_local_shape_and_global_offset", None)
    local = tensor._local_tensor
    kinds = {type(placement).__name__ for placement in tensor.placements}
    if not (locate and type(local) in _PLAIN and kinds <= {"Shard", "Replicate"}):
        return None
    _, offsets = locate(tensor.shape, tensor.device_mesh, tensor.placements)
    return Part(local, tuple(tensor.shape), tuple(offsets))
