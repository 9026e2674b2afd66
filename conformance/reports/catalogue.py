"""The catalogue page. `make catalogue` writes it to docs/catalogue.md."""

import itertools
from collections import Counter
from collections.abc import Iterator

from conformance.cases.catalogue import Entry, catalogue
from conformance.interface.features import Subject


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
            cells = (f"`{entry.name}`", entry.declaration.level, promise_of(entry), _count(entry))
            yield f"| {' | '.join(map(str, cells))} |"


def promise_of(entry: Entry) -> str:
    declared = entry.declaration
    features = " and ".join(feature.value for feature in declared.features)
    remarks = {
        f"Needs {declared.ranks} ranks.": declared.ranks > 2,
        "Not in `--quick`.": declared.cost,
        "Also on stacks.": declared.subject in (Subject.FIT, Subject.LAUNCHER),
        "Only on one host.": declared.one_host,
        "Needs shared files.": declared.shared_files,
        f"Relies on {features}.": features,
        f"On CPU it stands in for {declared.stands_in}.": declared.stands_in,
    }
    return " ".join([declared.promise or "", *filter(remarks.get, remarks)])


def _count(entry: Entry) -> int:
    return len(entry.cases())


if __name__ == "__main__":
    print(catalogue_page(), end="")
