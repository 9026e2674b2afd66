"""With a static graph, the first batch that the Trainer accumulates fails an assertion in torch."""

import tempfile

import torch
import transformers


class Scale(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def forward(self, row):
        return {"loss": (self.weight * row).mean()}


settings = transformers.TrainingArguments(
    tempfile.mkdtemp(),
    use_cpu=True,
    ddp_backend="gloo",
    ddp_static_graph=True,
    ddp_find_unused_parameters=False,
    gradient_accumulation_steps=2,
    max_steps=1,
    save_strategy="no",
)
transformers.Trainer(Scale(), settings, train_dataset=[{"row": 1.0}] * 64).train()
