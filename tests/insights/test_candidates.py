from datetime import date

import pytest

from insightrank.insights.candidates import find_insights
from insightrank.insights.schema import INSIGHTS

TABLE_1 = {"A": [13, 14, 20], "B": [51, 49, 60], "C": [13, 20, 23]}


def found(document, **wanted):
    rows = find_insights(document).to_pylist()
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def period(year, month, day, months, **more):
    return {"period_end": date(year, month, day), "period_months": months, **more}


def test_the_papers_table_1_gives_its_table_2(document):
    sales = document([2015, 2016, 2017], TABLE_1, "spreadsheet", "Sales")
    a, b, _ = found(sales, type="trend")
    assert a["members"] == [0, 1, 2]
    assert a["values"] == [13, 14, 20]
    assert a["point"] == pytest.approx(100 * 3.5 / (47 / 3))
    assert a["description"].endswith("rose in every period, from 13 in 2015 to 20 in 2017.")
    assert "rose" not in b["description"]


def test_outside_filings_each_cell_is_the_focus_of_one_primary_candidate(document):
    primary = found(document([2015, 2016, 2017], TABLE_1, "report"), primary=True)
    assert [row["focus"] for row in primary] == list(range(9))
    assert [row["type"] for row in primary[:3]] == ["outstanding", "change", "change"]
    assert primary[3]["values"] == [13, 51, 13]


def test_the_papers_figure_1_has_one_primary_change_a_row(document):
    rows = {
        "Total Revenue": [2443299e3, 2529619e3, 2218032e3],
        "Interest Expense": [105237e3, 99968e3, 98178e3],
    }
    revenue, interest = found(document([2017, 2016, 2015], rows, unit="USD"), primary=True)
    assert revenue["values"] == [2218032e3, 2529619e3, 2443299e3]
    assert revenue["point"] == pytest.approx(-0.034124, abs=1e-6)
    assert interest["id"] == "change-0-2-1"
    assert interest["description"].endswith(
        "rose 5.3% to $105.2 million in 2017, from $100.0 million in 2016."
    )


def test_a_quarter_and_a_year_to_date_are_separate_and_the_quarter_is_primary(document):
    columns = [period(2023, 9, 30, 9), period(2022, 9, 30, 9), period(2023, 9, 30, 3), period(2022, 9, 30, 3)]
    changes = found(document(columns, {"Sales": [90, 60, 30, 25]}))
    assert [(row["values"], row["primary"]) for row in changes] == [([60, 90], False), ([25, 30], True)]


def test_a_quarter_is_compared_with_the_same_quarter_a_year_before(document):
    columns = [period(2023, 9, 30, 3), period(2023, 6, 30, 3), period(2022, 10, 1, 3)]
    assert found(document(columns, {"Sales": [30, 28, 25]}), type="change")[0]["values"] == [25, 30]


def test_every_year_is_called_fiscal_when_one_is(document):
    columns = [
        period(2023, 1, 28, 12, period_label="January 28, 2023"),
        period(2022, 1, 29, 12, period_label="fiscal 2021", period_form="fiscal year", period_year=2021),
    ]
    (change,) = found(document(columns, {"Sales": [30, 25]}))
    assert change["value_labels"] == ["fiscal 2021", "fiscal 2022"]


def test_a_balance_under_a_bare_year_is_given_no_guessed_day(document):
    columns = [
        period(year + 1, 1, 3, None, period_label=f"fiscal {year}", period_form="fiscal year")
        for year in (2015, 2014)
    ]
    (change,) = found(document(columns, {"Debt": [30, 25]}))
    assert change["description"].endswith("at the end of fiscal 2015, from 25 at the end of fiscal 2014.")


def test_a_quarterly_report_claims_no_year_that_its_header_does_not_state(document):
    columns = [period(year, 4, 29, 12, column_label=f"April 29, {year}") for year in (2000, 1999)]
    report = document(columns, {"Sales": [30, 25]})
    report.form = "10-Q"
    assert "in the period ended April 29, 2000, from 25 a year earlier" in found(report)[0]["description"]


def test_restated_figures_are_preferred_and_other_bases_are_never_mixed(document):
    bases = ["previously reported", "adjustment", "restated", "pro forma"]
    columns = [2023, *(period(2022, 12, 31, 12, basis=basis) for basis in bases)]
    assert [row["values"] for row in found(document(columns, {"Sales": [120, 110, -10, 100, 150]}))] == [
        [100, 120]
    ]


def test_the_total_series_is_primary_and_derived_cells_are_skipped(document):
    columns = [period(year, 12, 31, 12, series=name) for name in ("Cloud", "Total") for year in (2023, 2022)]
    columns += [period(year, 12, 31, 12, series="% Change", derived=True) for year in (2023, 2022)]
    changes = found(document(columns, {"Sales": [3, 2, 9, 8, 12.5, 4]}))
    assert [(row["filters"], row["primary"]) for row in changes] == [
        ([("series", "Cloud")], False),
        ([("series", "Total")], True),
    ]


@pytest.mark.parametrize(("old", "new", "point"), [(0, 5, 1), (-4, 6, 2.5), (-4, -6, -0.5), (0, 0, 0)])
def test_a_zero_or_negative_base_gives_a_finite_point_and_no_percentage(document, old, new, point):
    (change,) = found(document([2023, 2022], {"Other": [new, old]}))
    assert change["point"] == point
    assert "%" not in change["description"]


def test_two_different_figures_for_one_period_make_no_change(document):
    assert found(document([2023, 2023, 2022, 2022], {"Sales": [1, 2, 3, 4]})) == []


def test_in_filings_only_parts_that_add_up_have_a_standing(document):
    rows = {
        "East": [5],
        "West": [30],
        "North": [15],
        "Total sales": [50],
        "Rent": [1],
        "Pay": [2],
        "Tax": [3],
    }
    (largest,) = found(document([2023], rows | {"Total other": [40]}))
    assert (largest["subject"], largest["values"], largest["primary"]) == ("West", [5, 30, 15], False)


def test_a_total_is_never_among_its_parts(document):
    report = document([{"series": "staff"}], {"East": [5], "West": [30], "Total": [35]}, "report")
    assert [row["values"] for row in found(report)] == [[5, 30], [5, 30], [35]]


def test_a_long_column_keeps_a_bounded_subspace_and_the_true_place(document):
    report = document([{"series": "staff"}], {f"Shop {n}": [n] for n in range(500)}, "report")
    (shop,) = found(report, subject="Shop 400")
    assert len(shop["values"]) == 60 + 1
    assert "100th highest" in shop["description"]


def test_a_document_without_cells_has_no_insights(document):
    assert find_insights(document([], {})).equals(INSIGHTS.empty_table())
