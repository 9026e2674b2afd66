"""What reports/ holds."""

import re

import pytest

from benchmarks.findings import BUG_REPORTS, Findings, Group
from benchmarks.publish import COLUMNS
from conformance.commands import main
from conformance.reports.markdown import markdown
from conformance.results.defects import bundled_defects
from conformance.results.merging import read_and_merge
from conformance.results.text_files import read_text
from tests.cli import ROOT

RESULTS = sorted(ROOT.glob("reports/results/*.jsonl*"))
README_CASES = [
    "test_rank0_only.py::test_synchronize_is_local",
    "test_rank0_only.py::test_eval_through_wrapper_with_buffers[barrier]",
    "test_eval_outputs.py::test_none_among_outputs[tuple]",
    "test_fit_and_spawn.py::test_fit_built_at_module_level",
    "test_sharded_random.py::test_seeded_shards_differ[rand-even-eager]",
    "test_sharded_random.py::test_unseeded_permutation",
    "test_optimizers.py::test_ways_of_clearing[none-default]",
    "test_all_reduce.py::test_all_reduce_dtypes[float16]",
    "test_all_reduce.py::test_all_reduce_of_a_column",
]


@pytest.fixture(scope="module")
def run():
    return read_and_merge(RESULTS)


def test_the_results_are_whole_and_agree_with_the_known_issues(run):
    assert (len(run.setups), run.gaps, run.unexplained) == (len(COLUMNS), [], [])
    assert [result.key for result in run.results.values() if result.status.is_inconclusive] == []
    assert main(["known-issues", *map(str, RESULTS)]) == 0


def test_the_table_in_the_readme_has_the_published_verdicts(run):
    table = re.search(r"^\| Scenario .*?\n\n", (ROOT / "README.md").read_text(), re.M | re.S)[0]
    releases, _, *rows = (line.split("|")[2:-1] for line in table.strip().splitlines())
    labels = ["==".join(release.lower().split()) for release in releases]
    verdicts = {
        (result.case, result.target.removesuffix("+cpu")): result.status
        for result in run.results.values()
    }
    shown = [[cell.split()[0].strip("*") for cell in row] for row in rows]
    assert shown == [[verdicts[case, label] for label in labels] for case in README_CASES]


def test_the_qualification_says_what_it_covers():
    assert "cases, at 2, 3 and 4 ranks, on CPU." in (ROOT / "reports/qualification.md").read_text()


def test_they_are_small_and_hold_no_local_path_or_host():
    files = [
        path for path in (ROOT / "reports").rglob("*.*") if path.suffix not in (".png", ".pyc")
    ]
    assert sum(path.stat().st_size for path in files) < 450e3 * len(RESULTS)
    # /home/ci-user is where OneFlow's own wheel was compiled.
    local = re.compile(
        r"(?<![\w.])/(root|home(?!/ci-user/)|tmp|work|opt|Users)/\S*|://(?!github|127)\w+"
    )
    assert [found[0] for path in files if (found := local.search(read_text(path, 2**26)))] == []


def test_the_findings_have_each_defect_once_in_its_group(run):
    findings = Findings(run)
    page = markdown(findings.page())
    assert page.count("\n### ") == page.count("- Upstream report: ") == len(bundled_defects())
    groups = {x.id: group for group, defects in findings.groups.items() for x in defects}
    expected = {
        "paddle-half-sum": Group.CURRENT,
        "torch-fsdp-max-norm": Group.CURRENT,
        "torch-fsdp-unfrozen-dtype": Group.GONE,
        "paddle-zlib": Group.GONE,
        "lightning-padded-metric": Group.DOCUMENTED,
        "paddle-norm": Group.SHARDED,
    }
    assert {name: groups[name] for name in expected} == expected


def test_the_readme_has_the_counts_of_the_findings(run):
    text = " ".join((ROOT / "README.md").read_text().split())
    counts = {group: len(defects) for group, defects in Findings(run).groups.items()}
    assert f"{counts[Group.CURRENT]} defects in the newest releases" in text
    assert f"{counts[Group.SHARDED]} more in operators on sharded tensors" in text
    assert f"{counts[Group.DOCUMENTED]} limits that are documented" in text
    assert f"{counts[Group.GONE]} that the newest releases no longer show" in text


def test_the_most_harmful_unreported_defects_have_a_report_with_a_script(run):
    reports = {path.stem: path.read_text() for path in ROOT.glob("reports/to-file/*.md")}
    assert sorted(reports) == sorted(defect.id for defect in Findings(run).unreported())
    assert len(reports) == BUG_REPORTS
    assert all("import " in text and "## Environment" in text for text in reports.values())
