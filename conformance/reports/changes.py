"""The changes between two targets, case by case, and the lines that sum up several of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from conformance.results.comparison import Change, Comparison, Kind, behave_alike
from conformance.results.result import Result
from conformance.results.status import Status

from .blocks import Block, Prose, Table, counted, section
from .causes import Cause


def name_of_change(change: Change) -> str:
    return "lost support" if change.is_lost_support else change.kind.value


def changes_table(changes: Iterable[Change]) -> Table:
    rows = [[c.case, str(c.nproc), _side(c.old), _side(c.new), cause_of_change(c)] for c in changes]
    return Table(["Case", "Ranks", "Before", "After", "Cause"], rows)


def case_tables(comparison: Comparison) -> Iterator[Block]:
    """Every case that differs, by its kind of change."""
    named = defaultdict(list)
    for kind in (kind for kind in Kind if kind is not Kind.SAME):
        for change in comparison.of_kind(kind):
            named[name_of_change(change)].append(change)
    for name, changes in named.items():
        yield from section(f"Cases: {name}", changes_table(changes))


def cause_of_change(change: Change) -> str:
    if change.is_corrected:
        return "The suite has changed, and gives this on the old release too."
    old, new = change.old, change.new
    if old and new and old.behaviour == new.behaviour and not behave_alike(old, new):
        return f"It fails in another way. Before: {old.summary}. Now: {new.summary}"
    for result in filter(None, (new, old)):
        if result.explanation:
            return Prose(result.explanation.cause)
        if result.status.is_defect or result.status.is_untested or not result.has_verdict:
            return result.summary
    return ""


def cautions_of(comparison: Comparison) -> list[str]:
    cautions = [*comparison.old.gaps, *comparison.new.gaps, *comparison.new.unexplained]
    if not comparison.has_common_ground:
        cautions.append("No case has a verdict on both sides at one rank count.")
    return cautions


def changed_answers(comparison: Comparison) -> list[tuple[Result, Result]]:
    """The old and the new result of each `observe` case that gives another answer, once."""
    pairs = {
        (old.promise or old.case, old.summary, new.summary): (old, new)
        for old, new in comparison.results_of(Kind.CHANGED, with_corrected=False)
        if old.status is new.status is Status.OBSERVED
    }
    return list(pairs.values())


def cause_line(cause: Cause, remark: str = "") -> str:
    statuses = "/".join(cause.statuses)
    text = f"{statuses}: {cause.title} ({counted(len(cause.cases), 'case')}{remark})"
    return Prose(text) if cause.known else text


def by_summary(results: Iterable[Result]) -> list[list[Result]]:
    """Refusals and skips, by what they say. The largest group comes first."""
    groups = defaultdict(list)
    for result in results:
        groups[result.summary].append(result)
    return sorted(groups.values(), key=len, reverse=True)


def summary_line(alike: Sequence[Result]) -> str:
    name = simplest_of(alike).case.rpartition("::")[2]
    cases = name if len(alike) == 1 else f"{len(alike):,} cases, such as {name}"
    return f"{alike[0].summary} ({cases})"


def simplest_of(results: Iterable[Result]) -> Result:
    """A written case says more than a combination does."""
    return min(results, key=lambda result: (result.case.count("-"), "sweeps" in result.case))


def _side(result: Result | None) -> str:
    if result is None:
        return "-"
    flaky = " (flaky)" if result.flaky else ""
    return result.behaviour + flaky + (" (a known race)" if result.is_race else "")
