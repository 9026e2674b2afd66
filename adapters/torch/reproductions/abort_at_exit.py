"""A script that ends right after a backward can abort as Python exits."""

import os
import sys
from pathlib import Path

import torch
import torch._dynamo  # as any optimizer does
import torch.distributed as dist

dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 2))
# To make the race likely: gloo's threads wait for this rank's core, and then for the GIL.
cores = sorted(os.sched_getaffinity(0))
for thread in (int(path.name) for path in Path("/proc/self/task").iterdir()):
    os.sched_setaffinity(thread, [cores[dist.get_rank() % len(cores)]])
    if thread != os.getpid():
        os.sched_setscheduler(thread, os.SCHED_IDLE, os.sched_param(0))
sys.setswitchinterval(1)
model(torch.ones(3, 4)).sum().backward()
dist.destroy_process_group()
