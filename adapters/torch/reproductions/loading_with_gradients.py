"""A distributed checkpoint does not restore the optimizer of a model that holds gradients."""

import tempfile

import torch
import torch.distributed.checkpoint as dcp
from torch.distributed.checkpoint.state_dict import get_state_dict, set_state_dict


def after_backward():
    net = torch.nn.Linear(1, 1)
    net(torch.ones(1)).backward()
    return net, torch.optim.Adam(net.parameters())


folder = tempfile.mkdtemp()
net, adam = after_backward()
adam.step()
dcp.save(dict(zip("mo", get_state_dict(net, adam))), checkpoint_id=folder)

net, adam = after_backward()
state = dict(zip("mo", get_state_dict(net, adam)))
dcp.load(state, checkpoint_id=folder)
set_state_dict(net, adam, model_state_dict=state["m"], optim_state_dict=state["o"])
assert adam.state[net.weight].get("step") == 1, adam.state
