"""A ranking in a notebook."""

import pickle
from pathlib import Path

import pandas as pd
import pytest
from markupsafe import escape

import insightrank
from insightrank.output.notebook import shown_as_brief

FILING = Path(__file__).parents[2] / "data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm"


@pytest.fixture(scope="module")
def ranking():
    return insightrank.rank(FILING, top=20)


@pytest.fixture
def frame(ranking):
    return shown_as_brief(ranking.copy())


def test_a_ranking_displays_as_a_brief(frame):
    html = frame._repr_html_()
    assert all(escape(text) in html for text in [*frame.description, *frame.explanation.dropna()])
    assert html.index(frame.company[0]) < html.index("Headlines") < html.index("Insights")
    assert not any(text in html for text in ("<table", ">nan", str(FILING.parent)))


def test_it_is_still_a_plain_frame(frame, ranking):
    assert type(frame) is pd.DataFrame
    assert b"notebook" not in pickle.dumps(frame)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(frame)), ranking)
    for derived in (frame[frame["rank"] > 3], frame.head(2), pd.concat([frame, frame]), frame.copy()):
        assert "<table" in derived._repr_html_()


def test_a_frame_changed_in_place_displays_what_it_now_holds(frame):
    replaced = frame.description[0]
    frame.loc[0, ["description", "since", "rank"]] = ["<script>alert(1)</script>", "gone", None]
    html = frame._repr_html_()
    assert escape(replaced) not in html
    assert html.index("Since the last filing") < html.index("&lt;script&gt;")
    del frame["description"]
    assert "<table" in frame._repr_html_()


def test_dir_lists_the_functions():
    assert [name for name in dir(insightrank) if not name.startswith("_")] == insightrank.__all__
