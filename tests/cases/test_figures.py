"""One small fictional file for each kind of misread figure."""

from pathlib import Path

import pytest

import insightrank

FOLDER = Path(__file__).with_name("figures")


def told(name):
    (path,) = FOLDER.glob(f"{name}.*")
    return insightrank.rank(path, top=25)


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("scale-over-some-columns", "Marine: Net sales rose 22.9% to $18.3 billion"),
        ("euro-m-row", "Net sales rose 11.8% to €4.82 billion"),
        ("in-euro-m", "Diluted earnings per share rose 42.1% to €3.14"),
        ("pounds-and-pence", "Revenue rose 11.8% to £4.82 billion"),
        ("pounds-and-pence", "Diluted earnings per share (pence) rose 42.1% to 31.4 pence"),
        ("crore", "Net sales rose 11.8% to ₹48.2 billion"),
        ("canadian-dollars", "Diluted earnings per share rose 42.1% to CAD 3.14"),
        ("pesos", "Net sales rose 11.8% to MXN 4.82 million"),
        (
            "taiwan-dollars",
            "Net sales rose 25.0% to TWD 500 billion in Q3 2024, from TWD 400 billion in Q3 2023",
        ),
        ("convenience-column", "Total revenues rose 14.8% to CNY 9.3 billion"),
        ("scale-below", "Net sales rose 11.8% to $4.82 billion"),
        ("spaces-in-figures", "Revenue rose 26.4% to €12.5 billion"),
        ("hidden-digits", "Gross profit rose 20.0% to $1.92 billion"),
        ("minority-deducted", "Net income attributable to noncontrolling interests rose to $2 million"),
        ("provision-heading", "Provisions for credit losses: Member loans rose"),
        ("stale-heading", "Pumps net sales rose"),
        ("unclear-names", "Marine segment net sales rose"),
        ("unclear-names", "Change in unrealized components of cash flow hedges: Unrealized"),
        ("statements-in-ex99", "Net sales rose 11.8% to CAD 4.82 billion"),
        ("positioned-text", "Net income rose 40.2% to €628.7 million"),
    ],
)
def test_the_brief_says(name, opening):
    assert [text for text in told(name).description if text.startswith(opening)]


@pytest.mark.parametrize(
    ("name", "headline", "value", "months"),
    [
        ("two-deposit-rows", "deposits", 1.15e9, 0),
        ("unlabelled-revenue", "revenue", 920.4e6, 12),
        ("three-years-ended", "operating income", 733e6, 12),
        ("taiwan-dollars", "net income", 180e9, 3),
    ],
)
def test_a_headline_is(name, headline, value, months):
    row = told(name).fillna({"period_months": 0}).set_index("headline").loc[headline]
    assert (row["values"][-1], row["period_months"]) == (value, months)


@pytest.mark.parametrize(
    ("name", "label", "field", "expected"),
    [
        ("scale-in-footnote", "Square feet", "value", [950e3, 1.2e6]),
        ("scale-in-footnote", "Stores", "value", [12, 13]),
        ("decimal-commas", "Tea", "value", [950, 1200]),
        ("fund-per-share", "Net investment income", "unit", ["USD/share"] * 2),
        ("convenience-column", "Net income", "unit", ["CNY", "CNY", "USD"]),
        ("hidden-digits", "Cost of sales", "value", [2900.1e6, 2710.4e6]),
        ("broken-item-reference", "East", "section", ["Item 7. Management's Discussion and Analysis"] * 2),
    ],
)
def test_a_row_has(name, label, field, expected):
    cells = insightrank.tables(FOLDER / f"{name}.htm")
    assert cells[cells.row_label == label][field].tolist() == expected


def test_years_of_origination_are_not_periods():
    assert set(told("vintage-columns").table) == {0}


def test_an_undeclared_encoding_is_named():
    with pytest.raises(insightrank.InputError, match="UTF-8"):
        told("windows-1252")


def test_a_missing_headline_is_noted():
    assert told("pesos").attrs["notes"] == ["found no headline for operating cash flow"]
