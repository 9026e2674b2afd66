"""Input past a limit is refused with its cause, and no failure of our own looks like a defect."""

import csv
import os
import pwd
import resource
import subprocess

import pytest

import conformance
from conformance.commands import main, matrix
from conformance.results.patterns import matches_case
from conformance.results.writer import claiming
from tests.cli import CLI, run
from tests.samples import result, store


def test_a_failure_of_our_own_is_no_verdict(monkeypatch, capsys):
    monkeypatch.setattr(matrix, "run", lambda _: 1 / 0)
    assert main(["matrix", "out"]) == 2
    assert "ddp-conformance itself failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["targets"], "there is no home folder to hold the cache; set HOME or"),
        (["run", "--framework=torch", "--report-dir=~/out", __file__], "a home folder that is not"),
    ],
)
def test_a_user_without_a_home_is_told_so(monkeypatch, capsys, words, message):
    for name in ("HOME", "XDG_CACHE_HOME", "DDP_CONFORMANCE_CACHE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert main(words) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "[" * 50_000 + "]" * 50_000, "nested too deeply"),
        ("a = " + "{a = " * 50_000 + "1" + "}" * 50_000, "nested too deeply"),
        ("format_version = " + "9" * 5000, "line 1: "),
        ('format_version = "²"', "format_version is ²"),
        ("# padding\n" * 200_000, "longer than the limit of 1,048,576 characters"),
    ],
    ids=range(5),
)
def test_toml_beyond_reason(tmp_path, capsys, text, message):
    (tmp_path / "known.toml").write_text(text)
    results = str(store(tmp_path / "r.jsonl", [result()]))
    assert main(["known-issues", results, f"--file={tmp_path / 'known.toml'}"]) == 2
    assert message in capsys.readouterr().err


def test_a_line_of_300_megabytes_is_refused_in_a_gigabyte(tmp_path):
    with (tmp_path / "results.jsonl").open("wb") as file:
        file.truncate(300 * 2**20)
    ended = subprocess.run(
        [*CLI, "matrix", tmp_path],
        capture_output=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert ended.returncode == 2
    assert b"line 1: it is longer than the limit of 67,108,864 characters" in ended.stderr


@pytest.mark.parametrize("kilobytes", [40_000, 100_000, 130_000, 160_000, 230_000])
def test_too_little_memory_is_no_verdict(quick, tmp_path, kilobytes):
    limited = ["sh", "-c", f'ulimit -v {kilobytes} && exec "$0" "$@"', *CLI]
    ended = run(limited, "qualify", *quick.options, "--case=test_many_all_reduces", report=tmp_path)
    assert ended.code == 2, ended.output
    assert "memory" in ended.output


def test_an_exception_at_the_memory_limit_is_the_machines():
    program = (
        "import resource, psutil;"
        " from conformance.targets.hosts.agent.machine_trouble import trouble_in;"
        " from conformance.runtime.exceptions import describe_in_script as describe\n"
        "for room in (2**30, 2**23):\n"
        "    limit = psutil.Process().memory_info().vms + room\n"
        "    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))\n"
        "    print(trouble_in(describe(SystemError('NULL'), []).message))"
    )
    assert run(CLI[:1], "-c", program).output == "None\nthe machine ran out of memory\n"


def test_a_library_that_exits_with_1_is_no_verdict():
    program = (
        "import ctypes; from conformance.commands import main, matrix;"
        " matrix.run = lambda _: ctypes.CDLL(None).exit(1); main(['matrix', 'out'])"
    )
    ended = run(CLI[:1], "-c", program)
    assert ended.code == 2 and "ddp-conformance itself failed" in ended.output


def test_every_public_name_is_found_on_first_use():
    assert all(hasattr(conformance, name) for name in conformance.__all__)


@pytest.mark.parametrize(
    ("words", "claimed"),
    [
        (["qualify", "--results=r.jsonl"], "out"),
        (["qualify", "--results=r.jsonl"], "out/candidate"),
        (["fuzz"], "out"),
        (["run", __file__], "out"),
    ],
)
def test_the_folder_of_a_live_run_is_left_alone(tmp_path, monkeypatch, capsys, words, claimed):
    monkeypatch.chdir(tmp_path)
    store(tmp_path / "r.jsonl", [result()])
    (tmp_path / "out/candidate").mkdir(parents=True)
    for name in ("candidate/results.jsonl", "qualification.md", "seed.txt"):
        (tmp_path / "out" / name).write_text("live")
    before = sorted(tmp_path.rglob("*"))
    with claiming(tmp_path / claimed):
        assert main([words[0], "--framework=torch", "--report-dir=out", *words[1:]]) == 2
    assert "another run is writing" in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before
    assert {path.read_text() for path in tmp_path.glob("out/**/*.*")} == {"live"}


def test_half_a_million_tabs_are_written_as_text(tmp_path):
    """Work that grew with the square of their number would not end."""
    tabs = "\t" * 500_000
    results = store(tmp_path / "r.jsonl", [result("wrong", summary=f"{tabs}x{tabs}=1")])
    assert main(["matrix", str(results), "-o", str(tmp_path / "m.csv")]) == 0
    csv.field_size_limit(2**21)
    with (tmp_path / "m.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["summary"] == f"{tabs}x{tabs}'=1"


def test_a_pattern_with_many_stars_is_matched():
    assert not matches_case("*a" * 40 + "*b", "a" * 80)
    assert matches_case("a.py::test_[?*]", "a.py::test_[?x]")
    assert not matches_case("a.py::test_[?*]", "a.py::test_[yx]")
