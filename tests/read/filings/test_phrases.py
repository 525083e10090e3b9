"""The patterns that read figures, periods, scales, labels and headers."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank.finance.statements import STATEMENT
from insightrank.parse.measures import parse_measure
from insightrank.parse.numbers import parse_number
from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.parse.scales import parse_scale
from insightrank.read.layout.fiscal import Calendar
from insightrank.read.layout.headers import parse_header
from insightrank.read.layout.row_labels import parse_label
from insightrank.read.printed.titles import heading_of

seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("1,234", 1234, None), ("$ (1,234.5)", -1234.5, "USD"), ("($12)", -12, "USD"), ("(7", -7, None),
        ("−3.2", -3.2, None), ("(4.5)%", -4.5, "percent"), ("(4.5%)", -4.5, "percent"),
        ("+25%", 25, "percent"),
        ("—", 0, None), ("$ -", 0, "USD"), ("-0-", 0, None), (".70", 0.7, None), ("€5", 5, "EUR"),
        ("1,234(1)", 1234, None), ("(56)(a)", -56, None), ("175.0*", 175, None), ("2.5x", 2.5, "ratio"),
        ("30 bps", 30, "basis points"), ("3.1 years", 3.1, "years"),
    ],
)  # fmt: skip
def test_figures(text, value, unit):
    assert parse_number(text)[:2] == (value, unit)


@pytest.mark.parametrize(
    "text", ["N/A", "3M", "1,23", "30,", "12 34", "2023-2025", "1.2.3", "$", "²", "9" * 40]
)
def test_what_is_not_a_figure(text):
    assert parse_number(text) is None


@seeded
@given(st.integers(-(10**12), 10**12), st.integers(0, 3), st.sampled_from(["", "$", "$ "]), st.booleans())
def test_a_printed_figure_reads_back(units, decimals, symbol, parentheses):
    value = units / 10**decimals
    digits = f"{abs(value):,.{decimals}f}"
    text = symbol + (digits if value >= 0 else f"({digits})" if parentheses else f"-{digits}")
    assert parse_number(text).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "parts", "rest"),
    [
        ("Three Months Ended June 30, 2023", (2023, 6, 30, 3), ""),
        ("Cloud For the years ended Dec. 31, 2022", (2022, 12, 31, 12), "Cloud"),
        ("Thirteen Weeks Ended April 29, 2023", (2023, 4, 29, 3), ""),
        ("53 weeks ended 3 February 2024", (2024, 2, 3, 12), ""),
        ("As of 6/30/23", (2023, 6, 30, 0), ""),
        ("31-Mar-10", (2010, 3, 31, None), ""),
        ("January 1, 2021 through June 30, 2021", (2021, 6, 30, 6), ""),
        ("January 1-31, 2012", (2012, 1, 31, None), ""),
        ("FY23", (2023, None, None, None), ""),
        ("2Q23", (2023, None, None, 3), ""),
        ("2016r", (2016, None, None, None), ""),
        ("Less than 12 months", (None, None, None, None), "Less than 12 months"),
    ],
)
def test_periods(text, parts, rest):
    phrase, left = parse_period(text)
    assert (phrase[:4], left) == (parts, rest)


@seeded
@given(
    st.dates(date(1970, 1, 1), date(2069, 12, 31)),
    st.sampled_from(["%B %d, %Y", "%d %b %Y", "%m/%d/%y", "%F"]),
)
def test_a_printed_date_reads_back(day, form):
    period = Calendar().resolve(parse_period(f"Nine months ended {day.strftime(form)}")[0])
    assert (period.end, period.months) == (day, 9)


@pytest.mark.parametrize(
    ("text", "amounts", "shares"),
    [
        ("(In millions, except per share data)", 1e6, 1e6),
        ("(in thousands, except share and per share amounts)", 1e3, 1),
        ("(In millions, except number of shares, which are reflected in thousands)", 1e6, 1e3),
        ("(Unaudited; Dollars & Shares in Millions Except Per Share Amounts)", 1e6, 1e6),
        ("Dollars in billions", 1e9, None),
        ("(Millions of dollars)", 1e6, None),
        ("($000s)", 1e3, None),
        ("(000's omitted)", 1e3, 1e3),
        ("(shares in thousands)", None, 1e3),
        ("Sales passed $5 billion for the first time, as follows:", None, None),
        ("Our meters are now installed in millions of homes across these regions:", None, None),
        ("Loans of $250,000 or more", None, None),
    ],
)
def test_scales(text, amounts, shares):
    assert parse_scale(text)[:2] == (amounts, shares)


@pytest.mark.parametrize(
    ("label", "measure"),
    [
        ("Diluted earnings per common share", "per share"), ("Weighted average exercise price", "per share"),
        ("Shares used in computing earnings per share", "shares"), ("Number of RSUs", "shares"),
        ("Weighted average common stock outstanding", "shares"), ("Effective tax rate", "percent"),
        ("As a % of sales", "percent"), ("Current ratio", "ratio"), ("Number of stores", "count"),
        ("Remaining life (years)", "years"), ("Revenue per available seat mile", "per item"),
        ("4.5% notes due 2030", None), ("Dividends declared ($0.50 per share)", None),
        ("Treasury stock, at cost, 12,716 shares", None), ("Share-based compensation", None),
        ("Average price per gallon of fuel", "per item"), ("Average exercise price per option", "per share"),
    ],
)  # fmt: skip
def test_measures(label, measure):
    assert parse_measure(label) == measure


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("Net sales(1)", "Net sales"), ("Backlog (a)(b):", "Backlog"), ("Rent*", "Rent"),
        ("Debt (Note 7)", "Debt"), ("Cars..........", "Cars"), ("Income (loss)", "Income (loss)"),
    ],
)  # fmt: skip
def test_labels_lose_their_marks(printed, text):
    assert parse_label(printed).text == text


@pytest.mark.parametrize(
    "label", ["Notes due June 1, 2027", "2019 Plan", "1,000 shares issued at June 30, 2023"]
)
def test_a_date_in_a_name_is_no_period(label):
    assert parse_label(label).phrase == NO_TIME


@pytest.mark.parametrize(
    ("path", "series", "basis", "derived"),
    [
        (("Year Ended June 30,", "2023", "(in millions)"), "", None, False),
        (("Cloud", "2022", "(unaudited)"), "Cloud", None, False),
        (("2022", "(As Restated)"), "", "restated", False),
        (("2022", "As Previously Reported"), "", "previously reported", False),
        (("Adjustments",), "", "adjustment", False),
        (("Predecessor", "2020"), "", "predecessor", False),
        (("Pro forma 2021",), "", "pro forma", False),
        (("Foreign currency adjustments",), "Foreign currency adjustments", None, False),
        (("% Change",), "% Change", None, True),
        (("2023", "% of revenue"), "% of revenue", None, True),
        (("2023 vs. 2022",), "2023 vs. 2022", None, True),
        (("Example, Inc.",), "Example, Inc.", None, False),
    ],
)
def test_headers(path, series, basis, derived):
    header = parse_header(path)
    assert (header.series, header.basis, header.derived) == (series, basis, derived)


def test_statement_titles():
    assert all(
        map(STATEMENT.match, ["BALANCE SHEETS", "Statements of Consolidated Cash Flows", "Income statement"])
    )
    assert not any(
        map(STATEMENT.match, ["Balance Sheet Data", "Off-Balance Sheet Arrangements", "Net income"])
    )


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("Liquidity and Capital Resources", "Liquidity and Capital Resources"),
        ("Interest expense. Interest rose by $4 million.", "Interest expense"),
        ("Revenue — Revenue rose.", "Revenue"),
        ("Revenue was flat. Costs rose.", None),
        ("Sales up 12%", None),
    ],
)
def test_headings(line, heading):
    assert heading_of(line) == heading
