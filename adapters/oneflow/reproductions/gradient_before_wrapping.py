"""The wrapper does not sum a gradient that existed before the model was wrapped."""

import oneflow as flow

net, x = flow.nn.Linear(1, 1, bias=False), flow.ones(1, 1) * (flow.env.get_rank() + 1)
net(x).sum().backward()
net.zero_grad()
flow.nn.parallel.DistributedDataParallel(net)(x).sum().backward()
gradient = net.weight.grad.item()
assert gradient == 1.5, gradient
