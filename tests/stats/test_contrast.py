import numpy as np
import pytest
from scipy import stats

from insightrank.stats.association import correlation_p, correlations, midranks
from insightrank.stats.contrast import Series, contrast, peak, seasons, two_sided


def series(level, weight=1.0, exact=False):
    level = np.array(level, dtype=float)
    return Series(level, np.ones_like(level) * weight, np.zeros((*level.shape[:-1], 1)), exact)


def test_two_levels_give_the_two_sample_z():
    test = contrast(series([1, 2], weight=[50, 25]), np.array([[0.0, 1]]))
    assert test.z[0] == pytest.approx(1 / np.sqrt(1 / 50 + 1 / 25))


def test_an_exact_line_agrees_with_linear_regression():
    level = [1, 3, 2, 5, 4, 7]
    test, fit = contrast(series(level, exact=True), np.arange(6.0)[None]), stats.linregress(range(6), level)
    assert (test.p[0], test.explained[0]) == pytest.approx((fit.pvalue, fit.rvalue**2))


def test_scatter_beyond_the_noise_weakens_a_shape():
    test = contrast(series([0, 9, 1, 8, 2, 9, 3, 9], weight=100), np.arange(8.0)[None])
    assert test.evidence[0] > 30 and test.z[0] < 1


def test_a_skewed_tail_is_near_the_poisson_tail():
    exact = stats.poisson.sf(17, 4)
    assert exact < two_sided(np.array((18 - 4) / 2), 1 / 2) / 2 < 3 * exact


def test_a_peak_is_found_beside_a_trend():
    place, test, lead = peak(series([1, 2.1, 2.9, 9, 5, 6.1, 6.9], exact=True), np.arange(7.0))
    assert place[0] == 3 and test.p[0] < 1e-5 and lead[0] > 10


def test_seasons_are_recovered_beside_a_trend():
    steps = np.arange(12.0)
    effects, test = seasons(series(steps + np.tile([3, -1, -1, -1], 3), exact=True), steps, 4)
    assert effects[:4] == pytest.approx([3, -1, -1, -1]) and test.p[0] < 1e-9


def test_p_values_of_noise_are_calibrated():
    noise, steps = series(np.random.default_rng(0).normal(size=(4000, 24))), np.arange(24.0)
    assert np.mean(contrast(noise, steps[None]).p < 0.05) == pytest.approx(0.05, abs=0.01)
    assert np.mean(24 * peak(noise, steps)[1].p < 0.05) < 0.06
    assert np.mean(seasons(noise, steps, 12)[1].p < 0.05) < 0.05


def test_rank_correlation_agrees_with_spearman():
    x, y = np.array([1, 2, 2, 4, 5, 9, np.nan]), np.array([2, 1, 4, 4, 8, 7, np.nan])
    r, n = correlations(np.array([midranks(x), midranks(y)]))
    assert (r[0, 1], correlation_p(r, n)[0, 1]) == pytest.approx(tuple(stats.spearmanr(x[:-1], y[:-1])))
