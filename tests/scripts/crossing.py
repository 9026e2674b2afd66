"""Trains on a CPU with the watcher on its path for devices, and counts what reaches the host."""

import gc
import time
import types

import torch
import torch.distributed as dist

dist.init_process_group("gloo")
# The watcher keeps its modules out of `sys.modules`.
functions = (x for x in gc.get_objects() if type(x) is types.FunctionType)
reading = next(
    x for x in functions if x.__module__ == "conformance.adapters.torch.reading"
).__globals__
on_device = reading["device_reading"]
queued, waited = [], []


class Transfer(on_device.Reading):
    def __init__(self, tensor, decode):
        queued.append(tensor.nbytes)
        super().__init__(decode(tensor.clone().numpy()))


def read_at_once(tensor, read=reading["_array"]):
    if tensor.dtype != torch.uint8:  # the state of a generator is on the host
        waited.append(tensor.nbytes)
    return read(tensor)


class WaitsForScalars(torch.overrides.TorchFunctionMode):
    def __torch_function__(self, function, _types, args=(), named=None):
        if function.__name__ in ("item", "tolist", "cpu", "__bool__", "__float__", "__int__"):
            waited.append(args[0].nbytes)
        return function(*args, **(named or {}))


on_device.Transfer, on_device.are_on_one_device = Transfer, bool
on_device._on_device = lambda indexes, _: torch.frombuffer(bytearray(indexes), dtype=torch.int64)
reading["_array"], reading["TorchReader"].is_on_device = read_at_once, lambda *_: True

layers = [torch.nn.Linear(512, 512) for _ in range(4)]
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Sequential(*layers))
optimizer = torch.optim.SGD(model.parameters(), 0.01, momentum=0.9)
torch.manual_seed(dist.get_rank())
for step in range(4):
    queued.clear()
    with WaitsForScalars():
        optimizer.zero_grad()
        model(torch.randn(8, 512)).square().mean().backward()
        optimizer.step()
    print(f"step {step}: {sum(queued)} bytes, {len(waited)} waits")
time.sleep(0.2)  # or torch may abort at exit
dist.destroy_process_group()
