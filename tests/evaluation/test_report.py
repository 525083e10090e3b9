import pandas as pd
import pytest

from insightrank import InputError
from insightrank.evaluation.baselines import header_lookup
from insightrank.evaluation.report import with_predictions

TEST = pd.DataFrame({"document": ["a", "a"], "id": ["x", "y"]})


def test_predictions_are_joined_by_key_not_by_order():
    predictions = pd.DataFrame({"document": ["b", "a", "a"], "id": ["x", "y", "x"], "score": [9, 2, 1]})
    assert with_predictions(TEST, predictions)["score"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (TEST, "lack the column score"),
        (TEST.assign(score="high"), "must be a number"),
        (TEST.assign(score=[1, None]), "1 test insights have no score"),
        (TEST.assign(id="x", score=1), "twice"),
        (TEST.assign(score=1, probability=[0.5, -0.1]), "from 0 to 1, not -0.1"),
        (TEST.assign(score=1, probability=[0.5, 80]), "from 0 to 1, not 80"),
        (TEST.assign(score=1, probability=[0.5, None]), "from 0 to 1, not nan"),
        (TEST.assign(score=1, probability="likely"), "from 0 to 1, not 'likely'"),
    ],
)
def test_incomplete_predictions_are_refused(predictions, message):
    with pytest.raises(InputError, match=message):
        with_predictions(TEST, predictions)


def test_the_header_lookup_falls_back_on_the_row_label_and_then_the_overall_mean():
    def rows(*headers):
        return pd.DataFrame(
            {"header": headers, "row_label": [h.split()[-1] for h in headers], "column_words": ""}
        )

    train = rows("cloud sales", "cloud sales", "cloud sales", "other").assign(label=[1.0, 1, 1, 0])
    by_label = (3 + 0.75) / 4
    expected = [(3 + by_label) / 4, by_label, 0.75]
    assert header_lookup(rows("cloud sales", "retail sales", "new"), train).tolist() == pytest.approx(
        expected
    )
