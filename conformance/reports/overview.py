"""What a run found, in as many lines as it is given: topics, distinct defects and totals."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from conformance.results.redaction import printable
from conformance.results.status import Status

from .blocks import counted
from .causes import Cause
from .matrix import Column, Matrix, topic_of
from .terminal import Row, aligned_text, lines_text, matrix_text, style_of

#: Up to so many cases are shown one by one, in place of their topics.
_FEW_CASES = 12
_WIDTH_WITHOUT_TERMINAL = 160
Tallies = dict[Column, Counter[Status]]


def overview_text(matrix: Matrix, height: int, width: int | None, colour: bool) -> str:
    """If not all fits, sound topics share a line, then causes are cut short, then some go."""
    causes, width = matrix.causes, width or _WIDTH_WITHOUT_TERMINAL
    totals = lines_text([("", ""), *_totals(matrix, causes)], width, colour)
    for folds_topics, lines_each in ((False, 9), (False, 3), (True, 3), (True, 2), (True, 1)):
        grid = _grid(matrix, folds_topics, width, colour)
        room = height - (grid + totals).count("\n")
        defects = list(_defects(matrix, causes, lines_each, width))
        if len(defects) <= room:
            break
    else:
        kept = max(room - 1, 3)
        if len(defects) > kept:
            defects[kept:] = [(f"and {len(defects) - kept:,} more", "dim")]
    return grid + lines_text(defects, width, colour) + totals


def _grid(matrix: Matrix, folds_topics: bool, width: int, colour: bool) -> str:
    if len(matrix.rows) <= _FEW_CASES:
        return matrix_text(matrix, width, colour)
    topics = matrix.topics()
    sound = [name for name, tallies in topics.items() if folds_topics and _is_sound(tallies)]
    rows = [_row(topic_of(name), matrix, topics[name]) for name in topics if name not in sound]
    if sound:
        joined = {
            column: sum((topics[name][column] for name in sound), Counter[Status]())
            for column in matrix.columns
        }
        rows.append(_row(f"{counted(len(sound), 'topic')} without a defect", matrix, joined))
    headings = [(heading, "bold") for heading in ("topic", *matrix.headings)]
    return aligned_text([headings, *rows], colour)


def _is_sound(tallies: Tallies) -> bool:
    statuses = {status for tally in tallies.values() for status in tally}
    return not any(status.is_defect or status.is_inconclusive for status in statuses)


def _row(title: str, matrix: Matrix, tallies: Tallies) -> Row:
    return [(title, ""), *(_cell(tallies[column]) for column in matrix.columns)]


def _cell(tally: Counter[Status]) -> tuple[str, str]:
    worst = max(
        tally,
        key=lambda status: (status.is_defect, status.is_inconclusive, status is Status.PASS),
        default=Status.SKIPPED,
    )
    return _in_words(tally), style_of(worst)


def _in_words(tally: Counter[Status]) -> str:
    return ", ".join(f"{tally[status]:,} {status}" for status in Status if tally[status]) or "-"


def _defects(
    matrix: Matrix, causes: list[Cause], lines_each: int, width: int
) -> Iterator[tuple[str, str]]:
    if causes:
        yield from (("", ""), ("Distinct defects", "bold"))
    for cause in causes:
        where = f"{', '.join(cause.targets)}: " if len(matrix.run.setups) > 1 else ""
        lead = f"{'/'.join(cause.statuses):<5} {'' if cause.known else 'NEW '}"
        count = f" ({counted(len(cause.cases), 'case')})"
        lines = textwrap.wrap(
            lead + " ".join(printable(where + cause.title).split()) + count,
            max(width, 40),
            subsequent_indent=" " * 6,
            max_lines=lines_each,
            placeholder=f"...{count}",
        )
        yield from ((line, "" if cause.known else "red bold") for line in lines)


def _totals(matrix: Matrix, causes: list[Cause]) -> Iterator[tuple[str, str]]:
    for heading, tally in zip(matrix.headings, matrix.totals().values(), strict=True):
        yield f"{heading}: {_in_words(tally)}", "bold"
    new, results = sum(not cause.known for cause in causes), matrix.results
    facts = [f"{counted(len(causes), 'distinct defect')}: {new} new, {len(causes) - new} known."]
    if carried := sum(bool(cause.carried_to) for cause in causes):
        facts.append(
            f"The cause of {carried} is carried over from another release. Those fail the run"
            " until `ddp-conformance known-issues --update` records them."
        )
    surprises = [result for result in results if result.is_unexpected]
    if lost := sum(bool(result.lost_from) for result in surprises):
        facts.append(f"Lost support: {counted(lost, 'result')}, which a recorded release passes.")
    if gone := sum(not (result.status.is_defect or result.lost_from) for result in surprises):
        facts.append(f"A known issue no longer shows in {counted(gone, 'result')}.")
    if flaky := sum(result.flaky for result in results):
        facts.append(f"Flaky: {counted(flaky, 'result')}.")
    if stand_ins := sum(bool(result.stands_in) for result in results):
        facts.append(f"On CPU, {counted(stand_ins, 'result')} can only stand in for a device.")
    yield " ".join(facts), ""
