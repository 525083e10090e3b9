import numpy as np
import pandas as pd
import pytest

from benchmarks.sales import PATTERNS, sales
from insightrank.insights.search.plan import narrowed
from insightrank.insights.search.top import search
from insightrank.read.sheets.load import read_frame

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def found(frame, top=10):
    """The patterns, without the plain facts."""
    return [own for own in search(read_frame(frame), top).insights.to_pylist() if own["type"] != "overview"]


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("rows", [10_000, 200_000])
def test_a_planted_pattern_is_told_once(pattern, rows):
    frame, planted = sales(1, pattern, rows)
    insights = found(frame)
    assert any(map(planted.is_told_by, insights[:3]))
    assert len(insights) <= 3


NOISES = {
    "log-normal": lambda frame, random: frame,
    "heavy tails": lambda frame, random: frame.assign(revenue=random.pareto(1.2, len(frame))),
    "both signs": lambda frame, random: frame.assign(revenue=random.standard_t(3, len(frame))),
    "rare events": lambda frame, random: frame.assign(churn=(random.random(len(frame)) < 0.02) * 1),
    "few records": lambda frame, random: frame[:300],
    "no figures": lambda frame, random: frame.drop(columns=["revenue", "units"]),
    "an unfinished month": lambda frame, random: frame[frame["date"] < "2023-12-09"],
    "revenue from units": lambda frame, random: frame.assign(revenue=frame["revenue"] * frame["units"]),
}


@pytest.mark.parametrize("noise", NOISES.values(), ids=NOISES)
def test_noise_yields_only_plain_facts_and_says_why(noise):
    findings = search(read_frame(noise(sales(0)[0], np.random.default_rng(0))))
    assert set(findings.insights["type"].to_pylist()) == {"overview"}
    assert findings.notes[-1].startswith("nothing stands out")


def test_a_short_month_is_no_dip_among_many_records():
    assert found(sales(0, rows=400_000)[0]) == []


def test_figures_agree_with_the_records_and_point_at_their_cells():
    frame, planted = sales(2, "step")
    document, insights, _ = search(read_frame(frame))
    step = next(filter(planted.is_told_by, insights.to_pylist()))
    own = frame[frame[planted.dimension] == planted.label]
    assert step["values"] == pytest.approx(
        own.groupby(own["date"].dt.to_period("M"))["revenue"].sum().tolist()
    )
    assert document.cells["value"].take(step["members"]).to_pylist() == step["values"]
    focus = document.cells.slice(step["focus"], 1).to_pylist()[0]
    assert focus["period_label"] == planted.month
    assert document.grids[0].text()[focus["row"]][focus["column"]] == focus["text"]


def test_a_spike_in_the_number_of_records_under_two_filters():
    frame = sales(0)[0]
    burst = frame[:62].assign(
        date=pd.date_range("2022-05-01", "2022-05-31").repeat(2), region="West", product="Harps"
    )
    first = found(pd.concat([frame, burst]))[0]
    assert (first["type"], dict(first["filters"])) == ("outlier", {"region": "West", "product": "Harps"})
    assert "Revenue for Harps in the West spiked" in first["description"]


def test_an_implied_filter_is_not_added():
    frame, planted = sales(1, "trend")
    frame["group"] = np.where(frame[planted.dimension] < planted.label, "first", "second")
    filters = [dict(insight["filters"]) for insight in found(frame, None) if insight["type"] == "trend"]
    assert not any({planted.dimension, "group"} <= set(one) for one in filters)
    assert [dict(i["filters"]) for i in found(frame) if i["type"] == "trend"] == [
        {planted.dimension: planted.label}
    ]


def test_a_season_is_no_outlier():
    frame = sales(0)[0]
    frame.loc[frame["date"].dt.month == 12, "revenue"] *= 2
    (insight,) = found(frame)
    assert insight["type"] == "seasonality" and "peaking in December" in insight["description"]


