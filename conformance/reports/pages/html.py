"""Fills the page. Cells travel as JSON, and the script draws the rows a batch at a time."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2

from ...results.redaction import printable
from ...results.result import Result
from ...results.status import Status
from .. import matrix as matrices
from ..blocks import Block
from ..causes import causes_of
from ..diagnosis import next_steps, remarks
from ..matrix import Matrix

#: The most entries of any list that is not paged. The grid has them all.
_MOST_LISTED = 200


def matrix_page(matrix: Matrix, title: str = matrices.TITLE, lead: Sequence[Block] = ()) -> str:
    """`lead` comes before the matrix."""
    return _template().render(
        title=title,
        lead=lead,
        matrix=matrix,
        matrices=matrices,
        causes=causes_of(matrix.results),
        statuses=list(Status),
        most=_MOST_LISTED,
        link=_link,
        data=_data(matrix),
    )


def _link(result: Result) -> str:
    cell = {"case": result.case, "target": result.target, "nproc": result.nproc}
    return f"#{urlencode(cell, errors='replace')}"


def _data(matrix: Matrix) -> dict[str, Any]:
    """Most texts come up many times, so cells hold their positions in one list."""
    texts: dict[str, int] = {}

    def position(text: str | None) -> int:
        return texts.setdefault(text or "", len(texts))

    def cell(result: Result) -> list[Any]:
        # The case is left out of the commands, which all cases of a column can then share.
        steps = next_steps(result, matrix.run.options_of(result), case="CASE")
        own = [result.status.value, matrices.marks_of(result), result.summary, result.details]
        own += ["\n".join(remarks(result)), "\n".join(steps.values())]
        ranks = [
            [
                position(rank.name),
                *map(position, (rank.headline, rank.stack, rank.native_stack, rank.output)),
            ]
            for rank in result.ranks
        ]
        return [*map(position, own), *ranks]

    rows = []
    for case, row in matrix.rows.items():
        first = next(iter(row.values()))
        about = map(position, (case, first.level, first.promise, matrices.stand_in_mark(row)))
        rows.append([*about, [cell(row[c]) if c in row else None for c in matrix.columns]])
    return {"columns": matrix.columns, "rows": rows, "texts": list(map(printable, texts))}


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html")
