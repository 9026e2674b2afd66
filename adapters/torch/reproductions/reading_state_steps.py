"""get_optimizer_state_dict counts as a step of a new Adam."""

import torch
from torch.distributed.checkpoint.state_dict import get_optimizer_state_dict

net = torch.nn.Linear(1, 1)
adam = torch.optim.Adam(net.parameters())
get_optimizer_state_dict(net, adam)
net(torch.ones(1)).backward()
adam.step()
assert adam.state[net.weight]["step"] == 1, adam.state[net.weight]
