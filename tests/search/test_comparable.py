"""A period that is not over is not compared, and groups that overlap are not added."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import insightrank
from insightrank.insights.search.comparable import are_nested
from insightrank.read.records.table import Dimension

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

YEAR = date.today().year


def years(sales, last=YEAR, name="sales"):
    return pd.DataFrame({"year": range(last - len(sales) + 1, last + 1), name: sales})


def told(frame, **options):
    return insightrank.rank(frame, **options)["description"].tolist()


def test_this_year_is_no_fall():
    ranking = insightrank.rank(years([1200, 1300, 1400, 15]), top=None)
    assert ranking["description"][0] == f"Sales rose 7.7% to 1,400 in {YEAR - 1}, from 1,300 in {YEAR - 2}."
    assert not ranking["description"].str.contains(str(YEAR)).any()
    assert f"{YEAR} is not over, so it is left out of comparisons over time" in ranking.attrs["notes"]


def test_one_finished_year_stands_alone():
    frame = pd.DataFrame({"year": [YEAR - 1, YEAR] * 2, "region": [*"AABB"], "sales": [600, 7, 400, 9]})
    assert told(frame)[0] == f"Sales came to 1,000 in {YEAR - 1}."


def test_this_month_is_no_fall():
    months = pd.period_range(end=date.today(), periods=4, freq="M")
    frame = pd.DataFrame({"month": months.astype(str), "sales": [100, 110, 121, 9]})
    assert told(frame)[0].startswith(f"Sales rose 10.0% to 121 in {months[2].strftime('%B %Y')}")


@pytest.mark.parametrize("kept", [2, 4])
def test_this_year_in_a_panel(kept):
    sales = {"North": [500, 550, 600, 7], "South": [200, 250, 300, 9], "West": [90, 95, 100, 1]}
    frame = pd.concat([years(own[-kept:]).assign(region=name) for name, own in sales.items()])
    found = told(frame.reset_index(drop=True), top=None)
    assert (
        f"The North made up 60.0% of sales in {YEAR - 1}, 600 of 1,000, ahead of the South with 300." in found
    )
    assert str(YEAR) not in "".join(found)


def test_a_past_year_and_a_level_are_compared():
    assert told(years([1200, 1300, 1400, 700], last=2020))[0].startswith("Sales fell 50.0% to 700 in 2020")
    for name in ("population", "price"):
        assert f"fell 50.0% to 700 in {YEAR}" in told(years([1200, 1300, 1400, 700], name=name))[0]


def test_overlapping_groups_are_not_added():
    sales = {
        "At least daily": [200, 220, 250],
        "At least weekly": [500, 550, 600],
        "At least monthly": [800] * 3,
    }
    frame = pd.concat([years(own, 2023).assign(visits=name) for name, own in sales.items()])
    ranking = insightrank.rank(frame.reset_index(drop=True), top=None)
    assert "13.6% to 250 in 2023" in ranking["description"][0]
    assert not ranking["description"].str.contains("made up|1,650").any()


@pytest.mark.parametrize(
    ("labels", "nested"),
    [
        ("At least daily; At least weekly; Never", True),
        ("18+; 21+; 65+", True),
        ("Under $1,000; Under $5,000", True),
        ("Under 18; 18 to 64; 65 and over", False),
        ("Under 65; 65+", False),
        ("Up to 1 year; Over 1 year to 3 years; Over 3 years to 5 years; Over 5 years", False),
        ("At least weekly; At least monthly, but not weekly", False),
        ("Over the counter; Over the phone", False),
    ],
)
def test_nested_labels(labels, nested):
    assert are_nested(Dimension("group", labels.split("; "), np.zeros(0, np.int32))) is nested


def test_many_alike_records_are_not_called_too_few():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"team": random.choice(list("ABC"), 400), "wait": random.normal(30, 4, 400)})
    assert insightrank.rank(frame).attrs["notes"][-1] == (
        "nothing stands out: no difference among these 400 records is beyond chance"
    )
