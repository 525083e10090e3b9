"""Each named regular expression, with a text that it must match and one that it must not."""

import re

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from insightrank.insights.search.types import share
from insightrank.parse import dates
from insightrank.read.records import categories as labels
from insightrank.read.records import column_names as names
from insightrank.read.records import columns, figures
from insightrank.read.records import summary_or_records as shapes
from insightrank.read.records import total_rows as totals
from insightrank.read.sheets import delimited, summaries
from insightrank.read.sheets import find_tables as layout
from insightrank.read.sheets.workbook import FAR_COLUMN, FAR_ROW


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (figures.FIGURE, "($1\u00a0234.50)", "A12"),
        (figures.MISSING, "#DIV/0!", "0"),
        (figures.DECIMAL_SIGNS["comma"], "1.234,5", "1,234"),
        (figures.DECIMAL_SIGNS["point"], "0.125", "1.234"),
        (figures.EITHER_SIGN, "€1.234", "1234.567"),
        (figures.NUMBER, "1.5e3", "1.2.3"),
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
        (dates.SPANNING_YEARS, "fy2022/23", "2022"),
        (delimited.OPENING_LINES, b"```csv\nsep=;\n", b"sep=a\n"),
        (layout.NOTE, "Source:", "Sourcing"),
        (names.SCALE_IN_NAME, "$bn", "$"),
        (shapes.NAMES_A_YEAR, "FY23", "12023"),
        (shapes.STATEMENT_LINES, "cost of sales", "cost of living"),
        (share.UNNAMED, "value", "valued"),
        (summaries.YEAR_SUFFIX, "2023 [YR2023]", "sales"),
        (totals.TOTAL, "All regions", "Allentown"),
        (totals.BARE_TOTAL, "Grand Total", "Total Care"),
        (totals.SUBTOTAL, "North Total", "Total"),
        (FAR_COLUMN, b' r="AB7" t="s">', b' r="XFD7" s="1"/>'),
        (FAR_ROW, b' r="A70000">', b' r="A700">'),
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
    [("0.0%", "25%"), ('0.0"%"', "0.25"), ("[$€-407]#,##0", "€0.25"), ("[$-409]0.00", "0.25")],
)
def test_number_formats(read, workbook, number_format, text):
    def style(book):
        book["Data"]["B2"].number_format = number_format

    assert (
        read(workbook({"Data": [["item", 2022, 2023], ["Tea", 0.25, 1]]}, style)).cells["text"][0].as_py()
        == text
    )
