"""Measures the columns of the published matrix, and draws the pages of reports/ from them."""

import argparse
import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from playwright.sync_api import FloatRect, sync_playwright

from conformance.interface.registry import find_framework
from conformance.reports.files import write_file
from conformance.reports.markdown import markdown
from conformance.reports.porting import porting_blocks
from conformance.results.cells import Cell
from conformance.results.comparison import Comparison
from conformance.results.known_issues import bundled_issues_of, issue_of
from conformance.results.merging import read_and_merge
from conformance.results.result import Result
from conformance.results.signatures import Signature

from .findings import Findings

REPORTS = Path(__file__).parent.parent / "reports"
CANDIDATE, BASELINE = "paddle==3.3.1", "paddle==2.6.2"
COLUMNS = [
    "torch==2.1.2",
    "torch==2.13.0",
    "torch==2.13.0:fsdp",
    "torch==2.13.0:hsdp",
    "torch==2.13.0:zero1",
    "torch==2.16.0",
    BASELINE,
    "paddle==3.0.0",
    CANDIDATE,
    "oneflow==0.8.0",
    "oneflow==0.9.0",
    "jax==0.10.2",
    "jax==0.10.2:fsdp",
    "jax==0.12.1",
    "jax==0.12.2",
    "accelerate==1.16.0",
    "transformers==5.27.1",
    *(f"transformers==5.27.1:{strategy}" for strategy in ("fsdp", "tp", "fsdp-tp")),
    "lightning==2.6.6",
    "lightning==2.6.6:fsdp",
    *(f"deepspeed==0.20.4:{strategy}" for strategy in ("zero0", "zero2", "zero3", "zero3-offload")),
]
#: The page on porting goes from the first to each of the others, and back.
PORTED = ["torch==2.13.0", CANDIDATE, "oneflow==0.9.0", "jax==0.10.2"]
#: These have every architecture of their zoo, and not only one of each kind.
WITH_WHOLE_ZOO = [
    "torch==2.16.0",
    CANDIDATE,
    "oneflow==0.9.0",
    *(f"transformers==5.27.1{strategy}" for strategy in ("", ":fsdp", ":tp")),
]
ALIKE_UNDER_EVERY_STRATEGY = [
    "test_all_reduce.py",
    "test_collectives.py",
    "test_messages.py",
    "test_launchers.py",
    "test_samplers.py",
    "test_sharded_random.py",
    "*::test_collective",
    "*::test_arithmetic",
]
_EVERY_RUN = ("--nproc=auto", "-n2")
_TIMINGS = ("--speed", "--speed-batches=1,2", "--speed-image=112", "--speed-peer=torch==2.13.0")
_LINK = re.compile(r"https?://(?!github\.com/|127\.0\.0\.1)[\w.-]+[\w./%-]*")
_PYTEST_FOLDER = re.compile(re.escape(tempfile.gettempdir()) + r"/pytest-of-[^/]+/pytest-\d+")


def command(*words: object, expected: tuple[int, ...] = (0,)) -> None:
    ended = subprocess.run([sys.executable, "-m", "conformance", *map(str, words)])
    if ended.returncode not in expected:
        raise SystemExit(f"{words[0]} exited with {ended.returncode}")


def name_of(column: str) -> str:
    return re.sub("==|:", "-", column)


def measure(column: str, runs: Path, cases: Sequence[str]) -> str:
    """Its results. The wrong cases run twice, to learn whose wrong values vary."""
    release, _, strategy = column.partition(":")
    options = [f"--framework={release}", "--recording", "-q"]
    options += ["--nproc=4"] if strategy == "fsdp-tp" else _EVERY_RUN
    if strategy:
        options.append(f"--strategy={strategy}")
    if strategy and not find_framework(release.partition("=")[0]).beneath:
        options += [f"--exclude={cases}" for cases in ALIKE_UNDER_EVERY_STRATEGY]
    first, second = (runs / name_of(column) / turn for turn in ("first", "second"))
    chosen = [f"--case={case}" for case in cases or ["*", *_whole_zoo(column)]]
    command("test", *options, *chosen, f"--report-dir={first}", expected=(0, 1, 2))
    results = read_and_merge([first]).results.values()
    wrong = [f"--case={r.case}" for r in results if r.signature and r.signature.values]
    if wrong:
        command("test", *options, *wrong, f"--report-dir={second}", expected=(0, 1, 2))
    again = read_and_merge([second]).results if wrong else {}
    lines = for_the_public(first / "results.jsonl").splitlines()
    return "".join(f"{without_varying_values(line, again)}\n" for line in lines)


def _whole_zoo(column: str) -> list[str]:
    names = find_framework(column.partition("=")[0]).zoo.names if column in WITH_WHOLE_ZOO else []
    return [f"test_zoo.py::test_model[{name}]" for name in names]


def without_varying_values(line: str, again: Mapping[tuple[str, str, int], Result]) -> str:
    record = json.loads(line)
    second = record.get("signature") and again.get(Result.from_json(record).key)
    if not second:
        return line
    signature = Signature.from_json(record["signature"]).seen_again_as(second.signature)
    return json.dumps({**record, "signature": signature.to_json()})


