"""The words that stand for options of the wrapper, in the training and loop sweeps."""

from __future__ import annotations

from typing import Any

from conformance.interface.registry import neutral_options

from .operations import Operation

_FACTORS = ("search", "buckets", "gradients", "graph", "broadcasts")
#: What each of their words, other than the base's, asks of the wrapper.
_OPTIONS: dict[str, dict[str, bool]] = {
    "find_unused": {"find_unused": True},
    "small_buckets": {"small_buckets": True},
    "gradient_views": {"gradient_views": True},
    "static_graph": {"static_graph": True},
    "own_buffers": {"broadcast_buffers": False},
    "no_first_broadcast": {"broadcast_parameters": False},
}


def further_options() -> str:
    """The words of the factor `option`: the adapters' neutral options that have no other factor."""
    return " ".join(name for name in neutral_options() if name not in _OPTIONS)


def wrapper_options(operation: Operation) -> dict[str, Any]:
    """The arguments of `Model.wrap` that an operation's words stand for."""
    words, base, options = vars(operation), vars(type(operation)()), {}
    for name in _FACTORS:
        if words.get(name) != base.get(name):
            options.update(_OPTIONS[words[name]])
    return options if words["option"] == "no_option" else {**options, "neutral": (words["option"],)}
