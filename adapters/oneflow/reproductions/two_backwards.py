"""The wrapper does not average a second backward through a retained graph."""

import oneflow as flow

model = flow.nn.parallel.DistributedDataParallel(flow.nn.Linear(1, 1, bias=False))
loss = model(flow.ones(1, 1) * (flow.env.get_rank() + 1)).sum()
loss.backward(retain_graph=True)
loss.backward()
gradient = model.weight.grad.item()
assert gradient == 3, gradient
