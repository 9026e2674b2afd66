"""How a short script spells torch's calls."""

from dataclasses import replace

from conformance.interface.spelling import Spelling

from . import Torch
from .functions import functions

_HOOKS = "from torch.distributed.algorithms.ddp_comm_hooks import"
_SGD = "torch.optim.SGD({model}.parameters(), {rate}"

SPELLING = Spelling(
    imports={
        "torch": "import torch",
        "dist": "import torch.distributed as dist",
        "dtensor": "import torch.distributed._tensor as dtensor",
        "nn": "from torch import nn",
        "default_hooks": f"{_HOOKS} default_hooks",
        "checkpoint": "from torch.utils.checkpoint import checkpoint",
        "Partial": 'Partial = vars(dtensor).get("Partial") or dtensor.placement_types._Partial',
        "mesh": 'mesh = dtensor.DeviceMesh("cpu", list(range(dist.get_world_size())))',
    },
    variables={
        "RANK": "{rank}",
        "WORLD_SIZE": "{size}",
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": "{port}",
        "GLOO_SOCKET_IFNAME": "lo",
        "LOCAL_RANK": "{rank}",  # without it, Lightning starts further processes in each rank
    },
    functions=functions,
    modules=("torch", "dtensor"),
    neutral_options=Torch.neutral_options,
    texts={
        "connect": 'dist.init_process_group("gloo")',
        # Without the pause, 2.1.2 now and then hangs as it leaves, and 2.13 aborts at exit.
        "leave": "time.sleep(0.1)  # gloo frees its last work\ndist.destroy_process_group()",
        "tensor": "torch.tensor({array})",
        "numpy": "{tensor}.detach().numpy()",
        "cast": "{tensor}.to(torch.{dtype})",
        "zeros_like": "{tensor}.new_zeros({tensor}.shape)",
        "seed": "torch.manual_seed({seed})",
        # Collectives
        "sum": "SUM",
        "product": "PRODUCT",
        "min": "MIN",
        "max": "MAX",
        "mean": "AVG",
        "op": "op=dist.ReduceOp.{op}",
        "group": "group={group}",
        "async": "async_op=True",
        "outputs": "[{tensor}.new_zeros({tensor}.shape) for _ in range({count})]",
        "nothing": "None",
        "subgroup": "dist.new_group({ranks})",
        "barrier": "dist.barrier({options})",
        "all_reduce": "dist.all_reduce({tensor}{options})",
        "reduce": "dist.reduce({tensor}, {root}{options})",
        "broadcast": "dist.broadcast({tensor}, {root}{options})",
        "all_gather": "dist.all_gather({outputs}, {tensor}{options})",
        "gather": "dist.gather({tensor}, {outputs}, {root}{options})",
        "scatter": "dist.scatter({into}, {tensors}, {root}{options})",
        "reduce_scatter": "dist.reduce_scatter({into}, {tensors}{options})",
        "all_to_all": "dist.all_to_all({outputs}, {tensors}{options})",
        "all_gather_tensor": "dist.all_gather_into_tensor({into}, {tensor}{options})",
        "reduce_scatter_tensor": "dist.reduce_scatter_tensor({into}, {tensor}{options})",
        "all_to_all_tensor": "dist.all_to_all_single({into}, {tensor}{options})",
        "send": "dist.send({tensor}, {peer}{options})",
        "receive": "dist.recv({into}, {peer}{options})",
        "async send": "dist.isend({tensor}, {peer}{options})",
        "async receive": "dist.irecv({into}, {peer}{options})",
        # Distributed tensors
        "Shard": "dtensor.distribute_tensor({tensor}, mesh, [dtensor.Shard({axis})])",
        "Replicate": "dtensor.distribute_tensor({tensor}, mesh, [dtensor.Replicate()])",
        "Partial": "dtensor.DTensor.from_local({tensor}, mesh, [Partial()])",
        "whole": "{tensor}.redistribute(mesh, [dtensor.Replicate()]).to_local().clone()",
        "as array": "{tensor}.detach().numpy()",
        "requires_grad": "{tensor}.requires_grad_()",
        "compile": 'torch.compile({function}, fullgraph=True, backend="aot_eager")',
        # Models
        "Module": "nn.Module",
        "Linear": "nn.Linear({inputs}, {outputs})",
        "Tanh": "nn.Tanh()",
        "Dropout": "nn.Dropout(0.5)",
        "Embedding": "nn.Embedding({rows}, {features}, sparse={sparse})",
        "BatchNorm": "nn.BatchNorm1d({features})",
        "LayerNorm": "nn.LayerNorm({features})",
        "Recompute": "checkpoint({function}, {tensor}, use_reentrant={reentrant})",
        "load": "{model}.load_state_dict({{k: torch.tensor(weights[k]) for k in weights}}, False)",
        "wrap": "nn.parallel.DistributedDataParallel({model}{options})",
        "broadcast_parameters": "init_sync={value}",
        "broadcast_buffers": "broadcast_buffers={value}",
        "find_unused": "find_unused_parameters={value}",
        "static_graph": "static_graph={value}",
        "wrap group": "process_group={value}",
        "inner": "{model}.module",
        "copy": "copy.deepcopy({model})",
        "reloaded": "torch.save({model}, file := io.BytesIO())\n"
        "torch.load(io.BytesIO(file.getvalue()), weights_only=False)",
        "set_trainable": "{layer}.requires_grad_({value})",
        "cast model": "{model}.to(torch.{dtype})",
        "no_grad": "torch.no_grad()",
        "no_sync": "{model}.no_sync()",
        "join": "{model}.join()",
        "join_by_active_ranks": "{model}.join(divide_by_initial_world_size=False)",
        "autocast": 'torch.autocast("cpu", torch.bfloat16)',
        "scaler": 'torch.amp.GradScaler("cpu")',
        "hook average": "{model}.register_comm_hook(None, default_hooks.allreduce_hook)",
        "hook float16": "{model}.register_comm_hook(None, default_hooks.fp16_compress_hook)",
        "clip": "nn.utils.clip_grad_norm_({model}.parameters(), {norm})",
        "clip by": 'nn.utils.clip_grad_norm_({model}.parameters(), {norm}, "{order}")',
        "sgd": _SGD + ")",
        "momentum": _SGD + ", momentum=0.9)",
        "decay": _SGD + ", weight_decay=0.1)",
        "schedule": "{scheduler} = torch.optim.lr_scheduler.ExponentialLR({optimizer}, 0.5)",
        "clear default": "{optimizer}.zero_grad()",
        "clear zero": "{optimizer}.zero_grad(set_to_none=False)",
        "clear none": "{optimizer}.zero_grad(set_to_none=True)",
        "clear model": "{model}.zero_grad()",
    },
)


