"""Torch programs whose ending `run` could misread. The argument names one."""

import os
import sys
import time
from pathlib import Path

import torch
import torch.distributed as dist


def restarted():
    """Each attempt has a store of its own, since torchrun's keeps the old addresses."""
    attempt, rank = os.environ["TORCHELASTIC_RESTART_COUNT"], int(os.environ["RANK"])
    store = f"file://{os.environ['FLAG']}/store{attempt}"
    dist.init_process_group("gloo", store, rank=rank, world_size=2)
    dist.barrier()
    if attempt == "0" and rank == 1:
        os._exit(7)
    dist.barrier()


def refused_by_the_compiler():
    def backend(_graph, _inputs):
        raise ValueError("the inner cause")

    dist.init_process_group("gloo")
    torch.compile(torch.sin, backend=backend)(torch.ones(2))


def fills_the_disk():
    dist.init_process_group("gloo")
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(2, 1))
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    for step in range(6):
        if step == 2 and dist.get_rank() == 0:
            folder = Path(os.environ["FLAG"], "out")
            (folder / "full").symlink_to("/dev/full")
            (folder / "full").replace(folder / "steps.ndjson")
        optimizer.zero_grad()
        model(torch.randn(3, 2) + dist.get_rank()).sum().backward()
        optimizer.step()
    print("all steps were taken")


globals()[sys.argv[1]]()
time.sleep(0.2)  # or torch may abort at exit
dist.destroy_process_group()
