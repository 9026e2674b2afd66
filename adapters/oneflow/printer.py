"""How a short script spells OneFlow's calls."""

from conformance.interface.spelling import Spelling

from . import OneFlow
from .functions import functions

_SGD = "flow.optim.SGD({model}.parameters(), {rate}"
_ZEROS = "flow.zeros({tensor}.shape, dtype={tensor}.dtype)"
_EVERYWHERE = "{tensor}.to_global(everyone, flow.sbp.broadcast)"

SPELLING = Spelling(
    imports={
        "flow": "import oneflow as flow",
        "nn": "from oneflow import nn",
        "checkpoint": "from oneflow.utils.checkpoint import checkpoint",
        "everyone": 'everyone = flow.placement("cpu", list(range(flow.env.get_world_size())))',
        "Graph": "class Graph(nn.Graph):\n    def build(self, *given):\n"
        "        return formula(*given)",
    },
    variables={
        "RANK": "{rank}",
        "LOCAL_RANK": "{rank}",
        "WORLD_SIZE": "{size}",
        "MASTER_ADDR": "127.0.0.1",
        "MASTER_PORT": "{port}",
    },
    functions=functions,
    modules=("flow",),
    neutral_options=OneFlow.neutral_options,
    texts={
        "tensor": "flow.tensor({array})",
        "numpy": "{tensor}.numpy()",
        "cast": "{tensor}.to(flow.{dtype})",
        "zeros_like": _ZEROS,
        "seed": "flow.manual_seed({seed})",
        "synchronize": "flow._oneflow_internal.eager.Sync()  # as flow.cuda.synchronize() does",
        # Collectives
        "sum": "",
        "outputs": f"[{_ZEROS} for _ in range({{count}})]",
        "nothing": "None",
        "barrier": "flow.comm.barrier()",
        "all_reduce": "flow.comm.all_reduce({tensor})",
        "reduce": "flow.comm.reduce({tensor}, {root})",
        "broadcast": "flow.comm.broadcast({tensor}, {root})",
        "all_gather": "flow.comm.all_gather({outputs}, {tensor})",
        "gather": "flow.comm.gather({tensor}, {outputs}, {root})",
        "scatter": "flow.comm.scatter({into}, {tensors}, {root})",
        "reduce_scatter": "flow.comm.reduce_scatter({into}, {tensors})",
        "all_to_all": "flow.comm.all_to_all({outputs}, {tensors})",
        "all_gather_tensor": "flow.comm.all_gather_into_tensor({into}, {tensor})",
        "reduce_scatter_tensor": "flow.comm.reduce_scatter_tensor({into}, {tensor})",
        "send": "flow.comm.send({tensor}, {peer})",
        "receive": "flow.comm.recv({peer}, out={into})",
        # Global tensors
        "Shard": _EVERYWHERE + ".to_global(everyone, flow.sbp.split({axis}))",
        "Replicate": _EVERYWHERE,
        "Partial": "{tensor}.to_global(everyone, flow.sbp.partial_sum)",
        "whole": "{tensor}.numpy()",
        "as array": "{tensor}",
        "requires_grad": "{tensor}.requires_grad_()",
        "compile": "formula = {function}\nGraph()",
        # Models
        "Module": "nn.Module",
        "Linear": "nn.Linear({inputs}, {outputs})",
        "Tanh": "nn.Tanh()",
        "Dropout": "nn.Dropout(0.5)",
        "Embedding": "nn.Embedding({rows}, {features})",
        "BatchNorm": "nn.BatchNorm1d({features})",
        "LayerNorm": "nn.LayerNorm({features})",
        "Recompute": "checkpoint({function}, {tensor})",
        "load": "{model}.load_state_dict({{k: flow.Tensor(weights[k]) for k in weights}}, False)",
        "wrap": "nn.parallel.DistributedDataParallel({model}{options})",
        "broadcast_parameters": "broadcast_parameters={value}",
        "broadcast_buffers": "broadcast_buffers={value}",
        "find_unused": "",
        "inner": "{model}",
        "copy": "copy.deepcopy({model})",
        "reloaded": 'flow.save({model}, file := f"{{tempfile.mkdtemp()}}/model")\nflow.load(file)',
        "set_trainable": "for one in {layer}.parameters():\n    one.requires_grad = {value}",
        "cast model": "{model}.to(flow.{dtype})",
        "no_grad": "flow.no_grad()",
        "autocast": 'flow.autocast("cpu", flow.bfloat16)',
        "clip": "nn.utils.clip_grad_norm_({model}.parameters(), {norm})",
        "sgd": _SGD + ")",
        "momentum": _SGD + ", momentum=0.9)",
        "decay": _SGD + ", weight_decay=0.1)",
        "schedule": "{scheduler} = flow.optim.lr_scheduler.ExponentialLR({optimizer}, 0.5)",
        "clear default": "{optimizer}.zero_grad()",
        "clear zero": "{optimizer}.zero_grad(set_to_none=False)",
        "clear none": "{optimizer}.zero_grad(set_to_none=True)",
        "clear model": "{model}.zero_grad()",
    },
)
