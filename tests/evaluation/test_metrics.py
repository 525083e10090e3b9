from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank.evaluation.bootstrap import intervals
from insightrank.evaluation.metrics import Lists, brier_score, calibration_error
from insightrank.evaluation.report import METRICS

ALL = (*METRICS, "R-precision")


def scored(labels, scores, metrics=ALL):
    lists = Lists(np.zeros(len(labels), dtype=int), np.array(labels, dtype=float), min_candidates=2)
    return lists.score(np.array(scores, dtype=float), metrics).iloc[0].to_dict()


def test_a_worked_list_of_similarities():
    # Ranked by score, the labels run 0.5, 0.9, 0.1, 0.7, 0.3.
    got = scored([0.9, 0.7, 0.5, 0.3, 0.1], [4, 2, 5, 1, 3])
    assert got["P@1"] == 0
    assert got["P@3"] == pytest.approx(2 / 3)
    assert got["mAP@3"] == pytest.approx((1 / 1 + 2 / 2) / 3)
    assert got["NDCG@3"] == pytest.approx((0.5 + 0.9 / log2(3) + 0.1 / 2) / (0.9 + 0.7 / log2(3) + 0.5 / 2))


def test_a_worked_list_of_mentions():
    got = scored([0, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1])
    assert (got["P@1"], got["P@5"], got["R-precision"]) == (0, 0.4, 0.5)
    assert got["mAP@5"] == pytest.approx((1 / 2 + 2 / 4) / 2)


def test_the_papers_map_divides_by_the_hits_found():
    def found(*labels):
        return scored(labels, [5, 4, 3, 2, 1], ("mAP-found@3", "mAP@3"))

    assert found(0, 1, 0, 1, 1) == pytest.approx({"mAP-found@3": 1 / 2, "mAP@3": 1 / 6})
    assert found(0, 0, 0, 1, 1) == {"mAP-found@3": 0, "mAP@3": 0}


def test_the_papers_case_study_has_precision_0_8_at_5():
    # Table 7: the gold top five of ten come 2nd, 4th, 1st, 9th and 3rd.
    places = np.array([2, 4, 1, 9, 3, 5, 6, 7, 8, 10])
    assert scored(np.linspace(1, 0.1, 10), -places)["P@5"] == 0.8


def test_short_lists_and_lists_of_equal_labels_are_left_out():
    ids = np.repeat([3, 5, 8], [4, 5, 5])
    labels = np.array([1, 0, 0, 0] + [0] * 5 + [1, 0, 0, 0, 0], dtype=float)
    assert Lists(ids, labels, min_candidates=5).ids.tolist() == [8]


def test_ties_are_not_broken_by_row_order():
    labels = np.tile([1.0, 0, 0, 0, 0], 2000)
    lists = Lists(np.arange(len(labels)) // 5, labels, min_candidates=5)
    assert lists.score(np.zeros(len(labels)), ("P@1",))["P@1"].mean() == pytest.approx(0.2, abs=0.03)


LABELS = st.lists(st.sampled_from([0, 0.25, 0.5, 1]), min_size=2, max_size=9).filter(
    lambda own: len(set(own)) > 1
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(LABELS, min_size=1, max_size=4))
def test_lists_are_scored_independently_and_the_ideal_order_is_best(lists):
    labels = np.concatenate(lists).astype(float)
    ids = np.repeat(np.arange(len(lists)), [len(own) for own in lists])
    scores = np.random.default_rng(0).random(len(labels))
    together = Lists(ids, labels, min_candidates=2)
    got, ideal = together.score(scores, ALL), together.score(labels, ALL)
    for number, own in enumerate(lists):
        assert got.loc[number].to_dict() == pytest.approx(scored(own, scores[ids == number]))
    assert (got <= ideal + 1e-12).all(axis=None)
    assert np.allclose(ideal.drop(columns=["P@3", "P@5"]), 1)


def test_calibration():
    probabilities, labels = np.array([0.1, 0.1, 0.9, 0.9]), np.array([0.0, 1, 1, 1])
    assert calibration_error(probabilities, labels) == pytest.approx((0.4 + 0.1) / 2)
    assert brier_score(probabilities, labels) == pytest.approx((0.01 + 0.81 + 0.01 + 0.01) / 4)


def test_the_bootstrap_resamples_companies_not_tables():
    scores = pd.DataFrame({"P@1": [1.0] * 500 + [0.0] * 500})
    by_table = intervals(scores, pd.Series(range(1000))).loc["P@1"]
    by_company = intervals(scores, pd.Series(np.arange(1000) // 500)).loc["P@1"]
    assert by_table.tolist() == pytest.approx([0.5, 0.469, 0.531], abs=0.004)
    assert by_company.tolist() == [0.5, 0, 1]
