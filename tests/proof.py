"""Show that every `must` and `should` can fail: `python -m tests.proof`.

A test function is proven by a known issue of a real release, or by a planted fault, that makes it
`wrong` or `hang`. An `error` or a `crash` proves nothing, since the test's own check never ran.
"""

import sys
import tempfile
from pathlib import Path

from conformance.cases.catalogue import catalogue
from conformance.results.known_issues import bundled_known_issues
from conformance.results.patterns import matches_case
from conformance.targets.frameworks import installed_frameworks

from .commands import CLI, ROOT, run
from .faulty import FAULTS
from .wheels import register_adapter

PROOFS = ("wrong", "hang")


def failed_by(fault, entries, folder):
    """The ids of those catalogue entries that the fault fails."""
    register_adapter(folder / "site", fault.name, f"{fault.__module__}:{fault.__name__}")
    failed = set()
    for size in sorted({max(2, entry.declaration.ranks) for entry in entries}):
        chosen = [f"--case={e.id}" for e in entries if max(2, e.declaration.ranks) == size]
        options = [f"--framework={fault.name}", f"--nproc={size}", "--no-confirm", *chosen]
        variables = {"PYTHONPATH": f"{folder / 'site'}:{ROOT}"}
        ended = run(CLI, "test", *options, report=folder / f"report{size}", env=variables)
        assert ended.records, ended.output
        results = [
            record
            for record in ended.results.values()
            if record["status"] in PROOFS and not (record["known_issue"] or {}).get("as_recorded")
        ]
        failed |= {result["case"].partition("[")[0] for result in results}
    return failed


def failed_by_issues(issues):
    coverages = [issue.coverage for issue in issues if issue.status.value in PROOFS]
    return {
        entry.id
        for entry in catalogue()
        if any(coverage.names(case) for coverage in coverages for case in entry.cases())
    }


def failed_by_real_releases():
    frameworks = installed_frameworks().values()
    return failed_by_issues([issue for one in frameworks for issue in bundled_known_issues(one)])


def main():
    promises = [entry for entry in catalogue() if entry.declaration.level != "observe"]
    proven = failed_by_real_releases()
    print(f"real releases fail {len(proven)}")
    useless = []
    for fault in FAULTS:
        aimed = [e for e in promises if any(matches_case(aim, e.id) for aim in fault.aims)]
        with tempfile.TemporaryDirectory() as folder:
            failed = failed_by(
                fault, [e for e in aimed if e.id not in proven] or aimed, Path(folder)
            )
        print(f"{fault.name} fails {len(failed)}", flush=True)
        proven |= failed
        useless += [] if failed else [fault.name]
    unproven = [entry.id for entry in promises if entry.id not in proven]
    print(f"{len(promises) - len(unproven)} of {len(promises)} promises can fail")
    for line in [
        *(f"never failed: {id}" for id in unproven),
        *(f"unnoticed: {n}" for n in useless),
    ]:
        print(line)
    return int(bool(unproven or useless))


if __name__ == "__main__":
    sys.exit(main())
