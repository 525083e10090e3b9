from datetime import date

import numpy as np
import pandas as pd
import pytest

from insightrank.errors import InputError
from insightrank.parse.dates import read_spans
from insightrank.read.files import read_bytes
from insightrank.read.options import TableOptions
from insightrank.read.sheets.load import read_frame

ROWS = 400


@pytest.fixture
def random():
    return np.random.default_rng(0)


def infer(columns, **options):
    (records,) = read_frame(pd.DataFrame(columns), TableOptions(**options)).records
    return records


def summed(records):
    return {measure.name: measure.summed for measure in records.measures}


def test_ids_postcodes_and_years_are_no_measures_under_any_name(random):
    records = infer(
        {
            "a": np.arange(ROWS) + 5000,
            "b": random.choice([10115, 80331, 20095, 50667, 60311, 70173, 30159], ROWS),
            "c": random.integers(2015, 2024, ROWS),
            "d": random.integers(10**7, 10**8, ROWS),
            "e": random.choice(["01234", "02345"], ROWS),
            "customerId": random.integers(1, 30, ROWS),
            "number of orders": random.integers(1, 30, ROWS),
            "sales": random.integers(1900, 2100, ROWS),
        }
    )
    assert summed(records) == {"number of orders": True, "sales": True}
    assert [dimension.name for dimension in records.dimensions] == ["b", "e", "customerId"]
    assert records.time.name == "c"
    assert records.notes[-1] == "skipped: a (an id), d (an id)"


def test_rates_prices_and_unknowns_are_averaged(random):
    sums = ["revenue", "Units Sold", "total_price", "qty", "fees ($)"]
    averages = ["unit cost", "price", "revenue per user", "avgSales", "growth %", "lifeExp", "zorp"]
    columns = {name: random.uniform(1, 9, ROWS) for name in sums + averages}
    records = infer({"team": random.choice(["a", "b"], ROWS), **columns})
    assert summed(records) == dict.fromkeys(sums, True) | dict.fromkeys(averages, False)


def test_constant_empty_and_twin_columns_are_skipped_with_the_reason(random):
    country = random.choice(["Chile", "Peru"], ROWS)
    code = pd.Series(country).str[:2]
    records = infer({"iso": code, "country": country, "fee": 5, "memo": None, "sales": random.random(ROWS)})
    assert records.notes[-1] == "skipped: fee (constant), memo (empty), iso (the same groups as country)"


def test_options_override_what_is_inferred(random):
    columns = {
        "day": pd.date_range("2020-01-01", periods=731)[:ROWS],
        "team": random.choice(["a", "b"], ROWS),
        "floor": random.integers(10, size=ROWS),
        "sales": random.random(ROWS),
        "price": random.random(ROWS),
    }
    records = infer(columns, dimensions=["FLOOR"], sums=["price"], averages="sales", grain="quarter")
    assert [dimension.name for dimension in records.dimensions] == ["floor"]
    assert summed(records) == {"sales": False, "price": True}
    assert records.time.labels == ["Q1 2020", "Q2 2020", "Q3 2020", "Q4 2020"]
    records = infer(columns, measures=["price"], time="none", ignore=["team"])
    assert (summed(records), records.time, records.dimensions) == ({"price": False}, None, [])
    for options, message in [
        ({"sums": ["profit"]}, "has no column 'profit'; its columns are day, team"),
        ({"sums": ["team"]}, "holds no figures"),
        ({"time": "team"}, "holds no dates"),
        ({"grain": "decade"}, "grain must be one of"),
    ]:
        with pytest.raises(InputError, match=message):
            infer(columns, **options)


def test_unfinished_periods_and_stray_dates_are_left_out():
    days = [*pd.bdate_range("2022-01-20", "2022-10-12"), pd.Timestamp("1900-01-01")]
    records = infer({"date": days, "sales": np.arange(len(days)) * 1.5})
    assert (records.time.labels[0], records.time.labels[-1]) == ("February 2022", "September 2022")
    assert "October 2022 is incomplete, so it is left out of comparisons over time" in records.notes


def test_a_month_that_ends_on_a_weekend_is_whole():
    days = pd.bdate_range("2022-01-03", "2022-07-29")
    assert len(infer({"date": days, "sales": np.arange(len(days)) * 1.5}).time.labels) == 7


@pytest.mark.parametrize("month", [[1, 2, 3], ["Jan", "Feb", "March"]])
def test_year_and_month_columns_make_one_time(month):
    records = infer({"Year": [2022] * 3 + [2023] * 3, "Month": month * 2, "sales": [1.5, 2, 3, 4, 5, 6]})
    assert records.time.labels[2:4] == ["March 2022", "January 2023"]
    assert records.exact


