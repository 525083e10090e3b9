"""Each shape of table that is hard to read, with its right values."""

import pytest

from insightrank.document import Grid
from insightrank.read.layout.cells import grid_cells


def test_symbols_in_cells_of_their_own_make_one_signed_number(table, cells):
    html = table(
        " | 2023>3 | | 2022>3 | Change>2",
        "Sales | $ | 1,200 | | | $ | (900 | ) | 33 | %",
        "Costs | (300>2 | ) | | | 250 | | (20 | )%",
    )
    assert cells("column text value", html) == [
        (1, "$1,200", 1200), (2, "$(900)", -900), (3, "33%", 33),
        (1, "(300)", -300), (2, "250", 250), (3, "(20)%", -20),
    ]  # fmt: skip


def test_operating_statistics_take_neither_the_currency_nor_the_scale_of_the_amounts(table, cells):
    html = table(
        "(in millions of dollars) | 2023 | 2022",
        "Revenue | $812 | $760",
        "Expenses: | | ",
        " Fuel | 203 | 190",
        "Ferry statistics: | | ",
        " Passengers (thousands) | 4,275 | 4,010",
        " Crossings | 36,835 | 35,120",
        " Fare per passenger | $18.20 | $17.85",
        "Cash | $96 | $88",
    )
    assert cells("value unit", html)[::2] == [
        (812e6, "USD"), (203e6, "USD"), (4_275_000, None), (36_835, None), (18.2, "USD"), (96e6, "USD"),
    ]  # fmt: skip


def test_a_dash_is_zero_and_an_empty_cell_is_missing(table, cells):
    html = table(" | 2023 | 2022", "Sales | 1,200 | 900", "Fees | — | 40", "Rent | | 70")
    assert cells("row_label column_label value", html)[2:] == [
        ("Fees", "2023", 0), ("Fees", "2022", 40), ("Rent", "2022", 70),
    ]  # fmt: skip


def test_footnote_marks_are_no_part_of_a_figure_or_label(table, cells):
    html = table(
        " | 2023 | | 2022",
        "Sales<sup>2</sup> | 1,200<sup>1</sup> | (3) | 900<span style='vertical-align:super'>4</span>",
        "Costs (1) | 300(2) | | 250",
    )
    assert cells("row_label value", html) == [("Sales", 1200), ("Sales", 900), ("Costs", 300), ("Costs", 250)]


@pytest.mark.parametrize(
    ("above", "corner", "scale"),
    [
        ("Sales", "(in millions)", 1e6),
        ("Sales", "($000, except per share data)", 1e3),
        ("(Dollars in thousands)", "", 1e3),
        ("Sales were as follows (in billions):", "", 1e9),
        ("The market is worth $3 billion. Sales were as follows:", "", None),
    ],
)
def test_where_the_scale_is_stated(table, cells, above, corner, scale):
    html = table(f"{corner} | 2023", "Sales | $12.5")
    assert cells("scale value", above, html) == [(scale, 12.5 * (scale or 1))]


