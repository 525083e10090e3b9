import pytest

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.brief.order_model import DOUBTFUL
from insightrank.read.files import read_file

YEARS = ["2023", "2022"]


def brief_of(path, top=30, per_table=False):
    (document,) = read_file(path)
    return compose(document, BriefSettings(top, per_table))


def about(brief, subject):
    return [item for item in brief.items if item.insight.subject == subject]


def headlines(brief):
    return {
        item.headline: item.insight.subject for item in brief.items if item.headline and not item.worked_out
    }


def test_a_brief_opens_with_the_headlines_of_the_primary_statements(annual_report):
    brief = brief_of(annual_report())
    assert list(headlines(brief)) == [item.headline for item in brief.items[:5]]
    assert [item.description.partition(" in 2023")[0] for item in brief.items[:5]] == [
        "Total revenue rose 12.4% to $3.1 billion",
        "Operating loss widened by $20 million to $120 million",
        "Net income (loss) swung to a loss of $140 million",
        "Diluted earnings (loss) per share swung to a loss of $1.40",
        "Net cash used in operating activities rose by $50 million to $260 million",
    ]
    assert brief.items[0].description.endswith("from $2.76 billion in 2022 and $2.5 billion in 2021.")
    assert brief.table_name(brief.items[0].insight.table) == "Consolidated Statements of Operations"


def test_scores_order_the_whole_list(annual_report):
    items = brief_of(annual_report()).items
    assert [item.rank for item in items] == list(range(1, len(items) + 1))
    assert [item.score for item in items] == sorted((item.score for item in items), reverse=True)


def test_a_recurring_figure_appears_once_and_basic_earnings_not_at_all(annual_report):
    brief = brief_of(annual_report())
    (cost,) = about(brief, "Cost of revenue")
    assert (cost.insight.table, cost.repeats) == (2, [0])
    assert not about(brief, "Basic earnings (loss) per share")


def test_every_candidate_is_listed_unmerged_without_a_top(annual_report):
    brief = brief_of(annual_report(), top=None)
    assert (
        sorted(item.insight.type for item in about(brief, "Cost of revenue"))
        == ["change"] * 2 + ["trend"] * 2
    )


def test_a_segments_revenue_is_named_for_the_segment(annual_report):
    (cloud,) = about(brief_of(annual_report()), "Revenue")
    assert cloud.description.startswith("Cloud segment revenue rose 55.0% to $1.24 billion in 2023")


def test_an_immaterial_change_scores_little_however_steep(annual_report):
    (fees,) = about(brief_of(annual_report()), "Licence fees")
    assert fees.score < 0.04


def test_the_text_quotes_names_or_passes_over_each_change(annual_report):
    brief = brief_of(annual_report())
    states = [
        about(brief, subject)[0].state
        for subject in ("Total revenue", "Restructuring charges", "Inventories")
    ]
    assert states == ["quoted", "named", "none"]


def test_the_largest_unmentioned_changes_are_listed_by_size_without_subtotals(annual_report):
    silent = [item.insight.subject for item in brief_of(annual_report(), top=5).unmentioned]
    assert silent[:2] == ["Long-term debt", "Purchases of equipment"]
    assert "Total liabilities" not in silent


@pytest.mark.parametrize(
    "text",
    [
        "In March we borrowed $1.5 billion of long-term funds under a new agreement, to be repaid by 2030.",
        "In March our lenders advanced $1,500 million under a new agreement, to be repaid over seven years.",
        "Proceeds and repayments of long-term debt provided $976 million of cash in 2023, and none in 2022.",
        "The long-term debt increase is primarily attributed to the purchase of a warehouse in the north.",
    ],
)
def test_a_change_that_the_text_tells_in_other_words_is_not_called_unmentioned(annual_report, text):
    brief = brief_of(annual_report(text), top=5)
    assert brief.unmentioned[0].insight.subject == "Purchases of equipment"


def test_a_name_shared_with_another_figure_is_set_aside(write_filing, html_table):
    path = write_filing(
        html_table("Overview", YEARS, {"Net sales": ["$900", "$400"], "Freight costs": ["500", "300"]}),
        html_table(
            "Statements of Operations", YEARS, {"Revenue": ["$2,900", "$2,400"], "Net income": ["90", "70"]}
        ),
    )
    (sales,) = about(brief_of(path), "Net sales")
    assert sales.score <= DOUBTFUL


