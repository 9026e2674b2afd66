"""What a case imports. Ranks import it too, so it needs only Python 3.8 and NumPy."""

from .cases.checks import (
    assert_close,
    assert_dtype,
    assert_each_close,
    assert_each_identical,
    assert_equal,
    assert_finite,
    assert_identical,
    assert_ranks_agree,
    assert_trained,
)
from .cases.promises import must, needs, observe, relies_on, should, stands_in
from .interface.data import Sampling
from .interface.features import Feature
from .interface.layouts import Mesh, Replicate, Shard
from .interface.networks import (
    BatchNorm,
    Dropout,
    Embedding,
    LayerNorm,
    Linear,
    Network,
    Recompute,
    SyncBatchNorm,
    Tanh,
)
from .programs.sweeps import Sweep
from .runtime.calls import ModuleLevel

__all__ = [
    "BatchNorm",
    "Dropout",
    "Embedding",
    "Feature",
    "LayerNorm",
    "Linear",
    "Mesh",
    "ModuleLevel",
    "Network",
    "Recompute",
    "Replicate",
    "Sampling",
    "Shard",
    "Sweep",
    "SyncBatchNorm",
    "Tanh",
    "assert_close",
    "assert_dtype",
    "assert_each_close",
    "assert_each_identical",
    "assert_equal",
    "assert_finite",
    "assert_identical",
    "assert_ranks_agree",
    "assert_trained",
    "must",
    "needs",
    "observe",
    "relies_on",
    "should",
    "stands_in",
]
