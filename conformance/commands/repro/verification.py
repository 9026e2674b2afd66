"""Runs a standalone script, and compares how it fails with how its case did."""

import contextlib
import re
import signal
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from conformance.results.result import Result
from conformance.results.signatures import Signature
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.jobs.host_plans import HostPlan
from conformance.supervisor.jobs.job import Job
from conformance.supervisor.jobs.paths import tidy
from conformance.supervisor.jobs.watch import wait_unjudged
from conformance.targets.hosts.host import LOCAL
from conformance.targets.target import Target

_SECONDS = 1200
_ASSERTION = re.compile(r"^ *((?:np\.testing\.assert_|assert ).*)", re.MULTILINE)
#: A framework's own exception can have any name, but it comes with its module's.
_RAISED = re.compile(
    r"^(?:[\w.]+\.)?(\w*(?:Error|Exception)\b.*|(?<=\.)[A-Z]\w+: .*)", re.MULTILINE
)
_SLIPS = ("NameError", "ImportError", "ModuleNotFoundError", "SyntaxError", "IndentationError")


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
    if zipfile.is_zipfile(script):
        _, has_result, text = f"\n{output}".rpartition("\nRESULT ")
        if not has_result:
            text = f"broken: the zipapp ended with {output.splitlines()[-1:]}"
        is_alike = ends_alike(text, result)
    else:
        codes = [ending.code for of_host in job.history.endings.values() for ending in of_host]
        endings = list(_endings(output, codes, script.read_text("utf-8")))
        alike = [ending for ending in endings if ends_alike(ending, result)]
        text, is_alike = [*alike, *endings][0], bool(alike)
    return Outcome(redact(text), redact(output), is_alike)


def _endings(output: str, own_codes: list[int], script: str) -> Iterator[str]:
    """All that a short script shows. One rank's failure often brings on another in its peers."""
    output = re.sub(r"\[rank\d+\]: ?", "", output)  # a framework may label each line
    listed = re.search(r"The ranks exited with \[(.*)\]", output)
    codes = [int(code) for code in listed[1].split(",")] if listed else own_codes
    raised = _RAISED.findall(output)
    if slip := next((error for error in raised if error.startswith(_SLIPS)), None):
        yield f"broken: the script raised {slip}"
        return
    is_in_assertion = any(line in output for line in _ASSERTION.findall(script))
    if is_in_assertion and any(x.startswith("AssertionError") for x in raised):
        yield "wrong: its assertion fails"
        raised = [error for error in raised if not error.startswith("AssertionError")]
    yield from (f"crash: a rank died of {signal.Signals(-code).name}" for code in codes if code < 0)
    yield from (f"error: a rank raised {error}" for error in raised)
    yield from (f"crash: a rank exited with code {code}" for code in codes if code > 1)
    before, has_timed_out, _ = output.partition("Timeout (")
    if has_timed_out and not _RAISED.search(before):  # its peers raise once it has gone
        yield "hang: a rank was still blocked when its time was up"
    yield "broken: it failed in another way" if any(codes) or not codes else "pass: it ends well"


def ends_alike(text: str, result: Result | Attempt) -> bool:
    """`text` is a status, a colon and what the script said. Its words are not the case's own."""
    status, _, said = text.partition(": ")
    if result.status is Status.OBSERVED:
        return result.summary in (status, said)
    if status != result.status or not result.signature:
        return status == result.status
    shown = Signature.of_summary(result.status, said, details=said)
    # Only a comparison's headline is the same in a script. A hang's calls have other names there.
    subject = shown.subject if result.status is Status.WRONG else ""
    return Signature(result.status, subject, shown.kind).matches(result.signature)
