"""Which verdict follows from which attempts."""

from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet

from conformance.plugin.attempts import Attempt
from conformance.plugin.confirmation import Confirmation
from conformance.results.coverage import Coverage
from conformance.results.known_issues import KnownIssue
from conformance.results.status import Status
from conformance.worlds.live import WorldSpec
from conformance.worlds.pool import Freshness

KNOWN_HANG = KnownIssue(
    Coverage("f", ("*",), SpecifierSet(), SpecifierSet(), None), Status.HANG, ""
)
NO_LATE_FAULTS = SimpleNamespace(
    discard=lambda *_: None, restore=lambda *_: None, trace_late_faults=lambda *_: None
)


def settle(statuses, known=None, repeat=1, forked=False):
    """Every status must be asked for. An attempt that is not fresh has a predecessor."""
    script = statuses.split()

    def run(size, fresh):
        past = [] if fresh or forked else ["earlier"]
        return Attempt(
            Status(script.pop(0)), "", predecessors=past, was_forked=forked and not fresh
        )

    def match(attempt):
        return known and known.compare(attempt.status, attempt.summary)

    confirmation = Confirmation(run, NO_LATE_FAULTS, WorldSpec(None, 2, "direct"), match)
    confirmation.settle(fresh=Freshness.ANY, repeat=repeat, works_alone=False)
    assert script == []
    return confirmation


@pytest.mark.parametrize(
    ("statuses", "verdict", "flaky"),
    [
        ("pass", "pass", False),
        ("crash crash", "crash", False),
        ("wrong pass wrong pass wrong", "pass", False),
        ("wrong pass pass", "wrong", True),
        ("wrong pass wrong wrong", "wrong", True),
        ("wrong pass wrong pass pass", "wrong", True),
        ("crash broken", "broken", False),
        ("broken pass", "pass", False),
        ("timeout timeout", "timeout", False),
    ],
)
def test_confirmation(statuses, verdict, flaky):
    confirmation = settle(statuses)
    assert (confirmation.verdict.status, confirmation.is_flaky) == (verdict, flaky)


def test_a_known_issue_needs_no_confirmation_but_its_absence_does():
    assert settle("hang", KNOWN_HANG).notes == []
    assert settle("pass pass", KNOWN_HANG).notes == ["Seen again in fresh processes."]


def test_a_rare_new_defect_is_not_hidden_by_a_recorded_one():
    assert settle("hang crash hang", KNOWN_HANG, repeat=3).verdict.status == "crash"


def test_a_defect_that_only_forked_ranks_show_is_not_the_frameworks():
    confirmation = settle("crash pass crash pass crash", forked=True)
    assert (confirmation.verdict.status, confirmation.is_flaky) == ("pass", False)
    assert confirmation.notes == ["It was crash only in ranks that were forked."]
