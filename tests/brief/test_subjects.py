"""Rows whose subject, unit or period only the rest of the table gives."""

import pytest

import insightrank

YEARS = ["2023", "2022"]


@pytest.fixture
def said(write_filing, html_table):
    def said(title, rows, columns=YEARS, above="", **options):
        path = write_filing(above, html_table(title, columns, rows, **options))
        return [own.split(" in 2023")[0] for own in insightrank.rank(path, top=None)["description"]]

    return said


def test_a_rate_that_names_only_its_base_is_of_the_amount_above(said):
    rows = {
        "Cost of sales": ["$300", "$280"],
        "Percent of revenues": ["25.4%", "31.2%"],
        "Selling expenses": ["$120", "$100"],
        "% change": ["20.0%", "4.0%"],
        "% of net sales": ["10.2%", "11.1%"],
        "Percent of stores owned": ["40%", "30%"],
    }
    assert {
        "Cost of sales: Percent of revenues fell 5.8 points to 25.4%",
        "Selling expenses: % of net sales fell 0.9 points to 10.2%",
        "Percent of stores owned rose 10 points to 40%",
    } <= set(said("Results of Operations", rows))


def test_a_statement_with_revenue_as_100_percent_gives_shares(said):
    rows = {
        "Total revenues": ["100%", "100%"],
        "Cost of revenues": ["25", "28"],
        "Income from operations": ["17", "3"],
        "Comparable sales": ["4%", "2%"],
    }
    assert {
        "Cost of revenues as a share of revenue fell 3 points to 25%",
        "Income from operations as a share of revenue rose 14 points to 17%",
        "Comparable sales rose 2 points to 4%",
    } <= set(said("Results of Operations", rows))


@pytest.mark.parametrize(("total", "scope"), [("$1,000", "Stock-based compensation: "), ("$1,900", "")])
def test_a_row_is_named_by_the_total_that_it_adds_up_to(said, total, scope):
    rows = {
        "Research and development": ["$600", "$400"],
        "Marketing": ["400", "300"],
        "Total stock-based compensation": [total, "$700"],
    }
    assert f"{scope}Research and development rose 50.0% to $600 million" in said("Overview", rows)


def test_a_step_from_the_statutory_tax_is_an_effect_on_the_tax(said):
    rows = {
        "Tax at the federal statutory rate": ["$210", "$190"],
        "Goodwill impairment": ["84", "42"],
        "Provision for income taxes": ["$294", "$232"],
    }
    told = said("Income Taxes", rows)
    assert "Effect on income taxes: Goodwill impairment rose 100% to $84 million" in told
    assert "Provision for income taxes rose 26.7% to $294 million" in told


def test_things_sold_are_neither_money_nor_revenue(said):
    rows = {"Total revenue": ["$1,655", "$1,752"], "Products sold": ["5,725", "6,281"]}
    assert "Revenue: Products sold fell 8.9% to 5,725" in said("Revenue", rows)


def test_products_sold_under_a_cost_are_money(said):
    rows = {"Cost of revenue:": ["", ""], "Services": ["$90", "$80"], "Products sold": ["550", "500"]}
    assert any(own.endswith("rose 10.0% to $550 million") for own in said("Overview", rows))


def test_a_margin_under_a_bare_date_is_over_the_period_of_its_amounts(said):
    rows = {
        "Net revenue": ["$23,601", "$16,434"],
        "Cost of sales": ["12,998", "8,505"],
        "Gross profit": ["10,603", "7,929"],
        "Gross margin": ["45%", "48%"],
    }
    told = said("Results of Operations", rows, ["December 31, 2023", "December 31, 2022"], over="")
    assert "Gross margin fell 3 points to 45%" in told


@pytest.mark.parametrize(("weeks", "span"), [(36, "36 weeks"), (16, "16 weeks"), (39, "nine months")])
def test_weeks_that_make_no_whole_months_stay_weeks(said, weeks, span):
    rows = {"Membership fees": ["$330", "$300"]}
    (told,) = said("Overview", rows, ["May 7, 2023", "May 8, 2022"], over=f"{weeks} Weeks Ended")
    assert f"$330 million in the {span} ended May 7, 2023, from $300 million a year earlier" in told


@pytest.mark.parametrize(
    ("above", "title"),
    [
        ("<p>Item 5. Other Information</p>", "None"),
        ("<p>Reconciliation of GAAP Net Income to Non-GAAP Net Income and</p>", "GAAP Tax Rate to Non-GAAP"),
    ],
)
def test_an_answer_or_half_a_title_is_no_scope(said, above, title):
    assert said(title, {"Freight costs": ["$55", "$50"]}, above=above) == [
        "Freight costs rose 10.0% to $55 million"
    ]


@pytest.mark.parametrize(
    ("heading", "label", "figures", "change"),
    [
        ("Treasury stock:", "Cash dividends per share", ["$2.20", "$2.00"], "rose 10.0% to $2.20"),
        ("Net income per share:", "Effective tax rate", ["39.5%", "26.5%"], "rose 13 points to 39.5%"),
    ],
)
def test_a_heading_does_not_reach_a_row_that_it_cannot_hold(said, heading, label, figures, change):
    assert said("Overview", {heading: ["", ""], label: figures}) == [f"{label} {change}"]


def test_a_row_taken_off_to_make_an_adjusted_figure_is_an_adjustment(said):
    rows = {
        "Total operating expenses": ["$2,613", "$2,479"],
        "Special items": ["(20)", "(166)"],
        "Adjusted operating expenses (excluding special items)": ["$2,593", "$2,313"],
    }
    assert "Adjustment to reach adjusted operating expenses: Special items came to -$20 million" in said(
        "Overview", rows
    )


