"""The commands of the how-to pages work as they are written."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.cli import ROOT, run, sampled

#: The whole catalogue would take minutes, so a page's runs are narrowed to these.
CASES = ["*::test_all_reduce_dtypes[float16]", "*::test_seeded_shards_differ[rand-even-eager]"]
PAGES = {
    "qualifying": (["paddle==3.3.1", "paddle==2.6.2"], [1, 0], "1 + 1 gives inf"),
    "comparing": (
        ["oneflow==0.8.0", "oneflow==0.9.0"],
        [1] + [0] * 6,
        "differently is oneflow 0.9.0",
    ),
    "scripts": (
        ["torch", "torch==2.16.0"],
        [0, 0, 1, 0],
        "same parameters after each of 3 optimizer steps",
    ),
    "ci": (["torch"], [0] * 3, "0 new, 0 regressed, 0 inherited, 0 fixed"),
    "tutorial": (
        ["torch"],
        [0, 0, 0, 0, 0, 1, 0, 1],
        "the learning rates differ (0.01 on rank 0, 0.1 on",
    ),
    "own-tests": (["torch"], [0], "4 passed"),
}


@pytest.mark.parametrize("page", sampled(reversed(PAGES), 1))
def test_a_page(target, tmp_path, page):
    specs, codes, expected = PAGES[page]
    for spec in specs:
        target(spec)
    text = (ROOT / f"docs/{page}.md").read_text()
    shutil.copy(ROOT / "tests/scripts/torch_train.py", tmp_path / "train.py")
    for name, code in re.findall(r"`(\w+\.py)`:\n\n```python\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(code)
    variables = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    ended = []
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines():
        words = shlex.split(line)
        words += [f"--case={case}" for case in CASES if words[1] in ("test", "qualify")]
        for draft in tmp_path.glob("waivers.toml"):
            draft.write_text(draft.read_text().replace('reason = ""', 'reason = "Unused."'))
        ended.append(run(words, cwd=tmp_path, env=variables))
    output = "".join(step.output for step in ended)
    assert [step.code for step in ended] == codes, output
    assert expected in output


def test_the_tutorial_quotes_its_example():
    files = [path for kind in ("py", "toml") for path in ROOT.glob(f"examples/**/*.{kind}")]
    files += ROOT.glob("adapters/torch/*.py")
    known = {"...", *(line.strip() for path in files for line in path.read_text().splitlines())}
    blocks = re.findall(
        r"```(?:python|toml)\n(.*?)```", (ROOT / "docs/adapters.md").read_text(), re.S
    )
    assert len(blocks) >= 5
    assert [line for line in "".join(blocks).splitlines() if line.strip() not in known] == []


def test_the_workflow_passes_actionlint(tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    (workflow,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
    (tmp_path / "conformance.yml").write_text(workflow)
    ended = run(["actionlint"], tmp_path / "conformance.yml")
    assert (ended.code, ended.output) == (0, "")


def test_every_link_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        for link in re.findall(r"\]\(([^):]+)\)", prose):
            name, _, anchor = link.partition("#")
            path = page.parent / name if name else page
            assert path.exists(), (page.name, name)
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor else [""]
            anchors = [re.sub(r"[^\w-]", "", text.lower().replace(" ", "-")) for text in headings]
            assert anchor in anchors, (page.name, anchor)
