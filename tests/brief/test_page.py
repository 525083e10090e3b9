"""The HTML page, in a real browser."""

import os
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings, Difference, Figures, Passage
from insightrank.output.page import page_part, write_page
from insightrank.read.files import read_bytes

RAW = Path(__file__).parents[2] / "data/raw"
MARKUP = "<img src=x onerror=\"document.title='hacked'\"></script> & {{ 7*7 }} fees"
LAPTOP, PHONE, PAPER = ({"width": w, "height": h} for w, h in ((1366, 768), (390, 664), (688, 1000)))
# The cells of a selector that a reader sees whole: neither scrolled away, nor under a header or a row's name.
SEEN = """cells => cells.filter((cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const corners = [[left + 2, top + 2], [right - 2, bottom - 2]];
    return corners.every((corner) => cell.contains(document.elementFromPoint(...corner)));
}).map((cell) => cell.textContent)"""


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


@pytest.fixture(scope="module")
def tab(browser):
    """One page for all the tests, and its console messages, script errors and requests."""
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
    return page, complaints


@pytest.fixture
def show(tab, tmp_path):
    """Opens the page of some briefs, and fails the test on any complaint."""
    page, complaints = tab
    complaints.clear()

    def show(*briefs, screen=LAPTOP):
        with (tmp_path / "brief.html").open("wb") as out:
            write_page((page_part(brief, len(briefs)) for brief in briefs), out)
        page.set_viewport_size(screen)
        page.emulate_media(media="null", color_scheme="light")
        page.goto((tmp_path / "brief.html").as_uri())
        return page

    yield show
    assert complaints == []


def brief_of(path, top=25):
    return compose(next(read_bytes(Path(path).read_bytes(), str(path))), BriefSettings(top))


@pytest.fixture
def brief(annual_report):
    return brief_of(annual_report())


@pytest.fixture
def wide(tmp_path):
    """A summary of 40 rows by 30 years, whose one item sets its last year against its first."""
    rows = [[f"Region {n}", *(100_000 + 1000 * n + year for year in range(30))] for n in range(40)]
    lines = [["Region", *range(1994, 2024)], *rows]
    (tmp_path / "wide.csv").write_text("\n".join(",".join(map(str, line)) for line in lines))
    brief = brief_of(tmp_path / "wide.csv", top=None)
    trend = next(i for i in brief.items if (i.insight.type, i.insight.subject) == ("trend", "Region 25"))
    return replace(brief, items=[trend])


def headline(brief, name):
    return next(item for item in brief.items if item.headline == name)


def card(page, words):
    return page.locator("article", has=page.locator(".description", has_text=words)).first


def opened(page, name):
    """The card of a headline, with its source table open."""
    page.get_by_role("button", name=name).click()
    article = page.locator(".opened article:visible").last
    article.locator(".source summary").click()
    return article


def shown(page, attribute):
    return page.locator("article:visible").evaluate_all(f"all => all.map(each => each.dataset.{attribute})")


def row(page, name):
    return page.locator(".headline", has_text=name).locator("td").all_inner_texts()[:-1]


def boxes(locator):
    return locator.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")


@pytest.mark.parametrize("screen", [LAPTOP, PHONE])
def test_ten_headlines_fit_the_first_screen(show, brief, screen):
    printed = [item for item in brief.items if item.headline and not item.worked_out]
    names = ["gross margin", "operating margin", "net margin", "interest margin", "free cash flow"]
    margin = Figures("columns", ["2022", "2023"], [41.6, 38.7], "percent")
    worked = [replace(printed[0], headline=name, figures=margin, worked_out=True) for name in names]
    page = show(replace(brief, items=printed + worked), screen=screen)
    assert len(page.locator(".headline").evaluate_all(SEEN)) == 10
    assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    assert row(page, "Revenue") == ["$3.1B", "$2.76B", "+12.4%"]
    assert row(page, "Net income") == ["−$140M", "$60M", "to a loss"]
    assert row(page, "Operating cash flow") == ["−$260M", "−$210M", "outflow rose $50M"]
    assert row(page, "Gross margin*") == ["38.7%", "41.6%", "−2.9 pts"]


