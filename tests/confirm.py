"""Confirm every bundled known issue without this package: `python -m tests.confirm [TEXT]`.

Each gets its written script, or else one that is printed from its cases. The script runs in the
newest recorded release that the issue covers. TEXT chooses the issues whose file, line or reason
holds it. The short scripts are kept beside the known issues, for the reports.
"""

import contextlib
import functools
import itertools
import sys
import tempfile
from pathlib import Path

import tomlkit
from packaging.version import Version

from benchmarks.publish import COLUMNS
from conformance.cases.catalogue import entry_of
from conformance.commands.repro.printing.code import Unprintable
from conformance.commands.repro.recording import Bench
from conformance.commands.repro.scripts import plan_of, printed, written
from conformance.commands.repro.verification import run_script
from conformance.interface.registry import installed_frameworks
from conformance.results.confirmed_scripts import FILE_NAME, scripts_beside
from conformance.results.known_issues import bundled_known_issues
from conformance.results.patterns import Selection
from conformance.supervisor.attempts import Attempt
from conformance.supervisor.worlds.pool import Freshness
from conformance.targets.preparation import prepare_targets
from conformance.targets.specs import parse_specs

_MOST_CASES, _RUNS_OF_A_RACE = 4, 5


def release_for(issue):
    """With the strategy to run it under, unless that is the default."""
    releases = (column.partition(":")[0].partition("==") for column in COLUMNS)
    versions = [version for name, _, version in releases if name == issue.applies_to.framework]
    newest = max(issue.applies_to.versions.filter(versions), key=Version)
    return f"{issue.applies_to.framework}=={newest}", issue.applies_to.strategy[:1]


def cases_of(issue):
    """Those of sweeps first, since their scripts are shorter."""
    declarations = Selection(issue.applies_to.cases).declarations()
    expected = filter(issue.applies_to.expects_failure, declarations)
    return sorted(expected, key=lambda case: declarations[case].sweep is None)[:_MOST_CASES]


def scripts_of(issue, target, least, bench_of):
    """Each with its rank count, and the failure that it should show."""
    if script := written(target, issue, least):
        yield script, least, Attempt(issue.status, issue.summary_contains)
        return
    for case in cases_of(issue):
        size = max(least, entry_of(case).declaration.ranks)
        recording = bench_of(size).record(entry_of(case), case, Freshness.UNUSED)
        seen = recording.attempt
        if seen.status.is_defect and issue.excuses(bench_of(size).cell(case), seen):
            with contextlib.suppress(Unprintable):
                yield printed(target, case, size, recording), size, seen


def shows(issue, outcome):
    is_error = outcome.text.startswith("error")
    has_text = not is_error or issue.summary_contains in outcome.output
    # Freed memory gives another signal from run to run.
    may_vary = issue.sometimes and issue.status == "crash" and not issue.summary_contains
    return (outcome.is_alike or (may_vary and "died of SIG" in outcome.text)) and has_text


def confirm(issue, target, bench_of, folder):
    """The first short script that shows the issue, or else the first long one."""
    least = next(size for size in itertools.count(2) if issue.applies_to.nproc.contains(str(size)))
    path, found = Path(folder, "script.py"), None
    for script, size, seen in scripts_of(issue, target, least, bench_of):
        path.write_text(script.text)
        for _ in range(_RUNS_OF_A_RACE if issue.sometimes else 1):
            outcome = run_script(path, target, plan_of(target, size), seen)
            if shows(issue, outcome):
                break
        else:
            print(f"{script.title} gave {outcome.text}\n{outcome.output}", flush=True)
            continue
        if script.is_short:
            return script
        found = found or script
    return found


def confirm_on(release, strategies, issues):
    """They share their benches, so that the framework is imported once for all the printing."""
    (target,) = prepare_targets(parse_specs([release], use_current=False, strategies=strategies))
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        bench_of = functools.cache(
            lambda size: stack.enter_context(contextlib.closing(Bench(target, size)))
        )
        for issue in issues:
            script = confirm(issue, target, bench_of, folder)
            outcome = f"{script.text.count(chr(10))} lines" if script else "NOT CONFIRMED"
            print(f"{outcome:>13}  {target.key}: {issue.reason[:80]}", flush=True)
            yield issue, script


def keep(confirmed, bundled):
    """Where entries share a reason, the script of the newest release stays."""
    for file in {issue.file for issue, _ in confirmed}:
        new = {issue.reason: s.text for issue, s in confirmed if issue.file == file and s.is_short}
        known, reasons = {**scripts_beside(file), **new}, (issue.reason for issue in bundled)
        kept = {reason: known[reason] for reason in reasons if reason in known}
        file.with_name(FILE_NAME).write_text(scripts_text(kept), "utf-8")


def scripts_text(scripts):
    tables = [
        {"reason": reason, "text": tomlkit.string(text, literal=True, multiline=True)}
        for reason, text in scripts.items()
    ]
    return f"# `make confirm` writes this file.\n\n{tomlkit.dumps({'script': tables})}"


def main(text=""):
    bundled = [
        issue
        for adapter in installed_frameworks().values()
        for issue in bundled_known_issues(adapter)
    ]
    issues = [issue for issue in bundled if text in f"{issue.place} {issue.reason}"]
    groups = itertools.groupby(sorted(issues, key=release_for), release_for)
    confirmed = [pair for key, group in groups for pair in confirm_on(*key, group) if pair[1]]
    short = sum(script.is_short for _, script in confirmed)
    keep(confirmed, bundled)
    print(f"{len(confirmed)} of {len(issues)} are confirmed, {short} in at most 60 lines")
    return int(len(confirmed) < len(issues))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
