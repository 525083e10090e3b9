"""Each named regular expression, with a text that it must match and one that it must not."""

import re

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from insightrank.finance import line_items
from insightrank.parse import dates, numbers
from insightrank.read.layout import totals, typed_periods
from insightrank.read.records import categories as labels
from insightrank.read.records import column_names as names
from insightrank.read.records import columns, pivots
from insightrank.read.sheets import delimited
from insightrank.read.sheets import find_tables as layout


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (numbers.FIGURE, "($1 234.50)", "A12"),
        (numbers.MISSING, "#DIV/0!", "0"),
        (numbers.SHOWS_SIGN["comma"], "1.234,5", "1,234"),
        (numbers.SHOWS_SIGN["point"], "0.125", "1.234"),
        (numbers.EITHER_SIGN, "€1.234", "1234.567"),
        (dates.CLOCK, "1/2/2023 9:30 PM", "2023-01-02"),
        (columns.LEADING_ZERO, "02139", "0.5"),
        (labels.SPACING, "a\u200b", "ab"),
        (labels.NO_LABEL, "n/a", "none"),
        (labels.SHORT_CODE, "EMEA", "Europe"),
    ],
)
def test_patterns_run_by_arrow(pattern, good, bad):
    assert pc.match_substring_regex(pa.array([good, bad]), pattern).to_pylist() == [True, False]


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (columns.UNIT_CELL, "(kg)", "weight"),
        (dates.EITHER_ORDER, "1/2/23", "2023/1/2"),
        (delimited.OPENING_LINES, b"```csv\nsep=;\n", b"sep=a\n"),
        (dates.FOOTNOTE.pattern.replace("(?<=\\w)", r"\d+"), "2025 (est.)", "2025 (June)"),
        (dates.SPLIT_YEAR, "Q1 2018/19", "Q1 2018"),
        (typed_periods.UNLIKE_YEAR, "2024 YTD", "2024 Actual"),
        (layout.YEAR_HEADING, "2024 Budget", "2,024 kg"),
        (totals.EVERYTHING, "All regions", "All other"),
        (pivots.WORKED_OUT, "Percent change", "Change of use"),
        (layout.STAMP, "Released on 15 November 2017", "Prices in 2017"),
        (dates.DAY_AND_MONTH, "Dec 21", "Dec 2021"),
        (names.EXCHANGE, "EUR/USD", "USD"),
        (layout.NOTE, "Source:", "Sourcing"),
        (names.SCALE_IN_NAME, "$bn", "$"),
        (line_items.STATEMENT_LINES, "cost of sales", "cost of living"),
        (typed_periods.YEAR_SUFFIX, "2023 [YR2023]", "sales"),
    ],
)
def test_patterns_run_by_python(pattern, good, bad):
    assert re.fullmatch(pattern, good) and not re.fullmatch(pattern, bad)


def test_the_words_and_unit_of_a_name():
    assert names.name_words("unitPrice_USD") == ("unit", "price", "usd")
    assert [names.unit_in(name) for name in ("unitPrice_USD", "Growth %", "Sales ($m)")] == [
        "USD",
        "percent",
        None,
    ]


@pytest.mark.parametrize(
    ("number_format", "text"),
    [
        ("0.0%", "25%"),
        ('0.0"%"', "0.25"),
        ("[$€-407]#,##0", "€0.25"),
        ("[$-409]0.00", "0.25"),
        ("[$CAD] 0.00", "CAD0.25"),
        ("[$$-1009]0.00", "CAD0.25"),
        ('"CHF" 0.00', "CHF0.25"),
    ],
)
def test_number_formats(read, workbook, number_format, text):
    def style(book):
        book["Data"]["B2"].number_format = number_format

    assert (
        read(workbook({"Data": [["item", 2022, 2023], ["Tea", 0.25, 1]]}, style)).cells["text"][0].as_py()
        == text
    )


def test_groups_of_countries_by_name():
    groups = ["High income", "Sub-Saharan Africa", "Europe & Central Asia", "Euro area", "Small states"]
    countries = ["South Africa", "United States", "Central African Republic", "American Samoa", "East Timor"]
    assert [name for name in groups + countries if totals.GROUP.search(name)] == groups