def test_a_quarter_and_its_year_to_date_stand_under_their_own_periods(show):
    brief = brief_of(RAW / "sec/ironvale-motors/10-Q_2023-06-30.htm")
    page = show(brief)
    quarter, to_date = (page.locator(".headlines > tbody").nth(place) for place in (0, 1))
    expect(quarter.locator(".periods")).to_have_text(
        "Three months endedJun 30, 2023Jun 30, 2022ChangeNine monthsChange"
    )
    expect(to_date).to_contain_text("Nine months ended")
    expect(to_date.locator(".headline").first).to_contain_text("Operating cash flow")
    _, _, change, _, change_to_date = (text.lstrip("+−") for text in row(page, "Revenue"))
    description = headline(brief, "revenue").description
    assert description.index(change) < description.index("nine-month") < description.rindex(change_to_date)


def test_a_headline_opens_into_its_chart_evidence_and_source(show, brief):
    page = show(brief)
    revenue = opened(page, "Revenue")
    assert revenue.locator("svg rect").count() == 3
    assert revenue.locator("mark").all_inner_texts() == ["12.4%", "$3.1 billion"]
    assert revenue.locator("td.focus, td.member").all_inner_texts() == ["$3,100", "$2,758", "$2,500"]
    expect(revenue.locator("figcaption")).to_contain_text("In millions of US dollars · Financial")
    expect(opened(page, "Diluted EPS").locator("figcaption")).to_contain_text("in US dollars per share")


def test_an_explanation_opens_into_its_paragraph_under_its_headings(show, annual_report):
    path = Path(annual_report())
    above = "<p><b>Operating Costs</b></p><p><b>Plant Closures</b></p><p>Our plants are old. Restructuring"
    path.write_text(path.read_text().replace("<p>Restructuring", above))
    passage = card(show(brief_of(path)), "Restructuring charges").locator(".passage")
    passage.locator("summary").click()
    expect(passage.locator("h3")).to_contain_text("Analysis › Operating Costs › Plant Closures")
    expect(passage.locator("p")).to_contain_text("Our plants are old. Restructuring charges increased")
    assert passage.locator("p span").inner_text().startswith("Restructuring charges increased because")


def test_a_source_opens_on_its_compared_cells_and_keeps_row_names_in_view(show, wide):
    page = show(wide, screen=PHONE)
    page.locator("summary").click()
    page.locator("figure button").scroll_into_view_if_needed()
    cells = page.locator("tr:has(.focus) td")
    assert cells.evaluate_all(SEEN) == ["Region 25", "125000", "125029"]
    page.get_by_text("Show the whole table").click()
    name, *_, last = cells.evaluate_all(SEEN)
    assert (name, last, cells.count()) == ("Region 25", "125029", 31)
    assert page.locator("th").evaluate_all(SEEN)[-1] == "2023"


def test_rows_far_apart_are_brought_together(show, wide):
    (item,) = wide.items
    first = item.insight.focus % 30
    item = replace(item, insight=item.insight._replace(members=[first, item.insight.focus]), worked_out=True)
    item.figures = Figures("bars", ["Share"], [80.0], "percent")
    page = show(replace(wide, items=[item]))
    page.locator("summary").click()
    expect(page.locator("figure tbody td:first-child")).to_have_text(["Region 0", "Region 25"])
    assert page.locator(".compared, td.focus").evaluate_all(SEEN) == ["100029", "125029"]


