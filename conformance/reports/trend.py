"""A trend, as people read it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.results.comparison import Change, Kind, confounders
from conformance.results.result import Result
from conformance.results.signatures import without_numbers
from conformance.results.status import Status
from conformance.results.trends import Course, Point, Trend

from .blocks import Block, Bullets, Heading, Paragraph, Table, counted, section
from .changes import cause_of_change, name_of_change

#: The columns of a run's tally.
GROUPS = ("pass", "defect", "no verdict", "other")
#: So many cases of one test, with the same course, are still listed one by one.
_MOST_ALIKE = 3


def trend_blocks(trend: Trend) -> list[Block]:
    rows = [
        ["\n".join(names_of(courses)), history_of(courses[0]), *changes_of(courses[0], trend)]
        for courses in folded(trend)
    ]
    return [
        Heading(title_of(trend), 1),
        Paragraph(outcome_of(trend)),
        runs_table(trend),
        *section("Cautions", Bullets(list(cautions_of(trend)))),
        *section("Cases that changed", Table(["Case", "Run by run", "Change", "Cause"], rows)),
    ]


def title_of(trend: Trend) -> str:
    return f"{trend.name}: {counted(len(trend.points), 'run')}, by {trend.order}"


def outcome_of(trend: Trend) -> str:
    if len(trend.points) < 2:
        return "One run shows no change. Give the results of several."
    if not trend.courses:
        return "No case that has a verdict in several runs has changed."
    last = len(trend.points) - 1
    return (
        f"{counted(len(trend.courses), 'case')} changed. In the last run:"
        f" {_changes_at(trend, last) or 'none'}."
    )


def runs_table(trend: Trend) -> Table:
    rows = [
        [str(n + 1), date_of(point), point.label, *map(str, tally_of(point)), _changes_at(trend, n)]
        for n, point in enumerate(trend.points)
    ]
    return Table(["Run", "Started", "Target", *map(str.capitalize, GROUPS), "Changes"], rows)


def date_of(point: Point) -> str:
    return point.setup.started[:16].replace("T", " ") or "not recorded"


def tally_of(point: Point) -> list[int]:
    groups = Counter(map(group_of, point.results.values()))
    return [groups[name] for name in GROUPS]


def charted(trend: Trend, group: str) -> list[int]:
    """For each run, how many of the cases that all runs tested are in that group."""
    return [
        sum(group_of(point.results[cell]) == group for cell in trend.common_cells)
        for point in trend.points
    ]


def group_of(result: Result) -> str:
    if result.status.is_defect:
        return "defect"
    if result.status.is_inconclusive:
        return "no verdict"
    return "pass" if result.status is Status.PASS else "other"


def cautions_of(trend: Trend) -> Iterator[str]:
    """What else differs where a case changed."""
    for old, new in sorted({(x, y) for course in trend.courses for y, x in course.since.items()}):
        for text in confounders(trend.points[old].setup, trend.points[new].setup):
            yield f"Runs {old + 1} and {new + 1} also differ in {text}."


def folded(trend: Trend) -> Iterator[list[Course]]:
    """The cases of one test that have one course and one cause."""
    groups = defaultdict(list)
    for course in trend.courses:
        cause = without_numbers(cause_of_change(course.last_change))
        test = course.case.partition("[")[0]
        groups[test, course.nproc, history_of(course), cause].append(course)
    for courses in groups.values():
        courses.sort(key=lambda course: len(course.case))
        yield from [courses] if len(courses) > _MOST_ALIKE else ([course] for course in courses)


def names_of(courses: Sequence[Course]) -> list[str]:
    """The first in full, and then the parameters of all the others."""
    first, *others = courses
    labels = " ".join(f"[{course.case.partition('[')[2]}" for course in others)
    more = [f"and {counted(len(others), 'more case')} of that test: {labels}"] if others else []
    return [f"{first.case} at {counted(first.nproc, 'rank')}", *more]


def history_of(course: Course) -> str:
    return ", ".join(map(_entry, course.results))


def changes_of(course: Course, trend: Trend) -> tuple[str, str]:
    """When it changed, and the cause of the last change."""
    texts = [
        f"{name_of_change(change)} {_when(trend, course.since[n], n)}"
        for n, change in course.changes.items()
    ]
    if len(texts) > 2:
        texts = [f"changed {len(texts)} times, so it may be flaky", f"last {texts[-1]}"]
    return "; ".join(texts), cause_of_change(course.last_change)


def _when(trend: Trend, old: int, new: int) -> str:
    """Runs without a verdict on the case may lie between the two, and any could be the first."""
    first, last = (_moment(trend, trend.points[position]) for position in (old + 1, new))
    if new == old + 1:
        return f"in run {new + 1} ({last})"
    return f"in one of runs {old + 2} to {new + 1} ({first} to {last})"


def _moment(trend: Trend, point: Point) -> str:
    return point.label if trend.order == "version" else f"{date_of(point)}, {point.label}"


def _changes_at(trend: Trend, position: int) -> str:
    changes: list[Change] = [c.changes[position] for c in trend.courses if position in c.changes]
    counts = Counter(map(name_of_change, sorted(changes, key=lambda c: list(Kind).index(c.kind))))
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def _entry(result: Result | None) -> str:
    if not result:
        return "-"
    return f"{result.behaviour}?" if result.flaky else result.behaviour