def test_a_row_with_no_figure_to_give_is_no_header(said):
    rows = {"Volume": ["N/A", "N/A", "1%"], "Net earnings": ["$550", "$500", "10%"]}
    assert said("Overview", rows, [*YEARS, "Change"]) == ["Net earnings rose 10.0% to $550 million"]


def test_the_first_of_two_like_blocks_has_its_heading_in_the_corner(write_filing):
    rows = [("Mainline", *YEARS), ("Load factor", "82.5%", "83.5%"), ("Consolidated",)]
    rows += [("Load factor", "81.5%", "83.5%")]
    table = "".join(f"<tr>{''.join(f'<td>{text}' for text in row)}" for row in rows)
    cells = insightrank.tables(write_filing(f"<table>{table}</table>"))
    assert cells.drop_duplicates("row")["row_path"].map(" > ".join).tolist() == [
        "Mainline > Load factor",
        "Consolidated > Load factor",
    ]


def test_a_heading_that_ends_with_a_dash_is_no_first_line_of_a_label(said):
    rows = {"Net income per share -": ["", ""], "Basic": ["$2.20", "$2.00"], "Diluted": ["$2.09", "$1.90"]}
    assert "Diluted net income per share rose 10.0% to $2.09" in said("Overview", rows)


def test_a_part_of_a_flow_is_a_flow(write_filing, html_table):
    rows = {
        "Raw materials": ["$1,810.0", "$1,476.4"],
        "Other manufacturing costs": ["622.7", "557.2"],
        "Cost of sales": ["$2,432.7", "$2,033.6"],
    }
    cells = insightrank.tables(write_filing(html_table("Cost of sales", YEARS, rows, over="")))
    assert cells["period_months"].tolist() == [12] * 6


def test_a_dash_for_an_average_price_is_not_a_price_of_nothing(said):
    rows = {"Average price paid per share": ["$55.10", "—"], "Dividends per share": ["$0.50", "—"]}
    assert said("Overview", rows) == ["Dividends per share rose to $0.50"]


@pytest.mark.parametrize(("label", "when"), [("Net sales", "in"), ("Total assets", "at the end of")])
def test_a_quarter_of_a_52_week_year_is_not_given_a_guessed_day(write_filing, html_table, label, when):
    table = html_table("Overview", ["Q1 2023", "Q2 2023"], {label: ["$50", "$55"]}, over="Fiscal")
    path = write_filing(table, period="fiscal year ended September 2, 2023")
    (told,) = insightrank.rank(path, top=None)["description"]
    assert told.endswith(f"to $55 million {when} fiscal Q2 2023, from $50 million {when} fiscal Q1 2023.")


def test_joint_registrants_in_a_table_are_named_by_the_first(write_filing, html_table):
    cover = (
        "<table><tr><td>Commission File Number<td>Exact Name of Registrant as Specified in its Charter"
        "<tr><td>001-00001<td>Alderquist Holdings, Inc. 1 Mill Road"
        "<tr><td>001-00002<td>Alderquist Air, Inc. 1 Mill Road</table>"
    )
    path = write_filing(cover, html_table("Overview", YEARS, {"Freight costs": ["$55", "$50"]}))
    assert set(insightrank.rank(path)["company"]) == {"Alderquist Holdings, Inc."}


def test_percentages_that_add_up_to_100_are_shares(said):
    rows = {"North": ["60.5%", "50.5%"], "South": ["39.5", "49.5"], "Total": ["100.0%", "100.0%"]}
    assert "North as a share of the total rose 10 points to 60.5%" in said("Overview", rows)


def test_a_line_of_expenses_is_named_by_the_cost_that_is_allocated_to_it(said):
    rows = {
        "Cost of revenue": ["$100", "$90"],
        "Sales and marketing": ["330", "300"],
        "Total share-based compensation": ["$430", "$390"],
    }
    assert "Share-based compensation: Sales and marketing rose 10.0% to $330 million" in said(
        "Overview", rows
    )


def test_costs_that_a_statement_adds_as_negatives_are_told_as_costs(said):
    rows = {
        "Revenues": ["$900", "$800"],
        "Restructuring charges": ["(110)", "(100)"],
        "Income before income taxes": ["790", "700"],
        "Income tax expense": ["(240)", "(200)"],
        "Net income": ["$550", "$500"],
    }
    assert {
        "Restructuring charges rose 10.0% to $110 million",
        "Income tax expense rose 20.0% to $240 million",
    } <= set(said("Consolidated Statements of Income", rows))


def test_a_part_of_other_comprehensive_income_says_so(said):
    rows = {"Other comprehensive income:": ["", ""], "Net gains on derivatives": ["$55", "$50"]}
    assert said("Consolidated Statements of Comprehensive Income", rows) == [
        "Other comprehensive income: Net gains on derivatives rose 10.0% to $55 million"
    ]


def test_the_total_of_several_roll_forwards_is_not_under_the_last(write_filing, html_table):
    rows = {
        "Derivatives:": ["", ""],
        "Beginning balance": ["$10", "$5"],
        "Gains": ["20", "5"],
        "Ending balance": ["$30", "$10"],
        "Total ending balance": ["$700", "$900"],
    }
    cells = insightrank.tables(write_filing(html_table("Reserves", YEARS, rows)))
    assert [*cells["row_path"].iloc[-1]] == ["Total ending balance"]
