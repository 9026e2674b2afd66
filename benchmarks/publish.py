"""Writes reports/ anew: the matrix of the triaged targets, its picture and one qualification.

With `--redraw` nothing is run: the pages are drawn again from the results that are there.
"""

import gzip
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import FloatRect, sync_playwright

from conformance.results.texts import read_text

REPORTS = Path(__file__).parent.parent / "reports"
CANDIDATE, BASELINE = "paddle==3.3.1", "paddle==2.6.2"
TARGETS = (
    "torch==2.1.2",
    "torch==2.13.0",
    BASELINE,
    "paddle==3.0.0",
    CANDIDATE,
    "oneflow==0.8.0",
    "oneflow==0.9.0",
    "jax==0.10.2",
)
_LINK = re.compile(r"https?://(?!github\.com/)[\w.-]+[\w./%-]*")


def command(*words: object, expected: tuple[int, ...] = (0,)) -> None:
    ended = subprocess.run([sys.executable, "-m", "conformance", *map(str, words)])
    if ended.returncode not in expected:
        raise SystemExit(f"{words[0]} exited with {ended.returncode}; reports/ was left as it is")


def measure(scratch: Path, out: Path) -> list[Path]:
    """The qualification's two runs are those targets' columns of the matrix too."""
    sides = [
        f"--framework={CANDIDATE}",
        f"--baseline={BASELINE}",
        "--speed",
        "--speed-batches=1,2",
        "--speed-image=112",
    ]
    command(
        "qualify",
        *sides,
        "--speed-peer=torch==2.13.0",
        "-n2",
        f"--report-dir={scratch}",
        expected=(0, 1),
    )
    for path in scratch.glob("qualification.*"):
        shutil.copy(path, out)
    folders = {CANDIDATE: scratch / "candidate", BASELINE: scratch / "baseline"}
    files = []
    for target in TARGETS:
        if target not in folders:
            folders[target] = scratch / target
            command(
                "test",
                f"--framework={target}",
                "-n2",
                "-q",
                f"--report-dir={folders[target]}",
                expected=(0, 1, 2),
            )
        files.append(out / "results" / f"{target.replace('==', '-')}.jsonl")
        shutil.copy(folders[target] / "results.jsonl", files[-1])
    return files


def unpack(scratch: Path, out: Path) -> list[Path]:
    """In the place of `measure`. The qualification then has no timings."""
    files = {target: out / "results" / f"{target.replace('==', '-')}.jsonl" for target in TARGETS}
    for path in files.values():
        path.write_text(read_text(next(REPORTS.glob(f"results/{path.name}*")), 2**30), "utf-8")
    sides = [f"--results={files[CANDIDATE]}", f"--baseline={files[BASELINE]}"]
    command("qualify", "--framework=paddle", *sides, f"--report-dir={scratch}", expected=(0, 1))
    for path in scratch.glob("qualification.*"):
        shutil.copy(path, out)
    return list(files.values())


def remove_links(out: Path) -> None:
    """Frameworks print links to package registries and the like. Only upstream reports stay."""
    for path in (path for path in out.rglob("*.*") if path.suffix != ".png"):
        path.write_text(_LINK.sub("(link)", path.read_text("utf-8")), "utf-8")


def pack(files: list[Path]) -> None:
    for path in files:
        path.with_suffix(".jsonl.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()


def draw(files: list[Path], out: Path) -> None:
    for name in ("matrix.html", "matrix.md"):
        command("matrix", *files, f"--output={out / name}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1240, "height": 900}, offline=True)
        page.goto((out / "matrix.html").as_uri())
        bottom = page.evaluate("document.querySelector('article').getBoundingClientRect().bottom")
        clip: FloatRect = {"x": 0, "y": 0, "width": 1240, "height": bottom + 6}
        page.screenshot(path=out / "matrix.png", clip=clip, full_page=True)


def main() -> None:
    if not shutil.which("chromium"):
        raise SystemExit("the picture needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as name:
        out = Path(name, "reports")
        (out / "results").mkdir(parents=True)
        shutil.copy(REPORTS / "results/__init__.py", out / "results")
        files = (unpack if "--redraw" in sys.argv else measure)(Path(name, "runs"), out)
        draw(files, out)
        remove_links(out)
        pack(files)
        shutil.rmtree(REPORTS, ignore_errors=True)
        shutil.copytree(out, REPORTS)
    command("known-issues", *sorted(REPORTS.glob("results/*.gz")), expected=(0, 1))


if __name__ == "__main__":
    main()
