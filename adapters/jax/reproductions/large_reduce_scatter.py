"""lax.psum_scatter of 16 MB now and then gives wrong sums."""

import os

import jax
import numpy as np
from jax.sharding import PartitionSpec

rank, ranks, address = int(os.environ["RANK"]), 2, os.environ["ADDRESS"]
jax.distributed.initialize(
    address, ranks, rank, cluster_detection_method="deactivate", coordinator_bind_address=address
)
mesh, split = jax.sharding.Mesh(jax.devices(), ("data",)), PartitionSpec("data")


@jax.jit
@jax.shard_map(mesh=mesh, in_specs=split, out_specs=split)
def reduce_scatter(own):
    return jax.lax.psum_scatter(own, "data", tiled=True)


counted = np.arange(2**22, dtype="int32")
given = jax.make_array_from_process_local_data(jax.NamedSharding(mesh, split), counted + rank)
expected = np.split(counted + counted + 1, ranks)[rank]
right = [np.array_equal(reduce_scatter(given).addressable_data(0), expected) for _ in range(150)]
assert all(right), f"rank {rank} got wrong sums in {right.count(False)} of {len(right)} calls"
