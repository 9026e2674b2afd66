"""A plain loop, for torchrun."""

import torch.distributed as dist

from .body import COUNT, body

if __name__ == "__main__":
    dist.init_process_group("gloo")
    for number in range(COUNT):
        body(number)
    dist.destroy_process_group()
