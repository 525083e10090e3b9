import pytest

from insightrank.finance.name import Name
from insightrank.finance.signs import read_signs
from insightrank.finance.statements import Title, read_title, read_titles
from insightrank.insights.cell_columns import Cells
from insightrank.insights.names import names_a_sibling, row_name, with_tag
from insightrank.parse.labels import tidy

INCOME, CASH = "Consolidated Statements of Operations", "Statements of Consolidated Cash Flows"


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("4. PROPERTY AND EQUIPMENT, NET (in thousands):", "Property and equipment, net"),
        ("($000, except per share data)", ""),
        ("Dollars in millions", ""),
        ("Passenger revenue (000s)", "Passenger revenue"),
        ("In millions: net sales", "In millions: net sales"),
        ("Note payable of $50,000", "Note payable of $50,000"),
        ("Note 7 — Leases", "Leases"),
        ("Note payable", "Note payable"),
        ("Table games", "Table games"),
        ("7.50% senior notes", "7.50% senior notes"),
        ("U.S. sales", "U.S. sales"),
        ("Less: Accumulated depreciation", "Accumulated depreciation"),
        ("Less than one year", "Less than one year"),
        ("Common stock, $0.01 par value; 500 shares authorized", "Common stock"),
        ("Receivables, net of allowance of $12 and $9", "Receivables"),
        ("Balance at June 30, 2023", "Balance"),
        ("Notes due 2031", "Notes due 2031"),
        ("ADJUSTED EBITDA", "Adjusted EBITDA"),
        ("NET INCOME ATTRIBUTABLE TO ACME PER SHARE", "Net income attributable to ACME per share"),
        ("Net Income (Loss) Attributable to Acme Tools", "Net income (loss) attributable to Acme Tools"),
        ("NORTH AMERICA", "North America"),
        pytest.param("x" * 5000, "x" * 300 + "…", id="long"),
    ],
)
def test_tidy(text, tidied):
    assert tidy(text) == tidied


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (INCOME, Title("", "income")),
        ("ACME INC. CONDENSED BALANCE SHEETS", Title("", "balance")),
        ("Statements of Changes in Stockholders' Equity", Title("Statement of equity", "equity")),
        ("Parent Company Statements of Cash Flows", Title("Parent statements", "cash")),
        ("Selected Balance Sheet Data", Title("")),
        ("Summarized Financial Information for Guarantors and the Issuer of Securities", Title("Guarantors")),
        ("Disaggregation of Revenue by Segment and Region", Title("Revenue")),
        ("SEGMENTS AND DISAGGREGATED REVENUE", Title("Segments and disaggregated revenue")),
        ("Fiscal 2023 Compared to Fiscal 2022", Title("")),
        ("NOTE 9. INCOME TAXES", Title("Income taxes")),
    ],
)
def test_titles(text, title):
    assert read_title(text) == title


def test_a_statement_that_comes_again_in_a_note_is_not_primary():
    titles = read_titles([INCOME] * 2, ["Financial Statements", "Note 5. Joint venture"])
    assert titles == [Title("", "income"), Title("Joint venture", "income")]


def test_a_statement_among_the_selected_data_is_only_an_extract():
    assert read_titles([INCOME] * 2, ["Item 6", "Financial Statements"]) == [Title(""), Title("", "income")]


def test_a_subsidiarys_statements_after_the_notes_are_not_primary():
    texts = [INCOME, "Balance Sheets", CASH, "Debt", INCOME]
    titles = read_titles(texts, [*["Financial Statements"] * 3, "Note 2. Debt", ""])
    assert [title.is_primary for title in titles] == [True, True, True, False, False]


def test_a_statement_is_of_the_kind_that_its_title_names_first():
    assert read_title("Statements of Operations and Accumulated Deficit") == Title("", "income")


