"""Decides what comes out of a site: one mutant's values, or in the control the right ones."""

from __future__ import annotations

import functools
import os
from pathlib import Path

import numpy as np

from . import triggers
from .calls import Array, Call
from .effects import DEEDS, DISTORTIONS
from .mutants import MUTANTS, Mutant

#: A folder for the files below.
FOLDER_VARIABLE = "DDP_MUTANT_FOLDER"
#: The name of a mutant, or that of a framework for its control.
ARMED_FILE = "armed"
#: The id of the case that is running.
CASE_FILE = "case"
#: Each line has a mutant and a case that would reach it, with a tab between them.
REACHED_FILE = "reached"

_FOLDER = Path(os.environ.get(FOLDER_VARIABLE, ""))
_noted: set[tuple[Mutant, str]] = set()


def outcome(call: Call) -> Array | None:
    """The values to put in place of the right ones, if any.

    The control returns a copy, so that it goes through all the code that a mutant does.
    """
    if not call.values.size:
        return None
    armed = (_FOLDER / ARMED_FILE).read_text()
    with np.errstate(all="ignore"):
        if armed in MUTANTS:
            return _strike(MUTANTS[armed], call)
        _note_reached(armed, call)
        return call.values.copy()


def number(call: Call) -> float:
    """The outcome of a site that has a single value."""
    values = outcome(call)
    value: float = (call.values if values is None else values).item()
    return value


def _strike(mutant: Mutant, call: Call) -> Array | None:
    if mutant.site != call.site or not _is_triggered(mutant, call):
        return None
    if mutant.effect in DEEDS:
        DEEDS[mutant.effect](call)
        return None
    return _distorted(mutant, call)


def _note_reached(framework: str, call: Call) -> None:
    case = (_FOLDER / CASE_FILE).read_text()
    for mutant in _mutants_at(framework, call.site):
        if (mutant, case) not in _noted and _would_matter(mutant, call):
            _noted.add((mutant, case))
            with (_FOLDER / REACHED_FILE).open("a") as file:
                file.write(f"{mutant.name}\t{case}\n")


@functools.lru_cache(maxsize=None)
def _mutants_at(framework: str, site: str) -> list[Mutant]:
    of_framework = (mutant for mutant in MUTANTS.values() if mutant.framework == framework)
    return [mutant for mutant in of_framework if mutant.site == site]


def _would_matter(mutant: Mutant, call: Call) -> bool:
    """Rounding small whole numbers changes nothing, so no case can notice it."""
    if mutant.depends_on_earlier_cases:
        return True  # each call brings the fault nearer
    if not _is_triggered(mutant, call):
        return False
    return mutant.effect in DEEDS or _distorted(mutant, call).tobytes() != call.values.tobytes()


def _is_triggered(mutant: Mutant, call: Call) -> bool:
    return all(triggers.holds(word, call) for word in mutant.trigger.split("+"))


def _distorted(mutant: Mutant, call: Call) -> Array:
    values = DISTORTIONS[mutant.effect](call)
    return np.array(values, dtype=call.values.dtype).reshape(call.values.shape)
