"""Results as JUnit XML, for CI dashboards."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from conformance.results.redaction import printable
from conformance.results.result import Result
from conformance.results.runs import Run

from .blocks import counted
from .diagnosis import diagnosis_text
from .matrix import file_of
from .warnings import weaknesses_of


@dataclass(frozen=True)
class JunitCase:
    suite: str
    classname: str
    name: str
    #: `failure`, `error`, `skipped`, or empty for a pass.
    outcome: str = ""
    message: str = ""
    details: str = ""
    seconds: float = 0.0
    #: What a reader must know even if it passed.
    output: str = ""

    @classmethod
    def of(
        cls, result: Result, run: Run, column: str, outcome: str, remark: str = ""
    ) -> "JunitCase":
        is_bad = outcome in ("failure", "error")
        return cls(
            suite=f"{column}, {counted(result.nproc, 'rank')}",
            classname=file_of(result.case),
            name=f"{result.case.partition('::')[2] or result.case} ({column}, n={result.nproc})",
            outcome=outcome,
            message=f"{result.status}: {result.summary} {remark}".rstrip(),
            details=diagnosis_text(result, run.options_of(result)) if is_bad else "",
            seconds=result.seconds,
            output="\n".join(_limits_of(result, run)),
        )


def _limits_of(result: Result, run: Run) -> Iterator[str]:
    yield from weaknesses_of(result)
    if result.status.is_defect and not run.setups[result.target].confirms:
        yield "It was not confirmed in fresh processes."
    if result.stands_in:
        yield f"On CPU this only stands in for {result.stands_in}."


def column_names(run: Run) -> dict[str, str]:
    """By label. CI services keep a history by name, so a name has a version only if it must."""
    lines = {result.target: result.line for result in run.results.values()}
    counts = Counter(lines.values())
    return {label: line if counts[line] == 1 else label for label, line in lines.items()}


def tests_of(run: Run) -> Iterator[JunitCase]:
    """As pytest would show them: a known issue is skipped, and anything unexpected fails."""
    for problem in (*run.gaps, *run.unexplained):
        yield JunitCase("run", "run", "the run is complete", "error", problem)
    columns = column_names(run)
    for result in run.results.values():
        test = functools.partial(JunitCase.of, result, run, columns[result.target])
        if result.is_unexpected or result.status.is_inconclusive:
            yield test("failure" if result.is_unexpected else "error")
        elif result.status.is_defect:
            yield test("skipped", "(known issue)")
        else:
            yield test("skipped" if result.status.is_untested else "")


def junit_xml(tests: Iterable[JunitCase]) -> str:
    suites: dict[str, list[JunitCase]] = {}
    for test in tests:
        suites.setdefault(test.suite, []).append(test)
    root = ElementTree.Element("testsuites")
    for name, of_suite in suites.items():
        counts = Counter(test.outcome for test in of_suite)
        totals = {
            "failures": counts["failure"],
            "errors": counts["error"],
            "skipped": counts["skipped"],
        }
        suite = _add(root, "testsuite", name=name, tests=len(of_suite), **totals)
        for test in of_suite:
            case = _add(
                suite, "testcase", classname=test.classname, name=test.name, time=test.seconds
            )
            if test.outcome:
                _add(case, test.outcome, message=test.message).text = _legal(test.details)
            if test.output:
                _add(case, "system-out").text = _legal(test.output)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {k: _legal(str(v)) for k, v in attributes.items()})


def _legal(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))
