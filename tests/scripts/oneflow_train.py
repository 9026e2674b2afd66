"""Trains a small model. Its argument names something that real scripts do, for better or worse."""

import sys
import time

import oneflow as flow


def queue_work(seconds):
    """OneFlow computes in another thread, while this one only waits for the value."""
    matrix = flow.rand(1000, 1000)
    began = time.monotonic()
    (matrix @ matrix).sum().numpy()
    for _ in range(int(seconds / (time.monotonic() - began)) + 1):
        product = matrix @ matrix
    product.sum().numpy()


def main(how, seconds="0"):
    rank = flow.env.get_rank()
    layers = flow.nn.Sequential(flow.nn.Linear(4, 4), flow.nn.BatchNorm1d(4))
    model = flow.nn.parallel.DistributedDataParallel(layers)
    optimizer = flow.optim.SGD(model.parameters(), 0.1)
    for _ in range(3):
        optimizer.zero_grad()
        model(flow.randn(5, 4) + rank).square().mean().backward()
        optimizer.step()
        if how == "drift" and rank == 1:
            flow.nn.init.ones_(model[0].bias)
    if how == "slow" and rank == 0:
        queue_work(float(seconds))
    if how == "eval" and rank == 0:
        model.eval()
        output = model(flow.randn(5, 4))  # only rank 0
        print(output.numpy())
    if how == "exit" and rank == 1:
        sys.exit(3)
    flow.comm.barrier()


if __name__ == "__main__":
    if sys.argv[1] == "spawn":
        import oneflow.multiprocessing

        oneflow.multiprocessing.spawn(main, ("0",), nprocs=2)
    else:
        main(*sys.argv[1:])
