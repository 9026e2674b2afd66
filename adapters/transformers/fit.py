"""The `Trainer`, with a model that keeps the conventions of transformers' own."""

from __future__ import annotations

import inspect
import tempfile
from typing import Any

import torch
from transformers import Trainer, TrainingArguments

from conformance.interface.loops import IGNORED, LIMIT, Loop
from conformance.interface.networks import Array
from conformance.interface.refusals import Unsupported, refusal

from ..accelerate.state import forget_settings
from ..torch.loops import TorchFitter, optimizer_of, samples_of, scheduler_of
from . import Transformers

_ARGUMENTS = inspect.signature(TrainingArguments).parameters
_EVALUATION = "eval_strategy" if "eval_strategy" in _ARGUMENTS else "evaluation_strategy"
_NO_TIES = "the Trainer saves tied weights only for the models of transformers"
_QUIET = {"report_to": [], "disable_tqdm": True, "logging_strategy": "no"}


class _Regression(torch.nn.Module):
    """Since its forward takes further keywords, the Trainer says how many labels count."""

    def __init__(self, module: Any) -> None:
        super().__init__()
        self.net = module

    def forward(self, inputs: Any, labels: Any = None, **given: Any) -> dict[str, Any]:
        outputs = self.net(inputs)
        if labels is None:
            return {"logits": outputs}
        errors = (outputs - labels.reshape(len(labels), -1))[labels != IGNORED]
        count = given.get("num_items_in_batch")
        loss = errors.square().sum() / (errors.numel() if count is None else count)
        return {"loss": loss, "logits": outputs}


class _MeanRegression(_Regression):
    def forward(self, inputs: Any, labels: Any = None) -> dict[str, Any]:  # type: ignore[override]
        return super().forward(inputs, labels)


class TransformersFitter(TorchFitter):
    def predict(self, inputs: Array, batch_size: int) -> Array:
        return self._trainer(Loop(batch_size)).predict(_named(samples_of(inputs))).predictions

    def accuracy(self, inputs: Array, labels: Array, batch_size: int) -> float:
        def metrics(found: Any) -> dict[str, float]:
            return {"accuracy": float((found.predictions.argmax(1) == found.label_ids).mean())}

        trainer = self._trainer(Loop(batch_size), compute_metrics=metrics)
        return float(trainer.evaluate(_named(samples_of(inputs, labels)))["eval_accuracy"])

    def _train(self, samples: Any, loop: Loop) -> None:
        if loop.is_manual or loop.order == "reversed":
            raise Unsupported("the Trainer takes neither a step nor a sampler of the script's own")
        if loop.clipping not in (None, "norm"):
            raise Unsupported("the Trainer clips only by the Euclidean norm")
        optimizer = optimizer_of(self._module, self._learning_rate, loop)
        trainer = self._trainer(
            loop,
            train_dataset=_named(samples),
            eval_dataset=_named(samples_of(*loop.validation)) if loop.validation else None,
            optimizers=(optimizer, scheduler_of(optimizer, loop)),
        )
        start = "{}/checkpoint-{}".format(*loop.checkpoint or ("", 0))
        with refusal(RuntimeError, "Some tensors share memory", _NO_TIES):
            trainer.train(start if loop.resumes else None)

    def _trainer(self, loop: Loop, **parts: Any) -> Any:
        forget_settings()
        folder, updates = loop.checkpoint or (tempfile.mkdtemp(), 0)
        options = {
            **_ddp_options(loop),
            **({"save_steps": updates} if updates else {"save_strategy": "no"}),
            **({_EVALUATION: "steps", "eval_steps": 1} if loop.validation else {}),
            **({} if loop.seed is None else {"seed": loop.seed}),
        }
        arguments = TrainingArguments(
            folder,
            use_cpu=self._node.device == "cpu",
            ddp_backend=self._node.backend,
            per_device_train_batch_size=loop.batch_size,
            per_device_eval_batch_size=loop.batch_size,
            num_train_epochs=loop.epochs,
            gradient_accumulation_steps=loop.accumulation,
            dataloader_drop_last=loop.drop_last,
            max_grad_norm=LIMIT if loop.clipping else 0.0,
            bf16=loop.precision != "float32",
            **_QUIET,
            **options,
        )
        kind = _Regression if loop.counts_tokens else _MeanRegression
        return Trainer(model=kind(self._module), args=arguments, **parts)


def _ddp_options(loop: Loop) -> dict[str, Any]:
    options = loop.wrapping.arguments(Transformers.neutral_options, static_graph="ddp_static_graph")
    for name in options.keys() - _ARGUMENTS.keys():
        raise Unsupported(f"the Trainer has no option {name}")
    return options


def _named(samples: Any) -> list[dict[str, Any]]:
    return [dict(zip(("inputs", "labels"), sample)) for sample in samples]
