"""Orbax, told that this process acts alone. By default every process would have to save."""

from __future__ import annotations

from typing import Any

import jax

from conformance.interface.refusals import Unsupported

from .meshes import to_numpy


def save(path: str, tree: Any) -> None:
    if jax.process_index():
        raise Unsupported("Orbax writes a process's own arrays only on process 0")
    with _checkpointer() as checkpointer:
        checkpointer.save(path, _leaves(tree), force=True)


def restore(path: str, like: Any) -> Any:
    with _checkpointer() as checkpointer:
        leaves = checkpointer.restore(path, _leaves(like))
    restored = jax.tree.structure(like).unflatten(leaves)
    return jax.tree.map(_placed_like, restored, like)


def _placed_like(value: Any, like: Any) -> Any:
    if not like.committed:
        return jax.numpy.asarray(value)
    return jax.make_array_from_process_local_data(like.sharding, value)


def _leaves(tree: Any) -> list[Any]:
    return [to_numpy(leaf) for leaf in jax.tree.leaves(tree)]


def _checkpointer() -> Any:
    import orbax.checkpoint as ocp  # slow to import, and few cases need it

    own = jax.process_index()
    alone = ocp.options.MultiprocessingOptions(
        primary_host=own, active_processes={own}, barrier_sync_key_prefix=f"process{own}"
    )
    return ocp.StandardCheckpointer(multiprocessing_options=alone)
