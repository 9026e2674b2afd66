"""Measures the columns of the published matrix, and draws the pages of reports/ from them."""

import argparse
import gzip
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import FloatRect, sync_playwright

from conformance.reports.findings import findings
from conformance.reports.markdown import markdown
from conformance.results.merging import read_and_merge
from conformance.targets.frameworks import find_framework

REPORTS = Path(__file__).parent.parent / "reports"
CANDIDATE, BASELINE = "paddle==3.3.1", "paddle==2.6.2"
COLUMNS = [
    *("torch==2.1.2", "torch==2.13.0", "torch==2.13.0:fsdp", "torch==2.13.0:hsdp"),
    "torch==2.16.0",
    *(BASELINE, "paddle==3.0.0", CANDIDATE),
    *("oneflow==0.8.0", "oneflow==0.9.0"),
    *("jax==0.10.2", "jax==0.10.2:fsdp", "jax==0.12.1"),
    *("accelerate==1.16.0", "transformers==5.27.1", "lightning==2.6.6"),
    *(f"deepspeed==0.20.4:{one}" for one in ("zero0", "zero2", "zero3", "zero3-offload")),
]
ALIKE_UNDER_EVERY_STRATEGY = [
    *("test_all_reduce.py", "test_collectives.py", "test_messages.py", "test_launchers.py"),
    *("test_samplers.py", "test_sharded_random.py", "*::test_collective", "*::test_arithmetic"),
]
_EVERY_RUN = ("--nproc=auto", "-n2")
_TIMINGS = ("--speed", "--speed-batches=1,2", "--speed-image=112", "--speed-peer=torch==2.13.0")
_LINK = re.compile(r"https?://(?!github\.com/|127\.0\.0\.1)[\w.-]+[\w./%-]*")
_PYTEST_FOLDER = re.compile(re.escape(tempfile.gettempdir()) + r"/pytest-of-[^/]+/pytest-\d+")


def command(*words: object, expected: tuple[int, ...] = (0,)) -> None:
    ended = subprocess.run([sys.executable, "-m", "conformance", *map(str, words)])
    if ended.returncode not in expected:
        raise SystemExit(f"{words[0]} exited with {ended.returncode}; reports/ was left as it is")


def name_of(column: str) -> str:
    return re.sub("==|:", "-", column)


def measure(column: str, runs: Path) -> None:
    release, _, strategy = column.partition(":")
    options = [f"--framework={release}", *[f"--strategy={strategy}"] * bool(strategy)]
    if strategy and not find_framework(release.partition("=")[0]).beneath:
        options += [f"--exclude={cases}" for cases in ALIKE_UNDER_EVERY_STRATEGY]
    folder = runs / name_of(column)
    command("test", *options, *_EVERY_RUN, "-q", f"--report-dir={folder}", expected=(0, 1, 2))


def qualify(runs: Path, out: Path, is_live: bool) -> None:
    """A live one's two runs are those targets' columns too. Another has no timings."""
    sides = {"candidate": CANDIDATE, "baseline": BASELINE}
    if is_live:
        options = [f"--framework={CANDIDATE}", f"--baseline={BASELINE}", *_EVERY_RUN, *_TIMINGS]
    else:
        candidate, baseline = (stored(column, out) for column in sides.values())
        options = ["--framework=paddle", f"--results={candidate}", f"--baseline={baseline}"]
    command("qualify", *options, f"--report-dir={runs}", expected=(0, 1))
    for path in runs.glob("qualification.*"):
        (out / path.name).write_text(for_the_public(path), "utf-8")
    for side, column in sides.items() if is_live else ():
        (runs / side).rename(runs / name_of(column))


def stored(column: str, out: Path) -> Path:
    return out / "results" / f"{name_of(column)}.jsonl.gz"


def for_the_public(path: Path) -> str:
    """Frameworks print this machine's folders, and links. Only those to upstream reports stay."""
    return _PYTEST_FOLDER.sub("(folder)", _LINK.sub("(link)", path.read_text("utf-8")))


def draw(out: Path) -> None:
    files = [stored(column, out) for column in COLUMNS if stored(column, out).exists()]
    for name in ("matrix.html", "matrix.md"):
        command("matrix", *files, f"--output={out / name}")
    names = list(dict.fromkeys(column.partition("=")[0] for column in COLUMNS))
    page = markdown(findings(names, read_and_merge(files).results.values()))
    (out / "findings.md").write_text(page, "utf-8")
    for name in ("matrix.html", "matrix.md", "findings.md"):
        (out / name).write_text(for_the_public(out / name), "utf-8")
    photograph(out / "matrix.html")


def photograph(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 900}, offline=True)
        page.goto(path.as_uri())
        further_sizes = page.locator("section.card").filter(has_not_text="2 ranks")
        further_sizes.evaluate_all("cards => cards.forEach(card => card.remove())")
        bottom = page.evaluate("document.querySelector('article').getBoundingClientRect().bottom")
        clip: FloatRect = {"x": 0, "y": 0, "width": 1240, "height": bottom + 6}
        page.screenshot(path=path.with_suffix(".png"), clip=clip, full_page=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("columns", nargs="*", help=f"default: {' '.join(COLUMNS)}")
    parser.add_argument("--redraw", action="store_true", help="run nothing, and draw all pages")
    options = parser.parse_args()
    chosen = options.columns or ([] if options.redraw else COLUMNS)
    if unknown := set(chosen).difference(COLUMNS):
        parser.error(f"there is no column {min(unknown)}")
    if not shutil.which("chromium"):
        parser.error("the picture needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as name:
        runs, out = Path(name, "runs"), Path(shutil.copytree(REPORTS, Path(name, "reports")))
        if options.redraw or CANDIDATE in chosen:
            qualify(runs, out, is_live=CANDIDATE in chosen)
        for column in chosen:
            if not (runs / name_of(column)).exists():
                measure(column, runs)
        for column in COLUMNS:
            if (results := runs / name_of(column) / "results.jsonl").exists():
                packed = gzip.compress(for_the_public(results).encode(), mtime=0)
                stored(column, out).write_bytes(packed)
        draw(out)
        shutil.copytree(out, REPORTS, dirs_exist_ok=True)
    command("known-issues", REPORTS / "results", expected=(0, 1))


if __name__ == "__main__":
    main()
