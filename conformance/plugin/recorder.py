"""Gathers the results in the controlling process, stores them, and shows the matrix."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from conformance.cases.catalogue import case_ids, entry_of
from conformance.cases.promises import Declaration
from conformance.errors import SetupError
from conformance.reports.diagnosis import diagnosis_text
from conformance.reports.files import write_matrix
from conformance.reports.matrix import Matrix
from conformance.reports.overview import overview_text
from conformance.reports.terminal import matrix_text, screen
from conformance.reports.warnings import warnings_of
from conformance.results.cells import Cell
from conformance.results.known_issues import KnownIssue, known_match, unmatched_issues
from conformance.results.redaction import printable
from conformance.results.result import RankReport, Result
from conformance.results.runs import Run
from conformance.results.status import Status
from conformance.results.writer import ResultsWriter
from conformance.supervisor.attempts import may_answer_by_failing
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.worlds.replay import LateFault
from conformance.targets.header import header_of
from conformance.targets.target import Target

from .collection import case_id, columns_of
from .pytest_options import Options
from .pytest_reports import LATE_FAULTS, RESULT
from .resuming import digests_of, run_to_resume

#: With pytest's own lines before and after them, a run's output has at most 70.
_OVERVIEW_LINES = 52
_WARNINGS_SHOWN = 5


def late_fault_to_wire(late: LateFault) -> str:
    fault = late.fault
    found = {"status": fault.status.value, "summary": fault.summary, "culprit": fault.culprit}
    ranks = [asdict(rank) for rank in fault.ranks]
    return json.dumps(
        [late.case, late.spec.target.label, late.spec.size, found, ranks, late.spec.changes]
    )


class Recorder:
    def __init__(
        self,
        options: Options,
        targets: Sequence[Target],
        issues: Sequence[KnownIssue],
        writer: ResultsWriter,
        root: Path,
    ) -> None:
        """`root` is pytest's root directory."""
        self._header = header_of(targets, options.sizes, **options.recorded())
        self.run = Run.of_header(self._header)
        self.resumed = Run()
        if options.resumes:
            self.resumed = run_to_resume(writer.path, self._header, root, issues)
        self._header["resumed"] = bool(self.resumed.gaps or self.resumed.header.get("resumed"))
        self._header["test_files"] = self.resumed.header.get("test_files", {})
        self._root = root
        self._failed_tests: set[str] = set()
        self._tests_with_results: set[str] = set()
        #: Lines for the end of the run, on what it covered.
        self.notes: list[str] = []
        self._remarks: list[str] = []
        self._options = options
        self._targets = {target.key: target for target in targets}
        self._issues = issues
        self._writer = writer
        self._has_begun = False
        self._amended: list[Result] = []

    @property
    def other_tests_failed(self) -> bool:
        """Whether a test without a result failed, such as one that does not use `world`."""
        return bool(self._failed_tests - self._tests_with_results)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.pytest_xdist_node_collection_finished([item.nodeid for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        files = (node_id.partition("::")[0] for node_id in ids)
        self._header["test_files"] |= digests_of(self._root, files)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if data := getattr(report, RESULT, None):
            self._tests_with_results.add(report.nodeid)
            self._record(Result.from_json(json.loads(data)))
            self.add_late_faults(getattr(report, LATE_FAULTS, ()))
        elif report.failed:
            self._failed_tests.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_handlecrashitem(self, crashitem: str, report: pytest.TestReport) -> None:
        size = re.search(r"-n(\d+)\]$", crashitem)
        if not size:
            return
        for column in columns_of(self._options, [int(size[1])]):
            if crashitem.endswith(f"{column.id}]"):
                target = self._targets[column.key]
                file = crashitem.partition("::")[0].rpartition("/")[2]
                result = Result(
                    case=case_id(crashitem, file, column),
                    target=target.label,
                    framework=target.framework.name,
                    version=target.build.version,
                    nproc=column.size,
                    status=Status.BROKEN,
                    summary="the pytest worker died",
                    **target.circumstances(),
                )
                setattr(report, RESULT, json.dumps(result.to_json()))

    def add_late_faults(self, late_faults: Sequence[str]) -> None:
        """Replace the verdicts of the cases that broke their worlds later on."""
        targets = {target.label: target for target in self._targets.values()}
        for case, label, size, found, ranks, changes in map(json.loads, late_faults):
            earlier = self.run.results.get((case, label, size))
            redactor = targets[label].redactor(changes)
            summary = redactor(found["summary"])
            if not earlier:
                self.run.unexplained.append(
                    f"A world of {label} failed after its cases had ended, and no case repeats"
                    f" it alone: {summary}. --isolate may show which case it is."
                )
            elif earlier.status.is_defect:  # the first fault keeps the status
                self.run.unexplained.append(f"{case} also broke {label} later: {summary}.")
            else:
                reports = tuple(RankReport(**rank) for rank in ranks)
                fault = Fault(Status(found["status"]), found["summary"], found["culprit"], reports)
                self._amended.append(redactor.result(self._with_fault(earlier, fault)))
                self._record(self._amended[-1])

    def _with_fault(self, earlier: Result, fault: Fault) -> Result:
        note = "It came after the case had ended, and again in fresh processes."
        status, is_bundled = fault.status, not earlier.file
        result = replace(earlier, culprit=fault.culprit, ranks=fault.ranks, notes=(note,))
        declared = entry_of(earlier.case).declaration if is_bundled else Declaration(earlier.level)
        if may_answer_by_failing(declared, is_bundled):
            return replace(
                result, summary=status.value, observation=status.value, details=fault.summary
            )
        result = replace(
            result,
            status=status,
            summary=fault.summary,
            observation=None,
            attempts={status.value: 1},
            lost_from=None,
        )
        return replace(result, known_issue=known_match(self._issues, Cell.of(result), result))

    def audit(self, user_issues: Sequence[KnownIssue], collected: Collection[str]) -> None:
        """Note the user's known issues that match nothing."""
        if user_issues:
            cases = {*collected, *case_ids()}
            self._remarks += unmatched_issues(user_issues, self.run.results.values(), cases)

    @property
    def has_failures_beside_reports(self) -> bool:
        """Those that came after their tests had been reported, or before the run was resumed."""
        results = (*self._amended, *self.resumed.results.values())
        return bool(self.run.unexplained) or any(result.is_unexpected for result in results)

    def finish(self, is_complete: bool) -> None:
        if not (self._has_begun or (self.resumed.results and is_complete)):
            return
        self._begin()
        if is_complete:
            self._writer.finish(results=len(self.run.results), unexplained=self.run.unexplained)
        else:
            self.run.gaps.append("The run was interrupted, so results are missing.")
        write_matrix(Matrix(self.run), self._writer.folder)

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if not self.run.results:
            return
        late = [diagnosis_text(result, self.run.options_of(result)) for result in self._amended]
        if late or self.run.unexplained:
            terminalreporter.section("late faults", red=True)
        for text in late + self.run.unexplained:
            terminalreporter.line(text)
        terminalreporter.section("compatibility matrix")
        matrix, width, has_colour = Matrix(self.run), screen()[0], terminalreporter.hasmarkup
        warnings = [*self.run.gaps, *warnings_of(self.run), *self._remarks]
        results = list(self.run.results.values())
        if all(result.status is Status.SKIPPED for result in results):
            warnings.insert(0, f"Every case was skipped, the first because: {results[0].summary}")
        if terminalreporter.verbosity > 0:
            terminalreporter.write(matrix_text(matrix, width, has_colour))
        else:
            if len(warnings) > _WARNINGS_SHOWN:
                warnings[_WARNINGS_SHOWN:] = [f"{len(warnings) - _WARNINGS_SHOWN} more; see -v."]
            height = _OVERVIEW_LINES - len(warnings) - len(self.notes)
            terminalreporter.write(overview_text(matrix, height, width, has_colour))
        for text in warnings:
            terminalreporter.line(f"WARNING: {printable(text)}", yellow=True)
        exposure = self._options.cluster_options.exposure
        if exposure and any(not result.file for result in self.run.results.values()):
            terminalreporter.line(exposure)
        for text in self.notes:
            terminalreporter.line(text)
        terminalreporter.line(f"Results: {self._writer.path}")
        terminalreporter.line(f"Full report: {self._writer.folder / 'matrix.html'}, also as .md")

    def _begin(self) -> None:
        """Not sooner, so that a run which never gets to a case leaves earlier results in place."""
        if not self._has_begun:
            self._writer.begin(self.resumed.results.values(), **self._header)
            self._has_begun = True
            self.run.results.update(self.resumed.results)
            self.run.unexplained += self.resumed.unexplained

    def _record(self, result: Result) -> None:
        try:
            self._begin()
            self.run.add(result)
            self._writer.add(result)
        except SetupError as error:
            pytest.exit(str(error), returncode=pytest.ExitCode.INTERRUPTED)
