"""A plugin that gives torch a backend of a new name. gloo does its work."""

import torch.distributed as dist

dist.Backend.register_backend("acmeccl", dist.ProcessGroupGloo, devices=["cpu"])
