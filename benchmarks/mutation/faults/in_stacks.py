"""The sites of the training stacks."""

from __future__ import annotations

from typing import Any

import numpy as np

from .calls import Call, holding
from .sites import Function, around
from .switch import number


def _loss_factor(**facts: Any) -> float:
    return number(Call("loss_factor", np.ones(1), **facts))


def _loader_epoch(epoch: int) -> int:
    return int(number(Call("loader_epoch", np.array([epoch]), epoch=epoch)))


def patch_accelerate() -> None:
    from accelerate import Accelerator
    from accelerate.data_loader import DataLoaderShard

    @around(Accelerator, "backward")
    def backward(original: Function, accelerator: Any, loss: Any, **kwargs: Any) -> None:
        accelerator.backward_count = getattr(accelerator, "backward_count", 0) + 1
        traits = holding(accumulating=accelerator.gradient_accumulation_steps > 1)
        factor = _loss_factor(step=accelerator.backward_count, traits=traits)
        original(accelerator, loss * factor, **kwargs)

    @around(Accelerator, "clip_grad_norm_")
    def clip(
        original: Function, accelerator: Any, parameters: Any, max_norm: float, norm_type: float = 2
    ) -> Any:
        limit = number(Call("clip_norm", np.array([float(max_norm)])))
        return original(accelerator, parameters, limit, norm_type)

    @around(DataLoaderShard, "set_epoch")
    def set_epoch(original: Function, loader: Any, epoch: int) -> None:
        original(loader, _loader_epoch(epoch))


def patch_lightning() -> None:
    from lightning.pytorch.loops import fit_loop
    from lightning.pytorch.strategies import Strategy

    @around(Strategy, "backward")
    def backward(original: Function, strategy: Any, loss: Any, *args: Any, **kwargs: Any) -> Any:
        step = strategy.lightning_module.global_step + 1
        factor = _loss_factor(step=step, rank=getattr(strategy, "global_rank", 0))
        original(strategy, loss * factor, *args, **kwargs)
        return loss

    @around(fit_loop, "_set_sampler_epoch")
    def set_epoch(original: Function, loader: Any, epoch: int) -> None:
        original(loader, _loader_epoch(epoch))
