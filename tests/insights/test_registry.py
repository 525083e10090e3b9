from pathlib import Path

import insightrank
from insightrank.insights.candidates import find_insights
from insightrank.insights.types import registry
from insightrank.insights.types.insight_type import Candidate, InsightType
from insightrank.ranking.features.extract import extract_features
from insightrank.read.files import read_file

RAW = Path(__file__).parents[2] / "data/raw"
REPORT, FILING = RAW / "reports/report-01.html", RAW / "sec/alderquist-instruments/10-K_2023-12-31.htm"


def first_cell(timelines):
    yield Candidate(
        0, False, [0], ["first"], timelines.cells.value[0], lambda: "It comes first.", test_score=0.5
    )


def test_a_listed_type_reaches_ranking_and_training_for_the_tables_that_it_names():
    registry.TYPES.append(
        InsightType("first", ("report",), over_time=False, chart="bars", in_cells=first_cell)
    )
    try:
        assert "It comes first." in insightrank.rank(REPORT, top=100)["description"].tolist()
        for path, applies in ((REPORT, True), (FILING, False)):
            (document,) = read_file(path)
            assert (
                "first" in extract_features(document, find_insights(document))["type"].to_pylist()
            ) is applies
    finally:
        registry.TYPES.pop()
