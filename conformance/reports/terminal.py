"""The matrix and other reports for a terminal."""

import io
import shutil
import sys
from collections.abc import Iterable, Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from conformance.results.redaction import printable
from conformance.results.result import Result
from conformance.results.status import Status

from . import blocks
from .matrix import Matrix, cell_text, file_of, stand_in_mark

_OBSERVATION_WIDTH = 22
_UNLIMITED_WIDTH = 1000
#: Rich takes a millisecond to fit each cell into the width, so a larger matrix is only aligned.
_MOST_FITTED_CELLS = 5000
#: Each cell is a text and its style.
Row = list[tuple[str, str]]


def matrix_text(matrix: Matrix, width: int | None, colour: bool) -> str:
    """Without a `width`, no line is folded."""
    headings = [f"{label}\n{blocks.counted(size, 'rank')}" for label, size in matrix.columns]
    rows = list(_rows(matrix))
    if (width or colour) and len(matrix.results) <= _MOST_FITTED_CELLS:
        grid = _render([_table(["case", *headings], rows)], width, colour)
    else:
        labels = [("", ""), *((label, "") for label, _ in matrix.columns)]
        sizes = [("case", ""), *((blocks.counted(size, "rank"), "") for _, size in matrix.columns)]
        grid = aligned_text([labels, sizes, *rows], colour=False)
    return grid + lines_text([(line, "dim") for line in matrix.legend()], width, colour)


def blocks_text(report: Iterable[blocks.Block], width: int | None, colour: bool) -> str:
    return _render((part for block in report for part in _block(block)), width, colour).lstrip("\n")


def screen() -> tuple[int | None, bool]:
    """The width of standard output, and whether it takes colour."""
    if not sys.stdout.isatty():
        return None, False
    return shutil.get_terminal_size().columns, not Console().no_color


def _block(block: blocks.Block) -> list[RenderableType]:
    match block:
        case blocks.Heading(text):
            return ["", _text(text, "bold")]
        case blocks.Paragraph(text) | blocks.Verbatim(text):
            return [_text(text)]
        case blocks.Bullets(items):
            return [Padding(_text(f"- {item}"), (0, 0, 0, 2), expand=False) for item in items]
        case blocks.Table(headings, rows):
            return [_table(headings, [[(cell, "") for cell in row] for row in rows])]
        case blocks.Plot():
            return [""]


def _rows(matrix: Matrix) -> Iterator[Row]:
    file = None
    for case, row in matrix.rows.items():
        if file_of(case) != file:
            file = file_of(case)
            yield [(file, "bold")]
        name = f"  {case.partition('::')[2] or case}{stand_in_mark(row)}"
        yield [(name, ""), *(_cell(row.get(column)) for column in matrix.columns)]
    yield []
    yield [("totals", "bold")]
    totals = matrix.totals().values()
    for status in Status:
        if status is Status.PASS or any(total[status] for total in totals):
            yield [(f"  {status}", style_of(status)), *((str(t[status]), "") for t in totals)]


def _table(headings: Iterable[str], rows: Iterable[Row]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(_text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(_text(*cell) for cell in row))
    return table


def aligned_text(rows: list[Row], colour: bool) -> str:
    """Columns without borders, and with nothing folded."""
    rows = [
        [(" ".join(printable(text).splitlines()), style) for text, style in row] for row in rows
    ]
    widths = [0] * len(rows[0])
    for position, (text, _) in (pair for row in rows for pair in enumerate(row)):
        widths[position] = max(widths[position], cell_len(text))
    padded = (
        [(text + " " * (width + 2 - cell_len(text)), style) for (text, style), width in cells]
        for cells in (zip(row, widths, strict=False) for row in rows)
    )
    if colour:
        return _render((Text.assemble(*row) for row in padded), None, colour)
    return "".join("".join(text for text, _ in row).rstrip() + "\n" for row in padded)


def lines_text(lines: Row, width: int | None, colour: bool) -> str:
    return _render((_text(*line) for line in lines), width, colour)


def _render(parts: Iterable[RenderableType], width: int | None, colour: bool) -> str:
    buffer = io.StringIO()
    console = Console(
        file=buffer,
        width=width or _UNLIMITED_WIDTH,
        height=25,  # Rich ignores the width on a dumb terminal unless it has a height too
        force_terminal=colour,
        color_system="standard" if colour else None,
    )
    for part in parts:
        console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in buffer.getvalue().splitlines())


def _cell(result: Result | None) -> tuple[str, str]:
    style = style_of(result.status) if result else "dim"
    if result and result.is_unexpected:
        style += " bold"
    return cell_text(result, _OBSERVATION_WIDTH), style


def style_of(status: Status) -> str:
    if status.is_defect:
        return "red"
    if status.is_inconclusive:
        return "magenta"
    return {Status.PASS: "green", Status.OBSERVED: "cyan"}.get(status, "dim")


def _text(text: str, style: str = "") -> Text:
    """Never a plain string, which Rich would read as markup."""
    return Text(printable(text), style)
