"""Tells a change in the suite from one in the framework, where results come from an older suite."""

from .coverage import Cell
from .known_issues import bundled_issues_of, find_known_issue
from .published import published_results
from .result import Result
from .runs import Setup
from .status import Status


def is_corrected(old: Result, new: Result, before: Setup) -> bool:
    """Today's suite is recorded to give the new result on the old release too."""
    if not old.has_verdict or old.status is new.status or old.status.is_defect:
        return False
    if not _is_like_our_records(old, before):
        return False
    if new.status.is_defect:
        issue = find_known_issue(bundled_issues_of(old.framework), Cell.of(old), *new.seen)
        is_firm = issue and issue.coverage.insists_on(old.case) and not issue.sometimes
        return bool(issue and is_firm and issue.compare(*new.seen).as_recorded)
    published = published_results().get(old.key) if new.status is Status.PASS else None
    return bool(published and published.status is Status.PASS and published.line == old.line)


def _is_like_our_records(result: Result, setup: Setup) -> bool:
    """They are of public releases on the CPU of one host. Anything else may really have passed."""
    is_own_build = "@" in result.target or setup.requirements or setup.plugins
    has_chosen_backend = any(option.startswith("--backend") for option in setup.options)
    return not (is_own_build or has_chosen_backend or result.is_on_devices_or_hosts)
