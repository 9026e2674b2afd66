"""What weakens the verdicts of a run. Every format shows it."""

from collections.abc import Iterator

from conformance.results.result import Result
from conformance.results.runs import Run


def warnings_of(run: Run) -> Iterator[str]:
    for label, setup in run.setups.items():
        if not setup.confirms:
            yield f"The defects of {label} were not confirmed in fresh processes."
    for result in sorted(run.results.values(), key=lambda result: result.key):
        for text in weaknesses_of(result):
            yield f"{result.case} is {result.status} on {result.target}. {text}"


def weaknesses_of(result: Result) -> Iterator[str]:
    yield from (warning.text for warning in result.warnings)
    if result.flaky:
        counts = ", ".join(f"{count} {status}" for status, count in result.attempts.items())
        yield f"It is flaky: {counts}."
