"""One all-reduce and one DDP step, in torch's own API."""

import os

COUNT = int(os.environ.get("BODIES", "20"))


def body(number: int) -> None:
    import torch
    import torch.distributed as dist

    size = dist.get_world_size()
    total = torch.full((4,), float(dist.get_rank() + number))
    dist.all_reduce(total)
    assert total[0].item() == size * number + size * (size - 1) / 2
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(4, 2))
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    model(torch.full((3, 4), float(dist.get_rank()))).sum().backward()
    optimizer.step()
    assert model.module.weight.grad[0, 0].item() == 3 * (size - 1) / 2
