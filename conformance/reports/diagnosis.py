"""One result as text: the cause first, and the next step last."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence

from conformance.results.result import THREAD_HEADING, RankReport, Result

from .blocks import counted
from .script_diagnosis import script_findings

_LINES_SHOWN, _LINE_LENGTH = 14, 200


def diagnosis_text(result: Result, target_options: Sequence[str]) -> str:
    steps = (f"{name}: {command}" for name, command in next_steps(result, target_options).items())
    warnings = [f"Warning: {warning.text}" for warning in result.warnings]
    closing = "\n".join([*warnings, *remarks(result)]).splitlines()
    found = script_findings(result, closing) if result.command else findings(result)
    body = "\n".join([*found, *steps])
    return f"{headline(result)}\n{textwrap.indent(body, '  ')}"


def headline(result: Result) -> str:
    place = f"{result.target}, {counted(result.nproc, 'rank')}"
    if result.hosts > 1:
        place += f" on {result.hosts} hosts"
    if result.device != "cpu":
        place += f", {result.device}"
    return f"{result.status.upper()}  {result.case}   {place}: {result.summary}"


def next_steps(result: Result, target_options: Sequence[str], case: str = "") -> dict[str, str]:
    """Commands by what they are for. `case` stands in for the result's own."""
    where = [*target_options, f"--nproc={result.nproc // result.hosts}"]
    launcher = [f"--launcher={result.launcher}"] if result.launcher != "direct" else []
    file = [result.file] if result.file else []
    case = case or result.case
    steps = {"Run it again": ["test", "--case", case, *file, *where, *launcher]}
    if result.command:
        launcher = ["--launcher=none"] if result.launcher == "none" else []
        if result.command[0] == "--command":  # it decides on both itself
            where, launcher = list(target_options), []
        steps = {"Run it again": ["run", *where, *launcher, *result.command]}
    elif result.status.is_defect and not (result.file or any("--hosts=" in o for o in where)):
        steps["Standalone script"] = ["repro", case, *where]
    return {name: shlex.join(["ddp-conformance", *words]) for name, words in steps.items()}


def findings(result: Result) -> Iterator[str]:
    if result.promise:
        yield f"Promise: {result.promise}"
    yield from (f"{rank.name}  {rank.headline}" for rank in result.ranks)
    if result.details:
        yield from (line[:_LINE_LENGTH] for line in result.details.rstrip().splitlines())
    for rank in result.ranks:
        if not rank.set_aside:
            yield from rank_evidence(rank)
    yield from remarks(result)


def remarks(result: Result) -> Iterator[str]:
    if result.routes:
        yield f"Through: {'; '.join(result.routes)}."
    if result.stands_in:
        yield f"On CPU this only stands in for {result.stands_in}."
    if result.notes:
        yield " ".join(result.notes)
    for issue in result.likely_issues:
        yield f"Likely a known issue: {issue}"
    if result.lost_from:
        yield f"Lost support: it works on {result.lost_from}."
    if known := result.known_issue:
        lead = "Known issue" if known.as_recorded else f"This is not the recorded {known.status}"
        if known.is_race and known.as_recorded:
            lead += ", which does not show in every run"
        yield f"{lead}: {known.cause} {known.link or ''}".rstrip()
        if known.workaround:
            yield f"Workaround: {known.workaround}"
    if (carried := result.carried_over) and not result.recorded_issue:
        yield f"It fails as another release does: {carried.cause} {carried.link or ''}".rstrip()
        if carried.workaround:
            yield f"Workaround: {carried.workaround}"


def rank_evidence(rank: RankReport) -> Iterator[str]:
    """The results file has all of it."""
    parts = {"stack": rank.stack, "native stack": rank.native_stack, "output": rank.output}
    for name, text in parts.items():
        lines = [line for line in _main_thread_first(text).splitlines() if line.strip()]
        # Dumps put the innermost frame first; tracebacks and output put what matters last.
        is_dump = name == "native stack" or "most recent call first" in text
        shown = lines[:_LINES_SHOWN] if is_dump else lines[-_LINES_SHOWN:]
        if shown:
            part = f" ({len(shown)} of {len(lines)} lines)" if len(shown) < len(lines) else ""
            yield f"{rank.name} {name}{part}:"
            yield from (f"    {line[:_LINE_LENGTH]}" for line in shown)


def _main_thread_first(dump: str) -> str:
    """A dump lists it last, and ends with the loaded extensions, which explain nothing."""
    lead, *threads = THREAD_HEADING.split(dump)
    return "".join(
        [lead, *(thread.partition("Extension modules:")[0] + "\n" for thread in reversed(threads))]
    )
