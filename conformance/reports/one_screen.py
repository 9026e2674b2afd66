"""Cuts an answer's lists down until all of it fits on one screen."""

from collections.abc import Mapping, Sequence

from .blocks import Block, Bullets, Heading

#: For the lists with their headings. A title and a closing line take the rest of 40 lines.
LINES = 32
_LINES_OF_HEADING = 2
_FURTHER_TURNS_OF_FIRST = 3
#: Each list's title, and its items. The most important come first, in both.
Lists = Mapping[str, Sequence[str]]


def fitted(lists: Lists, lines: int | None = LINES) -> list[Block]:
    """The lists take turns at showing one more item. Without a limit, all are shown."""
    lists = {title: items for title, items in lists.items() if items}
    shown = {title: 1 if lines else len(items) for title, items in lists.items()}
    turns = list(lists)[:1] * _FURTHER_TURNS_OF_FIRST + list(lists)
    for title in turns * (lines or 0):
        more = {**shown, title: shown[title] + 1}
        if more[title] <= len(lists[title]) and _height(lists, more) <= (lines or 0):
            shown = more
    blocks: list[Block] = []
    for title, items in lists.items():
        left_out = len(items) - shown[title]
        rest = [f"and {left_out:,} more, which -v shows"] if left_out else []
        blocks += [Heading(f"{title} ({len(items):,})"), Bullets([*items[: shown[title]], *rest])]
    return blocks


def _height(lists: Lists, shown: Mapping[str, int]) -> int:
    items = (item for title in lists for item in lists[title][: shown[title]])
    cut = [title for title in lists if shown[title] < len(lists[title])]
    return _LINES_OF_HEADING * len(lists) + len(cut) + sum(item.count("\n") + 1 for item in items)