def test_a_worked_out_figure_is_marked_and_shows_its_cells_in_each_table(show, brief):
    net, cash = headline(brief, "net income"), headline(brief, "operating cash flow")
    insight = net.insight._replace(type="ratio", members=[net.insight.focus, cash.insight.focus])
    figures = Figures("bars", ["Net income", "Operating cash flow"], [-140e6, -260e6], "USD")
    item = replace(net, insight=insight, headline=None, told_with=[], figures=figures, worked_out=True)
    page = show(replace(brief, items=[item], unmentioned=[]))
    expect(page.locator(".facts")).to_contain_text("Worked out from the cells")
    page.locator(".source summary").click()
    marked = [own.locator(".focus, .member").all_inner_texts() for own in page.locator("figure").all()]
    assert marked == [["$(140)"], ["$(260)"]]


def test_several_documents_start_with_a_list_and_say_whose_card_is_in_view(show, brief):
    names = ["Alder Mills", "Birch Foods"]
    page = show(
        *(replace(brief, document=replace(brief.document, company=name)) for name in names), screen=PHONE
    )
    assert page.locator("nav a").evaluate_all(SEEN) == names
    page.get_by_role("link", name=names[1]).click()
    assert page.locator("h1").evaluate_all(SEEN) == names[1:]
    for name, document in zip(names, page.locator(".document").all(), strict=True):
        document.locator("article").last.evaluate("card => card.scrollIntoView({ block: 'end' })")
        assert page.locator("h1").evaluate_all(SEEN) == [name]


def test_an_outflow_that_rose_and_a_loss_that_widened_are_drawn_rising(show, brief):
    page = show(brief)
    for name, verb in (("Operating cash flow", "rose"), ("Operating income", "widened")):
        page.get_by_role("button", name=name).click()
        article = page.locator(".headline", has_text=name).locator("+ tr")
        before, after = boxes(article.locator("svg rect"))
        expect(article.locator(".description")).to_contain_text(verb)
        assert after["top"] < before["top"] < before["bottom"] == pytest.approx(after["bottom"], abs=0.2)


def test_a_line_has_an_axis_the_figures_of_its_sentence_and_the_siblings_of_an_exception(show):
    article = card(show(brief_of(RAW / "tables/sales.csv")), "while the other four regions")
    figures = article.locator("text.figure").all_text_contents()
    assert [text in article.locator(".description").inner_text() for text in figures] == [True, True]
    assert article.locator("text.tick").all_text_contents() == ["0", "20K", "40K", "60K"]
    assert article.locator(".sibling").count() == 4


def test_a_bridge_is_a_waterfall_and_no_charts_words_overlap(show, brief):
    labels = ["2022", *(f"Research and development expense of the {name} unit" for name in ("Cloud", "Toy"))]
    years = [f"fiscal {year}" for year in range(2014, 2024)]
    drawn = [
        Figures("waterfall", [*labels, "2023"], [60e6, 40e6, -240e6, -140e6], "USD"),
        *(Figures(form, years, [391e9 + n * 1e9 for n in range(10)], "USD") for form in ("columns", "line")),
    ]
    items = [replace(brief.items[0], headline=None, figures=figures) for figures in drawn]
    charts = show(replace(brief, items=items, unmentioned=[])).locator("svg")
    start, up, down, end = boxes(charts.first.locator("rect"))
    joints = [up["left"], down["right"], end["left"]]
    assert joints == pytest.approx([start["right"], up["right"], down["left"]], abs=0.2)
    assert charts.first.locator(".label").all_text_contents() == ["2022", "…Cloud unit", "…Toy unit", "2023"]
    for chart in charts.all()[1:]:
        assert sorted(chart.locator("text.figure").all_text_contents()) == ["$399B", "$400B"]
        texts = sorted(boxes(chart.locator("text")), key=lambda box: (round(box["top"]), box["left"]))
        assert all(a["right"] <= b["left"] for a, b in pairwise(texts) if a["top"] == b["top"])


