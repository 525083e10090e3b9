"""What is true by construction is no insight."""

import numpy as np
import pandas as pd

import insightrank


def test_a_series_and_its_mirror_image_are_one_story(rank, random):
    margin = (np.repeat([8.0, 3.0], 10) + random.normal(0, 0.1, 20)).round(2)
    years, parties = [*range(2000, 2020)] * 2, np.repeat(["Red", "Blue"], 20)
    told, _ = rank({"year": years, "party": parties, "margin": np.r_[margin, -margin]})
    assert told.count("stepped") == 1


def test_a_panel_does_not_open_with_a_column_that_never_moves(rank, random):
    table = {"centre": np.repeat(["Ash", "Elm", "Fir", "Oak"], 10), "year": [*range(2010, 2020)] * 4}
    table |= {"total area": np.repeat([37.5, 28.5, 35.5, 31.5], 10), "visits": random.integers(20, 90, 40)}
    assert rank(table)[0].startswith("Visits")


def test_two_parts_of_a_few_fixed_sums_are_no_correlation(rank, random):
    aid, fees = random.uniform(5, 30, 60).round(2), random.choice([36, 42], 60)
    assert "correlation" not in rank({"aid": aid, "paid": (fees - aid).round(2)})[0]
    assert "correlation" in rank({"aid": aid, "paid": (random.normal(39, 3, 60) - aid).round(2)})[0]


def test_a_cycle_is_not_told_of_a_filter_that_keeps_nearly_all(rank, random):
    days = pd.date_range("2021-03-01", periods=140)
    usual = days.repeat(random.poisson(np.where(days.day_of_week == 1, 60, 20)))
    dates, kinds = usual.append(days), ["plain"] * len(usual) + ["gift"] * len(days)
    table = pd.DataFrame({"date": dates, "wrap": kinds, "units": random.integers(1, 30, len(dates))})
    found = insightrank.rank(table, None)
    cycles = found["description"][found["type"] == "seasonality"]
    assert len(cycles)
    assert not cycles.str.contains("plain").any()
