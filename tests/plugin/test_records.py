"""A build is held to the published results of its release."""

import functools
from dataclasses import replace

import pytest
from packaging.version import Version

from conformance.commands.qualify.verdict import Qualification, Verdict
from conformance.interface.registry import installed_frameworks
from conformance.results.carrying_over import carried_over
from conformance.results.cells import Cell
from conformance.results.issue_updates import audit, updated
from conformance.results.known_issues import bundled_issues_of, issue_of, read_known_issues
from conformance.results.merging import merge
from conformance.results.published import lost_from, published_run
from conformance.results.runs import Run, Setup
from conformance.results.status import DEFECTS, Status
from tests.cli import CLI, run

TORCH = "torch==2.13.0+cpu"
TRANSPOSED = "test_sweeps.py::test_collective[reduce_scatter-transposed]"
FLOAT64 = "test_all_reduce.py::test_all_reduce_dtypes[float64]"
DEFAULT = "test_buffers.py::test_default_buffer_broadcast"


@functools.cache
def published_results():
    releases = ("torch", Version("2.13.0")), ("paddle", Version("3.3.1"))
    return merge([published_run(*release, "ddp") for release in releases]).results


def recorded(case, **changes):
    """As a new run would give it, before any known issue has been looked up."""
    return replace(published_results()[case, TORCH, 2], known_issue=None, **changes)


def is_excused(result):
    issues = bundled_issues_of(result.framework)
    issue = issue_of(issues, result)
    return bool(issue and issue.explains(result)) or bool(
        carried_over(issues, Cell.of(result), result)
    )


def worse(signature):
    yield replace(signature, kind="NaN")
    yield replace(signature, kind=f"{signature.kind}; the inputs: values")
    yield replace(signature, subject="something else")
    yield replace(signature, values=tuple(2 * value for value in signature.values))


@pytest.mark.parametrize("version", ["2.13.0+cpu", "2.13.0+mine", "2.14.1", "2.99"])
def test_a_known_issue_excuses_only_the_recorded_signature(version):
    same = recorded(TRANSPOSED, version=version)
    assert is_excused(same)
    assert not any(is_excused(replace(same, signature=other)) for other in worse(same.signature))


def test_no_case_that_passes_on_a_release_is_excused_there():
    """Except by a race that is known to pass at times."""
    members = [
        (issue, result)
        for result in published_results().values()
        if result.status is Status.PASS and result.case.startswith("test_sweeps.py")
        if result.target in (TORCH, "paddle==3.3.1")
        for issue in bundled_issues_of(result.framework)
        if Status.PASS not in issue.sometimes and issue.applies_to.covers(Cell.of(result))
    ]
    assert len(members) > 20
    for issue, result in members:
        failure = replace(result, status=issue.status, summary=issue.summary_contains)
        assert not issue.excuses(Cell.of(failure), failure), result.case


def test_a_case_without_a_record_must_fail_as_a_recorded_one_does():
    other_size = recorded(TRANSPOSED, nproc=3)
    *other_ways, other_values = worse(other_size.signature)
    assert is_excused(replace(other_size, signature=other_values))
    assert not any(is_excused(replace(other_size, signature=other)) for other in other_ways)


@pytest.mark.parametrize("name", installed_frameworks())
def test_no_bundled_entry_accepts_every_defect(name, capsys):
    bundled_issues_of.cache_clear()
    for issue in bundled_issues_of(name):
        assert not {issue.status, *issue.sometimes}.issuperset(DEFECTS)
    assert capsys.readouterr().err == ""


def test_an_entry_of_a_users_cannot_accept_every_defect(tmp_path, capsys):
    (tmp_path / "own.toml").write_text(
        '[[issue]]\ncases = "*"\nversions = "2.13.0"\nstatus = "wrong"\nreason = "Anything."\n'
        'sometimes = ["pass", "error", "crash", "hang"]'
    )
    (issue,) = read_known_issues(tmp_path / "own.toml")
    assert issue.sometimes == (Status.PASS,)
    assert "line 6: sometimes lists every defect" in capsys.readouterr().err


def test_an_entry_that_update_writes_holds_the_signature(tmp_path):
    seen, path = recorded(TRANSPOSED), tmp_path / "own.toml"
    lost = recorded(FLOAT64, status=Status.UNSUPPORTED, lost_from="torch==2.13.0")
    path.write_text(updated("", [], [], audit([], [seen, lost], []), []))
    issues = read_known_issues(path)
    assert not audit(issues, [seen, lost], [])
    assert all(audit(issues, [replace(seen, signature=s)], []).new for s in worse(seen.signature))


@pytest.mark.parametrize(
    ("facts", "source"),
    [
        ({}, "torch==2.13.0"),
        ({"version": "2.14.1"}, "torch==2.13.0"),
        ({"version": "0.0.0"}, "torch==2.16.0"),
        ({"version": "2.0.1"}, None),
        ({"device": "cuda"}, None),
        ({"backend": "mpi"}, None),
        ({"framework": "acme"}, None),
    ],
)
def test_support_is_lost_only_against_an_earlier_release_like_this_build(facts, source):
    assert lost_from(Cell.of(recorded(FLOAT64, **facts))) == source


def qualify(*changed):
    results = [recorded("test_gradients.py::test_three_sgd_steps"), *changed]
    return Qualification(Run({TORCH: Setup()}, {result.key: result for result in results}), None)


def test_the_records_stand_in_for_a_missing_baseline():
    assert qualify(recorded(FLOAT64), recorded(DEFAULT)).verdict is Verdict.QUALIFIED
    for changed in (recorded(FLOAT64, status=Status.UNSUPPORTED), recorded(DEFAULT, summary="no")):
        assert qualify(changed).verdict is Verdict.NOT_QUALIFIED


def test_a_must_that_the_recorded_release_refuses_is_a_declared_lack():
    results = published_results().values()
    refused = [
        r for r in results if (r.target, r.level, r.status) == (TORCH, "must", "unsupported")
    ]
    assert refused and qualify(*refused).verdict is Verdict.QUALIFIED


def test_only_what_is_recorded_to_crash_on_this_very_build_is_not_run(target, tmp_path):
    paddle = target("paddle")
    chosen = [f"--case=test_collective[{label}]" for label in ("int16", "int16-async")]
    public = run(CLI, "test", *paddle.options, *chosen, report=tmp_path / "public")
    assert (public.code, list(public.statuses.values())) == (0, ["crash", "skipped"]), public.output
    assert public.results["test_collective[int16-async]"]["summary"].startswith("not run")
    options = ["--framework=paddle", f"--target-python={paddle.runtime.python}"]
    built = run(CLI, "test", *options, *chosen, report=tmp_path / "own")
    assert (built.code, list(built.statuses.values())) == (0, ["crash", "crash"]), built.output


def test_errors_that_every_rank_raises_alike_share_their_ranks(torch, tmp_path):
    labels = ["sparse-unused", "sparse-unused_at_first", "static_graph-no_sync"]
    chosen = [f"--case=test_training[{label}]" for label in labels]
    histories = {"DDP_CONFORMANCE_HISTORIES": str(tmp_path / "histories")}
    ended = run(CLI, "test", *torch.options, *chosen, report=tmp_path, env=histories)
    assert (ended.code, list(ended.statuses.values())) == (0, ["error"] * 3), ended.output
    assert len(list((tmp_path / "histories").iterdir())) == 1
