"""The adapter's graphs."""

from __future__ import annotations

from typing import Any, Callable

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


class FunctionGraph(LastingGraph):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self._function = function

    def build(self, *inputs: Any) -> Any:
        return self._function(*inputs)
