"""Results arranged as cases by targets, whatever they are then drawn as."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from conformance.results.result import Result
from conformance.results.runs import FACTS, Run
from conformance.results.status import Status

from . import activities
from .blocks import Block, Bullets, Heading, Paragraph, Table, counted, section
from .causes import Cause, causes_of
from .warnings import warnings_of

#: A target's label and a rank count.
Column = tuple[str, int]
TITLE = "DDP compatibility matrix"
MARKS = {
    "*": "known issue",
    "^": "cause carried over from another release",
    "!": "not as recorded",
    "?": "flaky",
    "=": "observed",
}


class Matrix:
    def __init__(self, run: Run) -> None:
        """Rows are sorted, so it does not matter how results arrived."""
        self.run = run
        cells: dict[str, dict[Column, Result]] = {}
        for result in run.results.values():
            cells.setdefault(result.case, {})[result.target, result.nproc] = result
        self.rows = dict(sorted(cells.items()))
        order = {label: position for position, label in enumerate(run.setups)}
        present = {column for row in cells.values() for column in row}
        self.columns = sorted(present, key=lambda column: (order[column[0]], column[1]))
        self.targets = list(dict.fromkeys(label for label, _ in self.columns))
        self.results = [result for row in self.rows.values() for result in row.values()]

    @property
    def headings(self) -> list[str]:
        return [f"{label}, {counted(size, 'rank')}" for label, size in self.columns]

    def totals(self) -> dict[Column, Counter[Status]]:
        totals: dict[Column, Counter[Status]] = {column: Counter() for column in self.columns}
        for result in self.results:
            totals[result.target, result.nproc][result.status] += 1
        return totals

    def totals_by_target(self) -> dict[str, Counter[Status]]:
        """Whatever the rank count."""
        totals = {label: Counter[Status]() for label in self.targets}
        for (label, _), counts in self.totals().items():
            totals[label] += counts
        return totals

    def topics(self) -> dict[str, dict[Column, Counter[Status]]]:
        """The totals of each file."""
        topics: dict[str, dict[Column, Counter[Status]]] = defaultdict(lambda: defaultdict(Counter))
        for result in self.results:
            topics[file_of(result.case)][result.target, result.nproc][result.status] += 1
        return topics

    @functools.cached_property
    def causes(self) -> list[Cause]:
        return causes_of(self.results)

    def causes_in(self, target: str) -> list[Cause]:
        return [cause for cause in self.causes if target in cause.targets]

    @functools.cached_property
    def standings(self) -> dict[str, dict[str, activities.Standing]]:
        return activities.standings(self.results, self.causes)

    def observations(self) -> dict[str, dict[Column, Result]]:
        return {
            case: row
            for case, row in self.rows.items()
            if any(r.level == "observe" or r.status is Status.OBSERVED for r in row.values())
        }

    def warnings(self) -> list[str]:
        suites = sorted({setup.suite for setup in self.run.setups.values() if setup.suite})
        is_mixed = len(suites) > 1 or any(" and " in suite for suite in suites)
        mixed = [f"The results come from different suite versions: {', '.join(suites)}."]
        return [
            *self.run.gaps,
            *self.run.unexplained,
            *(mixed if is_mixed else []),
            *warnings_of(self.run),
        ]

    def legend(self) -> Iterator[str]:
        results = self.results
        used = set("".join(map(marks_of, results)))
        used |= {"=" for result in results if result.status is Status.OBSERVED}
        if used:
            yield "   ".join(f"{mark} {text}" for mark, text in MARKS.items() if mark in used)
        for scenario in sorted({result.stands_in for result in results if result.stands_in}):
            yield f"~ on CPU, only stands in for {scenario}"
        for target, route in sorted({(r.target, route) for r in results for route in r.routes}):
            yield f"{target}: {route}"

    def blocks(self) -> list[Block]:
        """The whole matrix, for a format that has only plain tables."""
        grid = [
            [case + stand_in_mark(row), *(cell_text(row.get(column)) for column in self.columns)]
            for case, row in self.rows.items()
        ]
        return [
            Heading(TITLE, 1),
            *self._what_works(),
            *section("Warnings", Bullets(self.warnings())),
            *section("Summary", self._summary()),
            Paragraph("Passes out of the cases that passed or found a defect; then all else."),
            *section("Distinct defects", causes_table(self.causes)),
            *section("Observed behaviour", self._porting_table()),
            *section("All cases", Table(["Case", *self.headings], grid)),
            *section("Legend", Bullets(list(self.legend()))),
            *section("Environments", setups_table(self.run)),
        ]

    def _what_works(self) -> list[Block]:
        rows = [
            [name, *(row[label].sign[1] for label in self.targets)]
            for name, row in self.standings.items()
        ]
        table = section("What works", Table(["", *self.targets], rows))
        return [*table, Paragraph(activities.LEGEND)] if rows else []

    def _summary(self) -> Table:
        topics = {**self.topics(), "All": self.totals()}
        rows = [[t, *(_tally(cases[c]) for c in self.columns)] for t, cases in topics.items()]
        return Table(["Topic", *self.headings], rows)

    def _porting_table(self) -> Table:
        rows = [
            [question_of(case, row), *(answer_of(row.get(column)) for column in self.columns)]
            for case, row in self.observations().items()
        ]
        return Table(["Question", *self.headings], rows)


def file_of(case: str) -> str:
    return case.partition("::")[0]


def topic_of(file: str) -> str:
    return re.sub(r"(^|/)test_|\.py$", r"\1", file).replace("_", " ")


def marks_of(result: Result) -> str:
    flaky = "?" if result.flaky else ""
    if result.is_as_recorded:
        return f"*{flaky}"
    if result.carried_over:
        return f"^{flaky}"
    return f"!{flaky}" if result.is_unexpected else flaky


def stand_in_mark(row: dict[Column, Result]) -> str:
    return " ~" if any(result.stands_in for result in row.values()) else ""


def cell_text(result: Result | None, width: int = 60) -> str:
    if result is None:
        return "-"
    if result.status is not Status.OBSERVED:
        return f"{result.status}{marks_of(result)}"
    dots = "..." if len(result.summary) > width else ""
    return f"= {result.summary[:width]}{dots}{marks_of(result)}"


def question_of(case: str, row: dict[Column, Result]) -> str:
    question = next(iter(row.values())).promise
    _, bracket, parameters = case.partition("[")
    return f"{question} {bracket}{parameters}".rstrip() if question else case


def answer_of(result: Result | None) -> str:
    if result is None:
        return "-"
    return result.summary if result.status is Status.OBSERVED else f"({result.status})"


def causes_table(causes: list[Cause]) -> Table:
    rows = [
        [
            ", ".join(cause.statuses),
            cause.level,
            ", ".join(cause.targets),
            cause.text if cause.known else f"{cause.text} (not a known issue)",
            ", ".join(sorted(cause.examples)),
        ]
        for cause in causes
    ]
    return Table(["Status", "Level", "Targets", "Cause", "Cases"], rows)


def setups_table(run: Run) -> Table:
    setups = run.setups.items()
    rows = [[title, *(getattr(s, name) for _, s in setups)] for name, title in FACTS.items()]
    return Table(["", *(label for label, _ in setups)], [row for row in rows if any(row[1:])])


def _tally(counts: Counter[Status]) -> str:
    judged = counts[Status.PASS] + sum(n for status, n in counts.items() if status.is_defect)
    rest = [f"{counts[s]} {s}" for s in Status if counts[s] and s is not Status.PASS]
    share = [f"{counts[Status.PASS]}/{judged}"] if judged else []
    return ", ".join(share + rest) or "-"
