"""The loop of DeepSpeed's guide, around the engine that `initialize` returns."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import deepspeed
import torch
from deepspeed.runtime.zero.config import DeepSpeedZeroConfig
from torch.utils.data import DistributedSampler

from conformance.interface.loops import LIMIT, Loop
from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.nodes import Node
from conformance.interface.refusals import Unsupported, refusal
from conformance.interface.saving import Saving

from ..torch.loops import TorchFitter, optimizer_of, samples_of, scheduler_of
from ..torch.tensors import to_numpy
from . import DeepSpeed

_NO_EVALUATION = "DeepSpeed leaves gathering outputs to the script"
_ENGINES_BACKWARD = "only the engine may call backward"
_NO_DIRECT_BACKWARD = r"^Direct calls to tensor\.backward\(\) are not supported"
#: The options that stand outside the section of ZeRO.
_GENERAL = ("prescale_gradients", "gradient_predivide_factor")
_MIXED_DTYPES = "^unsupported mix of model.dtype|^Model data type and gradient accumulation data"


class DeepSpeedFitter(TorchFitter):
    def predict(self, inputs: Array, batch_size: int) -> Array:
        raise Unsupported(_NO_EVALUATION)

    def accuracy(self, inputs: Array, labels: Array, batch_size: int) -> float:
        raise Unsupported(_NO_EVALUATION)

    def _train(self, samples: Any, loop: Loop) -> None:
        if loop.clipping not in (None, "norm"):
            raise Unsupported("the engine clips only by the Euclidean norm")
        optimizer = optimizer_of(self._module, self._learning_rate, loop)
        parts = {"optimizer": optimizer, "lr_scheduler": scheduler_of(optimizer, loop)}
        engine = engine_for(self._module, loop, self._node, **parts)
        if loop.is_manual and not hasattr(engine, "scale"):
            raise Unsupported(_ENGINES_BACKWARD)
        with refusal(RuntimeError, _NO_DIRECT_BACKWARD, _ENGINES_BACKWARD):
            _run(engine, samples, loop)

    def _weights(self) -> Arrays:
        return gathered_weights(self._module)


def engine_for(module: Any, loop: Loop, node: Node, **parts: Any) -> Any:
    config = _config(loop, node.strategy)
    # On a CPU, it would compile this for more than a minute as it starts.
    deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
    deepspeed.init_distributed(node.backend, auto_mpi_discovery=False)
    with refusal(NotImplementedError, _MIXED_DTYPES, "this stage refuses that pair of dtypes"):
        return deepspeed.initialize(model=module, config=config, **parts)[0]


def gathered_weights(module: Any) -> Arrays:
    named = dict(module.named_parameters())
    with deepspeed.zero.GatheredParameters(list(named.values())):
        return {name: to_numpy(parameter) for name, parameter in named.items()}


def _run(engine: Any, samples: Any, loop: Loop) -> None:
    folder, saved_after = loop.checkpoint or ("", 0)
    if loop.resumes:
        engine.load_checkpoint(folder)
    if loop.saving and loop.saving.resumes_after:
        _resume(engine, loop.saving)
    options = {"data_sampler": _sampler(samples, loop), "num_local_io_workers": 0}
    loader, batches = engine.deepspeed_io(samples, pin_memory=False, **options), []
    for epoch in range(loop.epochs):
        loader.data_sampler.set_epoch(epoch)
        batches += loader
    done = engine.global_steps * loop.accumulation
    for number, batch in enumerate(batches[done:], done + 1):
        engine.train()
        if loop.is_manual:
            engine.scale(_loss(engine, *batch)).backward()
        else:
            engine.backward(_loss(engine, *batch))
        with torch.no_grad():  # with offload, 0.18.9 otherwise raises in gloo
            engine.step()
            if loop.validation:
                engine.eval()
                _loss(engine, *samples_of(*loop.validation).tensors)
        if number == saved_after * loop.accumulation:
            engine.save_checkpoint(folder)
        if loop.saving and number % len(loader) == 0:
            engine.save_checkpoint(loop.saving.folder, _tag(loop.saving, number // len(loader)))


def _resume(engine: Any, saving: Saving) -> None:
    path, _ = engine.load_checkpoint(saving.folder, _tag(saving, saving.resumes_after))
    if path is None:  # its documented way to say so
        raise FileNotFoundError("load_checkpoint has found nothing to load")


def _tag(saving: Saving, epochs: int) -> str | None:
    return None if saving.finds_latest else saving.name(epochs)


def _sampler(samples: Any, loop: Loop) -> Any:
    """The engine's own takes no seed. One that the script brings must deal the samples out."""
    if loop.order == "reversed":
        return _ReversedShare(samples, shuffle=False)
    is_seeded = loop.shuffles and loop.seed is not None
    return DistributedSampler(samples, seed=loop.seed) if is_seeded else None


class _ReversedShare(DistributedSampler):
    def __iter__(self) -> Any:
        return (len(self.dataset) - 1 - index for index in super().__iter__())


def _loss(engine: Any, inputs: Any, targets: Any) -> Any:
    dtype = torch.bfloat16 if engine.bfloat16_enabled() else torch.float32
    return squared_error(engine, inputs.to(engine.device, dtype), targets.to(engine.device))


def _config(loop: Loop, strategy: str) -> dict[str, Any]:
    stage = int(strategy[len("zero")])
    # The engine copes with unused parameters by default.
    chosen = replace(loop.wrapping, find_unused=None).arguments(DeepSpeed().options_under(strategy))
    general = {name: chosen.pop(name) for name in _GENERAL if name in chosen}
    for name in chosen.keys() - _zero_settings():
        raise Unsupported(f"ZeRO has no option {name}")
    zero: dict[str, Any] = {"stage": stage, **chosen}
    if strategy.endswith("-offload"):
        parts = ["offload_optimizer", "offload_param"] if stage == 3 else ["offload_optimizer"]
        zero.update({part: {"device": "cpu"} for part in parts})
    if stage == 3:  # or parameters as small as ours would never be released
        zero.setdefault("stage3_param_persistence_threshold", 0)
    summing = {"grad_accum_dtype": "fp32"} if loop.precision == "summed_in_float32" else {}
    return {
        "train_micro_batch_size_per_gpu": loop.batch_size,
        "gradient_accumulation_steps": loop.accumulation,
        "gradient_clipping": LIMIT if loop.clipping else 0.0,
        "dataloader_drop_last": loop.drop_last,
        "bf16": {"enabled": loop.precision != "float32"},
        "data_types": summing,
        "zero_optimization": zero,
        **general,
        "zero_allow_untested_optimizer": True,
        "zero_force_ds_cpu_optimizer": False,  # its own Adam would be compiled
    }


def _zero_settings() -> set[str]:
    """pydantic 1 and 2 keep them under different names."""
    fields = getattr(DeepSpeedZeroConfig, "model_fields", None) or DeepSpeedZeroConfig.__fields__
    return {field.alias or name for name, field in fields.items()}
