from math import atan, erf, exp, pi, sqrt

import numpy as np
import pyarrow as pa
import pytest
from safetensors.numpy import save
from threadpoolctl import threadpool_limits

from insightrank import InputError
from insightrank.significance.reference import Reference, SignificanceSettings, fit_reference
from insightrank.significance.scopes import significance, table_significance
from insightrank.stats.normal import normal_cdf
from insightrank.stats.point import PowerLaw, fit_power_law, point_significance
from insightrank.stats.shape import line_fit, shape_significance
from insightrank.stats.tails import Distribution


def changes(headers, ratios):
    count = len(ratios)
    rest = {"table": [0] * count, "type": ["change"] * count, "members": [[0, 1]] * count}
    rest |= {"over_time": [True] * count, "test_score": pa.nulls(count, pa.float64())}
    return pa.table(
        {"header": headers, "point": ratios, "values": [[1, 1 + ratio] for ratio in ratios], **rest}
    )


def trend(*values):
    return shape_significance(*line_fit(np.array([values], dtype=float)))[0]


def test_the_power_law_is_fitted_without_the_extreme():
    # 30, 20, 15 and 12 are 60 / rank for ranks 2 to 5, so the largest is expected at 60.
    assert fit_power_law(np.array([15, 500, -30, 12, 20.0])).expected == pytest.approx(60)


def test_point_significance_is_one_minus_p_of_the_residual():
    scores = point_significance(np.array([60.0, -70.0]), PowerLaw(expected=60, spread=10))
    assert scores.tolist() == pytest.approx([0.5, (1 + erf(1 / sqrt(2))) / 2])


def test_too_few_values_have_no_significance():
    assert table_significance(changes(["a", "b"], [9.0, 0.1])).tolist() == [0, 0]


def test_the_papers_figure_1_favours_operating_income_over_revenue():
    now = np.array([2443299, 861242, 1582057, 1001307, 38740, 105237])
    before = np.array([2529619, 932240, 1597379, 1251105, -367208, 99968])
    ratios = (now - before) / abs(before)
    assert table_significance(changes(list("abcdef"), ratios)).argmax() == 4
    rest, ranks = np.sort(abs(ratios))[-2::-1], np.arange(2, 7)
    slope, intercept = np.polyfit(np.log(ranks), np.log(rest), 1)
    residuals = rest - exp(intercept) * ranks**slope
    assert fit_power_law(ratios) == pytest.approx((exp(intercept) + residuals.mean(), residuals.std()))


def test_the_trend_of_brand_a_in_the_papers_table_1():
    slope, r_squared = 100 * 3.5 / (47 / 3), 24.5 / (86 / 3)
    assert trend(13, 14, 20) == pytest.approx(r_squared / (1 + exp(-(slope - 0.2) / 2)))
    assert trend(13, 14, 20) == pytest.approx(0.8546, abs=1e-4)


def test_a_trend_does_not_depend_on_the_unit():
    assert trend(1, 2, 3) == pytest.approx(trend(1e6, 2e6, 3e6))
    assert trend(1_000_000, 1_000_010, 1_000_020) < 0.5 < 0.99 < trend(1, 2, 3)
    assert trend(0, 0, 0) == trend(5, 5, 5) == 0


@pytest.fixture(scope="module")
def reference():
    """Revenue moves by a few percent, and impairments by multiples."""
    sizes = np.linspace(0.01, 0.1, 50)
    headers = ["total revenue", "net revenue"] * 25 + ["impairment charge", "goodwill impairment"] * 25
    return fit_reference(changes(headers, [*sizes, *(100 * sizes)]), SignificanceSettings(clusters=2), seed=0)


def test_a_change_is_judged_against_its_own_cluster(reference):
    scores = significance(changes(["revenue", "impairment"], [0.9, 0.9]), reference)
    assert scores["sig_dataset"][0] == scores["sig_dataset"][1] == pytest.approx(0.5, abs=0.01)
    assert scores["sig_cluster"].round(1).tolist() == [1, 0]


def test_a_reference_survives_its_tensors(reference):
    assert Reference.from_tensors(reference.to_tensors()).distributions == reference.distributions


def test_the_clusters_do_not_depend_on_the_number_of_threads():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abdefgiklmnop"), 6)) for _ in range(300)]
    insights = changes([" ".join(random.choice(words, 3)) for _ in range(3000)], random.lognormal(size=3000))

    def fitted(threads):
        with threadpool_limits(threads):
            return save(fit_reference(insights, SignificanceSettings(), seed=0).to_tensors())

    assert fitted(1) == fitted(2) == fitted(4)


def test_more_clusters_than_headers_is_an_error():
    with pytest.raises(InputError, match="only 2 distinct headers"):
        fit_reference(changes(["a", "b"], [1.0, 2.0]), SignificanceSettings(), seed=0)


def test_a_change_is_judged_by_its_distance_from_the_tables_typical_one():
    # Everything grew by about half, so the row that stood still is as odd as the one that grew most.
    ratios = np.sinh([0.0, 0.4, 0.5, 0.6, 1.0])
    far, near = 2 * atan(5) / pi, 2 * atan(1) / pi
    assert table_significance(changes(list("abcde"), ratios)) == pytest.approx([far, near, 0, near, far])


def test_scores_are_spread_evenly_over_the_data_that_they_were_fitted_to():
    sizes = np.random.default_rng(0).lognormal(0, 3, 5000)
    scores = Distribution.fit(sizes).below(sizes)
    assert np.histogram(scores, 5, (0, 1))[0] / 5000 == pytest.approx([0.2] * 5, abs=0.01)


def test_ties_take_their_middle_rank():
    assert Distribution.fit(np.array([0.0, 0, 0, 1])).below(np.array([0.0, 1])) == pytest.approx(
        [0.375, 0.875]
    )


def test_the_normal_distribution():
    z = np.linspace(-9, 9, 73)
    assert normal_cdf(z) == pytest.approx([(1 + erf(own / sqrt(2))) / 2 for own in z], abs=1e-7)
