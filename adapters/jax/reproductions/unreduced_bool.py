"""An unreduced array that is cast to bool stays unreduced, and can then not be reduced."""

import os

import jax
import jax.numpy as jnp
from jax.sharding import AxisType, PartitionSpec

rank, ranks, address = int(os.environ["RANK"]), 2, os.environ["ADDRESS"]
jax.distributed.initialize(
    address, ranks, rank, cluster_detection_method="deactivate", coordinator_bind_address=address
)
with jax.set_mesh(jax.make_mesh((ranks,), ("data",), axis_types=(AxisType.Explicit,))):
    left = jax.reshard(jnp.full(2, 0.5), PartitionSpec("data"))
    right = jax.reshard(jnp.ones((2, 2)), PartitionSpec("data"))
    halves = jnp.dot(left, right, out_sharding=PartitionSpec(unreduced={"data"}))  # 0.5 + 0.5
    found = jax.reshard(halves.astype(bool), PartitionSpec())
assert (found.addressable_data(0) == 1).all(), found.addressable_data(0)
