"""When a fault strikes. Any other word names a dtype, or a trait that the site reports."""

from __future__ import annotations

from typing import Callable

from .calls import Call

_TRIGGERS: dict[str, Callable[[Call], bool]] = {
    "always": lambda call: True,
    "large": lambda call: call.values.size >= 2**16,
    "huge": lambda call: call.values.size >= 2**20,
    "odd": lambda call: call.values.size > 4 and call.values.size % 2 == 1,
    "rank1": lambda call: call.rank == 1,
    "step3": lambda call: call.step >= 3,
    "step12": lambda call: call.step >= 12,
    "step100": lambda call: call.step >= 100,
    "every64th": lambda call: call.step > 0 and call.step % 64 == 0,
    "epoch1": lambda call: call.epoch >= 1,
    "epoch2": lambda call: call.epoch >= 2,
    "epoch3": lambda call: call.epoch >= 3,
    "old_process": lambda call: call.process_step >= 200,
}


def holds(word: str, call: Call) -> bool:
    if word in _TRIGGERS:
        return _TRIGGERS[word](call)
    return word == call.dtype or word in call.traits
