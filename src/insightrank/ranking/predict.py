"""Scores for one document, from a shipped model or the user's."""

from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from insightrank.document import Document
from insightrank.errors import require
from insightrank.ranking.features.extract import extract_features
from insightrank.ranking.model_file import load_ranker
from insightrank.ranking.ranker import Ranker
from insightrank.significance.scopes import significance
from insightrank.workers import on_one_thread

SHIPPED = Path(__file__).parent.parent / "models"
SCORES = pa.schema([("probability", pa.float64()), ("significance", pa.float64())])


def score_insights(
    document: Document, insights: pa.Table, ranker: Ranker, history: pa.Table | None = None
) -> pa.Table:
    """SCORES for each of `find_insights(document)`. `history` has their `history_features`."""
    if not len(insights):
        return SCORES.empty_table()
    features = extract_features(document, insights)
    if history is not None:
        features = pa.table(features.columns + history.columns, features.column_names + history.column_names)
    with on_one_thread():
        scopes = significance(insights, ranker.reference)
        in_cluster = pa.array(scopes["sig_cluster"], pa.float32())
        scores = ranker.score(features.append_column("significance", in_cluster))
    return pa.table([ranker.probability(scores), scopes["sig_table"]], schema=SCORES)


def ranker_for(document: Document, model: Path | None = None) -> Ranker:
    """The ranker in the file `model`, which must know this kind of document; or else the shipped one."""
    kind = "report" if document.kind == "spreadsheet" else document.kind
    if model is None:
        return open_model(SHIPPED / f"{kind}s.safetensors")
    ranker = open_model(model)
    # Accounts that name no form, such as a spreadsheet of them, may as well be a team's own report.
    fitting = {kind, "report"} if kind == "filing" and not document.form else {kind}
    learned = " or ".join(f"{own}s" for own in ranker.kinds)
    require(
        not fitting.isdisjoint(ranker.kinds),
        f"is a {document.kind}, but {model} learned from {learned}; give a model of {kind}s, or none",
    )
    return ranker


def open_model(path: Path) -> Ranker:
    """The ranker in a model file, read again only when the file has changed."""
    return _load(path.absolute(), path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> Ranker:
    return load_ranker(path)
