"""Margins, drivers and divergences, on figures whose right results are easy to check."""

import pytest

import insightrank
from insightrank.finance.analysed_lines import CAPITAL_SPENDING
from insightrank.finance.sums import find_sums

YEARS = ["2023", "2022"]
INCOME = {
    "Net sales": ["$5,000", "$4,000"],
    "Cost of sales": ["3,100", "2,400"],
    "Gross profit": ["1,900", "1,600"],
    "Selling expenses": ["1,130", "810"],
    "Research expenses": ["270", "190"],
    "Operating income": ["500", "600"],
    "Interest expense": ["(45)", "(35)"],
    "Income before income taxes": ["455", "565"],
    "Income tax expense (benefit)": ["(145)", "125"],
    "Net income": ["$600", "$440"],
    "Weighted average shares outstanding, basic": ["230", "200"],
}
CASH = {
    "Net cash provided by operating activities": ["$250", "$520"],
    "Purchases of property and equipment": ["(310)", "(120)"],
    "Proceeds from sales of equipment": ["12", "9"],
    "Dividends paid": ["(80)", "(70)"],
}
BALANCES = {"Accounts receivable, net": ["$610", "$500"], "Inventories": ["900", "500"]}
SALES = {"Pumps": ["$3,700", "$2,500"], "Valves": ["1,300", "1,500"], "Total": ["$5,000", "$4,000"]}
PROFITS = {"Pumps": ["$620", "$450"], "Valves": ["(70)", "190"]}


@pytest.fixture
def brief(write_filing, html_table):
    def brief(*parts, income=INCOME, sales=SALES, **options):
        path = write_filing(
            "<p><b>Item 7. Management's Discussion and Analysis</b></p>",
            html_table("Net Sales by Segment", YEARS, sales),
            html_table("Operating Income by Segment", YEARS, PROFITS),
            *parts,
            "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>",
            html_table("Consolidated Statements of Operations", YEARS, income),
            html_table("Consolidated Balance Sheets", YEARS, BALANCES, over="December 31,"),
            html_table("Consolidated Statements of Cash Flows", YEARS, CASH),
        )
        return insightrank.rank(path, **options)

    return brief


def told(ranking, kind):
    return ranking[ranking.type == kind].description.tolist()


def test_margins_and_free_cash_flow_follow_the_headlines_and_show_their_cells(brief):
    ratios = brief().query("type == 'ratio'")
    assert dict(zip(ratios.headline, ratios.figures, strict=True)) == {
        "gross margin": [40, 38],
        "operating margin": [15, 10],
        "net margin": [11, 12],
        "free cash flow": [400e6, -60e6],
    }
    assert ratios.worked_out.all()
    assert ratios["rank"].tolist() == [5, 6, 7, 8]
    assert ratios["values"].iloc[0] == [1600e6, 1900e6, 4000e6, 5000e6]
    assert ratios.description.iloc[3].startswith("Free cash flow swung to an outflow of $60 million in 2023")


def test_a_loss_printed_without_a_sign_gives_a_negative_margin(brief):
    ratios = brief(income={"Net sales": ["$5,000", "$4,000"], "Net loss": ["500", "200"]})
    assert ratios.query("headline == 'net margin'").figures.item() == [-5, -10]


def test_a_minor_cost_of_sales_gives_no_gross_margin(brief):
    costs = {"Wages": ["3,000", "2,500"], "Cost of sales": ["200", "150"], "Net income": ["1,800", "1,350"]}
    assert "gross margin" not in brief(income={"Net sales": ["$5,000", "$4,000"], **costs}).headline.tolist()


def test_a_tax_benefit_that_explains_the_rise_leads_the_drivers(brief):
    ranking = brief()
    bridge, revenue, profit, cash = told(ranking, "bridge")
    assert bridge.startswith(
        "More than all of the $160 million rise in net income in 2023 came from the change in income tax"
    )
    start, *steps, end = ranking.query("type == 'bridge'").figures.iloc[0]
    assert (start, start + sum(steps), end) == (440e6, 600e6, 600e6)
    assert revenue == (
        "The $1 billion rise in revenue in 2023 came from Pumps (up $1.2 billion, 48.0%), "
        "against Valves (down $200 million, 13.3%)."
    )
    assert profit == (
        "Operating income by segment in 2023: Valves down $260 million, to -$70 million; "
        "Pumps up $170 million, to $620 million."
    )
    assert cash == (
        "Among the cash outflows in 2023 (and in 2022): capital spending $310 million ($120 million); "
        "dividends $80 million ($70 million)."
    )


def test_no_driver_is_named_where_the_sums_do_not_close(brief):
    ranking = brief(
        income=INCOME
        | {
            "Selling expenses": ["1,100", "810"],
            "Operating income": ["470", "600"],
            "Net income": ["$610", "$440"],
        },
        sales=SALES | {"Valves": ["900", "1,500"]},
    )
    assert ranking.query("type == 'bridge'").subject.tolist() == ["uses of cash"]


@pytest.mark.parametrize("names", [("Parent guarantor", "Other subsidiaries"), ("1st", "2nd")])
def test_legal_entities_and_quarters_are_no_segments(brief, names):
    sales = dict(zip([*names, "Total"], SALES.values(), strict=True))
    assert "revenue" not in brief(sales=sales).query("type == 'bridge'").subject.tolist()


def test_volume_and_price_are_given_as_printed(brief, html_table):
    steps = {"Volume": ["(3.0)%"], "Price": ["28.5%"], "Currency": ["(0.5)%"], "Total": ["25.0%"]}
    ranking = brief(html_table("Change in Net Sales", ["2023 vs. 2022"], steps, over=""))
    assert (
        ranking.query("subject == 'volume and price'")
        .description.item()
        .endswith("puts volume at -3% and price at +28.5%.")
    )


