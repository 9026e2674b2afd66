"""Results that are made up for the tests of readers, reports and gates."""

import json

from conformance.results.result import KnownMatch, Result
from conformance.results.runs import Run, Setup
from conformance.results.status import Status

RACE = KnownMatch("error", "It races.", as_recorded=True, is_race=True)
#: Markup, formulas and escape sequences of every format that we write.
HOSTILE = "=1+1 <img src=x onerror=alert(1)></script> | [b]*x*[/b] `y` &amp; \x1b[31m\x07\u2028é"


def result(status="pass", case="a.py::test_a", version="2", nproc=2, level="must", **rest):
    rest = {"summary": f"it is {status}", "target": f"f=={version}", **rest}
    return Result(
        case,
        framework="f",
        version=version,
        nproc=nproc,
        status=Status(status),
        level=level,
        **rest,
    )


def run_of(*results, **setup):
    run = Run({result.target: Setup(version=result.version, **setup) for result in results})
    for result in results:
        run.add(result)
    return run


def lines_of(results, target=None, **header):
    labels = dict.fromkeys(result.target for result in results)
    targets = [{"label": label, "numpy": "2.0", **(target or {})} for label in labels]
    return [
        json.dumps({"type": "header", "format_version": 1, "targets": targets, **header}),
        *(
            json.dumps({"type": "result", **result.to_json()}, ensure_ascii=False)
            for result in results
        ),
        json.dumps({"type": "footer", "results": len(results)}),
    ]


def store(path, results, **header):
    path.write_text("\n".join(lines_of(results, **header)) + "\n", "utf-8")
    return path
