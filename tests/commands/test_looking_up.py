"""`list` and `explain`, which need no framework."""

import pytest

from conformance.cases.catalogue import case_ids, catalogue
from conformance.commands import main
from conformance.commands.repro.outline import outline_of
from conformance.interface.registry import installed_frameworks
from conformance.results.confirmed_scripts import scripts_beside
from conformance.results.known_issues import bundled_issues_of
from tests.samples import result, store

HALF = "test_all_reduce.py::test_all_reduce_dtypes[float16]"


@pytest.fixture
def ask(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


def test_list_has_a_line_for_each_case(ask):
    code, lines, _ = ask("list")
    assert (code, [line.split()[0] for line in lines.splitlines()]) == (0, case_ids())


def test_list_filters(ask):
    _, lines, _ = ask("list", "--level=must", "--case=test_all_reduce.py", "OWN", "float16")
    assert lines == f"{HALF}  must     All-reduce sums in the tensor's own dtype.\n"
    on_stack = ask("list", "--framework=deepspeed==0.19.0")[1]
    assert ("test_loops.py" in on_stack, HALF in on_stack) == (True, False)
    assert "test_sweeps.py" not in ask("list", "--quick")[1]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["list", "--level=may"], "--level takes must, should, observe"),
        (["list", "zebra"], "no case fits"),
        (["list", "--framework=padle"], "Did you mean 'paddle'?"),
        (["explain", "test_all_reduse_ops"], "Did you mean"),
        (["explain", "test_all_reduce.py"], "matches several tests"),
    ],
)
def test_bad_usage(ask, words, text):
    code, _, errors = ask(*words)
    assert (code, text in errors) == (2, True), errors


def test_explain_has_the_promise_the_code_and_each_release(ask, tmp_path):
    stored = store(tmp_path / "r.jsonl", [result("hang", HALF)])
    code, text, _ = ask("explain", HALF.partition("::")[2], f"--results={stored}")
    rows = [" ".join(line.split()) for line in text.splitlines()]
    assert code == 0
    assert {"paddle==2.6.2 pass, at 2 ranks", "f==2 (yours) hang, at 2 ranks"} <= set(rows)
    for part in ("own dtype", "rank.group.all_reduce(", "1 + 1 gives inf", "Reduce in float32"):
        assert part in text


def test_explain_names_a_release_once_and_says_where_it_has_no_result(ask):
    _, text, _ = ask("explain", "test_all_reduce_of_a_column")
    rows = dict(line.split(maxsplit=1) for line in text.splitlines() if line.startswith("torch=="))
    assert (rows["torch==2.13.0+cpu"], "torch==2.13" in rows) == ("wrong, at 2 ranks", False)
    assert rows["torch==2.14"] == "wrong, by its known issue"


def test_explain_spells_a_combination_out(ask):
    _, text, _ = ask("explain", "test_collective[gather-strided]")
    assert all(part in text for part in ("inputs: strided", "dist.gather(", "ignores the strides"))


def test_every_test_has_an_outline():
    for entry in catalogue():
        for case in list(entry.cases())[:: 40 if entry.declaration.sweep else 99]:
            assert outline_of(entry, case).startswith("# " if entry.declaration.sweep else "def ")


def test_the_confirmed_scripts_are_those_of_todays_known_issues():
    issues = [issue for name in installed_frameworks() for issue in bundled_issues_of(name)]
    reasons = {(issue.file, issue.reason) for issue in issues}
    kept = {(file, r): text for file, _ in reasons for r, text in scripts_beside(file).items()}
    assert kept.keys() <= reasons, "run `make confirm`"
    written = {(issue.file, issue.reason) for issue in issues if issue.script}
    assert len(kept.keys() | written) > 0.8 * len(reasons)
    for text in kept.values():
        compile(text, "script.py", "exec")
