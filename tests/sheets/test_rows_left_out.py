"""A sentence is true of the whole table, or says what it leaves out."""

import re

import numpy as np
import pandas as pd
import pytest


def test_records_listed_again_under_a_whole_are_kept_apart(rank, random):
    ids = np.r_[0:60, 0:50, 20:60]
    groups = ["All polls"] * 60 + ["Voters"] * 50 + ["Adults"] * 40
    margin = random.normal(5, 1, 60).round(2)[ids]
    told, notes = rank({"subgroup": groups, "poll_id": ids + 7000, "remark": "", "margin": margin})
    assert f"All polls averaged {margin[:60].mean():.2f} over 60 records" in told
    assert "kept apart" in notes


@pytest.mark.parametrize(
    "remarks", [["", "late", *[""] * 88], ["", *["red", "blue", "green", "grey"] * 22, "red"]]
)
def test_a_blank_remark_marks_no_total(rank, random, remarks):
    products = ["All Bran", "Oats", "Rye"] * 30
    told, notes = rank({"product": products, "remark": remarks, "length": random.normal(9, 1, 90)})
    assert "over 90 records" in told
    assert "total rows" not in notes


@pytest.mark.parametrize("cell", ["-1E+131", "over 500"])
def test_a_number_that_is_not_read_leaves_no_average_or_range(rank, random, cell):
    told, _ = rank({"guess": [20.5, cell, *random.permutation(np.r_[0:20, 21:41]) + 0.5]})
    assert told == "Guess had a median of 20.5 over the 41 records whose figure could be read."


@pytest.mark.parametrize(
    ("days", "period"),
    [
        ("April 27th - May 3rd 2020", "the period April 27th - May 3rd 2020"),
        ("27 April to 3 May 2020", "the period 27 April to 3 May 2020"),
        ("May 4-10, 2020", "the period May 4-10, 2020"),
        ("April 1 - June 30, 2020", "the three months ended June 30, 2020"),
    ],
)
def test_a_range_of_days_is_not_rounded_to_months(rank, days, period):
    assert f"in {period}" in rank({"Shop": ["Ash", "Elm", "Oak"], f"Visits {days}": [90, 50, 20]})[0]


def test_ranges_of_days_are_compared(rank):
    weeks = {"April 20 - April 26, 2020": [60, 50, 20], "April 27 - May 3, 2020": [90, 50, 20]}
    told, _ = rank({"Shop": ["Ash", "Elm", "Oak"], **weeks})
    assert "rose 50.0% to 90 in the period April 27 - May 3, 2020" in told


@pytest.mark.parametrize("closed", [0, 14])
def test_an_average_of_daily_sums_says_so_and_whether_it_skips_days(rank, random, closed):
    days = pd.date_range("2021-03-01", periods=140).delete(slice(60, 60 + closed))
    dates = days.repeat(random.poisson(np.where(days.day_of_week == 1, 60, 20)))
    told, _ = rank({"date": dates, "units": random.integers(1, 30, len(dates))})
    assert re.search(r"peaking on Tuesdays at an average of [\d.,]+ a day", told)
    assert ("counting only days with records" in told) == bool(closed)


def test_an_exception_counts_the_siblings_that_it_cannot_compare(rank):
    slopes = {"Ash": 3, "Elm": -2, "Fir": -3, "Oak": -1, "Pine": -2, "Yew": 1}
    rows = [(name, 2010 + n, 50 + n * slope) for name, slope in slopes.items() for n in range(6)]
    table = pd.DataFrame(rows, columns=["country", "year", "score"]).drop(index=30)
    told, _ = rank(table)
    assert "while the other four countries that can be compared fell" in told
    assert "one more had too few figures" in told


@pytest.mark.parametrize(("blank", "opening"), [(0, "From 2011 to 2015"), (3, "Among the five periods")])
def test_a_high_and_low_name_the_periods_that_they_are_taken_from(rank, blank, opening):
    sales = np.array([10.0, 60, 90, 20, 70, 50, 5, 30, 40, 10, 30, 20])
    sales[blank] = np.nan
    told, _ = rank({"year": [*range(2010, 2016)] * 2, "brand": np.repeat(["Ash", "Elm"], 6), "sales": sales})
    assert re.search(f"{opening}[^.]*, sales reached a high of 130", told)


def test_the_local_date_is_preferred_to_a_time_in_utc(rank, random):
    local = pd.date_range("2021-03-01", periods=600, freq="6h")
    stamps = (local - pd.Timedelta(hours=11)).strftime("%Y-%m-%dT%H:%M:%SZ")
    _, notes = rank({"Time": stamps, "Load": random.normal(50, 5, 600), "Date": local.date})
    assert "time: Date by" in notes
