import numpy as np
import pyarrow as pa
import pytest

from insightrank.ranking.levels import LEVELS, MANY, to_levels
from insightrank.ranking.tokens import Tokens

LARGEST = np.finfo(np.float32).max


def test_a_value_that_equals_several_quantiles_takes_the_middle_one():
    quantiles = np.array([-2.5, 0, 0, 0, 0, 7], np.float32)
    assert to_levels(np.array([-3, -1, -0.0, 0, 1, 8], np.float32), quantiles).tolist() == [0, 1, 3, 3, 5, 6]


@pytest.mark.parametrize("decimals", [0, 2, 9])
def test_a_long_column_has_the_levels_that_its_pieces_have(decimals):
    values = np.random.default_rng(0).standard_cauchy(MANY).round(decimals).astype(np.float32)
    values[:9000] = np.resize([LARGEST, -LARGEST, -0.0], 9000)
    quantiles = np.sort(values)[np.arange(1, LEVELS) * MANY // LEVELS]
    neighbours = [np.nextafter(quantiles, side) for side in (LARGEST, -LARGEST)]
    values = np.concatenate([values, *neighbours, np.array([np.nan], np.float32)])
    pieces = [to_levels(piece, quantiles) for piece in np.array_split(values, 4)]
    assert np.array_equal(to_levels(values, quantiles), np.concatenate(pieces))


@pytest.mark.parametrize(
    ("name", "expected"),
    [("header", [5, 6, 5]), ("title", [5, 6]), ("row_label", [5, 6, 5, 8, 7])],
)
def test_a_texts_known_tokens_are_numbered_in_order(name, expected):
    tokens = Tokens(name, pa.array(["", "net income net other", ""]))
    numbered = tokens.numbered(pa.array(["net", "income", "net income", "^ net"]), first=5)[tokens.text]
    assert [np.trim_zeros(row, "b").tolist() for row in numbered] == [[], expected, []]


def test_tokens_are_counted_once_for_each_distinct_text_of_the_rows():
    tokens = Tokens("header", pa.array(["tax", "net net sales", "sales tax", "net net sales", "other"]))
    assert list(tokens.counts(np.array([1, 2, 3])).items()) == [("net", 1), ("sales", 2), ("tax", 1)]


def test_a_text_is_cut_at_its_most_tokens():
    words = list("abcdef")
    assert Tokens("column_words", pa.array([" ".join(words)])).numbered(pa.array(words), 1).tolist() == [
        [1, 2, 3, 4]
    ]