def test_divergences(brief):
    assert told(brief(), "divergence") == [
        "Inventories outran revenue: up 80.0% to $900 million at December 31, 2023, "
        "while revenue rose 25.0%.",
        "Profit without cash: net income was $600 million in 2023, "
        "but operations brought in only $250 million.",
        "Dilution: the average number of shares rose 15.0% to 230 million in 2023, from 200 million in 2022.",
    ]


def test_about_gives_the_line_what_is_worked_out_from_it_and_what_is_said(brief):
    remark = "We hold inventory at three depots, and count it twice a year."
    ranking = brief(f"<p>{remark}</p>", about="inventory")
    assert ranking.type.tolist() == ["change", "divergence", "passage"]
    assert ranking.description.iloc[-1] == remark


def test_sums_are_found_with_their_signs_and_within_rounding():
    figures = [[900, 800], [410, 355], [131, 122], [541, 478], [0, 0], [359, 322]]
    profit = find_sums(figures, step=1)[5]
    assert [(sign, term.row) for sign, term in profit.terms] == [(1, 0), (-1, 3)]
    assert list(profit.rows()) == [5, 0, 3, 1, 2]


def test_cash_and_debt_are_given_as_printed(write_filing, html_table):
    rows = {
        "Cash and cash equivalents": ["$310", "$420"],
        "Available-for-sale debt securities": ["150", "140"],
        "Short-term borrowings": ["95", "60"],
        "Long-term debt": ["1,200", "800"],
    }
    path = write_filing(html_table("Consolidated Balance Sheets", YEARS, rows, over="December 31,"))
    assert told(insightrank.rank(path), "bridge") == [
        "Balances at December 31, 2023 (and at December 31, 2022): cash and cash equivalents $310 million "
        "($420 million); short-term borrowings $95 million ($60 million); long-term debt $1.2 billion "
        "($800 million)."
    ]


def test_cash_and_investments_are_added_up(write_filing, html_table):
    rows = {
        "Cash and cash equivalents": ["$310", "$290"],
        "Investments": ["150", "140"],
        "Equipment": ["700", "650"],
        "Long-term investments": ["40", "170"],
    }
    path = write_filing(html_table("Consolidated Balance Sheets", YEARS, rows, over="December 31,"))
    (balances,) = told(insightrank.rank(path), "bridge")
    assert balances.endswith("$40 million ($170 million), which together make $500 million ($600 million).")


@pytest.mark.parametrize(
    "issue", ["Proceeds from issuance of notes", "Issuance of debt, net of issuance costs"]
)
def test_the_largest_flows_of_debt_are_given_both_ways(write_filing, html_table, issue):
    rows = CASH | {
        "Net cash used in investing activities": ["(298)", "(111)"],
        issue: ["900", "—"],
        "Repayments of debt": ["(640)", "(55)"],
        "Debt issuance costs": ["(700)", "(2)"],
        "Net cash used in financing activities": ["(440)", "(57)"],
    }
    path = write_filing(html_table("Consolidated Statements of Cash Flows", YEARS, rows))
    assert told(insightrank.rank(path), "bridge")[-1] == (
        f"Among the flows of debt in 2023 (and in 2022): {issue.lower()} provided "
        "$900 million (none); repayments of debt used $640 million (used $55 million)."
    )


def test_property_bought_with_businesses_is_no_capital_spending():
    assert CAPITAL_SPENDING.fits("", "Acquisitions of property and equipment")
    assert not CAPITAL_SPENDING.fits("", "Acquisitions of property and businesses, net of cash acquired")


def test_a_gross_margin_counts_all_that_stands_under_the_cost_of_revenue(brief):
    costs = {
        "Cost of revenue:": ["", ""],
        "\xa0\xa0Cost of products": ["2,900", "2,300"],
        "\xa0\xa0Amortization of technology": ["200", "100"],
        "Selling expenses": ["900", "800"],
    }
    ranking = brief(income={"Net sales": ["$5,000", "$4,000"], **costs, "Net income": ["1,000", "800"]})
    assert ranking.query("headline == 'gross margin'").figures.item() == [40, 38]


def test_a_small_part_that_moved_the_other_way_is_owned_up_to(brief):
    sales = {"Pumps": ["$3,000", "$2,200"], "Valves": ["1,750", "1,500"], "Hoses": ["250", "300"]}
    _, revenue, *_ = told(brief(sales=sales | {"Total": SALES["Total"]}), "bridge")
    assert revenue.endswith("16.7%), against the other parts together (down $50 million).")


def test_a_row_that_would_pass_for_the_statements_own_is_left_out(brief, html_table):
    part = html_table("", YEARS, {"Selling expenses": ["$340", "$115"], "Freight": ["420", "160"]})
    ranking = brief("<p>These amounts are for stock awards.</p>", part, top=99)
    assert [own[-1] for own in ranking.query("subject == 'Selling expenses'")["values"]] == [1130e6]


def test_a_profit_that_is_mostly_the_minorities_gives_no_net_margin_and_no_dilution(brief):
    shared = {"Net income attributable to noncontrolling interests": ["450", "330"]}
    ranking = brief(income=INCOME | shared | {"Net income attributable to Quillmoor": ["$150", "$110"]})
    assert {"net margin", "dilution"}.isdisjoint(ranking.subject)
    assert "operating margin" in ranking.subject.tolist()
