"""Lets a user's function take its `rank` for the int that `mp.spawn` would have passed."""

from __future__ import annotations

import functools
from typing import Any

from conformance.interface.rank import Rank


def numbered(rank: Rank) -> Rank:
    """The same rank, with the same attributes, as a real int: native code accepts no other."""
    adapter: type = type(rank)
    view: Rank = int.__new__(_numbered_class(adapter), rank.index)
    view.__dict__ = rank.__dict__
    return view


@functools.lru_cache(maxsize=None)
def _numbered_class(adapter: Any) -> Any:
    members = {"__reduce__": lambda self: (int, (int(self),))}
    return type(adapter)(adapter.__name__, (int, adapter), members)
