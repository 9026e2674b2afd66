"""The matrix as terminal text, Markdown, CSV and JUnit XML."""

import csv
import html
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from conformance.commands import main
from conformance.reports.blocks import Bullets, Paragraph, Table, Verbatim
from conformance.reports.causes import causes_of
from conformance.reports.markdown import markdown
from conformance.results.result import KnownMatch
from tests.samples import HOSTILE, result, store

RESULTS = [
    result("pass"),
    result("wrong", "a.py::test_b[[red]x|y]", summary=HOSTILE),
    result("observed", "b.py::test_c", level="observe", summary="-7", promise="How many?"),
    result("broken", "b.py::test_d", version="3"),
]
render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


@pytest.fixture
def matrix(tmp_path):
    def matrix(name):
        assert (
            main(["matrix", str(store(tmp_path / "r.jsonl", RESULTS)), "-o", str(tmp_path / name)])
            == 0
        )
        return (tmp_path / name).read_bytes().decode("utf-8-sig")

    return matrix


def test_terminal(matrix):
    text = matrix("m.txt")
    assert re.search(r"test_b\[\[red\]x\|y\] +wrong! +-\n", text)
    assert re.search(r"test_c += -7", text)


def test_markdown(matrix):
    page = render(matrix("m.md"))
    assert "<td>a.py::test_b[[red]x|y]</td>\n<td>wrong!</td>\n<td>-</td>" in page
    assert "<td>How many?</td>\n<td>-7</td>" in page
    assert not re.search("<img|<em|<code|\x1b", page)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab1 _*`[]()<>|&;#-+=.~\\!\n", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    for block in (Paragraph(text), Bullets([text]), Table(["h"], [[text]]), Verbatim(text)):
        page = re.sub(
            r"</?(p|ul|li|table|thead|tbody|tr|td|pre><code|code></pre)>|<th>h</th>",
            "",
            render(markdown([block])),
        )
        assert "<" not in page
        assert html.unescape(page).split() == text.split()


def test_csv_holds_no_formula(matrix):
    rows = list(csv.DictReader(matrix("m.csv").split("\r\n")))
    assert [row["status"] for row in rows] == ["pass", "wrong", "observed", "broken"]
    assert [rows[1]["summary"][:5], rows[2]["summary"]] == ["'=1+1", "'-7"]


def test_junit(matrix):
    cases = ElementTree.fromstring(matrix("m.xml")).iter("testcase")
    assert [[part.tag for part in case] for case in cases] == [[], ["failure"], [], ["error"]]


def test_an_interrupted_run_is_shown_with_a_warning(tmp_path, capsys):
    path = store(tmp_path / "r.jsonl", RESULTS)
    path.write_bytes(path.read_bytes()[:-60])
    assert main(["matrix", str(path)]) == 2
    shown = capsys.readouterr()
    assert "test_c" in shown.out
    assert "r.jsonl, line 5: the file is cut short" in shown.err


def test_the_output_never_replaces_an_input(tmp_path):
    path = store(tmp_path / "results.txt", RESULTS)
    before = path.read_bytes()
    assert main(["matrix", str(path), "-o", str(path)]) == 2
    assert path.read_bytes() == before


def test_cases_share_a_cause_only_if_there_is_evidence_for_it():
    known = KnownMatch("hang", "One reason.", as_recorded=True)
    causes = causes_of(
        [
            *(result("hang", f"a.py::{name}", known_issue=known) for name in "ab"),
            result("crash", "a.py::c", summary="rank 0 died of SIGSEGV"),
            result("crash", "a.py::d", summary="rank 1 died of SIGSEGV"),
            result("crash", "a.py::e", summary="rank 1 died of SIGABRT"),
            *(
                result("wrong", f"a.py::{name}", summary="weights")
                for name in ("f[1]", "f[2]", "g")
            ),
        ]
    )
    groups = ["".join(case[6:] for case in cause.cases) for cause in causes]
    assert groups == ["cd", "e", "f[1]f[2]", "g", "ab"]


@pytest.mark.parametrize("name", ["m.md", "m.html", "m.csv"])
def test_a_documented_limit_is_marked_and_stays_a_defect(tmp_path, name):
    known = KnownMatch("wrong", "It pads.", as_recorded=True, documented="the sampler's docstring")
    stored = store(tmp_path / "r.jsonl", [result("wrong", known_issue=known)])
    main(["matrix", str(stored), "-o", str(tmp_path / name)])
    text = html.unescape((tmp_path / name).read_text())
    assert "It pads. (Documented: the sampler's docstring)" in text
    assert "wrong" in text
