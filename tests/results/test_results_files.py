"""Reading and merging stored results."""

import gzip
import json
import re
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.errors import SetupError
from conformance.results.merging import merge, read_and_merge
from conformance.results.reader import SCHEMA, read_runs
from conformance.results.result import RankReport, Result
from conformance.results.status import Status
from tests.samples import HOSTILE, RACE, lines_of, result, run_of, store

RESULTS = [
    result("pass"),
    result(
        "hang", "a.py::test_b", summary=HOSTILE, ranks=(RankReport(0, "blocked"),), known_issue=RACE
    ),
]
LINES = lines_of(RESULTS)
TEXT = "\n".join(LINES) + "\n"


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "results.jsonl").write_bytes(text.encode(encoding))
    return read_and_merge([tmp_path])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r\n \r\n"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    run = read(tmp_path, ending.join(LINES), encoding)
    assert (list(run.results.values()), run.gaps) == (RESULTS, [])


def test_a_packed_file_reads_like_a_plain_one(tmp_path):
    (tmp_path / "results.jsonl.gz").write_bytes(gzip.compress(TEXT.encode()))
    (tmp_path / "results.1.jsonl.gz").write_bytes(gzip.compress(b"an earlier run"))
    assert list(read_and_merge([tmp_path]).results.values()) == RESULTS


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (gzip.decompress, "Not a gzipped file"),
        (lambda packed: packed[:-20], "ended before the end-of-stream"),
        (lambda packed: packed[:10] + b"\xff" * 50, "while decompressing"),
    ],
)
def test_a_damaged_packed_file_is_named(tmp_path, damage, message):
    (tmp_path / "a.jsonl.gz").write_bytes(damage(gzip.compress(TEXT.encode())))
    with pytest.raises(SetupError, match=f"cannot read .*a.jsonl.gz: .*{message}"):
        read_and_merge([tmp_path])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "line 1: the file is empty"),
        ("name,status\n", "line 1: this is not a ddp-conformance results file"),
        ('\n{"case": "a"}\n', "line 2: this is not a ddp-conformance results file"),
        ('{"type": "header"}', "line 1: this is not a ddp-conformance results file"),
        (
            TEXT.replace('"format_version": 1', '"format_version": 2'),
            "line 1: the format version is 2",
        ),
        (
            TEXT.replace('"hang"', '"stuck"'),
            "line 3: this result is not valid: status must be one of",
        ),
        (
            TEXT.replace('"nproc": 2', '"nproc": "2"'),
            "line 2: this result is not valid: nproc must be integer",
        ),
        (
            TEXT.replace('"summary"', '"summery"'),
            "line 2: this result is not valid: it must contain",
        ),
        (TEXT.replace(LINES[1], LINES[1][:40]), "line 2: this is not a JSON object"),
        (TEXT + LINES[1], "line 5: this result comes after the footer"),
    ],
    ids=range(10),
)
def test_mistakes_name_their_line(tmp_path, text, message):
    with pytest.raises(SetupError, match=re.escape(f"results.jsonl, {message}")):
        read(tmp_path, text)


def test_a_file_that_is_cut_anywhere_is_never_taken_for_whole(tmp_path):
    data = TEXT.encode()
    for end in range(len(LINES[0]), len(data) - 1):
        (tmp_path / "cut").write_bytes(data[:end])
        (run,) = read_runs(tmp_path / "cut")
        assert re.search(r"cut, line \d: .*cut short", run.gaps[0])
        assert len(run.results) >= data[:end].count(b"\n") - 1


def test_a_removed_line_is_noticed(tmp_path):
    assert "2 results, and 1 remain" in read(tmp_path, TEXT.replace(LINES[2], "")).gaps[0]


def test_later_keys_are_ignored_and_joined_files_are_read(tmp_path):
    other = "\n".join(lines_of([result(version="3")])).replace('"case"', '"later": 1, "case"')
    run = read(tmp_path, f"{TEXT}\ufeff{other}")
    assert (len(run.results), list(run.setups)) == (3, ["f==2", "f==3"])


def test_the_schema_describes_every_key():
    described = json.loads(SCHEMA.read_text())["definitions"]
    assert set(described["result"]["properties"]) == {"type", *(f.name for f in fields(Result))}
    assert described["status"]["enum"] == [status.value for status in Status]


def test_one_label_on_two_machines_gives_two_columns(tmp_path):
    files = [
        store(tmp_path / name, [result(status)], platform=name)
        for name, status in (("x86", "pass"), ("arm", "wrong"))
    ]
    statuses = {result.target: result.status for result in read_and_merge(files).results.values()}
    assert statuses == {"f==2 (platform x86)": "pass", "f==2 (platform arm)": "wrong"}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(Status), min_size=1, max_size=5))
def test_merging_never_hides_a_verdict(statuses):
    (merged,) = merge([run_of(result(status.value)) for status in statuses]).results.values()
    verdicts = {status for status in statuses if result(status.value).has_verdict}
    assert merged.status.is_defect == any(status.is_defect for status in statuses)
    assert merged.has_verdict == bool(verdicts)
    assert merged.flaky == (len(verdicts) > 1)


def test_one_targets_late_fault_is_not_anothers():
    whole = run_of(result(version="1"), result(version="2"))
    whole.unexplained += ["A world of f==1 failed.", "A world of whatever failed."]
    assert [len(whole.only(label).unexplained) for label in whole.setups] == [2, 1]


def test_merging_counts_every_attempt():
    runs = [run_of(result(status)) for status in ("pass", "pass", "wrong")]
    assert [result.attempts for result in merge(runs).results.values()] == [{"pass": 2, "wrong": 1}]


def test_a_folder_stands_for_its_files_but_not_for_earlier_runs(tmp_path):
    for name, version in (("results", "1"), ("results.1", "2"), ("night", "3")):
        store(tmp_path / f"{name}.jsonl", [result(version=version)])
    assert list(read_and_merge([tmp_path]).setups) == ["f==3", "f==1"]


def test_a_cut_file_can_be_joined_with_another(tmp_path):
    run = read(tmp_path, "\n".join([*LINES[:2], LINES[2][:30], *lines_of([result(version="3")])]))
    assert (len(run.results), len(run.gaps)) == (2, 1)
