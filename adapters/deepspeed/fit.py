"""The loop of DeepSpeed's guide, around the engine that `initialize` returns."""

from __future__ import annotations

from typing import Any

import deepspeed
import torch

from conformance.interface.loops import LIMIT, Loop
from conformance.interface.networks import Array, Arrays, squared_error
from conformance.interface.refusals import Unsupported, refusal

from ..torch.loops import TorchFitter, optimizer_of, samples_of, scheduler_of
from . import DeepSpeed

_NO_EVALUATION = "DeepSpeed leaves gathering outputs to the script"
_MIXED_DTYPES = "^unsupported mix of model.dtype|^Model data type and gradient accumulation data"


class DeepSpeedFitter(TorchFitter):
    def predict(self, inputs: Array, batch_size: int) -> Array:
        raise Unsupported(_NO_EVALUATION)

    def accuracy(self, inputs: Array, labels: Array, batch_size: int) -> float:
        raise Unsupported(_NO_EVALUATION)

    def _train(self, samples: Any, loop: Loop) -> None:
        if loop.is_manual:
            raise Unsupported("the engine has no other kind of step")
        if loop.clipping not in (None, "norm"):
            raise Unsupported("the engine clips only by the Euclidean norm")
        if loop.order == "reversed" or (loop.shuffles and loop.seed is not None):
            raise Unsupported("the engine's loader takes no seed, and deals out no other sampler")
        config = _config(loop, self._node.strategy)
        optimizer = optimizer_of(self._module, self._learning_rate, loop)
        # On a CPU, it would compile this for more than a minute as it starts.
        deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
        deepspeed.init_distributed(self._node.backend, auto_mpi_discovery=False)
        parts = {"optimizer": optimizer, "lr_scheduler": scheduler_of(optimizer, loop)}
        with refusal(NotImplementedError, _MIXED_DTYPES, "this stage refuses that pair of dtypes"):
            engine, *_ = deepspeed.initialize(model=self._module, config=config, **parts)
        _run(engine, samples, loop)

    def _weights(self) -> Arrays:
        named = dict(self._module.named_parameters())
        with deepspeed.zero.GatheredParameters(list(named.values())):
            return {
                name: parameter.detach().float().cpu().numpy().copy()
                for name, parameter in named.items()
            }


def _run(engine: Any, samples: Any, loop: Loop) -> None:
    folder, saved_after = loop.checkpoint or ("", 0)
    if loop.resumes:
        engine.load_checkpoint(folder)
    loader, batches = engine.deepspeed_io(samples, pin_memory=False, num_local_io_workers=0), []
    for epoch in range(loop.epochs):
        loader.data_sampler.set_epoch(epoch)
        batches += loader
    done = engine.global_steps * loop.accumulation
    for number, batch in enumerate(batches[done:], done + 1):
        engine.train()
        engine.backward(_loss(engine, *batch))
        with torch.no_grad():  # with offload, 0.18.9 otherwise raises in gloo
            engine.step()
            if loop.validation:
                engine.eval()
                _loss(engine, *samples_of(*loop.validation).tensors)
        if number == saved_after * loop.accumulation:
            engine.save_checkpoint(folder)


def _loss(engine: Any, inputs: Any, targets: Any) -> Any:
    dtype = torch.bfloat16 if engine.bfloat16_enabled() else torch.float32
    return squared_error(engine, inputs.to(engine.device, dtype), targets.to(engine.device))


def _config(loop: Loop, strategy: str) -> dict[str, Any]:
    stage = int(strategy[len("zero")])
    zero = {"stage": stage, **loop.wrapping.arguments(DeepSpeed.neutral_options)}
    if strategy.endswith("-offload"):
        parts = ["offload_optimizer", "offload_param"] if stage == 3 else ["offload_optimizer"]
        zero.update({part: {"device": "cpu"} for part in parts})
    if stage == 3:  # or parameters as small as ours would never be released
        zero["stage3_param_persistence_threshold"] = 0
    summing = {"grad_accum_dtype": "fp32"} if loop.precision == "summed_in_float32" else {}
    return {
        "train_micro_batch_size_per_gpu": loop.batch_size,
        "gradient_accumulation_steps": loop.accumulation,
        "gradient_clipping": LIMIT if loop.clipping else 0.0,
        "dataloader_drop_last": loop.drop_last,
        "bf16": {"enabled": loop.precision != "float32"},
        "data_types": summing,
        "zero_optimization": zero,
        "zero_allow_untested_optimizer": True,
        "zero_force_ds_cpu_optimizer": False,  # its own Adam would be compiled
    }
