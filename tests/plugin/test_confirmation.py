"""Which verdict follows from which attempts."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet

from conformance.plugin.confirmation import Confirmation
from conformance.results.cells import Cell, CellFilter
from conformance.results.known_issues import KnownIssue
from conformance.results.signatures import Signature
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.worlds.case_calls import CaseCalls
from conformance.supervisor.worlds.live import WorldSpec
from conformance.supervisor.worlds.pool import Freshness

CELL = Cell("case", "f", "1", 2, "direct")
EVERYWHERE = CellFilter("f", ("*",), SpecifierSet(), SpecifierSet(), None)
KNOWN_HANG = KnownIssue(EVERYWHERE, Status.HANG, "")
NO_LATE_FAULTS = SimpleNamespace(
    discard=lambda *_: None, restore=lambda *_: None, trace_late_faults=lambda *_: None
)


def confirm(
    run, pool, known=None, repeat=1, fresh=Freshness.ANY, is_bundled=False, is_refused=False
):
    expectations = SimpleNamespace(
        expected=lambda attempt: known and known.compare(CELL, attempt),
        is_recorded_refusal=lambda attempt: is_refused and attempt.status is Status.UNSUPPORTED,
        lost_from=lambda _: None,
    )
    spec = WorldSpec(SimpleNamespace(build_key="f"), 2, "direct", is_bundled=is_bundled)
    confirmation = Confirmation(run, pool, spec, expectations)
    confirmation.run_and_confirm(fresh=fresh, repeat=repeat, works_alone=False)
    return confirmation


def run_and_confirm(statuses, known=None, forked=False, **options):
    """Every status must be asked for. An attempt that is not fresh has a predecessor.

    A status may be followed by a colon and the sketch of its wrong values.
    """
    script = statuses.split()

    def run(size, fresh):
        status, _, value = script.pop(0).partition(":")
        signature = Signature(Status(status), values=(float(value),)) if value else None
        is_new = fresh is Freshness.PRISTINE
        return Attempt(
            Status(status),
            "",
            predecessors=[] if is_new or forked else ["earlier"],
            was_forked=forked and not is_new,
            signature=signature,
        )

    confirmation = confirm(run, NO_LATE_FAULTS, known, **options)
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
def test_a_test_of_a_users(statuses, verdict, flaky):
    confirmation = run_and_confirm(statuses)
    assert (confirmation.verdict.status, confirmation.is_flaky) == (verdict, flaky)


def test_a_known_issue_needs_no_confirmation_but_its_absence_does():
    assert run_and_confirm("hang", KNOWN_HANG).notes == []
    assert run_and_confirm("pass pass", KNOWN_HANG).notes == ["Seen again in fresh processes."]


def test_a_rare_new_defect_is_not_hidden_by_a_recorded_one():
    assert run_and_confirm("hang crash hang", KNOWN_HANG, repeat=3).verdict.status == "crash"
    assert run_and_confirm("crash hang hang", KNOWN_HANG).verdict.status == "crash"


def test_a_known_race_may_fail_in_another_way_once_but_not_twice():
    race = replace(KNOWN_HANG, sometimes=(Status.ERROR,))
    once = run_and_confirm("crash hang hang", race)
    assert (once.verdict.status, [warning.kind for warning in once.warnings]) == ("hang", ["once"])
    assert run_and_confirm("crash crash", race).verdict.status == "crash"


@pytest.mark.parametrize(
    ("statuses", "values", "is_excused"),
    [
        ("wrong:1", (1,), True),
        ("wrong:2 wrong:2", (2,), False),
        ("wrong:2 wrong:3", (2,), False),
        ("wrong:2 wrong:1", (), True),
    ],
)
def test_wrong_values_are_new_unless_an_attempt_has_the_recorded_ones(statuses, values, is_excused):
    recorded = (Signature(Status.WRONG, values=(1.0,)),)
    known = KnownIssue(EVERYWHERE, Status.WRONG, "", signatures=recorded)
    verdict = run_and_confirm(statuses, known).verdict
    assert (verdict.signature.values, known.excuses(CELL, verdict)) == (values, is_excused)


def test_a_new_defect_keeps_only_the_values_that_repeat():
    assert run_and_confirm("wrong:2 wrong:2").verdict.signature.values == (2,)
    assert run_and_confirm("wrong:2 wrong:3").verdict.signature.values == ()


@pytest.mark.parametrize(("statuses", "verdict"), [("error", "error"), ("crash error", "error")])
def test_ranks_that_have_seen_errors_show_only_the_recorded_one(statuses, verdict):
    known = KnownIssue(EVERYWHERE, Status.ERROR, "")
    confirmation = run_and_confirm(statuses, known, fresh=Freshness.AFTER_ERRORS)
    assert confirmation.counts == {verdict: 1}


@pytest.mark.parametrize(
    ("statuses", "is_refused", "verdict"),
    [
        ("unsupported", True, "unsupported"),
        ("wrong pass", True, "pass"),
        ("unsupported pass", False, "pass"),
    ],
)
def test_ranks_that_have_seen_errors_show_only_a_recorded_refusal(statuses, is_refused, verdict):
    confirmation = run_and_confirm(statuses, fresh=Freshness.AFTER_ERRORS, is_refused=is_refused)
    assert confirmation.counts == {verdict: 1}


def test_a_users_defect_that_only_forked_ranks_show_is_not_the_frameworks():
    confirmation = run_and_confirm("crash pass crash pass crash", forked=True)
    assert (confirmation.verdict.status, confirmation.is_flaky) == ("pass", False)
    assert confirmation.notes == ["It was crash only in ranks that were forked."]


class Ranks:
    """A pool in which a case fails according to what its ranks have been through."""

    def __init__(self, fails, status=Status.WRONG):
        self.fails, self.status = fails, status
        self.served = [CaseCalls(f"case{n}", None, is_healthy=n != 5) for n in range(8)]
        self.is_forked, self.unforked = True, []
        self.starter = SimpleNamespace(stop_forking=self.unforked.append)

    def restore(self, spec, served, may_fork):
        self.served, self.is_forked = served, may_fork

    def discard(self, spec):
        pass

    def trace_late_faults(self, spec, served):
        return None

    def run(self, size, fresh):
        served, is_forked = ([], False) if fresh else (self.served, self.is_forked)
        has_failed = self.fails([calls.case for calls in served], is_forked)
        status = self.status if has_failed else Status.PASS
        return Attempt(status, "it is off", predecessors=served, was_forked=is_forked)


@pytest.mark.parametrize(
    ("fails", "status", "summary"),
    [
        (lambda past, _: "case2" in past, "wrong", "it is off; only after case2"),
        (lambda past, _: len(past) > 5, "wrong", "after case4, case6, case7 and 4 before these"),
        (lambda past, _: "case5" in past, "broken", "it is wrong only after case5: it is off"),
    ],
)
def test_a_bundled_case_that_fails_only_in_used_ranks_is_no_pass(fails, status, summary):
    ranks = Ranks(fails)
    confirmation = confirm(ranks.run, ranks, is_bundled=True)
    assert (confirmation.verdict.status, confirmation.is_flaky) == (status, False)
    assert confirmation.verdict.summary.endswith(summary)
    assert ranks.unforked == []


def test_a_bundled_case_that_used_ranks_break_stays_broken():
    ranks = Ranks(lambda past, _: "case2" in past, Status.BROKEN)
    assert confirm(ranks.run, ranks, is_bundled=True).verdict.status == "broken"


@pytest.mark.parametrize("fails", [lambda _, forked: forked, lambda past, forked: past and forked])
def test_a_target_that_our_fork_harms_is_not_forked_again(fails):
    ranks = Ranks(fails)
    confirmation = confirm(ranks.run, ranks, is_bundled=True)
    assert (confirmation.verdict.status, ranks.unforked) == ("pass", ["f"])
    assert [warning.kind for warning in confirmation.warnings] == ["reused ranks"]
