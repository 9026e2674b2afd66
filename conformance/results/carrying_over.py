"""Gives a defect that nobody has recorded for its release the cause that it has in another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.version import Version

from .cells import Cell
from .known_issues import KnownIssue, bundled_issues_of, find_known_issue, issue_of
from .releases import neighbours_of
from .result import KnownMatch, Result
from .runs import Run
from .signatures import Outcome, are_alike


def explained(run: Run, user_issues: Sequence[KnownIssue] = (), baseline: Run | None = None) -> Run:
    """The user's known issues apply as they would in a run. The bundled only explain."""
    earlier = {(old.case, old.nproc): old for old in baseline.results.values()} if baseline else {}

    def explain(result: Result) -> Result:
        cell = Cell.of(result)
        if user_issues and result.has_verdict and (issue := issue_of(user_issues, result)):
            match = issue.compare(cell, result)
            result = replace(result, known_issue=replace(match, as_recorded=issue.explains(result)))
        if result.recorded_issue or not result.status.is_defect:
            return result
        found = _from_baseline(earlier.get((result.case, result.nproc)), result)
        issues = [*user_issues, *bundled_issues_of(result.framework)]
        found = found or carried_over(issues, cell, result)
        return replace(result, carried_over=found or result.carried_over)

    return replace(run, results={key: explain(result) for key, result in run.results.items()})


def carried_over(issues: Sequence[KnownIssue], cell: Cell, outcome: Outcome) -> KnownMatch | None:
    for issue, neighbour in nearest_issues(issues, cell, outcome):
        match = issue.compare(neighbour, outcome)
        return replace(match, carried_from=f"{cell.framework}=={neighbour.version}")
    return None


def nearest_issues(
    issues: Sequence[KnownIssue], cell: Cell, outcome: Outcome
) -> Iterator[tuple[KnownIssue, Cell]]:
    """Those that would explain a defect in a neighbouring release, each with its cell there.

    No further one counts: a defect that was fixed in between is a regression.
    """
    if not outcome.status.is_defect:
        return
    files: dict[Path | None, list[KnownIssue]] = defaultdict(list)
    for issue in issues:
        if issue.applies_to.framework in (None, cell.framework):
            files[issue.file].append(issue)
    for entries in files.values():
        for release in filter(None, neighbours_of(recorded_releases(entries), cell.version)):
            neighbour = replace(cell, version=str(release))
            found = find_known_issue(entries, neighbour, outcome)
            if found and found.excuses(neighbour, outcome):
                yield found, neighbour


def recorded_releases(issues: Sequence[KnownIssue]) -> list[Version]:
    """Those that the entries' ranges name and include, oldest first."""
    bounds = (bound for issue in issues for bound in issue.applies_to.versions)
    included = (bound.version for bound in bounds if bound.operator in ("==", ">=", "<="))
    return sorted({Version(text.replace("*", "0")) for text in included})


def _from_baseline(old: Result | None, new: Result) -> KnownMatch | None:
    if not (old and old.explanation and are_alike(old, new)):
        return None
    source = old.explanation.carried_from or f"{old.framework}=={old.release}"
    return replace(old.explanation, carried_from=source)
