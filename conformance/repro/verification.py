"""Runs a standalone script, and compares how it fails with how its case did."""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path

from ..cases.mismatches import headline_in
from ..hosts.host import LOCAL
from ..jobs.host_plans import HostPlan
from ..jobs.job import Job
from ..jobs.paths import tidy
from ..jobs.watch import wait_unjudged
from ..results.redaction import unredacted
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target

_SECONDS = 1200
#: What has to match besides the status.
_SIGNATURES = {Status.CRASH: r"SIG[A-Z]+", Status.ERROR: r"raised \w+", Status.WRONG: r"^[^:\n]+:"}


@dataclass(frozen=True)
class Outcome:
    #: What follows the script's RESULT.
    text: str
    output: str
    #: Whether it ended as the case had.
    is_alike: bool


def run_script(script: Path, target: Target, host_plan: HostPlan, result: Result) -> Outcome:
    """Under a reaper, so that none of its processes is left behind."""
    with contextlib.closing(Job(target, 0, [LOCAL])) as job:
        (session,) = job.sessions
        variables = {**host_plan.variables, "TMPDIR": session.folder}
        session.start([([target.runtime.python, str(script.absolute())], variables)])
        wait_unjudged(job, lambda history: history.endings, _SECONDS)
    output, redact = tidy(job.history.launcher_output.text()).strip(), target.redactor()
    _, found, text = f"\n{output}".rpartition("\nRESULT ")
    text = text if found else "broken: it gave no result"
    return Outcome(redact(text), redact(output)[-2000:], ends_alike(text, result))


def ends_alike(text: str, result: Result) -> bool:
    status, _, rest = text.partition(": ")
    if result.status is Status.OBSERVED:
        return result.summary in (status, rest)
    summary = unredacted(headline_in(result.details) or result.summary)
    signature = re.search(_SIGNATURES.get(result.status, "$^"), summary)
    # Without pytest, a bare assert has no message.
    return status == result.status and (not signature or not rest or signature[0] in rest)
