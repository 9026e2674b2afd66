"""How Paddle spells the functions of the arithmetic sweep. The printer passes stand-ins."""

from __future__ import annotations

from typing import Any

from conformance.interface.arithmetic import PORTABLE, Function


def functions(paddle: Any, dist: Any, mesh: Any) -> dict[str, Function]:
    F = paddle.nn.functional
    return {
        **PORTABLE,
        "abs": lambda x, y: x.abs(),
        "maximum": lambda x, y: paddle.maximum(x, y),
        "where": lambda x, y: paddle.where(x > 0, x, y),
        "exp": lambda x, y: x.exp(),
        "relu": lambda x, y: F.relu(x),
        "to_integer": lambda x, y: x.astype("int64"),
        "to_half": lambda x, y: x.astype("float16"),
        "to_bool": lambda x, y: x.astype("bool"),
        "max_down": lambda x, y: x.max(0),
        "variance": lambda x, y: x.var(),
        "std_down": lambda x, y: x.std(0),
        "logsumexp_down": lambda x, y: x.logsumexp(0),
        "sort_down": lambda x, y: paddle.sort(x, 0),
        "top_across": lambda x, y: x.topk(2, 1)[0],
        "norm": lambda x, y: paddle.linalg.norm(x),
        "norm_down": lambda x, y: paddle.linalg.norm(x, 2, 0),
        "norm_1": lambda x, y: paddle.linalg.norm(x, 1),
        "norm_max": lambda x, y: paddle.linalg.norm(x, float("inf")),
        "softmax_down": lambda x, y: F.softmax(x, 0),
        "log_softmax": lambda x, y: F.log_softmax(x, 1),
        "layer_norm": lambda x, y: F.layer_norm(x, [x.shape[1]], weight=y),
        "squared_error": lambda x, y: F.mse_loss(x, y),
        "absolute_error": lambda x, y: F.l1_loss(x, y),
        "cross_entropy": lambda x, y: F.cross_entropy(x, y),
        "cross_entropy_ignoring": lambda x, y: F.cross_entropy(x, y, ignore_index=0),
        "convolve": lambda x, y: F.conv2d(x.unsqueeze([1, 2]), y.unsqueeze([1, 2])),
        "dropout": lambda x, y: F.dropout(x, 0.5),
        "embed": lambda x, y: F.embedding(y, x),
        "pick_across": lambda x, y: paddle.take_along_axis(x, y.unsqueeze(1), 1),
        "concatenate": lambda x, y: paddle.concat([x, y]),
        "stack": lambda x, y: paddle.stack([x, y]),
        "flip": lambda x, y: x.flip(0),
        "roll": lambda x, y: x.roll(1, 0),
        "triangle": lambda x, y: paddle.tril(x),
        "tile": lambda x, y: x.tile([2, 1]),
        "pad": lambda x, y: F.pad(x, [1, 1, 0, 0]),
        "to_replicated": lambda x, y: dist.reshard(x, mesh, [dist.Replicate()]),
        "to_rows": lambda x, y: dist.reshard(x, mesh, [dist.Shard(0)]),
        "to_columns": lambda x, y: dist.reshard(x, mesh, [dist.Shard(1)]),
    }
