"""Scores for one document, from a shipped model or the user's."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from insightrank.document import Document
from insightrank.ranking.features.extract import extract_features
from insightrank.significance.scopes import significance

if TYPE_CHECKING:
    from insightrank.ranking.ranker import Ranker

SHIPPED = Path(__file__).parent.parent / "models"
MODEL_OF_KIND = {"filing": "filings", "game": "games", "report": "reports", "spreadsheet": "reports"}

SCORES = pa.schema([("probability", pa.float64()), ("significance", pa.float64())])


def score_insights(document: Document, insights: pa.Table, model: Path | None = None) -> pa.Table:
    """SCORES for each of `find_insights(document)`, by `model` or else the shipped one for its kind."""
    if not len(insights):
        return SCORES.empty_table()
    ranker = open_model(model or SHIPPED / f"{MODEL_OF_KIND[document.kind]}.safetensors")
    scopes = significance(insights, ranker.reference)
    features = extract_features(document, insights)
    scores = ranker.score(
        features.append_column("significance", pa.array(scopes["sig_cluster"], pa.float32()))
    )
    return pa.table([ranker.probability(scores), scopes["sig_table"]], schema=SCORES)


def open_model(path: Path) -> "Ranker":
    """The ranker in a model file, read again only when the file has changed."""
    return _load(path.absolute(), path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> "Ranker":
    from insightrank.ranking.model_file import load_ranker  # torch takes a second to import

    return load_ranker(path)
