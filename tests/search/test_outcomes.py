"""Outcomes are found and explained, and what is true by construction is left out."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import insightrank

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def told(frame, **options):
    return insightrank.rank(frame, **options)["description"].tolist()


def repeated(rows, columns):
    """A frame with each row as many times as its last value says."""
    return pd.DataFrame([row[:-1] for row in rows for _ in range(row[-1])], columns=columns)


SHIP = repeated(
    [(1, "female", 74), (0, "female", 26), (1, "male", 38), (0, "male", 162)], ["Survived", "Sex"]
)


def test_a_flag_becomes_a_rate_among_the_things_that_the_id_names():
    assert told(SHIP.assign(PassengerId=range(1, 301)))[:2] == [
        "37% of the 300 passengers survived (112).",
        "74% of female passengers survived, against 19% among males.",
    ]


def test_a_table_of_frequencies_is_read_as_its_cases():
    counted = SHIP.replace({1: "Yes", 0: "No"}).value_counts().rename("Freq").reset_index()
    assert told(counted)[1] == "74% of female cases survived, against 19% among males."


def test_a_rate_many_times_another():
    rows = [("monthly", "Yes", 90), ("monthly", "No", 110), ("yearly", "Yes", 6), ("yearly", "No", 194)]
    assert told(repeated(rows, ["contract", "churn"]))[1] == (
        "The churn rate is 15 times as high among records where contract is monthly: 45%, "
        "against 3% where it is yearly."
    )


def test_about_names_the_outcome():
    ranking = insightrank.rank(SHIP, about="sex")
    assert ranking["description"][0] == "The share with sex = female is 33%: 100 of the 300 records."
    with pytest.raises(insightrank.InputError, match="give --about one of Survived, Sex"):
        insightrank.rank(SHIP, about="fare")


def test_two_dates_become_a_duration():
    random = np.random.default_rng(0)
    opened = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(365, size=200), "D")
    days = np.tile([2, 1, 5, 20, 4, 5, 1, 22], 25)
    frame = pd.DataFrame({"closed_at": opened + pd.to_timedelta(days, "D"), "opened_at": opened})
    frame["team"] = ["Mail", "Desk", "Web", "Printers"] * 50
    assert "Days from opened to closed averaged 21 for Printers, against 3 for the other teams." in told(
        frame
    )


def test_what_is_true_by_construction_is_left_out():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({name: random.uniform(10, 90, 300) for name in ("wood", "steel", "glass", "clay")})
    frame["load"] = frame["wood"] + frame["steel"]
    frame["band"] = np.where(frame["glass"] > 50, "thick", "thin")
    assert set(insightrank.rank(frame, top=None)["type"]) == {"overview"}


def test_a_story_is_not_repeated_in_another_sum():
    ranking = insightrank.rank(Path(__file__).parents[2] / "data/raw/tables/sales.csv")
    stories = list(zip(ranking["type"], ranking["subject"], strict=True))
    assert len(set(stories)) == len(stories) > 4
    assert any(
        text.startswith("Sales in the West fell 44.1% while the other four regions rose")
        for text in ranking["description"]
    )


def test_a_series_and_arrow_data_are_tables():
    sales = pd.Series([10, 12, 15], pd.Index([2021, 2022, 2023], name="year"), name="sales")
    first = "Sales rose 25.0% to 15 in 2023, from 12 in 2022."
    table = pa.table(sales.reset_index())
    for source in (sales, table, table.to_batches()[0], table.to_reader()):
        assert told(source)[0] == first
    assert told(pa.chunked_array([[1.5, 2.5, 8.0]])) == [
        "Value averaged 4 over 3 records, with a median of 2.5 and a range of 1.5 to 8."
    ]