def test_one_row_for_each_combination_is_exact_and_sparse_records_are_not(random):
    index = pd.MultiIndex.from_product([[2021, 2022], ["a", "b", "c"]], names=["year", "team"])
    assert infer(pd.DataFrame({"sales": random.random(6)}, index)).exact
    sparse = {name: [f"{name}{code}" for code in random.integers(9, size=40)] for name in "wxyz"}
    assert not infer({**sparse, "sales": random.random(40)}).exact


@pytest.mark.parametrize(
    ("label", "sales", "rows"),
    [("Total", 6000, 6), ("EU", 6000, 6), ("All regions", 6000, 6), ("Total", 1500, 8), ("Total Care", 5, 8)],
)
def test_a_total_must_add_up(label, sales, rows):
    columns = {"year": [2022] * 4 + [2023] * 4, "name": ["a", "b", "c", label] * 2}
    assert infer({**columns, "sales": [1000, 2000, 3000, sales] * 2}).rows == rows


def test_a_total_needs_two_addends():
    assert (
        infer({"year": [2022, 2022, 2023, 2023], "firm": ["Shell", "Total"] * 2, "sales": [5, 5, 6, 6]}).rows
        == 4
    )


@pytest.mark.parametrize(
    ("text", "start", "grain"),
    [
        ("2023/2/3", date(2023, 2, 3), "day"),
        ("3rd Feb 2023", date(2023, 2, 3), "day"),
        ("03-Feb-23", date(2023, 2, 3), "day"),
        ("Friday, February 3, 2023", date(2023, 2, 3), "day"),
        ("03.02.2023", date(2023, 2, 3), "day"),
        ("2023M02", date(2023, 2, 1), "month"),
        ("02/2023", date(2023, 2, 1), "month"),
        ("2023 Sept", date(2023, 9, 1), "month"),
        ("2023-Q2", date(2023, 4, 1), "quarter"),
        ("Q2 '23", date(2023, 4, 1), "quarter"),
        ("2023-W05", date(2023, 1, 30), "week"),
        ("FY23", date(2023, 1, 1), "year"),
        ("2022/23", date(2022, 1, 1), "year"),
    ],
)
def test_periods(text, start, grain):
    assert read_spans([text, "2023-02-30", "Total"], None, "date") == [(start, grain), None, None]


def test_an_html_table_of_records(random):
    rows = "".join(f"<tr><td>{random.choice(['Ely', 'Rye'])}<td>{random.random():.2f}" for _ in range(60))
    html = f"<html><body><table><tr><th>town<th>sales{rows}</table>"
    (records,) = next(read_bytes(html.encode(), "page.html")).records
    assert (records.rows, records.dimensions[0].labels, summed(records)) == (
        60,
        ["Ely", "Rye"],
        {"sales": True},
    )


def test_numbered_periods_are_a_time():
    time = infer({"week": [1, 2, 3, 5] * 2, "team": list("aaaabbbb"), "sales": np.arange(8) * 1.5}).time
    assert (time.labels[-1], time.steps.tolist()) == ("week 5", [1, 2, 3, 5])


def test_a_last_month_that_ends_as_the_others_do_is_whole():
    days = [day for day in pd.date_range("2022-01-01", "2022-12-31") if day.day <= 28]
    assert len(infer({"date": days, "sales": np.arange(len(days)) * 1.5}).time.labels) == 12


@pytest.mark.parametrize(
    "labels",
    [
        [f"{day:%b %d}" for day in pd.date_range("2021-12-10", periods=40)],
        ["H1 16", "H2 16", "H1 17", "H2 17"],
        ["1990-1995", "1995-2000", "2000-2005"],
    ],
)
def test_periods_that_only_have_an_order(labels):
    assert infer({"when": labels[::-1], "sales": np.arange(len(labels)) * 1.5}).time.labels == labels


def test_a_doubtful_name_is_summed_only_on_evidence(random):
    people = {"sex": random.choice(["f", "m"], ROWS), "income": random.uniform(10, 90, ROWS)}
    assert summed(infer(people | {"cost": random.uniform(1, 9, ROWS)})) == {"income": False, "cost": False}
    days = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(300, size=ROWS), "D")
    assert summed(infer({"date": days, "cost": random.uniform(1, 9, ROWS)})) == {"cost": True}
    panel = {"year": [2022] * 4 + [2023] * 4, "land": ["a", "b", "c", "Union"] * 2}
    records = infer(panel | {"zorp": [100, 210, 330, 640, 90, 220, 350, 660]})
    assert (summed(records), records.rows, records.whole.label) == ({"zorp": True}, 6, "Union")


def test_an_amount_that_is_given_in_one_currency_too_is_taken_in_that(random):
    pay = {"currency": random.choice(["EUR", "INR"], ROWS), "pay": random.uniform(1, 9, ROWS)}
    records = infer(pay | {"pay_in_usd": random.uniform(1, 9, ROWS)})
    assert [(own.name, own.unit) for own in records.measures] == [("pay_in_usd", "USD")]