def test_a_change_between_two_years():
    frame = sales(0)[0].assign(date=lambda frame: frame["date"].dt.year).query("date > 2021")
    frame.loc[frame["date"] == 2023, "revenue"] *= 1.3
    insight = found(frame, None)[0]
    assert insight["type"] == "change" and insight["point"] == pytest.approx(0.3, abs=0.08)


def test_a_correlation_must_hold_within_groups():
    random = np.random.default_rng(0)
    kind, x = random.integers(2, size=500), random.normal(10, 1, 500)
    frame = pd.DataFrame(
        {"kind": np.array(["ant", "bee"])[kind], "length": x, "mass": 30 - x + random.normal(size=500)}
    )
    (insight,) = found(frame)
    assert insight["description"] == (
        "Length averaged 8.97 where mass is 21.1 or more, against 11 where it is 18.8 or less "
        "(rank correlation -0.69 across 500 records)."
    )
    confounded = frame.assign(length=x + 9 * kind, mass=random.normal(10, 1, 500) + 9 * kind)
    assert "correlation" not in [insight["type"] for insight in found(confounded, None)]


def test_rows_are_counted_when_there_are_no_figures():
    frame = pd.DataFrame({"team": ["Red"] * 300 + ["Blue", "Green"] * 50})
    assert search(read_frame(frame)).insights["description"].to_pylist() == [
        "Red accounted for 300 of the 400 records (75.0%), ahead of Blue with 50."
    ]


def test_currencies_are_never_added():
    frame = sales(0)[0]
    frame["currency"] = np.where(np.arange(len(frame)) % 2, "JPY", "USD")
    frame.loc[frame["currency"] == "JPY", "revenue"] *= 150 * (1 + frame["date"].dt.year - 2021)
    insights = found(frame, None)
    assert insights and all(dict(insight["filters"])["currency"] == "JPY" for insight in insights)


def test_many_labels_and_many_columns_stay_bounded():
    frame, planted = sales(1, "leader", rows=20_000)
    random = np.random.default_rng(0)
    extra = {"customer": [f"c{n}" for n in random.integers(8_000, size=len(frame))]}
    for n in range(22):
        extra[f"group {n}"] = random.choice(list("abcdefg"), len(frame))
        extra[f"amount {n}"] = random.lognormal(size=len(frame))
    _, insights, notes = search(read_frame(frame.assign(**extra)))
    assert planted.is_told_by(insights.to_pylist()[1])
    assert "customer: only its 200 largest values are searched" in notes


def test_row_order_changes_nothing_and_a_shorter_list_is_a_prefix():
    frame = sales(3, "exception")[0]

    def ids_of(frame, top=10):
        return search(read_frame(frame), top).insights["id"].to_pylist()

    ids = ids_of(frame)
    assert len(set(ids)) == len(ids) > 1
    assert ids_of(frame.sample(frac=1, random_state=0)) == ids
    assert ids_of(frame, 3) == ids[:3]


def test_a_single_day_and_a_weekly_cycle_survive_the_roll_up():
    days = pd.date_range("2022-01-01", periods=700)
    visits = np.random.default_rng(0).normal(1000, 50, 700) * np.where(days.day_of_week == 6, 0.6, 1)
    visits[300] *= 3
    spike, cycle = sorted(
        insight["description"] for insight in found(pd.DataFrame({"day": days, "visits": visits}))
    )[::-1]
    assert spike.startswith("Visits spiked") and "on October 28, 2022" in spike
    assert cycle.startswith("Visits followed a weekly cycle") and cycle.endswith("on Sundays.")


def test_a_very_wide_table_is_searched_in_part_and_says_so():
    random = np.random.default_rng(0)
    columns = {f"group {n}": random.choice(["a", "b"], 60) for n in range(60)}
    columns |= {f"sales {n}": random.random(60) for n in range(120)}
    (records,) = read_frame(pd.DataFrame(columns)).records
    kept, notes = narrowed(records)
    assert (len(kept.dimensions), len(kept.measures)) == (40, 40)
    assert notes[1] == "only 40 of 120 measures are searched; choose others with --measure"
