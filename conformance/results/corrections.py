"""Tells a change in the suite from one in the framework, where results come from an older suite."""

from .coverage import Cell
from .known_issues import bundled_issues_of, find_known_issue
from .published import published_results
from .result import Result
from .status import Status


def is_corrected(old: Result, new: Result) -> bool:
    """Today's suite is recorded to give the new result on the old release too.

    A wheel or an interpreter of the user's own may differ from the release that we have recorded.
    """
    if "@" in old.target or not old.has_verdict or old.status is new.status or old.status.is_defect:
        return False
    if new.status.is_defect:
        issue = find_known_issue(bundled_issues_of(old.framework), Cell.of(old), *new.seen)
        is_firm = issue and issue.coverage.insists_on(old.case) and not issue.sometimes
        return bool(issue and is_firm and issue.compare(*new.seen).as_recorded)
    published = published_results().get(old.key) if new.status is Status.PASS else None
    return bool(published and published.status is Status.PASS and published.line == old.line)
