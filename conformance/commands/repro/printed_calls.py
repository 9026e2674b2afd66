"""A script of the framework's own calls, written down from what a case did on its ranks."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from conformance.cases.mismatches import Difference
from conformance.interface.refusals import Missing
from conformance.interface.spelling import Spelling

from .printing.code import Code, Unprintable, source
from .printing.layout import script_lines
from .printing.ranks import PrintedRank
from .printing.transcript import Reading, Statement, Transcript, reading_in
from .recording import Recording

#: The keys and positions that lead to a value.
KeyPath = tuple[Any, ...]


def calls_of(recording: Recording, spelling: Spelling, size: int) -> tuple[str, list[str]]:
    """The main API and the lines of the last call on the ranks. A wrong value is asserted on."""
    if not recording.calls:
        raise Unprintable("the case is about how ranks are started")
    function, answers = recording.calls[-1]
    ranks = [PrintedRank(index, size, spelling) for index in range(size)]
    returned = [_trace(function, rank) for rank in ranks]
    if recording.differences:
        _assert_on(ranks, returned, answers, recording.differences)
    else:
        for rank in ranks:
            _wait_for_values(rank.transcript)
    kept = [_kept(rank.transcript, bool(recording.differences)) for rank in ranks]
    return ranks[-1].transcript.subject, script_lines(kept)


def _trace(function: Callable[[Any], Any], rank: PrintedRank) -> Any:
    try:
        return function(rank)
    except (Missing, TypeError, ValueError, AttributeError, LookupError) as error:
        raise Unprintable(f"a rank does more than call the framework: {error}") from error


def _assert_on(
    ranks: list[PrintedRank],
    returned: list[Any],
    answers: list[Any],
    differences: Mapping[int, Difference],
) -> None:
    """About the first value that was wrong, on each rank on which it was."""
    places = {
        id(leaf): (n, path) for n, answer in enumerate(answers) for path, leaf in _leaves(answer)
    }
    found = [
        (*places[id(wrong.value)], wrong)
        for wrong in differences.values()
        if id(wrong.value) in places
    ]
    if not found:
        raise Unprintable("the wrong value is not one that a rank read from a tensor")
    index, first, difference = found[0]
    if places.get(id(difference.wanted), (index,))[0] != index:
        for rank, value in zip(ranks, returned, strict=True):
            _assert_agreement(rank, _reading(_at(value, first)))
        return
    for index, path, difference in found:
        if path == first:
            code = _at(returned[index], path)
            _reading(code)._place.lines = [_assertion(code, difference)]


def _assertion(code: Code, difference: Difference) -> str:
    if difference.kind == "dtype":
        return f'np.testing.assert_equal({code}.dtype.name, "{difference.expected}")'
    wanted = np.asarray(difference.wanted)
    if not difference.allowed:
        return f"np.testing.assert_array_equal({code}, {source(wanted)})"
    if wanted.dtype.kind == "f":
        wanted = wanted.astype(float).round(1 - math.floor(math.log10(difference.allowed))) + 0.0
    return f"np.testing.assert_allclose({code}, {source(wanted)}, atol={difference.allowed:.1g})"


def _assert_agreement(rank: PrintedRank, reading: Reading) -> None:
    """There is no literal for this: rank 0's value may be as wrong as the others'."""
    script, start = rank.transcript, len(rank.transcript.statements)
    each = rank.group.all_gather(reading._tensor.detach())
    first, last = (script.spell("numpy", tensor=each[n]) for n in (0, -1))
    script.add(f"np.testing.assert_array_equal({first}, {last})")
    reading._place.lines = [
        line for statement in script.statements[start:] for line in statement.lines
    ]
    del script.statements[start:]


def _wait_for_values(script: Transcript) -> None:
    """A framework that works ahead may fail only when a value is asked for."""
    earlier = dict(zip(script.statements[1:], script.statements, strict=False))
    places = {reading._place for reading in script.readings}
    for reading in script.readings:
        if earlier.get(reading._place) not in places and ".grad" not in str(reading):
            reading._place.lines = [f"print({reading})"]


def _kept(script: Transcript, needs_values: bool) -> list[Statement]:
    asserted = [
        reading._place.owner for reading in script.readings if reading._place.lines and needs_values
    ]
    owners = [None, *script.wrapped, *asserted]
    return [
        statement
        for statement in script.statements
        if (needs_values or not statement.sets_values)
        and (statement.owner in owners or not script.wrapped)
    ]


def _reading(code: Any) -> Reading:
    reading = reading_in(code) if isinstance(code, Code) else None
    if reading is None:
        raise Unprintable("the wrong value is not one that a rank read from a tensor")
    return reading


def _leaves(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, key))
    elif isinstance(value, np.ndarray | np.generic):
        yield path, value


def _at(value: Any, path: KeyPath) -> Any:
    return _at(value[path[0]], path[1:]) if path and not isinstance(value, Code) else value
