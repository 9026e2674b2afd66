"""The catalogue page. `make catalogue` writes it to docs/catalogue.md."""

import itertools
from collections import Counter
from collections.abc import Iterator

from ..cases.catalogue import Entry, catalogue


def catalogue_page() -> str:
    return "\n".join(_lines(catalogue())) + "\n"


def _lines(entries: list[Entry]) -> Iterator[str]:
    levels = Counter(entry.declaration.level for entry in entries)
    yield "# The catalogue\n"
    yield "`make catalogue` generates this page from `suites/`.\n"
    yield (
        f"There are {len(entries)} test functions: {levels['must']} `must`, {levels['should']}"
        f" `should` and {levels['observe']} `observe`. Their parameters make"
        f" {sum(map(_count, entries))} cases."
    )
    for (file, topic), group in itertools.groupby(entries, lambda e: (e.file, e.topic)):
        yield f"\n## {file}\n\n{topic.strip()}\n"
        yield "| Test | Level | Promise or question | Cases |\n| --- | --- | --- | --- |"
        for entry in group:
            cells = (f"`{entry.name}`", entry.declaration.level, _text(entry), _count(entry))
            yield f"| {' | '.join(map(str, cells))} |"


def _text(entry: Entry) -> str:
    declared = entry.declaration
    ranks = f" Needs {declared.ranks} ranks." if declared.ranks > 2 else ""
    stand_in = f" On CPU it stands in for {declared.stands_in}." if declared.stands_in else ""
    return f"{declared.promise}{ranks}{stand_in}"


def _count(entry: Entry) -> int:
    return len(entry.cases())


if __name__ == "__main__":
    print(catalogue_page(), end="")
