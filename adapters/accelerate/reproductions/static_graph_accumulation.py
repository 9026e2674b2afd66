"""With a static graph, the first batch that Accelerate accumulates fails an assertion in torch."""

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

static = DistributedDataParallelKwargs(static_graph=True)
accelerator = Accelerator(cpu=True, gradient_accumulation_steps=2, kwargs_handlers=[static])
model = accelerator.prepare(torch.nn.Linear(1, 1))
for row in torch.ones(2, 1, 1):
    with accelerator.accumulate(model):
        accelerator.backward(model(row).mean())
