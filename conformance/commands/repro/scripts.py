"""Finds the shortest script that fails as a case does."""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path

from conformance.cases.catalogue import entry_of
from conformance.errors import SetupError
from conformance.progress import say
from conformance.reports.blocks import counted
from conformance.reports.files import write_file
from conformance.results.carrying_over import nearest_issues
from conformance.results.cells import Cell
from conformance.results.factor_sets import split
from conformance.results.known_issues import KnownIssue, bundled_known_issues, issue_of
from conformance.results.result import Result
from conformance.results.status import Status
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.jobs.faults import Fault
from conformance.supervisor.jobs.host_plans import HostPlan, host_plans
from conformance.supervisor.worlds.pool import Freshness
from conformance.targets.target import Target

from .archive import main_module, write_archive
from .framing import MOST_LINES, printed_script, written_script
from .printed_calls import calls_of
from .printing.code import Unprintable
from .recording import Bench, Recording
from .verification import Outcome, run_script


@dataclass(frozen=True)
class Script:
    #: It names the API, if that is known, and the symptom.
    title: str
    #: Of a zipapp, its `__main__.py`.
    text: str
    is_zipapp: bool = False

    @property
    def is_short(self) -> bool:
        return self.text.count("\n") <= MOST_LINES


def write_script(
    path: Path, zipapp_path: Path, target: Target, result: Result
) -> tuple[Script, Path, Outcome]:
    """Each plain script is run, until one fails as the case did. Otherwise a zipapp is written."""
    host_plan = plan_of(target, result.nproc)
    for script in _plain_scripts(target, result):
        write_file(path, script.text)
        say(f"Running {path} ({counted(len(script.text.splitlines()), 'line')})")
        outcome = run_script(path, target, host_plan, result)
        if outcome.is_alike:
            return script, path, outcome
        path.unlink()
    main = main_module(target.framework, result, host_plan.node)
    write_archive(zipapp_path, main, target.framework)
    say(f"Running {zipapp_path}, a zipapp of the case and the adapter")
    script = Script(_title("", result.case, result), main, is_zipapp=True)
    return script, zipapp_path, run_script(zipapp_path, target, host_plan, result)


def plan_of(target: Target, size: int) -> HostPlan:
    try:
        (host_plan,) = host_plans(target, size, port=0)
    except Fault as fault:
        raise SetupError(f"the script {fault.summary}") from None
    return host_plan


def printed(target: Target, case: str, size: int, recording: Recording) -> Script:
    spelling = target.framework.spelling(target.strategy)
    if not spelling or target.is_on_device:
        raise Unprintable("there is no printer for this adapter and device")
    subject, calls = calls_of(recording, spelling, size)
    title = _title(subject, case, recording.attempt)
    return Script(title, printed_script(f"{title} ({target.label}).", calls, spelling, size))


def written(target: Target, issue: KnownIssue, size: int) -> Script | None:
    spelling = target.framework.spelling(target.strategy)
    if not (issue.script and spelling) or target.is_on_device:
        return None
    text = written_script(issue.script.read_text("utf-8"), spelling, size)
    return Script(" ".join(text.split('"""')[1].split()).rstrip("."), text)


def _plain_scripts(target: Target, result: Result) -> list[Script]:
    """The printed script and the known issue's, where there are any. Short ones come first."""
    entry, case, size = entry_of(result.case), result.case, result.nproc
    bundled = bundled_known_issues(target.framework)
    recorded = issue_of(bundled, result) if result.recorded_issue else None
    nearest = nearest_issues(bundled, Cell.of(result), result)
    issues = [recorded] if recorded else [issue for issue, _ in nearest]
    found = [written(target, issue, size) for issue in issues[:1]]
    if result.status.is_defect and target.framework.spelling(target.strategy):
        with contextlib.closing(Bench(target, size)) as bench:
            recording = bench.record(entry, case, Freshness.UNUSED)
        try:
            found.insert(0, printed(target, case, size, recording))
        except Unprintable as reason:
            say(f"The case's calls cannot be printed: {reason}.")
    return sorted(filter(None, found), key=lambda script: not script.is_short)


def _title(subject: str, case: str, seen: Result | Attempt) -> str:
    test, label = split(case.partition("::test_")[2])
    kind = seen.signature.kind if seen.signature else ""
    symptom = {
        Status.WRONG: "silently gives wrong values",
        Status.ERROR: f"raises {kind or 'an error'}",
        Status.CRASH: f"dies of {kind}" if kind.startswith("SIG") else "ends the process",
        Status.HANG: "hangs",
    }.get(seen.status, f"gives {seen.summary}")
    is_sweep = entry_of(case).declaration.sweep is not None
    words = [*([] if is_sweep else [test]), *re.split("[-+]", label)]
    circumstances = ", ".join(word.replace("_", " ") for word in words if word not in ("", "base"))
    title = f"{subject or 'Data parallelism'} {symptom}"
    return f"{title}: {circumstances}" if circumstances else title
