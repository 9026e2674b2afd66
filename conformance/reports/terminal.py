"""The matrix for a terminal."""

import io
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..results.redaction import printable
from ..results.result import Result
from ..results.status import Status
from .matrix import Column, Matrix

_OBSERVATION_WIDTH = 22
_UNLIMITED_WIDTH = 1000


def matrix_text(
    results: Iterable[Result], columns: Sequence[Column], width: int | None, colour: bool
) -> str:
    """Without a `width`, no line is folded."""
    matrix = Matrix(results, columns)
    buffer = io.StringIO()
    console = Console(
        file=buffer,
        width=width or _UNLIMITED_WIDTH,
        height=25,  # Rich ignores the width on a dumb terminal unless it has a height too
        force_terminal=colour,
        color_system="standard" if colour else None,
    )
    console.print(_table(matrix))
    for line in _legend(matrix):
        console.print(_text(line, "dim"))
    return "".join(f"{line.rstrip()}\n" for line in buffer.getvalue().splitlines())


def _table(matrix: Matrix) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("case", overflow="fold")
    for label, size in matrix.columns:
        heading = _text(f"{label}\n{size} rank{'s' * (size != 1)}")
        table.add_column(heading, overflow="fold")
    file = None
    for case, row in matrix.rows.items():
        own_file, _, name = case.partition("::")
        if own_file != file:
            file = own_file
            table.add_row(_text(file, "bold"))
        mark = " ~" if any(result.stands_in for result in row.values()) else ""
        table.add_row(_text(f"  {name}{mark}"), *(_cell(row.get(c)) for c in matrix.columns))
    table.add_row()
    table.add_row(_text("totals", "bold"))
    totals = [matrix.totals(column) for column in matrix.columns]
    for status in Status:
        if status is Status.PASS or any(total[status] for total in totals):
            table.add_row(_text(f"  {status}", _style(status)), *(str(t[status]) for t in totals))
    return table


def _cell(result: Result | None) -> Text:
    if result is None:
        return _text("-", "dim")
    label = result.status.value
    if result.status is Status.OBSERVED:
        is_long = len(result.summary) > _OBSERVATION_WIDTH
        label = f"= {result.summary[:_OBSERVATION_WIDTH]}{'...' * is_long}"
    marks = "*" * result.is_as_recorded + "!" * result.is_unexpected + "?" * result.flaky
    return _text(label + marks, _style(result.status) + " bold" * result.is_unexpected)


def _style(status: Status) -> str:
    if status.is_defect:
        return "red"
    if status.is_inconclusive:
        return "magenta"
    return {Status.PASS: "green", Status.OBSERVED: "cyan"}.get(status, "dim")


def _legend(matrix: Matrix) -> Iterator[str]:
    results = matrix.results()
    marks = {
        "* known issue": any(result.is_as_recorded for result in results),
        "! not as recorded": any(result.is_unexpected for result in results),
        "? flaky": any(result.flaky for result in results),
        "= observed": any(result.status is Status.OBSERVED for result in results),
    }
    yield "   ".join(mark for mark, is_used in marks.items() if is_used)
    for scenario in sorted({result.stands_in for result in results if result.stands_in}):
        yield f"~ on CPU, only stands in for {scenario}"
    for target, route in sorted({(r.target, route) for r in results for route in r.routes}):
        yield f"{target}: {route}"
    for result in results:
        if result.flaky:
            counts = ", ".join(f"{count} {status}" for status, count in result.attempts.items())
            yield f"? {result.case} on {result.target}: {counts}"


def _text(text: str, style: str = "") -> Text:
    """Never a plain string, which Rich would read as markup."""
    return Text(printable(text), style)
