"""Results as CSV, one row each, which a spreadsheet can filter and pivot."""

import csv
import io
import re

from conformance.results.redaction import printable
from conformance.results.result import Result

from .matrix import Matrix

_COLUMNS = ("case", "target", "framework", "version", "nproc", "status", "level", "summary")
#: Some locales split at a semicolon, even within the quotes of a later field.
_FIELD_START = re.compile(r'((?:^|[;\t\n])[\s"]*)([-=+@]?)')


def csv_text(matrix: Matrix) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow([*_COLUMNS, "promise", "flaky", "known_issue", "stands_in"])
    writer.writerows(map(_row, matrix.results))
    return buffer.getvalue()


def _row(result: Result) -> list[str]:
    known = result.explanation.cause if result.explanation else None
    values = [getattr(result, name) for name in _COLUMNS]
    values += [result.promise, "yes" if result.flaky else "no", known, result.stands_in]
    return [_as_text(printable(str(value or ""))) for value in values]


def _as_text(cell: str) -> str:
    """A spreadsheet would run what looks like a formula, unless an apostrophe comes first."""
    return _FIELD_START.sub(lambda found: found[1] + "'" * len(found[2]) + found[2], cell)
