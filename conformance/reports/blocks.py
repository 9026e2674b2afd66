"""A report as headings, paragraphs and tables of plain text, whatever it is then drawn as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


class Prose(str):
    """A text that was written for readers, with its code between backticks."""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Verbatim:
    text: str


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Plot:
    """Only a page draws it, so a table must have its figures too."""

    title: str
    ticks: Sequence[str]
    #: By name, a value of 0 or more, or none, for each tick.
    lines: Mapping[str, Sequence[float | None]]

    @property
    def top(self) -> float:
        """Where the axis of the values ends."""
        return max((value for line in self.lines.values() for value in line if value), default=1)


Block = Heading | Paragraph | Bullets | Verbatim | Table | Plot


def section(title: str, content: Table | Bullets) -> list[Block]:
    """Nothing, if there is nothing to list."""
    count = len(content.rows if isinstance(content, Table) else content.items)
    return [Heading(title), content] if count else []


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
