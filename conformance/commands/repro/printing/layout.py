"""Joins the ranks' statements into one script, and keeps it short."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product

from .code import SLOT, Unprintable
from .transcript import Statement

WIDTH = 100
_MOST_STATEMENTS = 300
#: A row of numbers that had better stay on one line.
_ROW = re.compile(r"\[[^][]{,60}\]")


@dataclass(frozen=True)
class _Shared:
    """A statement that some ranks have, alike but for its literals."""

    #: Its text with a `SLOT` left empty for each literal.
    shape: str
    depth: int
    #: By rank.
    literals: dict[int, list[str]]

    @property
    def key(self) -> tuple[str, int]:
        return self.shape, self.depth


def script_lines(ranks: Sequence[Sequence[Statement]]) -> list[str]:
    merged: list[_Shared] = []
    for index, statements in enumerate(ranks):
        of_rank = [_shared(statement, index) for statement in statements if statement.lines]
        merged = list(_merge(merged, of_rank))
    return list(_lines(list(_folded(merged)), len(ranks)))


def wrapped(line: str) -> list[str]:
    """Long lines break after a comma, which in these scripts is always inside brackets."""
    indent = line[: len(line) - len(line.lstrip())]
    glued = line.lstrip().replace(" ", "\0").replace(",\0", ", ")
    parts = textwrap.wrap(
        _ROW.sub(lambda row: row[0].replace(" ", "\0"), glued),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [part.replace("\0", " ") for part in parts] or [""]


def _shared(statement: Statement, index: int) -> _Shared:
    text = "\n".join(statement.lines)
    return _Shared(SLOT.sub("\1\2", text), statement.depth, {index: SLOT.findall(text)})


def _merge(old: list[_Shared], new: list[_Shared]) -> Iterator[_Shared]:
    """Along a longest common subsequence, in which statements pair up as early as they can."""
    if max(len(old), len(new)) > _MOST_STATEMENTS:
        raise Unprintable(f"a rank makes more than {_MOST_STATEMENTS} calls")
    common = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i, j in product(reversed(range(len(old))), reversed(range(len(new)))):
        paired = common[i + 1][j + 1] + (1 if old[i].key == new[j].key else 0)
        common[i][j] = max(paired, common[i + 1][j], common[i][j + 1])
    i = j = 0
    while i < len(old) and j < len(new):
        if old[i].key == new[j].key:
            yield replace(old[i], literals=old[i].literals | new[j].literals)
            i, j = i + 1, j + 1
        # A block is finished for all ranks before any leaves it.
        elif (old[i].depth, common[i + 1][j]) >= (new[j].depth, common[i][j + 1]):
            yield old[i]
            i += 1
        else:
            yield new[j]
            j += 1
    yield from (*old[i:], *new[j:])


def _folded(statements: list[_Shared]) -> Iterator[_Shared]:
    """Steps that differ only in their literals become a loop."""
    keys = [(statement.key, list(statement.literals)) for statement in statements]
    start = 0
    while start < len(statements):
        options = [(_repeats(keys[start:], n), n) for n in range(2, (len(keys) - start) // 2 + 1)]
        count, length = max(options, key=lambda option: (option[0] - 1) * option[1], default=(1, 1))
        first, end = statements[start], start + count * length
        after = statements[end].depth if end < len(statements) else 0
        depths = [statement.depth for statement in statements[start : start + length]]
        if count == 1 or first.depth or after or min(depths):
            yield first
            start += 1
            continue
        ranks = {rank for statement in statements[start:end] for rank in statement.literals}
        yield _Shared(f"for step in range({count}):", 0, {rank: [] for rank in sorted(ranks)})
        for offset in range(length):
            steps = statements[start + offset : end : length]
            literals = {
                rank: [_choice(slot, "step") for slot in zip(*(x.literals[rank] for x in steps))]  # noqa: B905
                for rank in steps[0].literals
            }
            yield _Shared(steps[0].shape, steps[0].depth + 1, literals)
        start = end


def _repeats(keys: Sequence[object], length: int) -> int:
    count = 1
    while keys[count * length : (count + 1) * length] == keys[:length]:
        count += 1
    return count


def _choice(literals: Sequence[str], index: str) -> str:
    return literals[0] if len(set(literals)) == 1 else f"[{', '.join(literals)}][{index}]"


def _lines(statements: list[_Shared], size: int) -> Iterator[str]:
    """A block's opening stands for all ranks, and what only some do in it gets its own `if`."""
    for (ranks, depth), group in groupby(
        statements, lambda statement: (list(statement.literals), statement.depth)
    ):
        indent, chosen = "    " * depth, list(group)
        plain = [statement for statement in chosen if not statement.shape.endswith(":")]
        guarded = plain if len(ranks) < size else []
        yield from _guarded(guarded, ranks, indent)
        for statement in chosen[len(guarded) :]:
            yield from _filled(statement, indent, size)


def _guarded(statements: list[_Shared], ranks: list[int], indent: str) -> Iterator[str]:
    if statements:
        yield f"{indent}if rank {f'== {ranks[0]}' if len(ranks) == 1 else f'in {ranks}'}:"
    for statement in statements:
        yield from _filled(statement, indent + "    ", max(ranks) + 1)


def _filled(statement: _Shared, indent: str, size: int) -> Iterator[str]:
    some = next(iter(statement.literals.values()))
    by_rank = [statement.literals.get(rank, some) for rank in range(size)]
    slots = (_choice(slot, "rank") for slot in zip(*by_rank, strict=True))
    text = SLOT.sub(lambda _: next(slots), statement.shape)
    return (textwrap.indent(line, indent) for line in text.split("\n"))
