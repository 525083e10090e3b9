import numpy as np
import pandas as pd
import pytest

import insightrank
from insightrank.brief.cell_order.model import Trees
from insightrank.insights import cell_columns

MONTHS = pd.period_range("2024-01", periods=10, freq="M").strftime("%b %Y")
ROWS = {
    "North": [100, 104, 108, 113, 118, 121, 127, 133, 138, 144],
    "South": [80, 82, 79, 81, 240, 80, 83, 78, 81, 82],
    "East": [60, 62, 65, 67, 70, 72, 75, 78, 80, 83],
    "West": [90, 85, 81, 76, 72, 66, 61, 57, 52, 48],
}
SUMMARY = pd.DataFrame([[name, *values] for name, values in ROWS.items()], columns=["Region", *MONTHS])


def test_the_plain_facts_lead_and_the_patterns_follow():
    every, top = insightrank.rank(SUMMARY, top=None), insightrank.rank(SUMMARY, top=8)
    assert every["id"].is_unique
    assert top["type"].tolist()[:2] == ["overview"] * 2
    assert "North ranked highest of four in October 2024, at 144" in " ".join(top["description"][:2])
    assert top["score"].is_monotonic_decreasing
    assert ("outlier", "South") in set(zip(top["type"], top["subject"], strict=True))
    assert {"trend", "exception"} & set(top["type"])


def test_a_summary_beyond_the_models_size_is_ranked_without_it(monkeypatch):
    monkeypatch.setattr(cell_columns, "MAX_CELLS_IN_FULL", 39)
    top = insightrank.rank(SUMMARY, top=5)
    assert len(top) == 5
    assert top["probability"].isna().all()


def test_about_keeps_to_one_row_and_names_the_choices():
    assert set(insightrank.rank(SUMMARY, about="south")["subject"]) == {"South"}
    with pytest.raises(insightrank.InputError, match="give --about one of North, South, East, West"):
        insightrank.rank(SUMMARY, about="Centre")


def test_a_gap_between_two_columns_of_percentages():
    frame = pd.DataFrame({"Hobby": ["Music", "Books", "Cycling"], "Men": [61, 43, 30], "Women": [66, 67, 28]})
    frame[["Men", "Women"]] = frame[["Men", "Women"]].astype(str) + "%"
    told = insightrank.rank(frame)["description"].tolist()
    assert "The gap between Women and Men is widest for Books: 67% against 43%." in told


def test_trees_add_the_leaves_that_each_cell_reaches():
    # One tree splits on feature 1 at 0.5, and the other is a lone leaf.
    trees = Trees(np.array([0, 1]), np.array([1, 0, 0, 0]), np.array([0.5, 10, 1, 2]), np.array([2, 1, 2, 3]))
    assert trees.log_odds(np.array([[9, 0.5], [0, 0.6]])).tolist() == [11, 12]
