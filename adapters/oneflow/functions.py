"""How OneFlow spells the functions of the arithmetic sweep. The printer passes a stand-in."""

from __future__ import annotations

from typing import Any

from conformance.interface.arithmetic import PORTABLE, Function


def functions(flow: Any) -> dict[str, Function]:
    F = flow.nn.functional
    return {
        **PORTABLE,
        "abs": lambda x, y: x.abs(),
        "maximum": lambda x, y: flow.maximum(x, y),
        "where": lambda x, y: flow.where(x > 0, x, y),
        "exp": lambda x, y: x.exp(),
        "relu": lambda x, y: F.relu(x),
        "to_integer": lambda x, y: x.to(flow.int64),
        "to_half": lambda x, y: x.to(flow.float16),
        "to_bool": lambda x, y: x.to(flow.bool),
        "max_down": lambda x, y: flow.max(x, 0)[0],
        "variance": lambda x, y: x.var(),
        "std_down": lambda x, y: x.std(0),
        "logsumexp_down": lambda x, y: flow.logsumexp(x, 0),
        "sort_down": lambda x, y: flow.sort(x, 0)[0],
        "top_across": lambda x, y: flow.topk(x, 2, 1)[0],
        "norm": lambda x, y: flow.linalg.vector_norm(x),
        "norm_down": lambda x, y: flow.linalg.vector_norm(x, 2, 0),
        "norm_1": lambda x, y: flow.linalg.vector_norm(x, 1),
        "norm_max": lambda x, y: flow.linalg.vector_norm(x, float("inf")),
        "softmax_down": lambda x, y: F.softmax(x, 0),
        "log_softmax": lambda x, y: F.log_softmax(x, 1),
        "layer_norm": lambda x, y: F.layer_norm(x, (x.shape[1],), y, flow.zeros_like(y)),
        "squared_error": lambda x, y: flow.nn.MSELoss()(x, y),
        "absolute_error": lambda x, y: flow.nn.L1Loss()(x, y),
        "cross_entropy": lambda x, y: flow.nn.CrossEntropyLoss()(x, y),
        "cross_entropy_ignoring": lambda x, y: flow.nn.CrossEntropyLoss(ignore_index=0)(x, y),
        "convolve": lambda x, y: F.conv2d(
            x[:, None, None], y[:, None, None], None, [1, 1], [0, 0], [1, 1]
        ),
        "dropout": lambda x, y: F.dropout(x, 0.5),
        "embed": lambda x, y: F.embedding(y, x),
        "pick_across": lambda x, y: flow.gather(x, 1, y[:, None]),
        "concatenate": lambda x, y: flow.cat([x, y]),
        "stack": lambda x, y: flow.stack([x, y]),
        "flip": lambda x, y: flow.flip(x, [0]),
        "roll": lambda x, y: flow.roll(x, 1, 0),
        "triangle": lambda x, y: flow.tril(x),
        "tile": lambda x, y: x.repeat(2, 1),
        "pad": lambda x, y: F.pad(x, [0, 0, 1, 1]),
        "to_replicated": lambda x, y: x.to_global(sbp=flow.sbp.broadcast),
        "to_rows": lambda x, y: x.to_global(sbp=flow.sbp.split(0)),
        "to_columns": lambda x, y: x.to_global(sbp=flow.sbp.split(1)),
    }