@pytest.mark.parametrize(
    ("title", "path", "series", "name"),
    [
        (INCOME, ["Revenues", "Total revenues"], "", "Total revenues"),
        (INCOME, ["Net sales", "Products"], "", "Products net sales"),
        (INCOME, ["Operating expenses", "Research and development"], "", "Research and development expenses"),
        (INCOME, ["Earnings per share", "Diluted"], "", "Diluted earnings per share"),
        (INCOME, ["Net sales"], INCOME, "Net sales"),
        ("Balance Sheets", ["Current assets", "Inventories"], "", "Inventories"),
        (
            "Income Taxes",
            ["Deferred tax assets", "Inventories"],
            "",
            "Income taxes, Deferred tax assets: Inventories",
        ),
        (
            CASH,
            ["Changes in assets and liabilities", "Inventories"],
            "",
            "Cash flow from the change in inventories",
        ),
        (CASH, ["Operating activities", "Deferred taxes"], "", "Cash flow statement: Deferred taxes"),
        (CASH, ["Investing activities", "Purchases of land"], "", "Purchases of land"),
        ("Cloud Segment", ["Revenue"], "", "Cloud segment revenue"),
        ("Europe", ["Net sales"], "", "Europe: Net sales"),
        ("", ["Revenue"], "Cloud", "Cloud revenue"),
        ("", ["Net sales", "Total"], "", "Total net sales"),
        ("Inventories", ["Total"], "", "Total inventories"),
        ("Debt", ["Senior notes"], "Fair value", "Debt, Senior notes: Fair value"),
        ("Segment Information", ["Revenue"], "Cloud", "Cloud revenue"),
        ("Segment Information", ["Total revenue"], "", "Segment Information: Total revenue"),
        ("Disaggregation of Revenue", ["Region", "Asia"], "", "Asia revenue"),
        ("", ["Cash used in", "Investing activities"], "", "Cash used in investing activities"),
        (
            CASH,
            ["Operating activities", "Changes in assets and liabilities", ""],
            "",
            "Cash flow statement, Operating activities: Subtotal",
        ),
        ("Net Sales by Segment", ["Consulting"], "", "Consulting net sales"),
        ("Sales", ["A"], "", "A sales"),
        (INCOME, ["Earnings per share, diluted", "Earnings per share"], "", "Earnings per share, diluted"),
    ],
)
def test_names(title, path, series, name):
    assert str(row_name(tuple(path), series, read_title(title))) == name


def test_a_title_whose_initials_are_one_of_the_rows_does_not_name_the_table():
    assert names_a_sibling("Valve Business Unit (“VBU”)", {"PBU", "VBU"})
    assert not names_a_sibling("Valve Business Unit (“VBU”)", {"Revenue", "Costs"})


def test_a_figure_tagged_as_pro_forma_says_so():
    name = with_tag(Name("Net sales"), "us-gaap:BusinessAcquisitionsProFormaRevenue", "")
    assert str(name) == "Pro forma: Net sales"


def test_an_adjustment_is_not_named_as_the_profit_that_it_adjusts():
    assert str(row_name(("Restructuring program",), "", read_title("Operating Profit"))) == (
        "Operating profit: Restructuring program"
    )
    assert str(row_name(("Add (deduct)", "Legal costs"), "", read_title(""))) == "Legal costs"


def test_the_tax_is_no_part_of_the_income_before_it():
    path = ("INCOME BEFORE INCOME TAXES", "Provision for income taxes")
    assert str(row_name(path, "", read_title(INCOME))) == "Provision for income taxes"


def test_a_row_is_kept_where_its_column_has_a_word_of_the_same_stem():
    name = row_name(("Granted",), "Weighted-average grant date fair value", Title(""))
    assert str(name) == "Granted: Weighted-average grant date fair value"


def test_a_part_with_the_name_of_the_company_does_not_pass_for_it():
    name = with_tag(Name("Total Acme revenue"), "us-gaap:Revenues", "Acme", "ACME HOLDINGS INC.")
    assert str(name) == "Acme only: Total Acme revenue"


def test_an_adjusted_figure_says_so_beside_its_measure():
    assert (
        str(Name("Net earnings", ("Productivity",), basis="adjusted"))
        == "Productivity: Net earnings as adjusted"
    )


def test_an_adjustment_to_a_profit_does_not_swing_to_a_loss():
    assert (
        read_signs(Name("Pre-tax earnings", ("Non-GAAP adjustments", "Disposal")), -0.11, 3.95).sides is None
    )


def test_statements_that_start_again_are_another_registrants():
    first = [INCOME, "Balance Sheets", "Balance Sheets", CASH, CASH]
    titles = read_titles([*first, INCOME, "Balance Sheets", CASH], ["Financial Statements"] * 8)
    assert [own.is_primary for own in titles] == [True] * 5 + [False] * 3


@pytest.mark.parametrize(
    ("owners", "scope"), [(["Old Pumps", "Old Valves"], ""), (["Subsidiary", "Subsidiary"], "Subsidiary: ")]
)
def test_a_tag_adds_an_owner_unless_the_columns_name_theirs(document, owners, scope):
    columns = [
        {"series": own, "owner": owner} for own, owner in zip(["Flow", "Metering"], owners, strict=True)
    ]
    assert str(Cells(document(columns, {"Net sales": [5, 6]})).name(0)) == f"{scope}Flow net sales"
