"""The HTML page, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

RAW = Path(__file__).parents[2] / "data/raw"
MARKUP = "<img src=x onerror=\"document.title='hacked'\"></script> & {{ 7*7 }} fees"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        reason = "no `chromium` on PATH, so the HTML page is not tested in a browser"
        if os.environ.get("INSIGHTRANK_REQUIRE_BROWSER"):
            pytest.fail(reason)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, run, tmp_path):
    """Opens the page of a file, and fails the test on any console message, script error or request."""
    complaints, pages = [], []

    def open_page(path, *options, **context):
        output = tmp_path / "brief.html"
        assert run(path, *options, "--format", "html", "-o", output)[0] == 0
        page = browser.new_page(**context)
        pages.append(page)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url == output.as_uri() or complaints.append(request.url))
        page.goto(output.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []


def shown(page, attribute):
    return page.locator("article:visible").evaluate_all(f"all => all.map(each => each.dataset.{attribute})")


def test_an_insight_has_its_chart_evidence_and_source(open_page, annual_report):
    revenue = open_page(annual_report()).locator("article").first
    assert revenue.locator("svg rect").count() == 3
    assert revenue.locator("mark").all_inner_texts() == ["12.4%", "$3.1 billion"]
    revenue.locator("summary").click()
    assert revenue.locator("td.focus").inner_text() == "$3,100"
    assert revenue.locator("td.member").all_inner_texts() == ["$2,758", "$2,500"]


def test_the_filters_work_alone_and_together(open_page, annual_report):
    page = open_page(annual_report())
    assert set(shown(page, "state")) == {"quoted", "named", "none", ""}
    page.get_by_label("Figure quoted").uncheck()
    page.get_by_label("Discussed without the figure").uncheck()
    assert set(shown(page, "state")) == {"none"}
    section = shown(page, "section")[0]
    page.get_by_label("Section", exact=True).select_option(section)
    assert set(shown(page, "section")) == {section}
    page.get_by_label("No mention found").uncheck()
    expect(page.locator("output")).to_contain_text("0 of")
    expect(page.locator("h2:visible")).to_have_count(0)


def test_the_keyboard_reaches_the_filters_and_the_sources(open_page, annual_report):
    page = open_page(annual_report())
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert "quoted" not in shown(page, "state")
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("td.focus:visible")).to_have_count(1)


def test_a_label_holding_markup_shows_as_typed(open_page, annual_report):
    page = open_page(annual_report(**{MARKUP: ["900", "100", "80"]}))
    assert any(text.startswith(MARKUP) for text in page.locator(".description").all_inner_texts())
    assert MARKUP in page.locator("td").all_text_contents()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_the_page_fits_a_phone_follows_dark_mode_and_prints_light(open_page, annual_report):
    page = open_page(annual_report(), viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 29)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("form")).to_be_hidden()


@pytest.mark.parametrize("pattern", ["sbnation/test*", "tables/*.csv", "reports/*.html"])
def test_games_spreadsheets_and_reports_have_pages(open_page, pattern):
    page = open_page(min(RAW.glob(pattern)), "--top", 2)
    assert page.locator("article").count() == page.locator("article svg").count() > 0
    assert page.locator("article").count() == page.locator("td.focus").count()
