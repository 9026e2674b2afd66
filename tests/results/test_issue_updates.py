"""Keeping a file of known issues in step with results."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conformance.commands import main
from conformance.results.cells import Cell
from conformance.results.known_issues import covering_issues, read_known_issues
from tests.cli import CASES, PYTEST, run
from tests.samples import HOSTILE, result, store

TEXT = """# Ours.
[[issue]]
cases = ["a.py::test_a", "a.py::test_b"]  # both
versions = ">=1,<3"
status = "hang"
reason = "It waits."
"""


@pytest.fixture
def upkeep(tmp_path, capsys):
    (tmp_path / "known.toml").write_text(TEXT)

    def upkeep(results, *options):
        files = [str(store(tmp_path / "results", results)), f"--file={tmp_path / 'known.toml'}"]
        return main(["known-issues", *files, *options]), capsys.readouterr().out

    return upkeep


def recorded(tmp_path, case, version):
    issues = read_known_issues(tmp_path / "known.toml")
    found = covering_issues(issues, Cell(f"a.py::{case}", "f", version, 2, "direct"))
    return found[0].reason if found else None


def test_stale_entries_are_reported_and_nothing_is_written(upkeep, tmp_path):
    code, text = upkeep([result("pass"), result("hang", "a.py::test_b")])
    assert code == 1
    assert "known.toml, line 2 records hang, but a.py::test_a is pass on f==2" in text
    assert (tmp_path / "known.toml").read_text() == TEXT


def test_an_update_changes_only_what_the_run_showed(upkeep, tmp_path):
    assert upkeep([result("pass"), result("hang", version="3")], "--update")[0] == 0
    cells = [("test_a", "1"), ("test_a", "2"), ("test_a", "3"), ("test_b", "2"), ("test_b", "3")]
    assert [recorded(tmp_path, *cell) for cell in cells] == [
        "It waits.",
        None,
        "It waits.",
        "It waits.",
        None,
    ]
    assert "# both" in (tmp_path / "known.toml").read_text()


STATUSES = st.sampled_from(["pass", "hang", "wrong", "unsupported", "broken"])
CELLS = st.tuples(
    st.sampled_from(["test_a", "test_b", "test_c[1]"]),
    st.sampled_from("123"),
    st.sampled_from([2, 3]),
)


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.dictionaries(CELLS, STATUSES))
def test_after_an_update_the_file_agrees_with_the_results(upkeep, tmp_path, statuses):
    (tmp_path / "known.toml").write_text(TEXT)
    results = [result(s, f"a.py::{c}", v, n, summary=HOSTILE) for (c, v, n), s in statuses.items()]
    results.append(result(case="a.py::steady"))
    assert upkeep(results, "--update")[0] == 0
    code, text = upkeep(results)
    assert (code, text.splitlines()[-1]) == (0, "The known issues agree with the results.")


@pytest.mark.exhaustive
def test_a_users_file_changes_the_exit_code_of_a_real_run(quick, tmp_path):
    options = [CASES / "verdicts.py", *quick.options, "-k", "test_wrong"]
    token = {"MY_TOKEN": "a token"}
    assert run(PYTEST, *options, env=token, report=tmp_path).code == 1
    assert main(["known-issues", str(tmp_path), f"--file={tmp_path / 'new.toml'}", "--update"]) == 0
    again = run(
        PYTEST, *options, f"--known-issues={tmp_path / 'new.toml'}", env=token, report=tmp_path
    )
    assert (again.code, again.statuses) == (0, {"test_wrong": "wrong"})


def test_removing_an_entry_keeps_the_comment_of_the_next(upkeep, tmp_path):
    gone = '[[issue]]\ncases = "a.py::test_c"\nversions = "2"\nstatus = "hang"\nreason = "r"\n\n'
    (tmp_path / "known.toml").write_text(gone + TEXT)
    (tmp_path / "known.toml").chmod(0o600)
    assert upkeep([result(case="a.py::test_c", nproc=2)], "--update")[0] == 0
    assert (tmp_path / "known.toml").read_text().startswith(TEXT)
    assert (tmp_path / "known.toml").stat().st_mode & 0o777 == 0o600


def test_inline_entries_are_not_rewritten(upkeep, tmp_path):
    text = 'issue = [{cases = "a.py", versions = "2", status = "hang", reason = "r"}]'
    (tmp_path / "known.toml").write_text(text)
    assert upkeep([result()], "--update")[0] == 2
    assert (tmp_path / "known.toml").read_text() == text


@pytest.mark.parametrize("where", [{"launcher": "native"}, {"hosts": 2}, {"device": "cuda"}])
def test_a_defect_is_recorded_only_for_where_it_was_seen(upkeep, tmp_path, where):
    seen = result("hang", "b.py::test_c", **where)
    upkeep([seen], "--update")
    issues = read_known_issues(tmp_path / "known.toml")
    assert covering_issues(issues, Cell.of(seen))
    assert not covering_issues(issues, Cell.of(result("hang", "b.py::test_c")))


def test_an_update_keeps_the_cores_of_a_set_that_still_fail(upkeep, tmp_path):
    test = "test_sweeps.py::test_collective"
    cases = f'["{test}{{all_reduce|reduce, float16}}"]'
    (tmp_path / "known.toml").write_text(TEXT.replace('["a.py::test_a", "a.py::test_b"]', cases))
    statuses = {"float16": "hang", "reduce-float16": "pass", "max-float16": "pass"}
    results = [result(status, f"{test}[{label}]") for label, status in statuses.items()]
    assert upkeep(results, "--update")[0] == upkeep(results)[0] == 0
    issues = read_known_issues(tmp_path / "known.toml")
    assert (f"{test}{{all_reduce, float16}}",) in [issue.applies_to.cases for issue in issues]


def test_a_new_entry_holds_for_one_exception(upkeep, tmp_path):
    seen = [result("error", "b.py::test_c", summary=f"raised {kind}") for kind in ("KeyError", "E")]
    assert upkeep(seen[:1], "--update")[0] == 0
    assert [upkeep([failure])[0] for failure in seen] == [0, 1]


def test_a_release_beyond_the_neighbour_lends_no_cause(upkeep, tmp_path):
    later = '[[issue]]\ncases = "b.py"\nversions = "4"\nstatus = "hang"\nreason = "r"\n'
    (tmp_path / "known.toml").write_text(TEXT + later)
    assert upkeep([result("hang", version="5")], "--update")[0] == 0
    assert recorded(tmp_path, "test_a", "5").startswith("Not yet explained")


def test_a_build_without_a_version_number_gets_no_entry(upkeep, tmp_path):
    assert upkeep([result("hang", version="my build")], "--update")[0] == 2
    assert (tmp_path / "known.toml").read_text() == TEXT