_MESHES = {
    "fsdp": "(dist.get_world_size(),)",
    "hsdp": '(r := 2 - dist.get_world_size() % 2, dist.get_world_size() // r), mesh_dim_names="rs"',
}
_SHARD = """\
def shard(net, find_unused=None):
    uses = [id(p) for _, p in net.named_parameters(remove_duplicate=False)]
    for layer in net.children() if find_unused is None else ():
        if {uses.count(id(p)) for p in layer.parameters()} == {1}:
            fully_shard(layer, mesh=grid)
    fully_shard(net, mesh=grid)
    if find_unused:
        net.set_reduce_scatter_unused_params(True)
    return net"""
_NO_SYNC = """\
@contextmanager
def no_sync(model):
    model.set_requires_gradient_sync(False)
    yield
    model.set_requires_gradient_sync(True)"""


def zero_spelling() -> Spelling:
    imports = {"ZeRO": "from torch.distributed.optim import ZeroRedundancyOptimizer as ZeRO"}
    sgd = "ZeRO({model}.parameters(), torch.optim.SGD, lr={rate}"
    texts = {key: text.replace(_SGD, sgd) for key, text in SPELLING.texts.items()}
    kept = {key: text for key, text in texts.items() if "join" not in key}
    return replace(SPELLING, imports={**SPELLING.imports, **imports}, texts=kept)


def sharded_spelling(strategy: str) -> Spelling:
    imports = {
        "contextmanager": "from contextlib import contextmanager",
        "init_device_mesh": "from torch.distributed.device_mesh import init_device_mesh",
        "fully_shard": "from torch.distributed.fsdp import fully_shard",
        "grid": f'grid = init_device_mesh("cpu", {_MESHES[strategy]})',
        "shard": _SHARD,
        "no_sync": _NO_SYNC,
    }
    texts = {
        "wrapper": "fully_shard",
        "wrap": "shard({model}{options})",
        "find_unused": "find_unused={value}",
        "broadcast_buffers": "",
        "inner": "{model}",
        "gathered": "{tensor}.full_tensor()",
        "no_sync": "no_sync({model})",
    }
    kept = {key: text for key, text in SPELLING.texts.items() if key != "wrap group"}
    imports = {**SPELLING.imports, **imports}
    return replace(SPELLING, imports=imports, texts={**kept, **texts}, neutral_options={})
