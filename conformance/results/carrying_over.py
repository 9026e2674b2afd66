"""Gives a defect that nobody has recorded for its release the cause that it has in another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from packaging.version import InvalidVersion, Version

from .coverage import Cell
from .known_issues import KnownIssue, bundled_issues_of, find_known_issue, issue_of
from .result import KnownMatch, Result
from .runs import Run
from .status import Status
from .symptoms import symptom_of


def explained(run: Run, own: Sequence[KnownIssue] = (), baseline: Run | None = None) -> Run:
    """The user's `own` known issues apply as they would in a run. The bundled only explain."""
    earlier = {(one.case, one.nproc): one for one in baseline.results.values()} if baseline else {}

    def explain(result: Result) -> Result:
        if own and result.has_verdict and (issue := issue_of(own, result)):
            match = issue.compare(*result.seen)
            result = replace(result, known_issue=replace(match, as_recorded=issue.explains(result)))
        if result.recorded_issue or not result.status.is_defect:
            return result
        found = _from_baseline(earlier.get((result.case, result.nproc)), result)
        issues = [*own, *bundled_issues_of(result.framework)]
        found = found or carried_over(issues, Cell.of(result), *result.seen)
        return replace(result, carried_over=found or result.carried_over)

    return replace(run, results={key: explain(result) for key, result in run.results.items()})


def carried_over(
    issues: Sequence[KnownIssue], cell: Cell, status: Status, summary: str, details: str
) -> KnownMatch | None:
    for issue, release in nearest_issues(issues, cell, status, summary, details):
        match = issue.compare(status, summary, details)
        return replace(match, carried_from=f"{cell.framework}=={release}")
    return None


def nearest_issues(
    issues: Sequence[KnownIssue], cell: Cell, status: Status, summary: str, details: str
) -> Iterator[tuple[KnownIssue, str]]:
    """Those that would explain a defect in a neighbouring release, each with that release.

    No further one counts: a defect that was fixed in between is a regression.
    """
    files: dict[Path | None, list[KnownIssue]] = defaultdict(list)
    for issue in issues if status.is_defect else ():
        if issue.coverage.framework in (None, cell.framework):
            files[issue.file].append(issue)
    for own in files.values():
        for release in _neighbours(recorded_releases(own), cell.version):
            found = find_known_issue(own, replace(cell, version=release), status, summary, details)
            if found and found.compare(status, summary, details).as_recorded:
                yield found, release


def recorded_releases(issues: Sequence[KnownIssue]) -> list[Version]:
    """Those that the entries' ranges name and include, oldest first."""
    bounds = (bound for issue in issues for bound in issue.coverage.versions)
    texts = {one.version.replace("*", "0") for one in bounds if one.operator in ("==", ">=", "<=")}
    return sorted(set(map(Version, texts)))


def _neighbours(releases: list[Version], text: str) -> list[str]:
    """A source build without a real number counts as the newest."""
    try:
        version = Version(Version(text).public)
    except InvalidVersion:
        version = Version("0")
    older = [one for one in releases if one <= version or not any(version.release)]
    newer = [] if version in older else releases[len(older) :]
    return list(map(str, [*older[-1:], *newer[:1]]))


def _from_baseline(old: Result | None, new: Result) -> KnownMatch | None:
    if not (old and old.explanation and symptom_of(old) == symptom_of(new)):
        return None
    source = old.explanation.carried_from or f"{old.framework}=={old.release}"
    return replace(old.explanation, carried_from=source)
