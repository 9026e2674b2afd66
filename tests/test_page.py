"""The HTML matrix, in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from conformance.reports.matrix import Matrix
from conformance.reports.pages.html import matrix_page
from conformance.results.result import KnownMatch, RankReport

from .samples import HOSTILE, result, run_of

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
    expect(names(page)).to_have_text([ODD[6:], "test_asks"])
    page.get_by_label("Status").select_option(label="any defect")
    expect(names(page)).to_have_text([ODD[6:]])
    page.get_by_role("link", name="b", exact=True).click()
    expect(names(page)).to_have_text(["test_asks"])
    page.get_by_label("Search").fill("WAITS it")
    expect(names(page)).to_have_text([ODD[6:]])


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
