"""The start and end of a run, in the controlling process and in xdist's workers."""

import contextlib
import ctypes
import signal
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pytest

from conformance.errors import SetupError
from conformance.reports.blocks import counted
from conformance.reports.terminal import screen
from conformance.results.known_issues import KnownIssue, known_issues_of
from conformance.results.writer import ResultsWriter
from conformance.targets.preparation import prepare_targets
from conformance.targets.target import Target

from .collection import Collection, TargetAndSize
from .progress_line import Progress
from .pytest_options import Options
from .recorder import Recorder, late_fault_to_wire
from .runner import Runner

_PR_SET_PDEATHSIG = 1


class Lifecycle:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._is_worker = hasattr(config, "workerinput")
        self._targets: list[Target] = []
        self._runner: Runner | None = None
        self._late_faults: list[str] = []
        self._refusal: str | None = None
        #: The case, target's key and size of each result that a resumed run takes over.
        self._finished: list[tuple[str, str, int]] = []
        self.recorder: Recorder | None = None
        with as_usage_error():
            self.options = Options.of(config)
        self.collection = Collection(self.options)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        config = self._config
        with as_usage_error():
            known = self._known_issues()
            if self._is_worker:
                self._join_controller()
            elif self.options.specs and not config.option.collectonly:
                self._prepare(known)
        self.collection.finished = {
            (case, TargetAndSize(key, size)) for case, key, size in self._finished
        }
        shows_output = config.getoption("capture", "fd") == "no"
        self._runner = Runner(self.options, self._targets, known, shows_output)
        config.pluginmanager.register(self._runner, "conformance-runner")
        if self._is_worker or not config.getoption("numprocesses", None):
            self._runner.warm_up()

    def _known_issues(self) -> list[KnownIssue]:
        options = self.options
        frameworks = [spec.framework for spec in options.specs if options.has_bundled_issues]
        issues = known_issues_of(options.issue_files, frameworks)
        if options.uses_records:
            return issues
        return [replace(issue, recorded_on=None) for issue in issues]

    def _prepare(self, known: list[KnownIssue]) -> None:
        writer = ResultsWriter(self.options.report_dir)
        self._config.add_cleanup(writer.close)
        options, workers = self.options, len(self._config.getoption("tx", None) or ())
        self._targets = prepare_targets(options.specs, cluster_options=options.cluster_options)
        ranks_per_host = max(options.sizes) // options.cluster_options.host_count
        for target in self._targets:
            target.require_devices(ranks_per_host, workers or 1)
            if options.launcher == "native":
                target.require_launcher()
        self.recorder = Recorder(self.options, self._targets, known, writer, self._config.rootpath)
        self._config.pluginmanager.register(self.recorder, "conformance-recorder")
        keys = {target.label: target.key for target in self._targets}
        resumed = self.recorder.resumed.results
        self._finished = [(case, keys[label], size) for case, label, size in resumed]
        self._show_progress()

    def _show_progress(self) -> None:
        config = self._config
        terminal = config.pluginmanager.get_plugin("terminalreporter")
        if terminal and terminal.verbosity <= 0 and config.getoption("capture", "fd") != "no":
            terminal.showfspath = False  # the order is by cost, so files would come up repeatedly
            if screen()[0]:
                config.pluginmanager.register(Progress(terminal), "conformance-progress")

    def _join_controller(self) -> None:
        wired = self._config.workerinput  # type: ignore[attr-defined]
        self._targets = [Target.from_wire(target) for target in wired["conformance_targets"]]
        self._finished = wired["conformance_finished"]
        if self._targets:
            # A worker whose controller was killed would finish its case, ranks and all.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def pytest_report_header(self) -> list[str]:
        return [f"target {target.label}: {target.build}" for target in self._targets]

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_make_scheduler(self, config: pytest.Config, log: Any) -> Any:
        from .scheduling import Scheduling  # pytest warns if xdist is imported before it starts

        is_ours = self.options.specs and config.option.dist == "worksteal"
        return Scheduling(config, log, self.options) if is_ours else None

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["conformance_targets"] = [target.to_wire() for target in self._targets]
        node.workerinput["conformance_finished"] = self._finished

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        output = getattr(node, "workeroutput", {})
        self._late_faults += output.get("conformance_late_faults", [])
        self.collection.cases.update(output.get("conformance_cases", []))
        self.collection.too_slow = output.get("conformance_too_slow", self.collection.too_slow)
        self._refusal = output.get("conformance_refusal", self._refusal)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self._finished:
            exitstatus = session.exitstatus = pytest.ExitCode.OK
        has_ended = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if self._runner:
            self._runner.pool.close(orderly=has_ended)
            self._late_faults += map(late_fault_to_wire, self._runner.pool.late_faults)
        if self._is_worker:
            output = self._config.workeroutput  # type: ignore[attr-defined]
            output["conformance_late_faults"] = self._late_faults
            output["conformance_cases"] = sorted(self.collection.cases)
            output["conformance_too_slow"] = self.collection.too_slow
        elif self._refusal:
            pytest.exit(self._refusal, returncode=pytest.ExitCode.USAGE_ERROR)
        elif self.recorder:
            self.recorder.notes += self._notes_on_scope()
            self.recorder.add_late_faults(self._late_faults)
            is_complete = has_ended and not session.shouldfail
            if is_complete:
                user_issues = known_issues_of(self.options.issue_files, frameworks=[])
                self.recorder.audit(user_issues, self.collection.cases)
            try:
                self.recorder.finish(is_complete)
            except SetupError as error:
                pytest.exit(str(error), returncode=pytest.ExitCode.INTERRUPTED)
            if self.recorder.has_failures_beside_reports and exitstatus == pytest.ExitCode.OK:
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _notes_on_scope(self) -> Iterator[str]:
        if self.options.selection.quick:
            yield (
                f"--quick left out {counted(self.collection.too_slow, 'case')} that would need new"
                " interpreters or long waits."
            )
        if self.options.selection.levels:
            yield f"Only {self.options.selection.kind} were run."
        if self.options.shard:
            yield "This is shard {} of {}.".format(*self.options.shard)
        if self._finished:
            yield f"Taken over from the earlier run: {counted(len(self._finished), 'result')}."


@contextlib.contextmanager
def as_usage_error() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise pytest.UsageError(str(error)) from None
