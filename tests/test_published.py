"""What reports/ holds."""

import re

from conformance.cli import main
from conformance.results.merging import read_and_merge
from conformance.results.texts import read_text

from .commands import ROOT

RESULTS = sorted(ROOT.glob("reports/results/*.jsonl*"))


def test_the_results_are_whole_and_agree_with_the_known_issues():
    run = read_and_merge(RESULTS)
    assert (len(run.setups), run.gaps, run.unexplained) == (8, [], [])
    assert [one.key for one in run.results.values() if one.status.is_inconclusive] == []
    assert main(["known-issues", *map(str, RESULTS)]) == 0


def test_they_are_small_and_hold_no_local_path_or_host():
    files = [
        path for path in (ROOT / "reports").rglob("*.*") if path.suffix not in (".png", ".pyc")
    ]
    assert sum(path.stat().st_size for path in files) < 8e6
    # /home/ci-user is where OneFlow's own wheel was compiled.
    local = re.compile(
        r"(?<![\w.])/(root|home(?!/ci-user/)|tmp|work|opt|Users)/\S*|://(?!github|127)\w+"
    )
    assert [found[0] for path in files if (found := local.search(read_text(path, 2**26)))] == []
