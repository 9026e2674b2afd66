"""Runs a standalone script, and compares how it fails with how its case did."""

import contextlib
import re
import signal
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..cases.mismatches import headline_in
from ..hosts.host import LOCAL
from ..jobs.host_plans import HostPlan
from ..jobs.job import Job
from ..jobs.paths import tidy
from ..jobs.watch import wait_unjudged
from ..plugin.attempts import Attempt
from ..results.redaction import unredacted
from ..results.result import Result
from ..results.status import Status
from ..targets.target import Target

_SECONDS = 1200
_ASSERTION = re.compile(r"^ *((?:np\.testing\.assert_|assert ).*)", re.MULTILINE)
#: A framework's own exception can have any name, but it comes with its module's.
_RAISED = re.compile(
    r"^(?:[\w.]+\.)?(\w*(?:Error|Exception)\b.*|(?<=\.)[A-Z]\w+: .*)", re.MULTILINE
)
_SLIPS = ("NameError", "ImportError", "ModuleNotFoundError", "SyntaxError", "IndentationError")
#: What has to match besides the status.
_SIGNATURES = {Status.CRASH: r"SIG[A-Z]+", Status.ERROR: r"raised \w+", Status.WRONG: r"^[^:\n]+:"}


@dataclass(frozen=True)
class Outcome:
    #: A status, a colon and a few words.
    text: str
    output: str
    #: Whether it ended as the case had.
    is_alike: bool


def run_script(
    script: Path, target: Target, host_plan: HostPlan, result: Result | Attempt
) -> Outcome:
    """Under a reaper, so that none of its processes is left behind."""
    with contextlib.closing(Job(target, 0, [LOCAL])) as job:
        (session,) = job.sessions
        # Unbuffered ranks that fail together would write their tracebacks into each other's lines.
        variables = {**host_plan.variables, "TMPDIR": session.folder, "PYTHONUNBUFFERED": ""}
        session.start([([target.runtime.python, str(script.absolute())], variables)])
        wait_unjudged(job, lambda history: history.endings, _SECONDS)
    output, redact = tidy(job.history.launcher_output.text()).strip(), target.redactor()
    _, is_long, text = f"\n{output}".rpartition("\nRESULT ")
    if is_long:
        is_alike = ends_alike(text, result)
    else:
        codes = [ending.code for own in job.history.endings.values() for ending in own]
        endings = list(_endings(output, codes, script.read_text("utf-8")))
        alike = [one for one in endings if _is_symptom(one, result)]
        text, is_alike = [*alike, *endings][0], bool(alike)
    return Outcome(redact(text), redact(output), is_alike)


def _endings(output: str, own_codes: list[int], script: str) -> Iterator[str]:
    """All that a short script shows. One rank's failure often brings on another in its peers."""
    output = re.sub(r"\[rank\d+\]: ?", "", output)  # a framework may label each line
    listed = re.search(r"The ranks exited with \[(.*)\]", output)
    codes = [int(one) for one in listed[1].split(",")] if listed else own_codes
    raised = _RAISED.findall(output)
    if slip := next((one for one in raised if one.startswith(_SLIPS)), None):
        yield f"broken: the script raised {slip}"
        return
    is_in_assertion = any(line in output for line in _ASSERTION.findall(script))
    if is_in_assertion and any(x.startswith("AssertionError") for x in raised):
        yield "wrong: its assertion fails"
        raised = [one for one in raised if not one.startswith("AssertionError")]
    yield from (f"crash: a rank died of {signal.Signals(-code).name}" for code in codes if code < 0)
    yield from (f"error: a rank raised {one}" for one in raised)
    yield from (f"crash: a rank exited with code {code}" for code in codes if code > 1)
    before, has_timed_out, _ = output.partition("Timeout (")
    if has_timed_out and not _RAISED.search(before):  # its peers raise once it has gone
        yield "hang: a rank was still blocked when its time was up"
    yield "broken: it failed in another way" if any(codes) or not codes else "pass: it ends well"


def _is_symptom(ending: str, result: Result | Attempt) -> bool:
    status, _, rest = ending.partition(": ")
    signature = re.search(r"SIG[A-Z]+|raised \w+|exited with code \d+|$", result.summary)
    return status == result.status and bool(signature and signature[0] in rest)


def ends_alike(text: str, result: Result | Attempt) -> bool:
    status, _, rest = text.partition(": ")
    if result.status is Status.OBSERVED:
        return result.summary in (status, rest)
    summary = unredacted(headline_in(result.details) or result.summary)
    signature = re.search(_SIGNATURES.get(result.status, "$^"), summary)
    # Without pytest, a bare assert has no message.
    return status == result.status and (not signature or not rest or signature[0] in rest)
