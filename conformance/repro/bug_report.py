"""The text that goes with a standalone script."""

from ..reports.blocks import Block, Bullets, Heading, Paragraph, Verbatim, counted, section
from ..reports.diagnosis import findings
from ..reports.matrix import setups_table
from ..results.result import Result
from ..results.runs import Run
from .verification import Outcome


def bug_report(result: Result, run: Run, script_name: str, outcome: Outcome) -> list[Block]:
    place = (
        f"{result.framework} {result.version}, {counted(result.nproc, 'rank')} on {result.device}"
    )
    known = result.recorded_issue
    check = (
        "It ends with:"
        if outcome.is_alike
        else "It did NOT fail in the same way when it was tried, but with:"
    )
    return [
        Heading(f"{result.status}: {result.summary} ({place})", 1),
        Heading("Expected"),
        Paragraph(result.promise or result.case),
        Heading("To reproduce"),
        Paragraph(f"Run the attached script, which starts its own ranks. {check}"),
        Verbatim(f"$ python {script_name}\nRESULT {outcome.text}"),
        Heading("What the ranks did"),
        Paragraph(f"As seen by ddp-conformance, in {result.case}:"),
        Verbatim("\n".join(findings(result))),
        *section("Likely cause", Bullets([known.reason] if known else [])),
        *section("Environment", setups_table(run)),
    ]
