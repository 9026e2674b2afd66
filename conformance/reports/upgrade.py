"""Answers "may I upgrade?": what breaks and what is mended between two builds, by cause."""

from collections import Counter
from collections.abc import Iterator

from conformance.results.comparison import Comparison, Kind
from conformance.results.result import Result
from conformance.results.status import Status

from .blocks import Block, Heading, Paragraph, counted
from .causes import causes_of, recorded_cause
from .changes import by_summary, cause_line, cautions_of, changed_answers, summary_line
from .one_screen import Lists, fitted


def upgrade_blocks(comparison: Comparison, lines: int | None) -> list[Block]:
    """The lists get so many `lines`, or all that they need."""
    lists = _lists(comparison)
    return [
        Heading(f"From {comparison.old_label} to {comparison.new_label}", 1),
        Paragraph(_answer(comparison, lists)),
        Paragraph(f"Cases: {_counts(comparison)}"),
        *fitted(lists, lines),
    ]


def _lists(comparison: Comparison) -> Lists:
    regressed = comparison.results_of(Kind.REGRESSED)
    lost = [new for _, new in regressed if new.status is Status.UNSUPPORTED]
    changed = [
        (old, new)
        for old, new in comparison.results_of(Kind.CHANGED, with_corrected=False)
        if not (old.status is new.status is Status.OBSERVED)
    ]
    begun = [new for old, new in changed if old.status is Status.UNSUPPORTED]
    gained = [old for old, _ in comparison.results_of(Kind.SUPPORTED)]
    refused = [new for _, new in changed if new.status is Status.UNSUPPORTED]
    otherwise = [new for old, new in changed if old.status is not Status.UNSUPPORTED]
    undecided = [change.new for change in comparison.changes if change.may_hide_regression]
    return {
        "Breaks": [*_cause_lines([new for _, new in regressed]), *_failed_answers(regressed)],
        "Lost support": list(map(summary_line, by_summary(lost))),
        "Defaults and other answers that changed": [
            f"{old.promise or old.case} Before: {old.summary}. Now: {new.summary}."
            for old, new in changed_answers(comparison)
        ],
        "Mended": list(_mended(comparison)),
        "Newly supported": [f"before, {summary_line(alike)}" for alike in by_summary(gained)],
        "Newly supported, but with a defect": _cause_lines(begun),
        "Failed before, and is now refused or fails in another way": [
            *_cause_lines(otherwise),
            *(f"unsupported: {summary_line(alike)}" for alike in by_summary(refused)),
        ],
        "Fails in cases that only the new side ran": _cause_lines(
            [change.new for change in comparison.of_kind(Kind.ADDED) if change.new]
        ),
        "Without a firm verdict, so they may have broken": [
            f"{alike[0].status}: {summary_line(alike)}"
            for alike in by_summary(filter(None, undecided))
        ],
        "Cautions": [*cautions_of(comparison), *_not_run(comparison), *comparison.confounders()],
    }


def _answer(comparison: Comparison, lists: Lists) -> str:
    mended = f"{counted(len(lists['Mended']), 'defect')} mended"
    if broken := len(lists["Breaks"]) + len(lists["Lost support"]):
        return f"Not as it is: what worked now fails, for {counted(broken, 'cause')}. {mended}."
    if comparison.is_in_doubt:
        return f"Not known: nothing is seen to break, but not all has a verdict. {mended}."
    return f"Nothing that worked breaks, of the cases that both sides ran. {mended}."


def _counts(comparison: Comparison) -> str:
    counts = Counter(change.kind for change in comparison.changes)
    kinds = (kind for kind in Kind if counts[kind] or kind is not Kind.SUPPORTED)
    return ", ".join(f"{counts[kind]} {kind.value}" for kind in kinds)


def _not_run(comparison: Comparison) -> Iterator[str]:
    removed = (change.old for change in comparison.of_kind(Kind.REMOVED))
    if passes := [old for old in removed if old and old.status is Status.PASS]:
        yield (
            f"The new side has no result for {counted(len(passes), 'case')} that passed, such as"
            f" {passes[0].case}."
        )


def _cause_lines(results: list[Result]) -> list[str]:
    return list(map(cause_line, causes_of(results)))


def _failed_answers(regressed: list[tuple[Result, Result]]) -> Iterator[str]:
    for old, new in regressed:
        if new.status is Status.OBSERVED:
            yield f"{new.summary}: {old.promise or old.case} Before: {old.summary}."


def _mended(comparison: Comparison) -> Iterator[str]:
    """A defect may be gone from some cases and stay in others."""
    failing = (result for result in comparison.new.results.values() if result.status.is_defect)
    staying = Counter(filter(None, map(recorded_cause, failing)))
    for cause in causes_of(old for old, _ in comparison.results_of(Kind.FIXED)):
        left = staying[recorded_cause(cause.results[0])]
        yield cause_line(cause, f"; it stays in {left:,} more" if left else "")