def test_a_balance_in_a_table_of_flows_is_told_at_its_date(write_filing, html_table):
    rows = {"Net sales": ["$900", "$400"], "Goodwill": ["900", "300"]}
    brief = brief_of(write_filing(html_table("Europe", YEARS, rows)))
    assert "to $900 million at December 31, 2023" in about(brief, "Goodwill")[0].description
    assert "no financial statements" in brief.notes[0]


def test_a_jump_in_the_share_count_leads_the_unmentioned_changes(annual_report):
    path = annual_report(**{"Weighted average shares outstanding": ["130", "100", "99"]})
    assert brief_of(path, top=5).unmentioned[0].insight.subject == "Weighted average shares outstanding"


def test_each_table_has_its_own_ranking(annual_report):
    items = brief_of(annual_report(), top=2, per_table=True).items
    assert [(item.insight.table, item.rank) for item in items] == [(t, r) for t in range(5) for r in (1, 2)]


def test_a_bank_opens_with_interest_provision_and_deposits(write_filing, html_table):
    income = {
        "Total interest income": ["$900", "$700"],
        "Net interest income": ["500", "450"],
        "Provision for credit losses": ["40", "25"],
        "Net interest income after provision for credit losses": ["460", "425"],
        "Total revenue": ["650", "580"],
        "Net income": ["$150", "$140"],
    }
    path = write_filing(
        html_table("Consolidated Statements of Income", YEARS, income),
        html_table(
            "Consolidated Balance Sheets",
            YEARS,
            {"Loans": ["$7,000", "$6,100"], "Total deposits": ["9,000", "8,200"]},
            "December 31,",
        ),
    )
    assert list(headlines(brief_of(path)).items()) == [
        ("net interest income", "Net interest income"),
        ("provision", "Provision for credit losses"),
        ("deposits", "Total deposits"),
        ("net income", "Net income"),
    ]


@pytest.mark.parametrize(
    ("title", "extra"),
    [("Europe", {}), ("Statements of Income", {"Equity in earnings of subsidiaries": ["80", "70"]})],
)
def test_no_headline_comes_from_a_segment_or_a_parent_company(write_filing, html_table, title, extra):
    rows = {"Revenue": ["$90", "$80"], "Operating income": ["20", "15"], "Net income": ["12", "9"]} | extra
    assert headlines(brief_of(write_filing(html_table(title, YEARS, rows)))) == {}


def test_pro_forma_results_do_not_stand_in_for_a_statement_with_no_like_periods(write_filing, html_table):
    rows = {
        "Revenue": ["$90", "$80"],
        "Net income": ["12", "9"],
        "Diluted earnings per share": ["$1.20", "$0.90"],
    }
    latest = {label: figures[:1] for label, figures in rows.items()}
    merger = html_table("The Merger", YEARS, rows)
    assert len(headlines(brief_of(write_filing(merger)))) == 3
    brief = brief_of(write_filing(html_table("Statement of Income", ["2023"], latest), merger))
    assert [(item.insight.table, item.insight.type) for item in brief.items if item.headline] == [
        (0, "overview")
    ] * 3


def test_an_income_statement_may_be_called_results_of_operations(write_filing, html_table):
    rows = {
        "Revenue": ["$90", "$80"],
        "Net income": ["12", "9"],
        "Diluted earnings per share": ["$1.20", "$0.90"],
    }
    path = write_filing(
        html_table(
            "Statements of Comprehensive Income", YEARS, {"Net income": ["$12", "$9"], "Hedges": ["1", "2"]}
        ),
        html_table("Consolidated Results of Operations", YEARS, rows),
    )
    assert len(headlines(brief_of(path))) == 3


@pytest.mark.parametrize(
    "label",
    [
        "Loss and comprehensive loss",
        "Net gain (loss)",
        "Net loss – Acme plc",
        "Net loss and comprehensive loss attributable to Acme",
        "Net decrease in net assets resulting from operations",
    ],
)
def test_the_bottom_line_has_many_names(write_filing, html_table, label):
    rows = {"Net loss before taxes": ["$(60)", "$(55)"], label: ["(50)", "(45)"]}
    found = headlines(brief_of(write_filing(html_table("Statements of Operations", YEARS, rows))))
    assert found == {"net income": label}


