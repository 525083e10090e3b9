import numpy as np
import pyarrow as pa
import pytest

from insightrank.errors import InputError
from insightrank.labels import similarity
from insightrank.labels.assign import LabelSettings
from insightrank.labels.similarity import most_similar, sim_h, sim_s, word_sets

ONE_TABLE = np.zeros(3, np.int32)
HEADERS = pa.array(["total revenue", "cost of revenue", "interest expense"])
# Figure 1's sentences in normal form: 14 and 12 distinct words.
SENTENCES = pa.array(
    [
        "total revenue was 2.44 billion a decrease of 3 percent compared to last year",
        "in this year interest expense increased by 5.3 million compared to last year",
    ]
)
DESCRIPTIONS = pa.array(
    ["total revenue fell this year", "cost of revenue fell this year", "interest expense increased this year"]
)


def test_sim_s_is_shared_words_squared_over_both_lengths():
    expected = [
        [3**2 / (5 * 14), 2**2 / (5 * 12)],
        [3**2 / (6 * 14), 2**2 / (6 * 12)],
        [1 / (5 * 14), 5**2 / (5 * 12)],
    ]
    assert sim_s(*word_sets(DESCRIPTIONS, SENTENCES)) == pytest.approx(np.array(expected))


def test_sim_h_is_the_share_of_the_header_times_its_share_of_the_best_count():
    assert sim_h(*word_sets(HEADERS, SENTENCES), ONE_TABLE) == pytest.approx(
        np.array([[1, 0], [2 / 3, 0], [0, 1]])
    )


def test_sim_h_compares_headers_of_one_table_only():
    headers, sentence = word_sets(
        pa.array(["total revenue", "revenue growth", "revenue growth"]), SENTENCES[:1]
    )
    assert sim_h(headers, sentence, np.array([0, 0, 1]))[:, 0].tolist() == [1, 1 / 2 * 1 / 2, 1 / 2 * 1 / 1]


def test_sim_s_plus_h_is_their_mean_at_the_best_sentence():
    scores, best = most_similar(DESCRIPTIONS, HEADERS, ONE_TABLE, SENTENCES, 0.5)
    assert scores == pytest.approx([0.564286, 0.386905, 0.708333], abs=1e-6)
    assert best.tolist() == [0, 0, 1]


def test_scoring_in_blocks_changes_nothing(monkeypatch):
    tables = np.array([1, 0, 1], np.int32)
    whole = most_similar(DESCRIPTIONS, HEADERS, tables, SENTENCES, 0.5)
    monkeypatch.setattr(similarity, "BLOCK_SCORES", 1)
    np.testing.assert_array_equal(most_similar(DESCRIPTIONS, HEADERS, tables, SENTENCES, 0.5), whole)


def test_empty_texts_share_nothing():
    assert sim_s(*word_sets(pa.array([""]), pa.array(["", "a"]))).tolist() == [[0, 0]]


@pytest.mark.parametrize("function", ["s", "h", "s+h"])
def test_figure_1_puts_the_two_described_rows_first(figure_1, labelled, function):
    rows = sorted(labelled(figure_1, method="similarity", similarity=function), key=lambda row: -row["label"])
    best = {row["subject"]: row["sentence"][:13] for row in rows[:2]}
    assert best == {"Total Revenue": "Total revenue", "Interest Expense": "In 2017, inte"}


def test_sentences_that_the_filter_drops_give_no_similarity(filing, labelled):
    [row] = labelled(filing([{"Revenue": [120, 100]}], "Revenue rose 20%."), method="similarity")
    assert (row["label"], row["sentence"]) == (0, None)


@pytest.mark.parametrize("settings", [{"method": "fuzzy"}, {"similarity": "x"}])
def test_an_unknown_setting_names_the_choices(settings):
    with pytest.raises(InputError, match="use one of"):
        LabelSettings(**settings)
