"""Trains on the framework that is named first, and makes the mistakes that are named after it."""

import sys
import threading
import time
from pathlib import Path

import numpy as np
from kits import kit, rank, size

makes = set(sys.argv[2:]).__contains__
nn, dist = kit.framework.nn, kit.dist


class Rows(kit.Dataset):
    values = np.random.RandomState(0).randn(24 * size, 8).astype("float32")

    def __init__(self, is_stuck=False):
        self.is_stuck = is_stuck

    def __len__(self):
        return len(self.values)

    def __getitem__(self, index):
        if self.is_stuck:
            threading.Event().wait()  # for ever
        return self.values[index]


def train():
    kit.seed(0)
    body = nn.Sequential(nn.Dropout(0.5 * makes("same_masks")), nn.Linear(8, 4))
    model, head = body if makes("no_wrapper") else kit.wrap(body), nn.Linear(4, 1)
    optimizer = kit.optimizer([*body.parameters(), *(head.parameters() if makes("head") else ())])
    workers = {"num_workers": 1} if makes("stuck_worker") else {}
    rows = Rows(makes("stuck_worker") and rank == 1)
    loader, sampler = kit.loader(rows, 0 if makes("same_batches") else rank, size, **workers)
    for epoch in range(2):
        sampler.set_epoch(0 if makes("same_order") else epoch)
        for step, batch in enumerate(loader, 1 + 6 * epoch):  # the loop
            if makes("early_stop") and rank == 0 and step == 5:
                sys.exit()
            take_step(step, batch, model, head, optimizer)
        validate(body)
    print(
        "weights:", [tensor.numpy().tolist() for tensor in (p.detach() for p in body.parameters())]
    )
    kit.framework.save(body.state_dict(), "last" if makes("one_file") else f"last{rank}")


def take_step(step, batch, model, head, optimizer):
    time.sleep(0.25 * (makes("straggler") and rank == 1))
    if makes("nan") and rank == 1 and step == 4:
        batch = batch * float("nan")
    if makes("own_rate") and step == 3:
        kit.set_rate(optimizer, 0.05 / (1 + rank))
    kit.clear(optimizer)
    outputs = model(batch)  # the forward
    (head(outputs) if makes("head") else outputs).square().mean().backward()
    if rank == 0 or not (makes("rank0_steps") or (makes("skips") and step == 3)):
        optimizer.step()


def validate(body):
    """Every rank reads all of it, in the same shuffled order each time."""
    loader, sampler = kit.loader(Rows(), 0, 1)
    sampler.set_epoch(0)
    body.eval()
    with kit.framework.no_grad():
        for batch in loader:
            body(batch)
    body.train()


def communicate():
    loss, count = kit.tensor(np.float32([1])), kit.tensor(np.float32([10]))
    if makes("dtype"):
        dist.all_reduce(kit.tensor(np.array([3 if rank == 0 else 2.5])))
    if makes("shape"):
        dist.all_reduce(kit.tensor(np.ones((2 + rank, 3 - rank), "float32")))
    if makes("operator"):
        dist.all_reduce(loss, op=dist.ReduceOp.MAX if rank else dist.ReduceOp.SUM)
    if makes("root"):
        dist.broadcast(loss, 1 - rank)
    if makes("swap") and rank == 0:
        dist.all_reduce(loss)
        dist.all_reduce(count)
    elif makes("swap"):
        dist.all_reduce(count)
        dist.all_reduce(loss)
    if makes("groups"):
        groups = [dist.new_group([0, 1]), dist.new_group([0, 1])]
        dist.all_reduce(loss, group=groups[rank])
    if makes("gather") and rank == 0:
        dist.all_gather([loss.clone(), loss.clone()], loss)
    while makes("polls") and rank == 1 and not Path("never").exists():
        time.sleep(0.2)  # polling
    for root in range(size):  # taking turns is no mistake
        if rank == root:
            dist.broadcast(loss, root)
        else:
            dist.broadcast(count, root)
    dist.barrier()


train()
communicate()
time.sleep(0.1)  # or torch may abort at exit, which is a known issue