def qualify(runs: Path, is_live: bool) -> None:
    """Only a live one has timings."""
    if is_live:
        options = [f"--framework={CANDIDATE}", f"--baseline={BASELINE}", *_EVERY_RUN, *_TIMINGS]
    else:
        sides = f"--results={stored(CANDIDATE)}", f"--baseline={stored(BASELINE)}"
        options = ["--framework=paddle", *sides]
    command("qualify", *options, f"--report-dir={runs}", expected=(0, 1))
    for path in runs.glob("qualification.*"):
        (REPORTS / path.name).write_text(for_the_public(path), "utf-8")


def record(column: str, runs: Path, cases: Sequence[str] = ()) -> None:
    """Later runs are held to the column, so what changes in it is shown for review."""
    new = runs / f"{name_of(column)}.jsonl.gz"
    text = measure(column, runs, cases)
    if cases:
        text = with_results_of(text, gzip.decompress(stored(column).read_bytes()).decode())
    new.write_bytes(gzip.compress(text.encode(), mtime=0))
    if stored(column).exists():
        command("diff", stored(column), new, expected=(0, 1, 2))
    shutil.copyfile(new, stored(column))


def with_results_of(part: str, whole: str) -> str:
    """The whole column, with the new results of the cases that were measured."""
    (header, *earlier, footer), (new_header, *new, _) = (
        list(map(json.loads, text.splitlines())) for text in (whole, part)
    )
    results = {(result["case"], result["nproc"]): result for result in (*earlier, *new)}
    header["catalogue_revision"], footer["results"] = new_header["catalogue_revision"], len(results)
    return "".join(f"{json.dumps(record)}\n" for record in (header, *results.values(), footer))


def match_known_issues(column: str) -> None:
    """An entry may have been written or reworded since the column was measured."""
    lines = gzip.decompress(stored(column).read_bytes()).decode().splitlines()
    header, *records, footer = map(json.loads, lines)
    for record in records:
        result = Result.from_json(record)
        issue = issue_of(bundled_issues_of(result.framework), result)
        if issue and issue.explains(result):
            match = replace(issue.compare(Cell.of(result), result), as_recorded=True)
            record.update(known_issue=asdict(match), carried_over=None)
        elif not issue:
            record["known_issue"] = None
    text = "".join(f"{json.dumps(record)}\n" for record in (header, *records, footer))
    if text.splitlines() != lines:
        stored(column).write_bytes(gzip.compress(text.encode(), mtime=0))


def stored(column: str) -> Path:
    return REPORTS / "results" / f"{name_of(column)}.jsonl.gz"


def for_the_public(path: Path) -> str:
    """Frameworks print this machine's folders, and links. Only those to upstream reports stay."""
    return _PYTEST_FOLDER.sub("(folder)", _LINK.sub("(link)", path.read_text("utf-8")))


def draw() -> None:
    files = [stored(column) for column in COLUMNS if stored(column).exists()]
    for name in ("matrix.html", "matrix.md"):
        command("matrix", *files, f"--output={REPORTS / name}")
    findings = Findings(read_and_merge(files))
    pages = {"findings.md": markdown(findings.page()), "porting.md": _porting_page()}
    shutil.rmtree(REPORTS / "to-file", ignore_errors=True)
    for defect in findings.unreported():
        pages[f"to-file/{defect.id}.md"] = markdown(findings.bug_report(defect))
    for name, page in pages.items():
        write_file(REPORTS / name, page)
    for name in ("matrix.html", "matrix.md", *pages):
        write_file(REPORTS / name, for_the_public(REPORTS / name))
    photograph(REPORTS / "matrix.html")


def _porting_page() -> str:
    runs = {column: read_and_merge([stored(column)]) for column in PORTED}
    pairs = [(PORTED[0], other) for other in PORTED[1:]]
    pairs += [(other, PORTED[0]) for other in PORTED[1:]]
    comparisons = (Comparison(runs[old], runs[new]) for old, new in pairs)
    return markdown(block for pair in comparisons for block in porting_blocks(pair, lines=None))


def photograph(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 3000, "height": 900}, offline=True)
        page.goto(path.as_uri())
        page.add_style_tag(content="body { max-width: none; }")  # so that no column is cut off
        right = page.evaluate("document.querySelector('.fit').getBoundingClientRect().right")
        bottom = page.evaluate("document.querySelector('.key').getBoundingClientRect().bottom")
        clip: FloatRect = {"x": 0, "y": 0, "width": right + 16, "height": bottom + 6}
        page.screenshot(path=path.with_suffix(".png"), clip=clip, full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("columns", nargs="*", help=f"default: {' '.join(COLUMNS)}")
    parser.add_argument("--case", action="append", default=[], help="measure only these again")
    parser.add_argument("--redraw", action="store_true", help="run nothing, and draw all pages")
    parser.add_argument(
        "--qualify", action="store_true", help="run the qualification and its timings"
    )
    options = parser.parse_args()
    is_whole = not (options.columns or options.redraw or options.qualify)
    chosen = COLUMNS if is_whole else options.columns
    if unknown := set(chosen).difference(COLUMNS):
        parser.error(f"there is no column {min(unknown)}")
    if not shutil.which("chromium"):
        parser.error("the picture needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as runs:
        for column in chosen:
            record(column, Path(runs), options.case)
        for column in filter(lambda column: stored(column).exists(), COLUMNS):
            match_known_issues(column)
        if is_whole or options.qualify or options.redraw:
            qualify(Path(runs, "qualification"), is_live=not options.redraw)
    draw()
    command("known-issues", REPORTS / "results", expected=(0, 1))


if __name__ == "__main__":
    main()
