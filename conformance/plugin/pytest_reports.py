"""Puts a result into pytest's terms."""

import json

import pytest

from conformance.reports.diagnosis import diagnosis_text
from conformance.results.result import Result
from conformance.results.status import Status
from conformance.targets.target import Target

#: The attribute of a test report that carries the result, as JSON, from an xdist worker.
RESULT = "conformance_result"
#: The one that carries the late faults that were found while the test ran.
LATE_FAULTS = "conformance_late_faults"


def omit_traceback(item: pytest.Item) -> None:
    """Showing one takes longer than running a combination, and `fill_report` drops it."""
    vars(item)["repr_failure"] = lambda raised: str(raised.value)


def fill_report(
    result: Result, report: pytest.TestReport, item: pytest.Item, target: Target
) -> None:
    setattr(report, RESULT, json.dumps(result.to_json()))
    is_marked = item.get_closest_marker("xfail") is not None
    if hasattr(report, "wasxfail") or (is_marked and result.status is Status.PASS):
        return  # the user's own expectation, which pytest has already applied
    if result.recorded_issue and result.status.is_defect:
        report.outcome, report.longrepr = "skipped", None
        report.wasxfail = f"{result.status}: {result.recorded_issue.cause}"
    elif result.is_unexpected or result.status.is_inconclusive:
        report.outcome, report.longrepr = "failed", diagnosis_text(result, target.options)
    elif result.status.is_untested:
        place = (str(item.path), (item.location[1] or 0) + 1)
        report.outcome, report.longrepr = "skipped", (*place, f"{result.status}: {result.summary}")
    else:
        report.outcome, report.longrepr = "passed", None
