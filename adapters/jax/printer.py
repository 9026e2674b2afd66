"""How a short script spells JAX's collectives and arrays. Models get the long form."""

from conformance.interface.spelling import Spelling

from .functions import functions

_ON_EACH = """\
@functools.cache
def mapped(collective, **options):
    each = lambda block: collective(block[0], "data", **options)[None]
    return jax.jit(jax.shard_map(each, mesh=mesh, in_specs=P("data"), out_specs=P("data")))

def on_each(collective, own, **options):
    shape = (mesh.size, *own.shape)
    whole = jax.make_array_from_single_device_arrays(shape, sharding("data"), [own[None]])
    return mapped(collective, **options)(whole).addressable_data(0)[0]"""
_AXES = "split_axis=0, concat_axis=0"

SPELLING = Spelling(
    imports={
        "jax": "import jax",
        "optax": "import optax",
        "lax": "from jax import lax",
        "jnp": "from jax import numpy as jnp",
        "multihost_utils": "from jax.experimental import multihost_utils",
        "P": "from jax.sharding import PartitionSpec as P",
        "mesh": 'mesh = jax.sharding.Mesh(jax.devices(), ("data",))',
        "sharding": "sharding = lambda *axes: jax.sharding.NamedSharding(mesh, P(*axes))",
        "spread": "spread = lambda x, *axes: "
        "jax.make_array_from_callback(x.shape, sharding(*axes), x.__getitem__)",
        "on_each": _ON_EACH,
    },
    variables={"RANK": "{rank}", "ADDRESS": "127.0.0.1:{port}", "JAX_ENABLE_X64": "1"},
    functions=functions,
    modules=("jax", "jnp", "optax", "sharding"),
    texts={
        "connect": 'jax.distributed.initialize(os.environ["ADDRESS"], {size}, rank,'
        ' cluster_detection_method="deactivate", coordinator_bind_address=os.environ["ADDRESS"])',
        "tensor": "jnp.array({array})",
        "numpy": "np.array({tensor})",
        "cast": '{tensor}.astype("{dtype}")',
        "zeros_like": "jnp.zeros_like({tensor})",
        # Collectives
        "sum": "psum",
        "min": "pmin",
        "max": "pmax",
        "mean": "pmean",
        "outputs": "None",
        "all_reduce": "{tensor} = on_each(lax.{op}, {tensor})",
        "broadcast": "{tensor} = multihost_utils.broadcast_one_to_all({tensor}, rank == {root})",
        "all_gather": "{outputs} = on_each(lax.all_gather, {tensor})",
        "reduce_scatter": "{into} = on_each(lax.psum_scatter, jnp.stack({tensors}))",
        "all_to_all": "{outputs} = on_each(lax.all_to_all, jnp.stack({tensors}), " + _AXES + ")",
        "all_gather_tensor": "{into} = on_each(lax.all_gather, {tensor}, tiled=True)",
        "reduce_scatter_tensor": "{into} = on_each(lax.psum_scatter, {tensor}, tiled=True)",
        "all_to_all_tensor": "{into} = on_each(lax.all_to_all, {tensor}, tiled=True, "
        + _AXES
        + ")",
        # Arrays that span the processes
        "Shard": 'spread({array}, *[None] * {axis}, "data")',
        "Replicate": "spread({array})",
        "whole": "multihost_utils.process_allgather({tensor}, tiled=True)",
        "as array": "{tensor}",
        "compile": "jax.jit({function})",
        "grad": "jax.grad(lambda *given: ({function}(*given) ** 2).sum(), {positions})",
    },
)
