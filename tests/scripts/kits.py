"""The few calls in which the frameworks differ, for scripts that run on all three."""

import sys
import zlib  # noqa: F401 (Paddle 2.6.2 crashes without it)
from types import SimpleNamespace


def _like_torch(framework, dist, wrap):
    data = framework.utils.data

    def loader(rows, rank, size, **options):
        sampler = data.distributed.DistributedSampler(rows, size, rank)
        return data.DataLoader(rows, 4, sampler=sampler, **options), sampler

    def set_rate(optimizer, rate):
        optimizer.param_groups[0]["lr"] = rate

    return SimpleNamespace(
        framework=framework,
        dist=dist,
        wrap=wrap,
        tensor=framework.tensor,
        seed=framework.manual_seed,
        loader=loader,
        set_rate=set_rate,
        Dataset=data.Dataset,
        optimizer=lambda parameters: framework.optim.SGD(parameters, 0.05, momentum=0.9),
        clear=lambda optimizer: optimizer.zero_grad(),
    )


def torch():
    import atexit

    import torch
    import torch.distributed as dist

    # An optimizer would import this later, when its default arguments would keep the group alive.
    # gloo's threads would then outlive destroy_process_group, and now and then abort the exit.
    import torch.distributed.nn

    dist.init_process_group("gloo")
    atexit.register(dist.destroy_process_group)
    kit = _like_torch(torch, dist, torch.nn.parallel.DistributedDataParallel)
    return kit, dist.get_rank(), dist.get_world_size()


def oneflow():
    import oneflow as flow

    kit = _like_torch(flow, flow.comm, flow.nn.parallel.DistributedDataParallel)
    return kit, flow.env.get_rank(), flow.env.get_world_size()


def paddle():
    import paddle
    import paddle.distributed as dist

    def loader(rows, rank, size, **options):
        sampler = paddle.io.DistributedBatchSampler(rows, 4, size, rank, shuffle=True)
        return paddle.io.DataLoader(rows, batch_sampler=sampler, **options), sampler

    dist.init_parallel_env()
    kit = SimpleNamespace(
        framework=paddle,
        dist=dist,
        tensor=paddle.to_tensor,
        seed=paddle.seed,
        loader=loader,
        wrap=paddle.DataParallel,
        Dataset=paddle.io.Dataset,
        optimizer=lambda parameters: paddle.optimizer.Momentum(0.05, parameters=list(parameters)),
        set_rate=lambda optimizer, rate: optimizer.set_lr(rate),
        clear=lambda optimizer: optimizer.clear_grad(),
    )
    return kit, dist.get_rank(), dist.get_world_size()


kit, rank, size = globals()[sys.argv[1]]()
