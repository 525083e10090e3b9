"""Small tables that invite a false or empty claim."""

import numpy as np
import pandas as pd
import pytest

NAMES = ["Ash", "Beech", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak", "Pine", "Yew"]


def test_a_dash_is_blank_unless_a_total_shows_it_to_be_nil(rank):
    told, notes = rank({"Shop": NAMES[:4], "Turnover": [90, 50, 20, "-"]})
    assert "the lowest was Cedar (20)" in told
    assert "count as blank: 1" in notes
    assert "blank" not in rank({"Shop": [*NAMES[:4], "Total"], "Turnover": [90, 50, 20, "-", 160]})[1]


def test_a_word_in_an_item_is_not_its_unit(rank):
    assert (
        "of ten"
        in rank({"Channel": [*NAMES[:9], "Social media shares"], "Score": np.arange(10) ** 2 + 0.5})[0]
    )


def test_a_group_is_not_ranked_among_its_parts(rank):
    regions = [*NAMES[:6], "Developing regions", "Ash (excluding Ely)"]
    told, _ = rank({"Region": regions, "Poverty rate": [41, 12, 9, 7, 4, 1, 18, 30]})
    assert "of six, at 41, ahead of Beech" in told


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("offence", ["09A", "09B"]),
        ("offence", ["13A", "13B"]),
        ("fips_state", range(10, 50)),
        ("st", [f"{n:02}" for n in range(20)]),
    ],
)
def test_codes_are_no_measures(rank, random, name, codes):
    _, notes = rank({name: random.choice(codes, 400), "weight": random.normal(9, 1, 400)})
    assert "measures: weight (averaged)" in notes


def test_a_week_belongs_to_the_year_that_numbers_it(rank):
    weeks = [(year, week) for year in range(2012, 2017) for week in range(1, 53 + (year == 2015))]
    told, _ = rank(
        {"Week": [f"{y} W{w:02}" for y, w in weeks], "Sales": [100 * (w == 1) + 1 for _, w in weeks]}
    )
    assert "13 in Q4 2016, from 14 in Q4 2015" in told  # 2015 has 53 weeks


def test_a_year_of_origin_is_no_time(rank, random):
    years, price = random.integers(1950, 2000, 100), random.normal(90, 9, 100)
    titles = [f"{first} {second}" for first in NAMES for second in NAMES]
    assert "time: none" in rank({"title": [*titles[1:], titles[1]], "date1": years, "price": price})[1]
    assert "time: none" in rank({"year built": years, "price": price})[1]


def test_wider_coverage_is_no_step(rank, random):
    rows = [(f"{NAMES[year % 4]} Isle", year, 12) for year in range(1985, 2005)]
    rows += [(f"{a} {b}", year, 6) for a in NAMES for b in NAMES for year in (2005, 2008)]
    frame = pd.DataFrame(rows, columns=["country", "year", "alcohol"])
    told, _ = rank(frame.assign(alcohol=frame["alcohol"] + random.normal(0, 1, len(rows))))
    assert "stepped" not in told
    assert "trended" not in told


@pytest.mark.parametrize(("sizes", "how"), [([5, 6, 7, 11], "averaged"), ([5, 9, 20, 300], "summed")])
def test_countries_of_one_size_are_not_added(rank, sizes, how):
    rows = [(2000 + n, NAMES[c], size * 1.3**n) for n in range(12) for c, size in enumerate(sizes)]
    assert f"Spending_USD ({how}" in rank(pd.DataFrame(rows, columns=["Year", "Country", "Spending_USD"]))[1]


def test_a_counter_of_periods_is_skipped(rank, random):
    rows = [(name, 1980 + n, len(name) + n, random.normal(9)) for name in NAMES for n in range(6)]
    told, notes = rank(pd.DataFrame(rows, columns=["person", "year", "exper", "wage"]))
    assert "exper (rises by one each year)" in notes
    assert "exper" not in told.lower()


def test_complements_are_not_averaged_together(rank, random):
    days, chance = pd.date_range("2018-08-01", periods=90).repeat(2), random.uniform(0.1, 0.3, 180)
    sides = pd.concat(
        pd.DataFrame({"date": days, "party": p, "probability": c})
        for p, c in (("D", chance), ("R", 1 - chance))
    )
    assert "party (2, kept apart)" in rank(sides)[1]


def test_a_near_copy_is_no_correlation(rank, random):
    net = random.normal(5000, 900, 500)
    assert "correlation" not in rank({"net": net, "gun": net + random.uniform(0, 500, 500)})[0]


def test_rows_are_not_counted_by_a_quantity(rank, random):
    days = np.sort(random.integers(360, size=2000))
    columns = {
        "date": np.datetime64("2021-01-01") + days.astype("timedelta64[D]"),
        "margin": random.normal(9, 1, 2000),
    }
    assert "number of records" not in rank(columns | {"seats": 10 * (1 + days // 120)})[0]
    assert "seats (averaged)" in rank(columns | {"seats": 45 + days // 120})[1]


def test_time_to_death_does_not_explain_it(rank, random):
    days = random.integers(1, 900, 300)
    told, _ = rank(
        {"survived": np.where(days + random.normal(0, 400, 300) < 500, "dead", "alive"), "survtime": days}
    )
    assert "where survtime" not in told
