"""A collective hangs if the processes first call it from different lines."""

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
def pass_on(own):
    return jax.lax.ppermute(own, "data", [(0, 1)])


given = jax.make_array_from_process_local_data(jax.NamedSharding(mesh, split), np.ones(3))
if rank == 0:
    pass_on(given).block_until_ready()
else:
    print("rank 1 received", pass_on(given).addressable_data(0))
