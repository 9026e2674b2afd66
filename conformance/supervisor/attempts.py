"""What came of running a test function once."""

import json
import math
import traceback
import unittest
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pytest

from conformance.cases.mismatches import headline_in
from conformance.cases.promises import Declaration
from conformance.results.redaction import printable, shortened
from conformance.results.result import RankReport, ResultWarning
from conformance.results.signatures import Signature, signature_for
from conformance.results.status import Status
from conformance.targets.runtime import Changes

from .jobs.faults import Fault
from .jobs.paths import tidy
from .worlds.case_calls import CaseCalls
from .worlds.live import WorldSpec
from .worlds.world import World

_DETAILS_LIMIT = 8000
_OBSERVATION_LIMIT = 2**23
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)


@dataclass(frozen=True)
class Attempt:
    status: Status
    summary: str
    details: str = ""
    culprit: int | None = None
    ranks: tuple[RankReport, ...] = ()
    is_transient: bool = False
    observation: Any = None
    routes: tuple[str, ...] = ()
    warnings: tuple[ResultWarning, ...] = ()
    #: What the same ranks had run before.
    predecessors: list[CaseCalls] = field(default_factory=list)
    was_forked: bool = False
    #: The kind of world, if it shared a launcher with other cases.
    shared: WorldSpec | None = None
    #: The variables that the test had set for its ranks.
    changes: Changes = ()
    reports: list[pytest.TestReport] = field(default_factory=list)
    signature: Signature | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "signature", signature_for(self))

    def resembles(self, other: "Attempt") -> bool:
        """Whether it ended in the same way, though perhaps with other wrong values."""
        if self.signature is None:
            return self.status is other.status
        return self.status is other.status and self.signature.without_values().matches(
            other.signature
        )

    def seen_again_as(self, other: "Attempt") -> "Attempt":
        signature = self.signature and self.signature.seen_again_as(other.signature)
        return replace(self, signature=signature)

    @property
    def was_pristine(self) -> bool:
        """It was in new interpreters, so nothing of ours can have tainted it."""
        return not (self.predecessors or self.was_forked or self.shared)

    @classmethod
    def of_fault(cls, fault: Fault) -> "Attempt":
        return cls(
            fault.status,
            fault.summary,
            details=fault.details,
            culprit=fault.culprit,
            ranks=fault.ranks,
            is_transient=fault.is_transient,
        )


@dataclass
class Execution:
    """One pass of a test through pytest's phases: setup, call and teardown."""

    world: World
    declaration: Declaration
    #: The exceptions of the test and its fixtures, each with its phase.
    raised: list[tuple[str, BaseException]] = field(default_factory=list)

    def finish(self) -> None:
        """What the test left behind in its ranks counts only if the test itself ended well."""
        try:
            self.world.finish(self.declaration.misuse, defers_exit=self.declaration.unseeded)
        except Fault as fault:
            self.raised = self.raised or [("check", fault)]

    @property
    def is_decided_in_teardown(self) -> bool:
        """A fixture failed as it ended, and nothing had failed before."""
        failures = (
            error
            for error in self.raised
            if not _of_exception(self.world, *error).status.is_untested
        )
        return next(failures, ("", None))[0] == "teardown"

    def judge(self) -> Attempt:
        world, attempt = self.world, self._outcome()
        is_observed = attempt.status.is_defect and may_answer_by_failing(
            self.declaration, world.is_bundled
        )
        if is_observed:
            seen = _observed(attempt.status.value, printable)
            attempt = replace(
                seen, details=attempt.summary, ranks=attempt.ranks, signature=attempt.signature
            )
        # A case may observe or excuse a fault in its ranks, which an earlier case may have caused.
        has_excused = attempt.status is Status.SKIPPED and any(
            fault.status.is_defect for fault in world.faults
        )
        may_be_tainted = (is_observed or has_excused) and bool(world.predecessors)
        return replace(
            attempt,
            is_transient=attempt.is_transient or may_be_tainted,
            routes=tuple(world.routes),
            warnings=() if self.raised else tuple(map(_of_caught, self._caught_deaths())),
            predecessors=world.predecessors,
            was_forked=world.was_forked,
            shared=world.shared,
            changes=world.changes,
        )

    def _outcome(self) -> Attempt:
        """The first failure decides. A test cannot pass by catching one that is no verdict."""
        world, level = self.world, self.declaration.level
        failures = [
            Attempt.of_fault(fault) for fault in world.faults if fault.status.is_inconclusive
        ]
        failures += [_of_exception(world, *error) for error in self.raised]
        if failures:
            return min(failures, key=lambda failure: failure.status.is_untested)
        if level and not world.has_run:
            return Attempt(Status.BROKEN, "the case ended without running anything on the ranks")
        if world.observations:
            return _observed(world.observations[-1], world.clean_observation)
        if level == "observe":
            return Attempt(Status.BROKEN, "the case never called world.observe()")
        return Attempt(Status.PASS, "the promise held" if level else "passed")

    def _caught_deaths(self) -> list[Fault]:
        return [fault for fault in self.world.faults if fault.status in (Status.CRASH, Status.HANG)]


