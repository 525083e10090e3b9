"""Inline XBRL, and the checks by arithmetic."""

import pytest

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.parse.currencies import format_currency
from insightrank.parse.scales import parse_scale

TITLE = "Consolidated Statements of Income"
SEGMENT = """<xbrli:entity><xbrli:segment><xbrldi:explicitMember
dimension="us-gaap:StatementBusinessSegmentsAxis">ex:MarinePumpsMember</xbrldi:explicitMember></xbrli:segment>
</xbrli:entity>"""


def context(name, year, entity="", instant=False):
    end = f"{year}-12-31"
    days = f"<xbrli:startDate>{year}-01-01</xbrli:startDate><xbrli:endDate>{end}</xbrli:endDate>"
    period = f"<xbrli:instant>{end}</xbrli:instant>" if instant else days
    return f'<xbrli:context id="{name}{year}">{entity}<xbrli:period>{period}</xbrli:period></xbrli:context>'


HEADER = "".join(
    [
        '<div style="display:none"><ix:header>',
        *(
            context("y", year) + context("i", year, instant=True) + context("s", year, SEGMENT)
            for year in (2022, 2023)
        ),
        '<xbrli:unit id="money"><xbrli:measure>iso4217:CAD</xbrli:measure></xbrli:unit>',
        "</ix:header></div>",
    ]
)


def tagged(label, concept, *figures, kind="y", scale=3):
    cells = [
        f'<td>${"(" * (text[0] == "-")}<ix:nonFraction name="us-gaap:{concept}" contextRef="{kind}{year}" '
        f'unitRef="money" scale="{scale}">{text.lstrip("-")}</ix:nonFraction>{")" * (text[0] == "-")}</td>'
        for year, text in zip((2023, 2022), figures, strict=True)
    ]
    return f"<tr><td>{label}</td>{''.join(cells)}</tr>"


def grid(*rows):
    return f"<table><tr><td></td><td>2023</td><td>2022</td></tr>{''.join(rows)}</table>"


def told(document):
    return [item.description for item in compose(document, BriefSettings()).items]


def test_scale_unit_period_and_concept_come_from_the_tags(cells):
    page = grid(
        tagged("Takings", "Revenues", "4,812", "4,377"), tagged("Takings due", "Assets", "9", "8", kind="i")
    )
    assert cells("value unit period_months concept", HEADER, page)[::2] == [
        (4_812_000, "CAD", 12, "us-gaap:Revenues"),
        (9000, "CAD", None, "us-gaap:Assets"),
    ]


def test_a_headline_comes_from_its_concept_under_any_label(read):
    brief = compose(
        read(HEADER, "Results", grid(tagged("Takings", "Revenues", "4,812", "4,377"))), BriefSettings()
    )
    assert [(item.headline, item.insight.subject) for item in brief.items] == [("revenue", "Takings")]


def test_tagged_figures_settle_their_copies_and_the_rest_of_that_table(table, cells):
    copy = table(" | 2023 | 2022", "Sales | $4,812 | $4,377", "Freight | 35 | 31")
    found = cells(
        "value unit concept", HEADER, copy, TITLE, grid(tagged("Sales", "Revenues", "4,812", "4,377"))
    )
    assert found[0] == (4_812_000, "CAD", "us-gaap:Revenues")
    assert found[2] == (35_000, "CAD", None)


def test_round_figures_that_agree_by_chance_are_no_copies(table, cells):
    graph = table(" | 2023 | 2022", "Index | $200 | $100")
    assert cells("value", HEADER, graph, TITLE, grid(tagged("Sales", "Revenues", "200", "100")))[:2] == [
        200,
        100,
    ]


def test_the_value_keeps_its_printed_sign_and_the_tag_says_what_that_means(read):
    document = read(
        HEADER, TITLE, grid(tagged("Income tax expense", "IncomeTaxExpenseBenefit", "-190", "-140"))
    )
    assert document.cells["value"].to_pylist() == [-190_000, -140_000]
    assert told(document)[0].startswith("Income tax expense rose 35.7% to CAD 190,000")


def test_a_tag_names_the_segment_and_the_balance_that_the_table_does_not(read):
    rows = (
        tagged("Net sales", "Revenues", "812", "377", kind="s"),
        tagged("Ending balance", "Goodwill", "90", "80", kind="i"),
    )
    openings = {text.partition(" rose")[0] for text in told(read(HEADER, "Overview", grid(*rows)))}
    assert openings == {"Marine Pumps: Net sales", "Goodwill: Ending balance"}