def test_the_effect_of_an_accounting_change_is_not_earnings_per_share(write_filing, html_table):
    rows = {
        "Net income": ["$50", "$45"],
        "Cumulative effect of accounting changes per diluted share": ["$(0.03)", "$0.00"],
        "Diluted earnings per share": ["$0.62", "$0.60"],
    }
    found = headlines(brief_of(write_filing(html_table("Statements of Income", YEARS, rows))))
    assert found["diluted earnings per share"] == "Diluted earnings per share"


def test_a_subtotal_of_adjustments_is_not_the_operating_cash_flow(write_filing, html_table):
    rows = {
        "Cash flows from operating activities:": ["", ""],
        "Depreciation": ["$10", "$8"],
        "Accounts payable": ["5", "4"],
        "": ["15", "12"],
        "Net cash used by operating activities": ["(35)", "(33)"],
    }
    found = headlines(brief_of(write_filing(html_table("Statements of Cash Flows", YEARS, rows))))
    assert found == {"operating cash flow": "Net cash used by operating activities"}


def test_the_only_row_above_the_costs_is_revenue(write_filing, html_table):
    rows = {
        "Product sales, net": ["$90", "$80"],
        "Cost of products sold": ["50", "45"],
        "Net income": ["12", "9"],
    }
    found = headlines(brief_of(write_filing(html_table("Statements of Operations", YEARS, rows))))
    assert found["revenue"] == "Product sales, net"


@pytest.mark.parametrize("total", ["", "Revenue from products and services"])
def test_revenue_is_the_whole_and_not_its_first_part(write_filing, html_table, total):
    rows = {
        "Revenue from products": ["$60", "$50"],
        "Revenue from services": ["30", "25"],
        total: ["90", "75"],
    }
    path = write_filing(html_table("Statements of Operations", YEARS, rows | {"Cost of sales": ["50", "45"]}))
    assert "rose 20.0% to $90 million" in brief_of(path).items[0].description


def test_sales_and_marketing_is_not_revenue(write_filing, html_table):
    rows = {"Revenue": ["$6", "$5"], "Sales and marketing": ["30", "25"], "Net loss": ["(24)", "(20)"]}
    assert (
        headlines(brief_of(write_filing(html_table("Statements of Operations", YEARS, rows))))["revenue"]
        == "Revenue"
    )


def test_a_restatement_is_used_and_flagged(write_filing, html_table):
    columns = ["2023", "2022 As Restated", "2022 As Previously Reported"]
    rows = {"Revenue": ["$120", "$100", "$110"], "Net income": ["12", "9", "11"]}
    revenue = brief_of(write_filing(html_table("Statements of Operations", columns, rows))).items[0]
    assert revenue.restated
    assert revenue.description.endswith("from $100 million in 2022. The comparison uses restated figures.")


def test_the_quarter_comes_first_and_the_year_to_date_with_it(write_filing, html_table):
    def rows(*figures):
        return {"Cloud revenue": figures[:2], "Cloud operating income": figures[2:]}

    path = write_filing(
        html_table(
            "Results of Operations", YEARS, rows("$90", "$60", "19", "12"), "Nine Months Ended September 30,"
        ),
        html_table(
            "Results of Operations", YEARS, rows("$30", "$25", "7", "5"), "Three Months Ended September 30,"
        ),
        form="10-Q",
        period="quarterly period ended September 30, 2023",
    )
    (revenue,) = about(brief_of(path), "Cloud revenue")
    assert revenue.description == (
        "Cloud revenue rose 20.0% to $30 million in the three months ended September 30, 2023, "
        "from $25 million a year earlier. The nine-month figure rose 50.0% to $90 million, from $60 million."
    )


def test_a_rounded_figure_is_a_repeat_but_a_chance_match_of_small_figures_is_not(write_filing, html_table):
    path = write_filing(
        html_table("Overview", YEARS, {"Interest expense": ["$41", "$37"], "Bad debt expense": ["3", "2"]}),
        html_table(
            "Borrowings", YEARS, {"Interest expense, net": ["$41.3", "$36.8"], "Royalty income": ["3", "2"]}
        ),
    )
    subjects = [item.insight.subject for item in brief_of(path).items]
    assert len(subjects) == 3
    assert {"Bad debt expense", "Royalty income"} < set(subjects)
