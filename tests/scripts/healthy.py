"""Healthy torch programs. The argument names one, and each rank prints a digest of its weights."""

import hashlib
import os
import sys
import time

# A script may begin with its library, which then imports torch.
if sys.argv[1] == "zero":
    import deepspeed
if sys.argv[1] == "trainer":
    from transformers import Trainer

import torch
import torch.distributed as dist
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

RANK = int(os.environ.get("RANK", 0))
torch.manual_seed(0)
ROWS = TensorDataset(torch.randn(48, 8), torch.randn(48, 2))


def network(dropout=0.1):
    torch.manual_seed(1)
    layers = nn.Sequential(nn.Linear(8, 16), nn.Tanh(), nn.Dropout(dropout), nn.Linear(16, 2))
    torch.manual_seed(2 + RANK)
    return layers


def batches(**options):
    sampler = DistributedSampler(ROWS)
    loader = DataLoader(ROWS, 4, sampler=sampler, **options)
    for epoch in range(2):
        sampler.set_epoch(epoch)
        yield from loader


def train(model, optimizer=None, feed=None):
    optimizer = optimizer or torch.optim.Adam(model.parameters(), 0.01)
    for x, y in feed or batches():
        optimizer.zero_grad()
        nn.functional.mse_loss(model(x), y).backward()
        optimizer.step()
    return model


def validated():
    """With loader workers, a file from rank 0, and messages."""
    model = train(DistributedDataParallel(network()), feed=batches(num_workers=1))
    with torch.no_grad():
        total = sum(model.eval()(x).sum() for x, _ in DataLoader(ROWS, 8))
    if RANK == 0:
        torch.save(model.state_dict(), "last.pt")
        dist.send(total, 1)
    else:
        dist.recv(total, 0)
    calls = [dist.P2POp(dist.isend, total, 1 - RANK), dist.P2POp(dist.irecv, total + 1, 1 - RANK)]
    for work in dist.batch_isend_irecv(calls):
        work.wait()
    return model


def by_hand():
    model = network()
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    for x, y in batches():
        optimizer.zero_grad()
        torch.autograd.backward([nn.functional.mse_loss(model(x), y)])
        for work in [
            dist.all_reduce(parameter.grad, async_op=True) for parameter in model.parameters()
        ]:
            work.wait()
        optimizer.step()
    return model


def gan():
    maker, critic = map(DistributedDataParallel, (nn.Linear(3, 8), network()))
    optimizers = [torch.optim.Adam(net.parameters()) for net in (critic, maker)]
    for real, _ in batches():
        fake = maker(torch.randn(4, 3))
        losses = [lambda: critic(torch.cat([real, fake.detach()])), lambda: -critic(fake)]  # noqa: B023
        for optimizer, loss in zip(optimizers, losses):
            optimizer.zero_grad()
            loss().sigmoid().mean().backward()
            optimizer.step()
    return nn.ModuleList([maker, critic])


def compiled():
    return train(torch.compile(DistributedDataParallel(network()), backend="aot_eager"))


def mixed_precision():
    """The first steps overflow, and the scaler leaves them out."""
    model, scaler = DistributedDataParallel(network()), torch.amp.GradScaler("cpu", 2.0**20)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    for x, y in batches():
        optimizer.zero_grad()
        with torch.autocast("cpu", torch.float16):
            loss = nn.functional.mse_loss(model(x), y)
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
    assert scaler.get_scale() < 2**20
    return model


def joined():
    model = DistributedDataParallel(network())
    with model.join():
        return train(model, feed=list(batches())[: 6 + 4 * RANK])


def fsdp2():
    from torch.distributed.fsdp import fully_shard

    model = network()
    fully_shard(model[0])
    return train(fully_shard(model))


def tensor_parallel():
    from torch.distributed.tensor import parallel

    plan = {"0": parallel.ColwiseParallel(), "3": parallel.RowwiseParallel()}
    model = parallel.parallelize_module(network(0), dist.init_device_mesh("cpu", (2,)), plan)
    return train(model, feed=DataLoader(ROWS, 4))


def split_by_hand():
    from torch.distributed.nn.functional import all_reduce

    model = network(0)
    model[0].weight.data *= 1 + RANK
    model.register_forward_hook(lambda _, __, outputs: all_reduce(outputs))
    return train(model, feed=DataLoader(ROWS, 4))


def accelerate():
    from accelerate import Accelerator

    accelerator, model = Accelerator(cpu=True, gradient_accumulation_steps=2), network()
    optimizer, loader = torch.optim.Adam(model.parameters()), DataLoader(ROWS, 4, shuffle=True)
    model, optimizer, loader = accelerator.prepare(model, optimizer, loader)
    for x, y in (batch for _ in range(2) for batch in loader):
        with accelerator.accumulate(model):
            accelerator.backward(nn.functional.mse_loss(model(x), y))
            optimizer.step()
            optimizer.zero_grad()
    accelerator.save_state("state")
    return model


def trainer():
    from transformers import GPT2Config, GPT2LMHeadModel, TrainingArguments

    model = GPT2LMHeadModel(GPT2Config(vocab_size=32, n_embd=16, n_layer=1, n_head=2))
    rows = [{"input_ids": tokens, "labels": tokens} for tokens in torch.randint(32, (32, 8))]
    options = {"use_cpu": True, "report_to": [], "ddp_backend": "gloo", "eval_strategy": "epoch"}
    arguments = TrainingArguments("trained", per_device_train_batch_size=4, **options)
    Trainer(model=model, args=arguments, train_dataset=rows, eval_dataset=rows).train()
    return model


def lightning():
    import lightning

    class Net(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.layers = network()

        def training_step(self, batch):
            return nn.functional.mse_loss(self.layers(batch[0]), batch[1])

        def validation_step(self, batch):
            self.log("loss", self.training_step(batch), sync_dist=True)

        def configure_optimizers(self):
            return torch.optim.Adam(self.parameters())

    model, options = Net(), {"accelerator": "cpu", "devices": 2, "strategy": "ddp", "max_epochs": 2}
    lightning.Trainer(**options).fit(model, DataLoader(ROWS, 4, True), DataLoader(ROWS, 4))
    return model


def zero(stage):
    deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
    model, config = network(), {"zero_optimization": {"stage": int(stage)}}
    config["zero_optimization"]["reduce_bucket_size"] = 1000
    config.update(train_micro_batch_size_per_gpu=4, gradient_accumulation_steps=2)
    optimizer = torch.optim.Adam(model.parameters())
    engine, *_ = deepspeed.initialize(model=model, optimizer=optimizer, config=config)
    for x, y in batches():
        engine.backward(nn.functional.mse_loss(engine(x), y))
        engine.step()
    return model


def digest(model):
    pieces = (getattr(p, "ds_tensor", getattr(p, "_local_tensor", p)) for p in model.parameters())
    return hashlib.sha256(repr([piece.tolist() for piece in pieces]).encode()).hexdigest()


if __name__ == "__main__":
    if sys.argv[1] not in ("accelerate", "trainer", "lightning", "zero"):
        dist.init_process_group("gloo")
    sys.stdout.write(f"\nweights: {digest(globals()[sys.argv[1]](*sys.argv[2:]))}\n")
    dist.barrier()
    dist.destroy_process_group()
    time.sleep(0.1)  # or torch may abort at exit, which is a known issue
