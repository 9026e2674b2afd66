"""The text that goes with a standalone script."""

from conformance.reports.blocks import (
    Block,
    Bullets,
    Heading,
    Paragraph,
    Verbatim,
    counted,
    section,
)
from conformance.reports.diagnosis import findings
from conformance.reports.matrix import setups_table
from conformance.results.result import Result
from conformance.results.runs import Run

from .scripts import Script
from .verification import Outcome

_MOST_INLINE = 150


def bug_report(
    result: Result, run: Run, script: Script, script_name: str, outcome: Outcome
) -> list[Block]:
    place = (
        f"{result.framework} {result.version}, {counted(result.nproc, 'rank')} on {result.device}"
    )
    known = result.explanation
    is_inline = not script.is_zipapp and script.text.count("\n") <= _MOST_INLINE
    check = (
        "It ends with:"
        if outcome.is_alike
        else "It did NOT fail in the same way when it was tried, but with:"
    )
    which = "this" if is_inline else "the attached"
    return [
        Heading(f"{script.title} ({place})", 1),
        Heading("Expected"),
        Paragraph(result.promise or result.case),
        Heading("To reproduce"),
        Paragraph(f"Run {which} script with plain python. It starts its own ranks."),
        *([Verbatim(script.text.rstrip())] if is_inline else []),
        Paragraph(check),
        Verbatim(f"$ python {script_name}\n{outcome.text}"),
        Heading("What the ranks did"),
        Paragraph(f"As seen by ddp-conformance, in {result.case}:"),
        Verbatim("\n".join(findings(result))),
        *section("Likely cause", Bullets([known.reason] if known else [])),
        *section("Environment", setups_table(run)),
    ]
