"""What came of running a test function once."""

import json
import math
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pytest

from ..cases.promises import Declaration
from ..results.result import RankReport
from ..results.status import Status
from ..worlds.faults import Fault
from ..worlds.history import Visit
from ..worlds.world import World

_DETAILS_LIMIT = 8000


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
    #: What the same ranks had run before.
    predecessors: list[Visit] = field(default_factory=list)
    was_forked: bool = False
    reports: list[pytest.TestReport] = field(default_factory=list)

    @property
    def was_pristine(self) -> bool:
        """It was in new interpreters, so nothing of ours can have tainted it."""
        return not (self.predecessors or self.was_forked)

    @classmethod
    def of_fault(cls, fault: Fault) -> "Attempt":
        return cls(
            fault.status,
            fault.summary,
            fault.details,
            fault.culprit,
            fault.ranks,
            fault.is_transient,
        )


def judge(
    world: World,
    declaration: Declaration,
    raised: tuple[str, BaseException] | None,
    clean: Callable[[str], str],
) -> Attempt:
    """`raised` is the first exception of the test and its fixtures, with pytest's phase."""
    if raised:
        attempt = _of_exception(world, *raised, clean)
    elif declaration.level and not world.has_run:
        attempt = Attempt(Status.BROKEN, "the case ended without running anything on the ranks")
    elif world.observations:
        attempt = _observed(world.observations[-1], clean)
    elif declaration.level == "observe":
        attempt = Attempt(Status.BROKEN, "the case never called world.observe()")
    else:
        attempt = Attempt(Status.PASS, "the promise held" if declaration.level else "passed")
    if declaration.level == "observe" and attempt.status.is_defect:
        # With no right answer, the way in which a framework fails is its answer.
        seen = _observed(attempt.status.value, clean)
        attempt = replace(seen, details=attempt.summary, ranks=attempt.ranks)
    return replace(
        attempt,
        routes=tuple(world.routes),
        predecessors=world.predecessors,
        was_forked=world.was_forked,
    )


def _of_exception(
    world: World, phase: str, error: BaseException, clean: Callable[[str], str]
) -> Attempt:
    if isinstance(error, Fault):
        return Attempt.of_fault(error)
    if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        return Attempt(Status.SKIPPED, clean(str(error)))
    if phase == "call" and isinstance(error, AssertionError | pytest.fail.Exception):
        summary, _, details = clean(str(error).strip()[:_DETAILS_LIMIT]).partition("\n")
        summary = summary[:300] or "an assertion failed"
        return Attempt(Status.WRONG, summary, details, ranks=world.last_values())
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not {"_pytest", "pluggy"} & set(frame.filename.split("/"))]
    who = "the test itself" if phase == "call" else "a fixture"
    summary = f"{who} raised {type(error).__name__}: {error}".partition("\n")[0]
    details = "".join(traceback.format_list(own))[-_DETAILS_LIMIT:]
    return Attempt(Status.BROKEN, clean(summary)[:300], clean(details))


def _observed(value: Any, clean: Callable[[str], str]) -> Attempt:
    plain = _plain(value, clean)
    summary = plain if isinstance(plain, str) else json.dumps(plain)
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
