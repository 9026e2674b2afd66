"""Finds names for the tensors in an optimizer, which knows none."""

from __future__ import annotations

import contextlib
import gc
import sys
import traceback
from typing import Any, Iterator, Sequence

from conformance.interface.places import is_installed
from conformance.interface.reading import StepReader


def names_of(tensors: Sequence[Any], reader: StepReader) -> dict[int, str]:
    """By id, model by model, each in its own order. It looks at every object, so it is slow."""
    wanted, variables = set(map(id, tensors)), _global_names()
    holders = [holder for holder in _holders(reader, wanted) if holder[1]]
    # The module that holds most comes first, and among those the one with the shortest names.
    holders.sort(key=lambda holder: (-len(holder[1]), sum(map(len, holder[1].values()))))
    names: dict[int, str] = {}
    for position, tensor in enumerate(tensors):
        if id(tensor) in names:
            continue
        module, held = next((holder for holder in holders if id(tensor) in holder[1]), (None, {}))
        owner = variables.get(id(module), type(module).__name__)
        qualified = {key: f"{owner}.{name}" for key, name in held.items()}
        for key, name in (qualified or {id(tensor): variables.get(id(tensor), "tensor")}).items():
            numbered = f"{name} (no. {position + 1} in the optimizer)"
            names.setdefault(key, numbered if name in names.values() else name)
    return names


def _holders(reader: StepReader, wanted: set[int]) -> Iterator[tuple[Any, dict[int, str]]]:
    """Each module, with the names of its parameters whose ids are `wanted`."""
    for module in gc.get_objects():
        if issubclass(type(module), reader.module_class):  # `isinstance` would wake lazy objects
            with contextlib.suppress(Exception):  # it may be half built
                named = reader.named_parameters(module)
                yield module, {id(tensor): name for name, tensor in named if id(tensor) in wanted}


def _global_names() -> dict[int, str]:
    """Reading a function's variables would keep their values alive."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    spaces = [frame.f_globals for frame in frames if not is_installed(frame.f_code.co_filename)]
    pairs = [(id(value), name) for space in spaces for name, value in list(space.items())]
    return {key: name for key, name in reversed(pairs) if not name.startswith("_")}