def may_answer_by_failing(declaration: Declaration, is_bundled: bool) -> bool:
    """Asked what a misuse does, a framework may fail. Asked for a default, it must not."""
    return declaration.level == "observe" and (declaration.misuse or not is_bundled)


def _of_caught(fault: Fault) -> ResultWarning:
    return ResultWarning("caught fault", f"The test caught this, and went on: {fault}")


def _of_exception(world: World, phase: str, error: BaseException) -> Attempt:
    if isinstance(error, Fault):
        return Attempt.of_fault(error)
    if isinstance(error, _SKIPS):
        return Attempt(Status.SKIPPED, tidy(str(error)))
    summary, _, details = tidy(shortened(str(error).strip(), _DETAILS_LIMIT)).partition("\n")
    if _is_timeout(error):
        return Attempt(Status.TIMEOUT, shortened(summary))
    if phase == "call" and isinstance(error, AssertionError | pytest.fail.Exception):
        if headline_in(summary) and hasattr(error, "summary"):
            summary, details = tidy(error.summary), f"{summary}\n{details}"
        summary = summary or "an assertion failed"
        if world.has_run:
            summary, ranks = shortened(summary), world.last_values()
            signature = Signature.of_assertion(error, summary)
            return Attempt(Status.WRONG, summary, details, ranks=ranks, signature=signature)
        summary = f"the test failed before it ran anything on the ranks: {summary}"
        return Attempt(Status.BROKEN, shortened(summary), details)
    frames = traceback.extract_tb(error.__traceback__)
    outside_pytest = [
        frame for frame in frames if not {"_pytest", "pluggy"} & set(frame.filename.split("/"))
    ]
    who = {"call": "the test itself", "setup": "a fixture", "teardown": "a fixture's teardown"}
    summary = f"{who[phase]} raised {type(error).__name__}: {summary}"
    details = "".join(traceback.format_list(outside_pytest))[-_DETAILS_LIMIT:]
    return Attempt(Status.BROKEN, shortened(summary), tidy(details))


def _observed(value: Any, clean: Callable[[str], str]) -> Attempt:
    plain = _plain(value, clean)
    summary = plain if isinstance(plain, str) else json.dumps(plain)
    if len(summary) > _OBSERVATION_LIMIT:
        summary = (
            f"the observed value is longer than the limit of {_OBSERVATION_LIMIT:,} characters"
        )
        return Attempt(Status.BROKEN, summary)
    return Attempt(Status.OBSERVED, summary, observation=plain)


def _plain(value: Any, clean: Callable[[str], str]) -> Any:
    """The nearest thing that JSON can hold."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(_plain(key, clean)): _plain(item, clean) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, clean) for item in value]
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if value is None or is_number else clean(str(value))


def _is_timeout(error: BaseException) -> bool:
    """pytest-timeout fails a test just as `pytest.fail` does, from a signal handler."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return isinstance(error, pytest.fail.Exception) and any(
        frame.f_globals.get("__name__") == "pytest_timeout" and frame.f_code.co_name == "handler"
        for frame in frames
    )
