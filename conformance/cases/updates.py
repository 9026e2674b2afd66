"""How far training has moved each layer."""

from __future__ import annotations

from typing import Any, Mapping

from .dtypes import largest


def updates_by_layer(start: Mapping[str, Any], end: Mapping[str, Any]) -> dict[str, float]:
    """The largest change among each layer's parameters.

    A parameter's gradient can cancel out, as a bias's does before a norm. Its error then follows
    the terms that cancelled, which the layer's other parameter shows.
    """
    updates: dict[str, float] = {}
    for name, value in end.items():
        layer = layer_of(name)
        updates[layer] = max(updates.get(layer, 0), largest(value - start[name]))
    return updates


def layer_of(name: str) -> str:
    return name.rpartition(".")[0] or name
