import pandas as pd

import insightrank
from insightrank.insights import cell_columns

MONTHS = pd.period_range("2024-01", periods=10, freq="M").strftime("%b %Y")
ROWS = {
    "North": [100, 104, 108, 113, 118, 121, 127, 133, 138, 144],
    "South": [80, 82, 79, 81, 240, 80, 83, 78, 81, 82],
    "East": [60, 62, 65, 67, 70, 72, 75, 78, 80, 83],
    "West": [90, 85, 81, 76, 72, 66, 61, 57, 52, 48],
}
SUMMARY = pd.DataFrame([[name, *values] for name, values in ROWS.items()], columns=["Region", *MONTHS])


def test_the_likeliest_cell_leads_and_the_patterns_follow():
    every, top = insightrank.rank(SUMMARY, top=None), insightrank.rank(SUMMARY, top=8)
    assert every["id"].is_unique
    assert top["probability"][0] == every.query("type in ('change', 'outstanding')")["probability"].max()
    assert top["score"].is_monotonic_decreasing
    assert ("outlier", "South") in set(zip(top["type"], top["subject"], strict=True))
    assert {"trend", "exception"} & set(top["type"])


def test_a_summary_beyond_the_models_size_is_ranked_without_it(monkeypatch):
    monkeypatch.setattr(cell_columns, "MAX_CELLS_IN_FULL", 39)
    top = insightrank.rank(SUMMARY, top=5)
    assert len(top) == 5
    assert top["probability"].isna().all()
