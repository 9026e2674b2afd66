"""Runs the items that use `world`, and gives each a result. Under xdist it lives in the workers."""

import json
import sys
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial

import pytest
from _pytest.runner import runtestprotocol

from ..cases.promises import declaration_of
from ..reports.diagnosis import diagnosis_text
from ..results.coverage import Cell
from ..results.known_issues import KnownIssue, find_known_issue
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target
from ..worlds.diagnosis import cleaner
from ..worlds.echo import Echo
from ..worlds.limits import Limits
from ..worlds.live import Shape
from ..worlds.paths import is_bundled_suite, shorten_paths
from ..worlds.pool import Freshness, Pool
from ..worlds.world import World
from .attempts import Attempt, judge
from .marker import Wishes
from .options import Options
from .selection import CASE, column_of
from .trial import Trial

#: The attribute of a test report that carries the result, as JSON, from an xdist worker.
RESULT = "conformance_result"
_WORLD = pytest.StashKey[World]()
_RAISED = pytest.StashKey[tuple[str, BaseException] | None]()


class Runner:
    def __init__(
        self,
        options: Options,
        targets: Sequence[Target],
        known_issues: Sequence[KnownIssue],
        shows_output: bool,
    ) -> None:
        self._options = options
        self._targets = {target.key: target for target in targets}
        self._known_issues = known_issues
        self._echo = Echo(lambda line: sys.stdout.write(line), lambda one: f"rank {one.index}")
        self.pool = Pool(options.limits, self._echo if shows_output else None, options.forks)

    def warm_up(self) -> None:
        options = self._options
        if self._targets and not options.isolate and options.repeat == 1:
            self.pool.starter.expect(
                Shape(next(iter(self._targets.values())), options.sizes[0], options.launcher)
            )

    @pytest.fixture
    def world(
        self, request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
    ) -> Iterator[World]:
        """Live ranks of the chosen framework: `world.run(fn, *args)` calls `fn` on each."""
        world, declaration = request.node.stash[_WORLD], declaration_of(request.function)
        if misfit := declaration.misfit(world.size, world.hosts):
            pytest.skip(misfit)
        for feature in declaration.features:
            world.require(feature)
        if declaration.shared_files or Wishes.of(request.node).shared_files:
            world.require_shared(tmp_path_factory.getbasetemp())
        yield world
        world.finish()

    @pytest.fixture
    def example_seeds(self) -> range:
        """One seed for each of `--examples`."""
        return range(self._options.examples)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(
        self, item: pytest.Item, nextitem: pytest.Item | None
    ) -> bool | None:
        column = column_of(item)
        if column is None:
            return None
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        shape = Shape(self._targets[column.key], column.size, self._options.launcher)
        result, reports = self._try(item, nextitem, shape)
        _express(result, reports, item, shape.target)
        for report in reports:
            item.ihook.pytest_runtest_logreport(report=report)
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if call.excinfo and _WORLD in item.stash and not item.stash[_RAISED]:
            item.stash[_RAISED] = call.when, call.excinfo.value
        return (yield)

    def _try(
        self, item: pytest.Item, nextitem: pytest.Item | None, shape: Shape
    ) -> tuple[Result, list[pytest.TestReport]]:
        began = time.monotonic()
        target, case = shape.target, item.stash[CASE]
        declaration = declaration_of(getattr(item, "function", None))
        name, where = target.framework.name, target.circumstances()
        cell = Cell(case, name, target.build.version, shape.size, shape.start, **where)
        known = find_known_issue(self._known_issues, cell)
        wishes, limits = Wishes.of(item), self._options.limits
        limits = wishes.applied_to(limits.for_heavy_case() if declaration.heavy else limits)
        attempt = partial(self._attempt, item, nextitem, shape, limits, known)
        trial = Trial(attempt, self.pool, shape, known)
        fresh = Freshness.UNUSED if declaration.fresh or wishes.fresh else Freshness.ANY
        fresh = Freshness.PRISTINE if self._options.isolate else fresh
        if self._options.confirms or self._options.repeat > 1:
            works_alone = declaration.level is not None and not declaration.misfit(1)
            trial.hold(fresh, self._options.repeat, works_alone)
        else:
            trial.glance(fresh)
        verdict = trial.verdict
        result = Result(
            case=case,
            target=target.label,
            framework=cell.framework,
            version=cell.version,
            nproc=shape.size,
            status=verdict.status,
            summary=verdict.summary,
            level=declaration.level,
            promise=declaration.promise,
            launcher=shape.start,
            **where,
            seconds=round(time.monotonic() - began, 3),
            details=verdict.details,
            culprit=verdict.culprit,
            ranks=verdict.ranks,
            notes=tuple(trial.notes),
            routes=verdict.routes,
            stands_in=None if target.is_on_device else declaration.stands_in,
            observation=verdict.observation,
            attempts=trial.counts,
            flaky=trial.is_flaky,
            known_issue=known.compare(verdict.status, verdict.summary) if known else None,
            applies=not declaration.misfit(shape.size, cell.hosts),
            file=None if is_bundled_suite(item.path) else shorten_paths(str(item.path)),
        )
        return result, verdict.reports

    def _attempt(
        self,
        item: pytest.Item,
        nextitem: pytest.Item | None,
        shape: Shape,
        limits: Limits,
        known: KnownIssue | None,
        size: int,
        fresh: Freshness,
    ) -> Attempt:
        """Run the whole of pytest's protocol, so that each attempt has new fixtures."""
        declaration = declaration_of(getattr(item, "function", None))
        expects_hang = known and known.status is Status.HANG and size == shape.size
        if expects_hang and not (self._options.full_patience or shape.target.is_on_device):
            limits = limits.expecting_hang()
        shape = replace(shape, size=size)
        world = World(
            self.pool, shape, item.stash[CASE], limits, fresh, is_bundled_suite(item.path)
        )
        item.stash[_WORLD], item.stash[_RAISED] = world, None
        try:
            reports = runtestprotocol(item, log=False, nextitem=nextitem)
            attempt = judge(world, declaration, item.stash[_RAISED], cleaner(shape.target))
        finally:
            world.abandon()
            self._echo.flush()
            del item.stash[_WORLD], item.stash[_RAISED]
        return replace(attempt, reports=reports)


def _express(
    result: Result, reports: list[pytest.TestReport], item: pytest.Item, target: Target
) -> None:
    """Put the verdict into pytest's terms, on the call's report where there is one."""
    main = next((report for report in reports if report.when == "call"), reports[0])
    setattr(main, RESULT, json.dumps(result.to_json()))
    for report in reports:
        if report is not main:
            report.outcome, report.longrepr = "passed", None
    is_marked = item.get_closest_marker("xfail") is not None
    if hasattr(main, "wasxfail") or (is_marked and result.status is Status.PASS):
        return  # the user's own expectation, which pytest has already applied
    if result.is_as_recorded and result.known_issue and result.status.is_defect:
        main.outcome, main.longrepr = "skipped", None
        main.wasxfail = f"{result.status}: {result.known_issue.cause}"
    elif result.is_unexpected or result.status.is_inconclusive:
        main.outcome, main.longrepr = "failed", diagnosis_text(result, target.options)
    elif result.status.is_untested:
        place = (str(item.path), (item.location[1] or 0) + 1)
        main.outcome, main.longrepr = "skipped", (*place, f"{result.status}: {result.summary}")
    else:
        main.outcome, main.longrepr = "passed", None
