"""One result as text: the cause first, and the next step last."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..results.result import RankReport, Result

_LINES_SHOWN, _LINE_LENGTH = 14, 200


def diagnosis_text(result: Result, target_options: Sequence[str], file: Path | None = None) -> str:
    """`file` is that of a test which is not bundled."""
    ranks = f"{result.nproc} rank{'s' * (result.nproc != 1)}"
    heading = f"{result.status.upper()}  {result.case}   {result.target}, {ranks}: {result.summary}"
    body = [*_findings(result), f"Run it again: {rerun_command(result, target_options, file)}"]
    return "\n".join([heading, textwrap.indent("\n".join(body), "  ")])


def rerun_command(result: Result, target_options: Sequence[str], file: Path | None = None) -> str:
    words = ["ddp-conformance", "test", *([str(file)] if file else []), "--case", result.case]
    launcher = [f"--launcher={result.launcher}"] if result.launcher != "direct" else []
    return shlex.join([*words, *target_options, f"--nproc={result.nproc}", *launcher])


def _findings(result: Result) -> Iterator[str]:
    if result.promise:
        yield f"Promise: {result.promise}"
    for rank in result.ranks:
        aside = "   (set aside: it had lost a peer)" if rank.set_aside else ""
        yield f"rank {rank.index}  {rank.state}   {rank.location}".rstrip() + aside
    if result.details:
        yield from (line[:_LINE_LENGTH] for line in result.details.rstrip().splitlines())
    for rank in result.ranks:
        if not rank.set_aside:
            yield from _evidence(rank)
    if result.routes:
        yield f"Through: {'; '.join(result.routes)}."
    if result.stands_in:
        yield f"On CPU this only stands in for {result.stands_in}."
    if result.notes:
        yield " ".join(result.notes)
    if known := result.known_issue:
        lead = "Known issue" if known.as_recorded else f"This is not the recorded {known.status}"
        yield f"{lead}: {known.reason} {known.link or ''}".rstrip()
        if known.workaround:
            yield f"Workaround: {known.workaround}"


def _evidence(rank: RankReport) -> Iterator[str]:
    """The results file has all of it."""
    parts = {"stack": rank.stack, "native stack": rank.native_stack, "output": rank.output}
    for name, text in parts.items():
        lines = [line for line in text.splitlines() if line.strip()]
        # Dumps put the innermost frame first; tracebacks and output put what matters last.
        is_dump = name == "native stack" or "most recent call first" in text
        shown = lines[:_LINES_SHOWN] if is_dump else lines[-_LINES_SHOWN:]
        if shown:
            part = f" ({len(shown)} of {len(lines)} lines)" if len(shown) < len(lines) else ""
            yield f"rank {rank.index} {name}{part}:"
            yield from (f"    {line[:_LINE_LENGTH]}" for line in shown)
