"""What a case imports. Ranks import it too, so it needs only Python 3.8 and NumPy."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from .cases.sweeps.sweep import Sweep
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
_HOMES = (
    ".cases.checks",
    ".cases.promises",
    ".interface.data",
    ".interface.features",
    ".interface.layouts",
    ".interface.networks",
    ".cases.sweeps.sweep",
    ".runtime.calls",
)


def __getattr__(name: str) -> object:
    """The imports wait for a first use, so that the command can report it if NumPy's fails."""
    if name in __all__:
        modules = (importlib.import_module(home, __name__) for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