def test_a_tag_that_contradicts_its_table_stays_out_of_the_brief(read):
    rows = [tagged(label, "OtherExpenses", "812", "377") for label in ("Rent", "Freight costs")]
    slip = tagged("Postage costs", "OtherExpenses", "915", "355", scale=6)
    assert not [
        text for text in told(read(HEADER, TITLE, "(in thousands)", grid(*rows, slip))) if "Postage" in text
    ]


@pytest.mark.parametrize("broken", ['scale="999"', 'contextRef="none"'])
def test_a_broken_tag_is_passed_over(cells, broken):
    row = tagged("Sales", "Revenues", "4,812", "4,377").replace(
        "<ix:nonFraction", f"<ix:nonFraction {broken}"
    )
    assert cells("value concept", HEADER, grid(row))[0] == (4812, None)


@pytest.mark.parametrize(("shares", "expected"), [("50,000", 5e7), ("50,000,000", 5e7)])
def test_income_over_earnings_per_share_gives_the_scale_of_the_shares(table, cells, shares, expected):
    rows = [
        "Net income | $100,000",
        "Diluted earnings per share | $2.00",
        f"Weighted average shares | {shares}",
    ]
    page = TITLE, "(in thousands, except share and per share data)", table(" | 2023", *rows)
    assert cells("value", *page)[-1] == expected


def test_a_segment_far_larger_than_its_company_stays_out_of_the_brief(table, read):
    whole = table(" | 2023 | 2022", "Net sales | $4,812 | $4,377", "Net income | 519 | 468")
    part = table("(in billions) | 2023 | 2022", "Marine net sales | $1,110 | $786")
    assert not [
        text for text in told(read(TITLE, "(in millions)", whole, "Marine", part)) if "Marine" in text
    ]


def test_rows_stand_under_another_only_if_they_add_up_to_it(table, cells):
    rows = "  Pumps | 60", "  Valves | 40"
    assert cells("row_path", table(" | 2023", "Net sales | $100", *rows))[1] == ["Net sales", "Pumps"]
    assert cells("row_path", table(" | 2023", "Net sales | $900", *rows))[1] == ["Pumps"]


def test_an_average_is_told_as_one(table, read):
    (text,) = told(read("Average Balance Sheets", table(" | 2023 | 2022", "Total deposits | $950 | $900")))
    assert text.startswith("Average balances: Total deposits rose 5.6% to $950 in 2023")


def test_four_quarters_are_twelve_months(table, cells):
    page = table(" | Four Quarters Ended June 30, 2023", "Net sales | $950")
    assert cells("period_months", page, form="10-Q", ended="June 30, 2023") == [12]


def test_a_first_report_has_its_headlines_without_a_comparison(table, read):
    page = table(" | Year Ended December 31, 2023", "Revenue | $950", "Net loss | (20)")
    assert told(read(TITLE, page)) == ["Revenue came to $950 in 2023.", "Net loss came to $20 in 2023."]


def test_a_currency_stated_once_holds_for_the_whole_report(table, cells):
    note = "All dollar amounts in this report are expressed in Australian dollars, unless we say otherwise."
    assert cells("unit", note, table(" | 2023 | 2022", "Sales | $950 | US$600")) == ["AUD", "USD"]


@pytest.mark.parametrize(
    ("note", "scale", "currency"),
    [
        ("£'000", 1e3, "GBP"),
        ("SEKm", 1e6, "SEK"),
        ("TEUR", 1e3, "EUR"),
        ("(Rs. in lakhs)", 1e5, "INR"),
        ("Millions of yen", 1e6, "JPY"),
        ("(in billions of Indonesian rupiahs)", 1e9, "IDR"),
        ("AMD (in millions)", 1e6, None),
        ("MARS", None, None),
    ],
)
def test_scale_notes(note, scale, currency):
    assert parse_scale(note)[::2] == (scale, currency)


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("[$CAD] #,##0", "CAD"),
        ("[$$-1009]0", "CAD"),
        ("[$$-409]0", "$"),
        ('"CHF" 0', "CHF"),
        ("[$-409]mmm", ""),
    ],
)
def test_excel_formats(form, shown):
    assert format_currency(form) == shown
