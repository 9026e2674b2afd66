"""Ways of getting stuck at once, for `hang_verdict`. This runs in ranks."""

import ctypes
import threading

from conformance.interface.rank import Rank


def lone_barrier(rank: Rank) -> None:
    if rank.index == 0:
        rank.group.barrier()


def lock(rank: Rank) -> None:
    threading.Event().wait()


def gil_held(rank: Rank) -> None:
    ctypes.PyDLL(None).pause()
