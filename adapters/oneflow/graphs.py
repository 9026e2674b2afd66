"""The base of the adapter's graphs."""

from __future__ import annotations

from typing import Any

import oneflow as flow

_graphs: list[Any] = []


class LastingGraph(flow.nn.Graph):
    """It lives until exit, as a training script's does.

    Dropping a graph right after its call would test its teardown, which now and then aborts in
    CommNet, and not what it computed.
    """

    def __init__(self) -> None:
        super().__init__()
        _graphs.append(self)
