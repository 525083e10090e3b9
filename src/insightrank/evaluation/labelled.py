"""A processed corpus as evaluation sees it."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from insightrank.corpus.parquet import read_frame, read_whole
from insightrank.significance.scopes import SCOPES

ALONE = "_alone"  # ends the names of the predictions that were made with all history hidden
FROM_FEATURES = ["document", "table", "id", "primary", "size", "header", "row_label", "column_words"]


class Labelled(NamedTuple):
    kind: str
    train: pd.DataFrame
    test: pd.DataFrame


def load_labelled(data: Path, part: str = "test") -> Labelled:
    """The training insights and those of `part`, with their label, group and what the baselines need."""
    insights = pd.concat(
        [
            read_frame(data / "features.parquet", FROM_FEATURES),
            read_frame(data / "labels.parquet", ["label"]),
            read_frame(data / "significance.parquet", list(SCOPES)),
            read_frame(data / "history.parquet", ["earlier_documents", "earlier_last_quoted"]),
        ],
        axis=1,
    ).astype({"primary": bool})
    split = read_whole(data / "split.parquet").set_index("document")
    parts = insights["document"].map(split["part"])
    test = insights[parts == part].astype({"document": str}).join(split["group"], on="document")
    kind = read_frame(data / "documents.parquet", ["kind"])["kind"].iloc[0]
    return Labelled(kind, insights[parts == "train"], test.reset_index(drop=True))
