"""Programs that follow earlier docs, and files that earlier releases stored, keep working."""

import inspect
import json
import pkgutil
import re
from collections import Counter

import pytest

from conformance.cases.catalogue import case_ids
from conformance.commands import main
from conformance.commands.cli.parser import parser_of
from conformance.commands.qualify.waivers import read_waivers
from conformance.plugin.options import OPTIONS
from conformance.results.known_issues import read_known_issues
from conformance.results.merging import read_and_merge

from .released import FOLDER

LINES = [line for line in (FOLDER / "names.txt").read_text().splitlines() if line[0] != "#"]


def is_offered(line):
    """For a line such as `conformance.interface.groups:Group.all_reduce(tensor, op)`."""
    path, _, listed = line.rstrip(")").partition("(")
    try:
        found = pkgutil.resolve_name(path)
    except ImportError:
        return False
    except AttributeError:
        return is_instance_attribute(path)
    if not listed:
        return True
    parameters = [name for name in inspect.signature(found).parameters if name != "self"]
    positional = [name for name in listed.split(", ") if not name.endswith("=")]
    keywords = re.findall(r"(\w+)=", listed)
    return parameters[: len(positional)] == positional and set(keywords) <= set(parameters)


def is_instance_attribute(path):
    if "." not in path.partition(":")[2]:
        return False
    class_path, _, name = path.rpartition(".")
    return name in inspect.get_annotations(pkgutil.resolve_name(class_path))


def test_no_public_name_or_parameter_has_gone():
    names = [line for line in LINES if ":" in line]
    assert len(names) > 250
    assert [name for name in names if not is_offered(name)] == []


def test_no_documented_flag_has_gone():
    _, parsers = parser_of()
    for command, *flags in (line.split() for line in LINES if ":" not in line):
        offered = OPTIONS if command == "pytest" else parsers[command]._option_string_actions
        assert set(flags) - set(offered) == set(), command


@pytest.mark.parametrize("name", ["paddle-3.3.1", "paddle-2.6.2", "torch-2.13.0", "oneflow-0.9.0"])
def test_stored_results_open_whole(released, name):
    path = released / f"{name}.jsonl"
    _, *stored, _ = map(json.loads, path.read_text().splitlines())
    run = read_and_merge([path])
    assert (len(run.results), run.gaps) == (373, [])
    assert {record["case"] for record in stored} <= set(case_ids())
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