def test_the_filters_count_beside_each_other_and_one_click_clears_them(show, brief):
    page = show(brief)
    states, select = shown(page, "state"), page.get_by_label("Section", exact=True)
    section = next(own for own, state in zip(shown(page, "section"), states, strict=True) if state == "named")
    select.select_option(section)
    left = shown(page, "state")
    assert set(shown(page, "section")) == {section}
    assert sum(map(int, page.locator("label span").all_inner_texts())) == len(left) < len(states)
    page.get_by_label("Discussed without the figure").uncheck()
    assert "named" not in shown(page, "state")
    expect(select.locator("option:checked")).to_contain_text(f"({len(left) - left.count('named')})")
    for box in page.get_by_role("checkbox").all():
        box.uncheck()
    expect(page.get_by_text("No item of this document matches")).to_be_visible()
    expect(page.locator("section:visible")).to_have_count(0)
    page.get_by_role("button", name="Clear filters").click()
    assert shown(page, "state") == states
    expect(page.locator("#filtered:visible, .empty:visible")).to_have_count(0)


def test_history_and_passages_are_told_with_no_path_and_no_unexplained_term(show, brief, tmp_path):
    earlier = str(tmp_path / "older" / "2022.htm")
    brief.settings, brief.notes = BriefSettings(history=(earlier,)), [f"history: {earlier}"]
    brief.earlier, brief.passages = ["the 10-K for 2022"], [Passage("Item 1", "We make tents.")]
    brief.since = [
        Difference("passed over", "Debt is passed over.", brief.items[-1], "Debt rose on a loan."),
        Difference("gone", "A table has gone."),
    ]
    page = show(brief)
    since = page.locator("section", has_text="Since the last filing")
    assert since.locator(".description").all_inner_texts() == ["Debt is passed over.", "A table has gone."]
    expect(since).to_contain_text("the 10-K for 2022")
    expect(since.locator("blockquote").first).to_have_text("The earlier filing said: Debt rose on a loan.")
    expect(page.locator("aside")).to_contain_text("We make tents.")
    assert "history: 2022.htm" in page.content()
    assert str(tmp_path) not in page.content()
    assert "score" not in page.locator("main").inner_text()
    assert set(page.locator(".state").all_text_contents()) <= set(page.locator("dt").all_inner_texts())


def test_paper_has_every_row_and_column_of_a_scrolled_table(show, wide):
    page = show(wide, screen=PAPER)
    whole = set(page.locator("td").all_text_contents())
    page.locator("summary").click()
    page.locator(".scroll").evaluate("box => box.scrollTo(500, 300)")
    page.emulate_media(media="print")
    expect(page.locator(".scroll")).to_be_hidden()
    assert set(page.locator(".paper td").all_inner_texts()) == whole
    assert len(whole) == 40 * 31
    slices = page.locator(".paper table")
    assert max(box["right"] for box in boxes(slices)) <= PAPER["width"]
    assert page.locator(".paper td:text-is('Region 0')").count() == slices.count() > 1
    expect(slices.first.locator("thead")).to_have_css("position", "static")


def test_paper_is_light_and_says_when_a_filter_is_on(show, brief):
    page = show(brief)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 29)")
    page.get_by_label("Not known").uncheck()
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("form")).to_be_hidden()
    expect(page.locator("output:visible")).to_contain_text("shown. Without “Not known”.")


def test_the_keyboard_reaches_the_headlines_their_sources_and_the_filters(show, brief):
    page = show(brief)
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("td.focus:visible")).to_have_count(1)
    page.locator(".headline button").last.focus()
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("output")).to_contain_text("Filtered")


def test_a_label_holding_markup_shows_as_typed(show, annual_report):
    page = show(brief_of(annual_report(**{MARKUP: ["900", "100", "80"]})))
    assert any(text.startswith(MARKUP) for text in page.locator(".description").all_inner_texts())
    assert MARKUP in page.locator("td").all_text_contents()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


@pytest.mark.parametrize("pattern", ["sbnation/test*", "reports/*.html"])
def test_games_and_reports_have_pages(show, pattern):
    page = show(brief_of(min(RAW.glob(pattern)), top=2))
    assert page.locator("article").count() == page.locator("article svg").count() > 0
    assert page.locator("article").count() == page.locator("td.focus").count()
