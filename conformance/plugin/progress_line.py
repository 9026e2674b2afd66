"""On a terminal, one line in place of pytest's dots: how far the run is, and the time left."""

import json
import time
from collections import Counter
from collections.abc import Generator, Sequence
from typing import Any

import pytest

from conformance.cases.catalogue import catalogue
from conformance.reports.blocks import counted
from conformance.reports.diagnosis import headline
from conformance.results.redaction import printable
from conformance.results.result import Result

from .pytest_reports import RESULT
from .workload import USUAL_SECONDS

#: The usual time weighs as much as this many cases that have run.
_USUAL_WEIGHTS = (40, 2, 2)


class Estimate:
    """Cheap cases run first, so the mean of all that have run would promise too much."""

    def __init__(self, costs: Sequence[int]) -> None:
        self._left = Counter(costs)
        self._counts = list(_USUAL_WEIGHTS)
        self._seconds = [a * b for a, b in zip(USUAL_SECONDS, _USUAL_WEIGHTS, strict=True)]

    def add(self, cost: int, seconds: float) -> None:
        self._left -= Counter([cost])
        self._counts[cost] += 1
        self._seconds[cost] += seconds

    def seconds_left(self) -> float:
        return sum(n * self._seconds[cost] / self._counts[cost] for cost, n in self._left.items())


class Progress:
    def __init__(self, terminal: "pytest.TerminalReporter") -> None:
        self._terminal = terminal
        self._costs = {entry.id: entry.declaration.cost for entry in catalogue()}
        self._estimate = Estimate([])
        self._total = self._done = self._defects = 0
        self._is_running = False
        self._last = time.monotonic()

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._expect([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        self._expect(ids)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        self._is_running = True
        try:
            return (yield)
        finally:
            self._is_running = False
            self._terminal.rewrite("", erase=True)

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self) -> Generator[None, Any, Any]:
        status = yield
        return (status[0], "", "") if self._is_running else status

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        data = getattr(report, RESULT, None)
        result = Result.from_json(json.loads(data)) if data else None
        self._defects += bool(result and result.status.is_defect)
        if report.failed:
            text = headline(result) if result else f"FAILED  {report.nodeid}"
            self._terminal.rewrite(printable(text), erase=True, red=True)
            self._terminal.write("\n")

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        earlier, self._last = self._last, time.monotonic()
        self._estimate.add(self._cost_of(nodeid), self._last - earlier)
        self._done += 1
        minutes, seconds = divmod(round(self._estimate.seconds_left()), 60)
        self._terminal.rewrite(
            f"{self._done} of {counted(self._total, 'test')}, {self._defects} with a defect,"
            f" about {minutes}:{seconds:02} left",
            erase=True,
        )
        self._terminal.flush()

    def _expect(self, node_ids: Sequence[str]) -> None:
        self._total, self._estimate = len(node_ids), Estimate(list(map(self._cost_of, node_ids)))
        self._last = time.monotonic()

    def _cost_of(self, node_id: str) -> int:
        """Under xdist, a node id is all that this process learns of a test."""
        return self._costs.get(node_id.partition("[")[0].rpartition("/")[2], 0)
