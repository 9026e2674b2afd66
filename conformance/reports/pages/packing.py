"""The cells of a page as JSON, from which its script draws the rows a batch at a time."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from conformance.reports.diagnosis import next_steps, remarks
from conformance.reports.matrix import Matrix, marks_of, stand_in_mark
from conformance.results.redaction import printable
from conformance.results.result import Result

from .pairs import Pair


def packed(matrix: Matrix, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Most texts come up many times, so cells hold their positions in one list."""
    texts: dict[str, int] = {}
    sets = {key: name for cause in matrix.causes for key, name in cause.sets.items()}

    def position(text: str | None) -> int:
        return texts.setdefault(text or "", len(texts))

    def cell(result: Result) -> list[Any]:
        # The case is left out of the commands, which all cases of a column can then share.
        steps = next_steps(result, matrix.run.options_of(result), case="CASE")
        fields = [result.status.value, marks_of(result), result.summary, result.details]
        fields += ["\n".join(remarks(result)), "\n".join(steps.values()), sets.get(result.key, "")]
        ranks = [
            list(map(position, (x.name, x.headline, x.stack, x.native_stack, x.output)))
            for x in result.ranks
        ]
        return [result.nproc, *map(position, fields), *ranks]

    rows = []
    for case, row in matrix.rows.items():
        first, cells = next(iter(row.values())), defaultdict(list)
        for (target, _), result in sorted(row.items()):
            cells[target].append(cell(result))
        about = map(position, (case, first.level, first.promise, stand_in_mark(row)))
        rows.append([*about, [cells[target] for target in matrix.targets]])
    changed = {
        f"{pair.old} {pair.new}": {kind: list(map(position, x)) for kind, x in pair.changed.items()}
        for pair in pairs
    }
    # Stack traces that differ still share most of their lines.
    lines: dict[str, int] = {}
    split = (printable(text).split("\n") for text in texts)
    numbered = [[lines.setdefault(line, len(lines)) for line in text] for text in split]
    sizes = Counter(result.nproc for result in matrix.results)
    return {
        "targets": matrix.targets,
        "usualSize": max(sizes, key=sizes.__getitem__, default=0),
        "pairs": changed,
        "rows": rows,
        "texts": numbered,
        "lines": list(lines),
    }
