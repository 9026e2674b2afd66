"""Programs and files from commit 8d34b77 keep working."""

import ast
import inspect
import json
import re
from collections import Counter

import pytest

from conformance.cases.catalogue import case_ids
from conformance.commands import main
from conformance.commands.qualify.waivers import read_waivers
from conformance.interface.emitter import Emitter
from conformance.interface.tracing import Tracer
from conformance.interface.watching import Watcher
from conformance.results.known_issues import read_known_issues
from conformance.results.merging import read_and_merge

from .cli import ROOT
from .released import FOLDER, definitions, public_names


def test_no_public_name_flag_or_parameter_has_gone():
    released = (FOLDER / "names.txt").read_text().splitlines()
    assert len(released) > 1000
    # torch's `fit` module re-exports this class, which now inherits `fit`.
    borrowed = re.compile(r"adapters/(lightning/fit.py Lightning|torch/loops.py Torch)Fitter")
    names = public_names(ROOT)
    names += [borrowed.sub("adapters/torch/fit.py LightningFitter", name) for name in names]
    moved = set(released) - set(names)
    inherited = definitions(ast.parse(inspect.getsource(Emitter)).body[0].body, "")
    assert {name.partition(".py ")[2].partition(".")[2] for name in moved} <= set(inherited)
    assert issubclass(Tracer, Emitter) and issubclass(Watcher, Emitter)


@pytest.mark.parametrize("name", ["paddle-3.3.1", "paddle-2.6.2", "torch-2.13.0", "oneflow-0.9.0"])
def test_stored_results_open_whole(released, name):
    path = released / f"{name}.jsonl"
    _, *stored, _ = map(json.loads, path.read_text().splitlines())
    run = read_and_merge([path])
    assert (len(run.results), run.gaps) == (373, [])
    assert {one["case"] for one in stored} <= set(case_ids())
    for old, result in zip(stored, run.results.values(), strict=True):
        new = json.loads(json.dumps({"type": "result", **result.to_json()}))
        known = old.pop("known_issue") or {}
        assert {key: new[key] for key in old} == old
        assert {key: new["known_issue"][key] for key in known} == known


def test_stored_known_issues_still_explain_stored_results(released):
    file, results = FOLDER / "known_issues.toml", str(released / "paddle-3.3.1.jsonl")
    statuses = Counter(issue.status.value for issue in read_known_issues(file))
    assert statuses == {"wrong": 6, "error": 4, "hang": 2, "crash": 1}
    assert main(["known-issues", results, f"--file={file}", "--no-bundled-issues"]) == 0


def test_stored_waivers_still_excuse(released, tmp_path):
    assert len(read_waivers(FOLDER / "waivers.toml")) == 2
    options = [f"--results={released / 'paddle-3.3.1.jsonl'}", f"--report-dir={tmp_path}"]
    options += ["--case=test_all_reduce.py", f"--waivers={FOLDER / 'waivers.toml'}"]
    assert main(["qualify", "--framework=paddle", *options]) == 0


def test_stored_results_are_not_asked_for_later_cases(released, tmp_path, capsys):
    stored = released / "paddle-3.3.1.jsonl"
    options = [f"--results={stored}", f"--baseline={stored}", f"--report-dir={tmp_path}"]
    options = ["qualify", "--framework=paddle", "--gate=regressions", *options]
    assert main(options) == 0
    assert "QUALIFIED on 297 of" in capsys.readouterr().out
    assert main([*options, "--case=test_launchers.py"]) == 0
    assert main([*options, "--case=test_sweeps.py"]) == main([*options, "--thorough"]) == 2
