"""What `qualify --speed` runs in ranks to time a collective, with its values checked."""

from __future__ import annotations

import contextlib
import time
from typing import Any, NamedTuple

import numpy as np

from conformance.interface.networks import Array
from conformance.interface.rank import Rank
from conformance.interface.refusals import Unsupported

COLLECTIVES = ("all_reduce", "all_gather", "reduce_scatter", "broadcast")
_WARM_UPS, _ITEM_BYTES = 5, 4


class Timed(NamedTuple):
    #: Of the whole array, so of all ranks' parts together.
    size: int
    seconds: list[float]
    is_right: bool


def bus_factor(collective: str, ranks: int) -> float:
    """As nccl-tests defines it: bus bandwidth over bytes a second, to compare with the links'."""
    if collective == "broadcast":
        return 1
    return (2 if collective == "all_reduce" else 1) * (ranks - 1) / ranks


def time_collective(rank: Rank, collective: str, sizes: list[int], calls: int) -> list[Timed]:
    parts = rank.world_size if collective in ("all_gather", "reduce_scatter") else 1
    counts = dict.fromkeys(max(size // _ITEM_BYTES // parts, 1) * parts for size in sizes)
    return [_time(rank, collective, count, calls) for count in counts]


def _time(rank: Rank, collective: str, count: int, calls: int) -> Timed:
    given, expected = _arrays(collective, count, rank.index, rank.world_size)
    seconds, is_right = [], True
    for _ in range(_WARM_UPS + calls):
        tensor, into = rank.tensor(given), rank.tensor(np.zeros_like(expected))
        _settle(rank)
        rank.group.barrier()
        _settle(rank)
        began = time.perf_counter()
        result = _call(rank, collective, tensor, into)
        _settle(rank)
        seconds.append(time.perf_counter() - began)
        is_right &= np.array_equal(rank.numpy(result), expected)
    return Timed(count * _ITEM_BYTES, seconds[_WARM_UPS:], is_right)


def _arrays(collective: str, count: int, index: int, ranks: int) -> tuple[Array, Array]:
    """What this rank gives and gets. They are small whole numbers, so every sum is exact."""
    pattern = (np.arange(count) % 251).astype("float32")
    total, local = pattern * ranks + ranks * (ranks - 1) // 2, pattern + index
    if collective == "all_gather":
        whole = pattern + np.arange(ranks, dtype="float32").repeat(count // ranks)
        return np.split(whole, ranks)[index], whole
    if collective == "reduce_scatter":
        return local, np.split(total, ranks)[index]
    return local, total if collective == "all_reduce" else pattern


def _call(rank: Rank, collective: str, tensor: Any, into: Any) -> Any:
    if collective == "all_reduce":
        return rank.group.all_reduce(tensor)
    if collective == "broadcast":
        return rank.group.broadcast(tensor, 0)
    return getattr(rank.group, f"{collective}_tensor")(tensor, into)


def _settle(rank: Rank) -> None:
    """A framework that refuses this on a CPU has no queue there."""
    with contextlib.suppress(Unsupported):
        rank.synchronize()
