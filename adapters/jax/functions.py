"""How JAX spells the functions of the arithmetic sweep. The printer passes stand-ins."""

from __future__ import annotations

from typing import Any

from conformance.interface.arithmetic import PORTABLE, Function


def functions(jax: Any, jnp: Any, optax: Any, sharding: Any) -> dict[str, Function]:
    """`sharding(*axes)` names the mesh's axis, or `None`, for each axis of an array."""
    entropy = optax.softmax_cross_entropy_with_integer_labels
    constrain = jax.lax.with_sharding_constraint
    return {
        **PORTABLE,
        "maximum": lambda x, y: jnp.maximum(x, y),
        "where": lambda x, y: jnp.where(x > 0, x, y),
        "exp": lambda x, y: jnp.exp(x),
        "relu": lambda x, y: jax.nn.relu(x),
        "to_integer": lambda x, y: x.astype("int32"),
        "to_half": lambda x, y: x.astype("float16"),
        "to_bool": lambda x, y: x.astype("bool"),
        "max_down": lambda x, y: x.max(0),
        "variance": lambda x, y: x.var(ddof=1),
        "std_down": lambda x, y: x.std(0, ddof=1),
        "logsumexp_down": lambda x, y: jax.nn.logsumexp(x, 0),
        "sort_down": lambda x, y: jnp.sort(x, 0),
        "top_across": lambda x, y: jax.lax.top_k(x, 2)[0],
        "norm": lambda x, y: jnp.linalg.vector_norm(x),
        "norm_down": lambda x, y: jnp.linalg.vector_norm(x, axis=0),
        "norm_1": lambda x, y: jnp.linalg.vector_norm(x, ord=1),
        "norm_max": lambda x, y: jnp.linalg.vector_norm(x, ord=float("inf")),
        "softmax_down": lambda x, y: jax.nn.softmax(x, 0),
        "log_softmax": lambda x, y: jax.nn.log_softmax(x, 1),
        "layer_norm": lambda x, y: jax.nn.standardize(x, 1) * y,
        "squared_error": lambda x, y: optax.squared_error(x, y).mean(),
        "cross_entropy": lambda x, y: entropy(x, y).mean(),
        "cross_entropy_ignoring": lambda x, y: entropy(x, y).mean(where=y != 0),
        "convolve": lambda x, y: jax.lax.conv(x[:, None, None], y[:, None, None], (1, 1), "VALID"),
        "embed": lambda x, y: jnp.take(x, y, 0),
        "pick_across": lambda x, y: jnp.take_along_axis(x, y[:, None], 1),
        "concatenate": lambda x, y: jnp.concatenate([x, y]),
        "stack": lambda x, y: jnp.stack([x, y]),
        "flip": lambda x, y: jnp.flip(x, 0),
        "roll": lambda x, y: jnp.roll(x, 1, 0),
        "triangle": lambda x, y: jnp.tril(x),
        "tile": lambda x, y: jnp.tile(x, (2, 1)),
        "pad": lambda x, y: jnp.pad(x, ((1, 1), (0, 0))),
        "to_replicated": lambda x, y: constrain(x, sharding()),
        "to_rows": lambda x, y: constrain(x, sharding("data")),
        "to_columns": lambda x, y: constrain(x, sharding(None, "data")),
    }
