"""Results arranged as cases by targets, whatever they are then drawn as."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..results.result import Result
from ..results.status import Status

#: A target's label and a rank count.
Column = tuple[str, int]


class Matrix:
    def __init__(self, results: Iterable[Result], columns: Sequence[Column] = ()) -> None:
        """`columns` gives an order. Rows are sorted, so it does not matter how results arrived."""
        cells: dict[str, dict[Column, Result]] = {}
        for result in results:
            cells.setdefault(result.case, {})[result.target, result.nproc] = result
        self.rows = dict(sorted(cells.items()))
        present = {column for row in cells.values() for column in row}
        ordered = dict.fromkeys([*columns, *sorted(present)])
        self.columns = [column for column in ordered if column in present]

    def totals(self, column: Column) -> Counter[Status]:
        return Counter(row[column].status for row in self.rows.values() if column in row)

    def results(self) -> list[Result]:
        return [
            row[column] for row in self.rows.values() for column in self.columns if column in row
        ]