def test_only_amounts_are_scaled(table, cells):
    html = table(
        "(In millions, except per share data; shares in thousands) | 2023 | 2022",
        "Net income | $500 | $400",
        "Earnings per share: | |",
        " Diluted | 2.50 | 2.00",
        "Weighted average shares | 200,000 | 199,000",
        "Margin | 12.5% | 11.0",
        "Number of stores | 1,210 | 1,190",
        "Current ratio | 1.4 | 1.3",
    )
    assert cells("value unit", html)[1::2] == [
        (400e6, "USD"), (2, "USD/share"), (199e6, "shares"), (11, "percent"), (1190, "count"), (1.3, "ratio"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("heading", "row", "unit"),
    [
        ("Capital ratios", "Tier 1 capital | 11.4", "percent"),
        ("Performance ratios", "Efficiency ratio | 54.56", "percent"),
        ("Tax rates", "State and local | (0.4)", "percent"),
        ("Financial ratios", "Current ratio | 1.8", "ratio"),
        ("Financial ratios", "Working capital | $18.5", "USD"),
        ("Financial ratios", "Book value per share | 18.50", "USD/share"),
        ("Other data", "Capital spending | 18.5", "USD"),
    ],
)
def test_a_percent_sign_covers_the_ratios_below_it_among_dollars(table, cells, heading, row, unit):
    html = table(" | 2023", "Income | $500.2", f"{heading}: |", " Return on equity | 12.5%", f" {row}")
    assert cells("unit", html) == ["USD", "percent", unit]


def test_an_unaudited_statement_keeps_its_title(table, read):
    above = "Example Widgets, Inc.", "Unaudited condensed balance sheets"
    document = read(*above, table(" | 2023", "Cash | $1,200"))
    assert document.tables["title"].to_pylist() == ["Condensed balance sheets"]


def test_a_statement_takes_the_scale_in_the_page_head_above_its_title(table, cells):
    above = ["Financial Statements (In thousands of U.S. dollars)", "Consolidated Income Statements"]
    assert cells("value unit", *above, table(" | 2023", "Revenue | 1,250")) == [(1_250_000, "USD")]


def test_a_scale_note_may_run_over_two_header_rows(table, cells):
    html = table(" | 2023", " | (In millions, except", " | per share amounts)", "Interest income | 25")
    assert cells("value series", html) == [(25e6, "")]


def test_a_percentage_row_does_not_make_the_next_row_one(table, cells):
    html = table("(in thousands) | 2023", "Revenue | 1,250", "Gross margin | 44%", "Net income | 210")
    assert cells("value", html) == [1_250_000, 44, 210_000]


def test_a_whole_count_among_millions_is_not_scaled(table, cells):
    html = table("(in millions) | 2023", "Revenue | $9,861", "Passengers carried | 88,713,472")
    assert cells("value unit", html) == [(9861e6, "USD"), (88_713_472, None)]


def test_a_note_on_all_tables_scales_money_but_not_counts(table, cells):
    money, fleet = table(" | 2023", "Rent | $70"), table(" | 2023", "Jets | 31")
    note = "Tabular dollars are in millions."
    assert cells("value", note, money, "Our fleet is listed below, by the type of the aircraft.", fleet) == [
        70e6,
        31,
    ]


def test_a_running_head_states_the_scale_of_every_page(table, cells):
    pages = [part for n in range(1, 10) for part in (str(n), "Dollars in millions", *["Text."] * 4)]
    assert cells("value", *pages, table(" | 2023", "Rent | $70")) == [70e6]
    fees = "Item 14. Principal Accountant Fees and Services", table(" | 2023", "Audit fees | $329,000")
    assert cells("value", *pages, *fees) == [329_000]


def test_a_table_takes_the_scale_under_which_its_figures_recur(table, cells):
    rows = [" | 2023 | 2022", "Sales | $1,234 | $1,111"]
    other = table(" | 2023 | 2022", "Fees | $7,654 | $6,543")
    between = "These figures are discussed in the paragraphs that come after the next table, and elsewhere."
    scales = cells("scale", "(in thousands)", table(*rows), between, table(*rows), between, other)
    assert scales == [1e3] * 4 + [None] * 2


def test_quarter_and_year_to_date_differ_in_length(table, cells):
    html = table(
        " | Three Months Ended June 30,>2 | | Six Months Ended June 30,>2",
        " | 2022 | 2023 | % Change | 2022 | 2023",
        "Sales | 100 | 110 | 10 | 190 | 215",
    )
    found = cells("series period_end period_months derived", html, form="10-Q", ended="June 30, 2023")
    assert found[:2] + found[3:] == [
        ("", "2022-06-30", 3, False), ("", "2023-06-30", 3, False),
        ("", "2022-06-30", 6, False), ("", "2023-06-30", 6, False),
    ]  # fmt: skip
    assert (found[2][0], found[2][3]) == ("% Change", True)


def test_an_interim_report_never_defaults_to_a_year(table, cells):
    html = table(" | April 29, 2000 | May 1, 1999", "Net sales | 1,200 | 900")
    assert cells("period_months", html, form="10-Q", ended="April 29, 2000") == [None, None]


def test_segments_by_year_share_a_series(table, cells):
    html = table(" | 2023>2 | 2022>2", " | Cloud | Total | Cloud | Total", "Sales | 100 | 300 | 90 | 250")
    assert cells("series period_label total", html) == [
        ("Cloud", "2023", False), ("Total", "2023", True), ("Cloud", "2022", False), ("Total", "2022", True),
    ]  # fmt: skip


def test_a_share_beside_its_amount_is_derived(table, cells):
    html = table(" | 2023>2 | 2022>2", "Europe | $600 | 60% | $450 | 50%", "Asia | 400 | 40 | 450 | 50")
    assert cells("unit derived period_label", html)[4:6] == [
        ("USD", False, "2023"),
        ("percent", True, "2023"),
    ]


def test_a_bare_year_is_the_filers_own(table, cells):
    dated = table(" | January 28, 2023 | January 29, 2022", "Total assets | 5,000 | 4,000")
    named = table(" | Fiscal 2022 | Fiscal 2021", "Net sales | 9,000 | 8,000")
    assert cells("period_end period_months", dated, "Sales", named, ended="January 28, 2023") == [
        ("2023-01-28", None), ("2022-01-29", None), ("2023-01-28", 12), ("2022-01-29", 12),
    ]  # fmt: skip


def test_two_fiscal_years_may_end_in_one_calendar_year(table, cells):
    dated = table(" | Year Ended>2", " | December 31, 2022 | January 1, 2022", "Sales | 5,000 | 4,000")
    named = table(" | 2022 | 2021", "Interest expense | 90 | 80")
    assert (
        cells("period_end", dated, "Interest", named, ended="December 31, 2022")
        == ["2022-12-31", "2022-01-01"] * 2
    )


def test_a_year_is_left_undated_when_nothing_gives_the_calendar(table, cells):
    html = table(" | 2023 | 2007/08", "Sales | 1,200 | 900")
    assert cells("period_end period_label", html, form=None) == [(None, "2023"), (None, "2007/2008")]


def test_quarters_under_a_fiscal_year(table, cells):
    html = table(" | First Quarter | Fourth Quarter", "Fiscal 2023 | |", "Sales | 1,200 | 1,500")
    assert cells("row_path period_end period_months", html, ended="June 30, 2023") == [
        (["Sales"], "2022-09-30", 3), (["Sales"], "2023-06-30", 3),
    ]  # fmt: skip


def test_a_roll_forward_dates_its_balances_and_movements(table, cells):
    dated = table(
        " | Goodwill",
        "Balance at December 31, 2022 | $500",
        "Acquired | 70",
        "Balance at December 31, 2023 | $570",
    )
    named = table(" | 2023", "Beginning balance | $500", "Acquired | 70", "Ending balance | $570")
    expected = [("2022-12-31", None), ("2023-12-31", 12), ("2023-12-31", None)]
    assert cells("period_end period_months", dated) == cells("period_end period_months", named) == expected


def test_the_months_of_a_quarter_are_a_month_long_each(table, cells):
    lead_in = "Repurchases were as follows during the three months ended December 31, 2023:"
    months = ("October 1-31, 2023 | 1,200", "November 1-30, 2023 | 900", "December 1-31, 2023 | 450")
    html = table("Period | Shares purchased", *months, "Total | 2,550")
    assert cells("period_end period_months", lead_in, html) == [
        ("2023-10-31", 1), ("2023-11-30", 1), ("2023-12-31", 1), ("2023-12-31", 3),
    ]  # fmt: skip


def test_stacked_panels_take_the_header_above_them(table, cells):
    html = table(
        " | Year Ended December 31, 2023>2", " | Cloud | Retail", "Sales | 1,200 | 800",
        " | Year Ended December 31, 2022>2", "Sales | 1,100 | 700",
    )  # fmt: skip
    assert cells("series period_end", html)[1:3] == [("Retail", "2023-12-31"), ("Cloud", "2022-12-31")]


def test_years_as_rows_are_periods_unless_they_are_to_come(table, cells):
    past = table("Year | Sales", "2022 | $1,100", "2023 | 1,200")
    due = table(" | Leases", "2024 | $1,100", "2025 | 1,200")
    assert cells("period_end", past) == ["2022-12-31", "2023-12-31"]
    assert cells("period_end", "Payments due as of December 31, 2023 were:", due) == ["2023-12-31"] * 2


def test_bases(table, cells):
    html = table(
        " | 2022>3", " | As Previously Reported | Adjustments | As Restated", "Sales | 900 | (50) | 850"
    )
    assert cells("basis series", html) == [("previously reported", ""), ("adjustment", ""), ("restated", "")]


def test_rows_stand_under_their_headings(table, cells):
    html = table(
        " | 2023", "Revenues: |", " Product | 700", " Service and other | ", "  support | 300",
        "  Total revenues | 1,000", "Expenses: |", "Wages | 400", "Rent | 100", "Operating income | 500",
    )  # fmt: skip
    assert cells("row_path total", html) == [
        (["Revenues", "Product"], False), (["Revenues", "Service and other support"], False),
        (["Revenues", "Total revenues"], True), (["Expenses", "Wages"], False),
        (["Expenses", "Rent"], False), (["Operating income"], False),
    ]  # fmt: skip


def test_a_row_that_restates_its_heading_closes_it(table, cells):
    html = table(
        " | 2023", "Earnings per share, basic: |", " Continuing | 1.50", " Discontinued | 0.25",
        "Earnings per share | 1.75", "Dividends per share | 0.40",
    )  # fmt: skip
    assert cells("row_path value", html)[2:] == [
        (["Earnings per share, basic", "Earnings per share"], 1.75),
        (["Dividends per share"], 0.4),
    ]


def test_row_spans_keep_the_columns_in_place(cells):
    html = """<table><tr><td rowspan=2>Region<td colspan=2>Sales<tr><!-- years --><td>2023<td>2022
    <tr><td>North<td>1,200<td>900</table>"""
    assert cells("row column column_path", html) == [(2, 1, ["Sales", "2023"]), (2, 2, ["Sales", "2022"])]


def test_panels_side_by_side_have_their_own_labels(table, cells):
    html = table(
        "State | Stores | State | Stores", *(f"East {n} | {n}0 | West {n} | {n}5" for n in range(1, 5))
    )
    assert cells("row_label value", html)[:2] == [("East 1", 10), ("West 1", 15)]


def test_unit_rows_in_a_report_change_the_unit_below_them(table, cells):
    html = table(" | men | women", " | number>2", "all | 1,200 | 900", " | percent>2", "young | 12.5 | 9.5")
    assert cells("row series unit", html, form=None)[1::2] == [(2, "women", None), (4, "women", "percent")]


def test_a_plain_grid_becomes_cells():
    grid = Grid.from_text([["$ in thousands", "Year ended June 30, 2023"], ["Sales", "(1,200)"]], "Results")
    tables, found, _, period_end = grid_cells([grid])
    assert (tables["title"].to_pylist(), found["value"].to_pylist()) == (["Results"], [-1_200_000])
    assert (str(period_end), grid.header_rows) == ("2023-06-30", 1)
