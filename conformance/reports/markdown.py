"""Blocks as Markdown, in which no text from users or ranks becomes markup."""

import re
from collections.abc import Iterable, Sequence

from conformance.results.redaction import printable

from .blocks import Block, Bullets, Heading, Paragraph, Plot, Prose, Table, Verbatim

#: An underscore inside a word is never emphasis, and case ids read better without escapes.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=\d)[.)](?= |$)")
#: A bar would end a table's cell even there.
_CODE = re.compile(r"((?<!`)`[^`| ](?:[^`|]*[^`| ])?`(?!`))")


def markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_block(block) for block in blocks if not isinstance(block, Plot)) + "\n"


def _block(block: Heading | Paragraph | Bullets | Verbatim | Table) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_escape(text)}"
        case Paragraph(text):
            return _escape(text)
        case Bullets(items):
            return "\n".join(f"- {_escape(item)}" for item in items)
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{printable(text).rstrip()}\n{fence}"
        case Table(headings, rows):
            rule = f"|{' --- |' * len(headings)}"
            return "\n".join([_row(headings), rule, *map(_row, rows)])


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escape, cells))} |"


def _escape(text: str) -> str:
    line = " ".join(printable(text).split())
    parts = _CODE.split(line) if isinstance(text, Prose) else [line]
    return "".join(part if n % 2 else _as_text(part) for n, part in enumerate(parts))


def _as_text(line: str) -> str:
    # A full stop is markup only after a number that begins a line.
    is_list_item = re.match(r"\d+[.)]( |$)", line)
    return _MARKUP.sub(lambda m: m[0] if m[0] in ".)" and not is_list_item else f"\\{m[0]}", line)
