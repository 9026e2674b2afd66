"""Accelerate halves the gradient of a last window that has one batch of the usual two."""

import torch
from accelerate import Accelerator

accelerator = Accelerator(cpu=True, gradient_accumulation_steps=2)
net = torch.nn.Linear(1, 1, bias=False)
rows = torch.utils.data.DataLoader(torch.ones(3 * accelerator.num_processes, 1))
model, rows = accelerator.prepare(net, rows)
gradients = []
for row in rows:
    with accelerator.accumulate(model):
        accelerator.backward(model(row).mean())
    if accelerator.sync_gradients:
        gradients.append(net.weight.grad.item())
        net.zero_grad()
assert gradients == [1, 1], gradients
