"""The HTML pages, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from conformance.commands import main
from conformance.commands.qualify.bandwidth import Bandwidths, Figures
from conformance.commands.qualify.report import Report
from conformance.commands.qualify.speed import SpeedPlan, Timings
from conformance.commands.qualify.verdict import Qualification
from conformance.reports.matrix import Matrix
from conformance.reports.pages.html import matrix_page
from conformance.results.result import KnownMatch, RankReport
from tests.cli import ROOT
from tests.samples import HOSTILE, result, run_of, store

KNOWN = KnownMatch("hang", f"It waits. {HOSTILE}", True, link="javascript:alert(1)")
RANKS = (RankReport(0, "blocked in barrier()", "a.py:3", stack="the stack", output=HOSTILE),)
ODD = "a.py::test_stuck[it's &$' é]"
RESULTS = [
    *(result("pass", version=version) for version in "12"),
    result("pass", ODD, version="1", promise="It ends."),
    result("hang", ODD, promise="It ends.", ranks=RANKS, known_issue=KNOWN, summary=HOSTILE),
    result("observed", "b.py::test_asks", "1", level="observe", promise="Which?", summary="this"),
    result("observed", "b.py::test_asks", "2", level="observe", promise="Which?", summary="that"),
]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser, tmp_path):
    surprises = []

    def open_page(results=RESULTS, fragment="", **options):
        path = tmp_path / "matrix.html"
        path.write_text(matrix_page(Matrix(run_of(*results))), "utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", surprises.append)
        page.on("dialog", surprises.append)
        page.on(
            "request", lambda sent: sent.url.startswith(path.as_uri()) or surprises.append(sent)
        )
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    assert surprises == []


def names(page):
    return page.locator("#grid th[scope=row]")


def test_filters(open_page):
    page = open_page()
    expect(names(page)).to_have_count(3)
    page.get_by_label("Only where targets differ").check()
    expect(names(page)).to_have_text([f"{ODD[6:]} regressed", "test_asks"])
    page.get_by_label("Status").select_option(label="any defect")
    expect(names(page)).to_have_count(1)
    page.get_by_label("Status").select_option(label="any")
    page.get_by_label("Search").fill("WAITS it")
    expect(names(page)).to_contain_text([ODD[6:]])


def test_a_search_finds_the_diagnosis_and_a_sets_name_in_the_chosen_columns_only(open_page):
    cast = "test_sweeps.py::test_training[cast]"
    page = open_page([*RESULTS, result("wrong", cast, details="by a third")])
    for words in ("blocked in barrier", "a third", "test_training{cast}"):
        page.get_by_label("Search").fill(words)
        expect(names(page)).to_have_count(1)
    page.get_by_label("f==2", exact=True).uncheck()
    page.get_by_label("Search").fill("blocked in barrier")
    expect(names(page)).to_have_count(0)


def test_the_view_survives_a_reload_and_back(open_page):
    page = open_page()
    page.get_by_label("f==1", exact=True).uncheck()
    page.get_by_label("Search").press_sequentially("asks")
    page.get_by_role("link", name="All cases").click()
    page.locator("#grid a").click()
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("that")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_label("Search")).to_have_value("asks")
    expect(page.locator("#grid tbody td")).to_have_text(["= that"])
    page.go_back(), page.go_back()
    expect(page.get_by_label("Search")).to_have_value("")
    expect(page.locator("#grid tbody td")).to_have_count(3)
    page.go_back()
    expect(page.get_by_label("f==1", exact=True)).to_be_checked()
    expect(page.locator("#grid tbody td")).to_have_count(6)


def test_a_target_is_one_column_whatever_its_rank_counts(open_page):
    case = "test_buffers.py::test_a"
    page = open_page([result(case=case), result("hang", case, nproc=3), result()])
    expect(page.locator(".map tbody tr")).to_have_text(["Buffers ✗ 1"], use_inner_text=True)
    expect(page.locator("#grid tbody td").last.locator("a")).to_have_text(["pass", "hang! 3 ranks"])


def test_the_grid_is_one_tab_stop_and_the_focus_is_never_under_its_first_column(open_page):
    results = [result(case=f"a.py::{x}", version=str(n)) for x in "ab" for n in range(20)]
    page = open_page(results, viewport={"width": 400, "height": 700})
    expect(page.locator("#grid [tabindex='0']")).to_have_count(1)
    page.locator("#grid a").last.focus()
    edge = "document.querySelector('#grid th[scope=row]').getBoundingClientRect().right"
    for _ in range(19):
        page.keyboard.press("ArrowLeft")
        assert page.evaluate(f"document.activeElement.getBoundingClientRect().left >= {edge}")
    page.locator("#grid a").last.focus()
    expect(page.locator(".file span")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(page.locator("#grid :focus")).to_have_count(0)


@pytest.fixture(scope="module")
def published_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("published") / "matrix.html"
    names = "torch-2.13.0", "paddle-2.6.2", "paddle-3.3.1"
    files = [str(ROOT / f"reports/results/{name}.jsonl.gz") for name in names]
    assert main(["matrix", *files, f"--output={path}"]) == 0
    return path.as_uri()


def test_on_a_phone_the_table_and_the_controls_come_first(browser, published_page):
    page = browser.new_page(offline=True, viewport={"width": 360, "height": 740})
    page.goto(published_page)
    for part in (page.get_by_label("Compare"), page.get_by_role("rowheader", name="Accumulation")):
        expect(part.first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    swatches = page.locator(".key i").evaluate_all(
        "x => x.map(i => getComputedStyle(i).background)"
    )
    assert len(set(swatches)) == len(swatches) >= 7


def test_defects_follow_the_targets_and_can_be_searched(browser, published_page):
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.goto(published_page)
    everywhere, cards = page.locator("#defects").inner_text(), page.locator("article:visible")
    expect(cards.first).not_to_contain_text("DTensor")
    page.get_by_label("paddle==2.6.2", exact=True).uncheck()
    expect(page.locator("#defects")).not_to_have_text(everywhere)
    page.get_by_label("Find a defect").fill("fp16 gloo")
    expect(cards).to_have_count(1)
    cards.get_by_text("A script that shows it").click()
    cards.get_by_role("button", name="Copy").click()
    expect(cards.get_by_role("button")).to_have_text("Copied")
    assert "import paddle" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_label("Find a defect").fill("paddle-second-backward")
    cards.locator("li a:visible").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("paddle==3.3.1")
    page.keyboard.press("Escape")
    page.locator(".map tr", has_text="Fit under spawn").locator("a:visible").click()
    expect(cards).to_contain_text(["built before spawn"])


def test_two_releases_and_two_frameworks_are_compared(browser, published_page):
    page = browser.new_page(offline=True)
    page.goto(published_page)
    old, new = page.locator("[data-side]").all()
    old.select_option("paddle==3.3.1"), new.select_option("paddle==2.6.2")
    expect(page.locator(".answer:visible")).to_contain_text("From paddle==2.6.2 to paddle==3.3.1")
    page.get_by_label("Status").select_option("fixed")
    expect(page.locator("#grid")).to_contain_text("test_framework_before_zlib fixed")
    new.select_option("torch==2.13.0+cpu")
    expect(page.locator(".answer:visible")).to_contain_text("Porting from paddle==3.3.1 to torch")


def test_a_cell_opens_by_keyboard_and_by_its_link(open_page):
    page = open_page()
    page.locator("#grid a").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    for text in ("It ends.", "blocked in barrier()", "the stack", "<img src=x onerror=alert(1)>"):
        expect(page.get_by_role("dialog")).to_contain_text(text)
    expect(page.locator(".commands")).to_contain_text(
        "test --case 'a.py::test_stuck[it'\"'\"'s &$'\"'\"' é]' --framework=f==2 --nproc=2"
    )
    fragment = page.evaluate("location.hash")
    page.keyboard.press("Escape")
    expect(page.locator("#grid a.hang")).to_be_focused()
    expect(open_page(fragment=fragment).get_by_role("dialog")).to_contain_text("the stack")


def test_texts_stay_text(open_page):
    page = open_page()
    expect(page.locator("article")).to_contain_text("</script>")
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)
    expect(page.locator("#grid a.hang")).to_have_text("hang*")
    expect(page.locator(".porting tbody tr")).to_contain_text(["Which?"])


def test_a_narrow_dark_screen(open_page):
    page = open_page(viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 28)")


def test_a_large_matrix_is_drawn_in_batches_and_searched_whole(open_page):
    page = open_page([result(case=f"a.py::test_{n:05}") for n in range(5000)])
    expect(names(page)).to_have_count(2000)
    page.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_count(4000)
    page.get_by_label("Search").fill("04999")
    expect(names(page)).to_have_text(["test_04999"])


def test_targets_are_chosen(open_page):
    page = open_page()
    expect(page.locator("#distinct td")).to_have_text(["0", "1"])
    expect(page.locator(".bar").last).to_have_accessible_name("1 pass, 1 hang, 1 observed")
    page.get_by_label("f==2", exact=True).uncheck()
    expect(page.locator("article:visible, #grid a.hang")).to_have_count(0)
    expect(page.locator("#defects")).to_have_text("0 distinct defects")
    expect(page.locator("#grid tbody td")).to_have_count(3)


def test_twenty_columns_of_a_sweep_are_one_line_until_it_is_unfolded(open_page):
    cases = [f"a.py::test_sweep[{n}]" for n in range(300)] + ["b.py::test_b"]
    page = open_page(
        [
            result("wrong" if "[7" in case else "pass", case, str(version))
            for case in cases
            for version in range(20)
        ],
        viewport={"width": 800, "height": 700},
    )
    expect(page.locator(".folded td").first).to_have_text("289 pass11 wrong")
    assert page.evaluate("document.documentElement.scrollWidth") <= 800
    page.get_by_text("Targets shown").click()
    page.get_by_role("button", name="None").click()
    page.get_by_label("f==19", exact=True).check()
    page.get_by_role("button", name="test_sweep, 300 cases").click()
    expect(page.locator("#grid tbody td")).to_have_count(302)


@pytest.mark.parametrize("width", [340, 1200])
def test_a_qualification_opens_with_its_verdict(browser, released, tmp_path, width):
    old, new = (released / f"paddle-{version}.jsonl" for version in ("2.6.2", "3.3.1"))
    sides = ["--framework=paddle", f"--results={new}", f"--baseline={old}"]
    assert main(["qualify", *sides, f"--report-dir={tmp_path}"]) == 1
    page = browser.new_page(offline=True, viewport={"width": width, "height": 900})
    page.goto((tmp_path / "qualification.html").as_uri())
    for text in ("NOT QUALIFIED", "regressed", "lost support", "Next step", "Tested on"):
        expect(page.get_by_text(text).first).to_be_in_viewport()
    defect = page.locator("article", has_text="1 + 1 gives inf")
    defect.get_by_text("A script that shows it").click()
    expect(defect.locator("pre")).to_contain_text("import paddle")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.locator("article", has_text="ReduceOp.AVG").locator("a").first.dispatch_event("click")
    expect(page.get_by_role("dialog")).to_contain_text("Known issue")
    assert not page.evaluate(
        "[...document.querySelectorAll('p, li, td, dd')].some(one => one.textContent.includes('`'))"
    )


@pytest.mark.parametrize("width", [340, 1200])
@pytest.mark.parametrize(
    ("status", "verdict"),
    [("pass", "QUALIFIED"), ("wrong", "NOT QUALIFIED"), ("timeout", "INCONCLUSIVE")],
)
def test_each_verdict_has_its_reasons_linked(browser, tmp_path, status, verdict, width):
    steady = [result(case="a.py::steady"), result("error", "a.py::old", level="should")]
    gained = "a.py::gained"
    old = run_of(*steady, result(), result("unsupported", gained))
    new = run_of(*steady, result(status), result(case=gained))
    Report(Qualification(new, old), [], {}).write(tmp_path)
    page = browser.new_page(offline=True, viewport={"width": width, "height": 800})
    page.goto((tmp_path / "qualification.html").as_uri())
    expect(page.locator("h1")).to_have_text(re.compile(f"^{verdict}"))
    expect(page.get_by_text("Next step")).to_be_in_viewport()
    expect(page.locator(".counts b")).to_contain_text(["0 fixed", "1 newly supported"])
    expect(page.locator("#reasons")).not_to_contain_text("outside this gate")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if status != "pass":
        page.keyboard.press("Tab"), page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(f"it is {status}")


def test_a_trend_compares_like_with_like_and_hides_no_case(browser, tmp_path):
    nights = [("pass", "wrong"), ("skipped", "wrong"), ("error", "skipped")]
    for day, (status, other) in enumerate(nights, 1):
        results = [result(status, f"a.py::test_a[{n}]", summary="xy"[n // 5]) for n in range(10)]
        results += [result(other, "a.py::test_b"), result("hang", "a.py::test_c")]
        store(tmp_path / f"{day}.jsonl", results, started=f"2027-01-0{day}")
    assert main(["trend", str(tmp_path), "-o", str(tmp_path / "trend.html")]) == 0
    page = browser.new_page(offline=True)
    page.goto((tmp_path / "trend.html").as_uri())
    expect(page.get_by_role("img", name="Cases with a defect: 1, 1, 1")).to_be_visible()
    rows = page.locator(".courses tbody th")
    expect(rows).to_contain_text(["regressed in one of runs 2 to 3"] * 2)
    rows.last.get_by_text("4 more cases").click()
    expect(rows.last.get_by_text("a.py::test_a[9]")).to_be_visible()
    expect(rows.last.locator("small")).to_have_text("y")


def test_speed_and_bandwidth_are_drawn(browser, tmp_path):
    labels = ["new", HOSTILE]
    timings, bandwidths = Timings(SpeedPlan(2, [1], 64, 2), labels), Bandwidths(2, 512, labels)
    timings.seconds["A step"].update({0: [1.0, 1.2], 1: [2.0, 2.2]})
    bandwidths.figures["broadcast"][0] = {size: Figures(1e-6, 2e-6) for size in (8, 256, 512)}
    bandwidths.figures["broadcast"][1] = {size: Figures(2e-6, 4e-6) for size in (8, 512)}
    speed = [*timings.blocks(), *bandwidths.blocks()]
    Report(Qualification(run_of(result()), None), speed, {}).write(tmp_path)
    page = browser.new_page(offline=True, viewport={"width": 340, "height": 700})
    page.goto((tmp_path / "qualification.html").as_uri())
    expect(page.get_by_role("cell", name="A step")).to_be_visible()
    plot = page.get_by_role("img", name="broadcast: bus bandwidth, GB/s")
    assert [line.get_attribute("points").split() for line in plot.locator("polyline").all()] == [
        ["60.0,157.7", "300.0,85.0", "540.0,10.0"],
        ["60.0,158.8", "540.0,85.0"],
    ]
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_trend_has_a_chart_and_marks_the_change(browser, tmp_path):
    for day, status in enumerate(["pass", "pass", "wrong"], 1):
        results = [result(status, f"a.py::test_a[{HOSTILE}]", summary=HOSTILE)]
        store(tmp_path / f"{day}.jsonl", results, started=f"2027-01-0{day}")
    assert main(["trend", str(tmp_path), "-o", str(tmp_path / "trend.html")]) == 0
    page = browser.new_page(offline=True, viewport={"width": 340, "height": 700})
    page.goto((tmp_path / "trend.html").as_uri())
    expect(page.get_by_role("img", name="Cases with a defect: 0, 0, 1")).to_be_visible()
    expect(page.locator(".courses .status")).to_have_text(["pass", "pass", "▸ wrong"])
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
