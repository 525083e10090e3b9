"""One row of features for each insight of a document."""

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.parse.caches import cached_by_label
from insightrank.parse.words import words
from insightrank.ranking.features.header_words import header_features
from insightrank.ranking.features.movement import figures, movement_features
from insightrank.ranking.features.position import parent_paths, position_features, statement_features
from insightrank.ranking.features.recurrence import recurrence_features
from insightrank.ranking.features.repeats import (
    copies,
    copy_features,
    copy_words,
    heading_features,
    in_discussion,
)
from insightrank.stats.groups import Groups, codes

TEXTS = ("header", "row_label", "parents", "column_words", "title", "section", "copy_titles", "copy_labels")
# Insights that agree on one of these are related: copies of a figure, and a table's rows, columns and blocks.
RELATIONS = {
    "figure": ("figure",),
    "row": ("table", "row"),
    "column": ("table", "column"),
    "block": ("table", "block"),
}
NOT_NUMBERS = ("document", "table", "id", "type", "series", *TEXTS, *RELATIONS)


def extract_features(document: Document, insights: pa.Table) -> pa.Table:
    """The columns `NOT_NUMBERS` (but for `document`), then one float32 column for each number.

    Model files name the numbers that they use, so one may be added or removed here, but not redefined.
    """
    focus, table = insights["focus"].to_numpy(), insights["table"].to_numpy()
    parents = parent_paths(document.cells)
    parent_codes = codes(parents)
    cells = document.cells.select(["row", "column", "row_label", "series"]).take(focus)
    known = figures(document, insights)
    same = copies(known)
    discussed = in_discussion(document.tables["section"])

    numbers = {name: own[focus] for name, own in position_features(document.cells, parent_codes).items()}
    numbers |= movement_features(document, insights, known, numbers, parent_codes[focus])
    numbers |= heading_features(document, table, cells["row_label"].combine_chunks(), discussed)

    numbers |= {name: own[table] for name, own in statement_features(document.tables).items()}
    texts = {
        "header": _words_of(insights["header"]),
        "row_label": _words_of(cells["row_label"]),
        "parents": _words_of(parents.take(focus)),
        "column_words": _words_of(cells["series"]),
        "title": _words_of(document.tables["title"].take(table)),
        "section": _words_of(document.tables["section"].take(table)),
    }
    texts["copy_titles"] = copy_words(same, texts["title"])
    texts["copy_labels"] = copy_words(same, texts["row_label"])
    numbers["label_words"] = np.array([label.count(" ") + bool(label) for label in texts["row_label"]])
    numbers |= copy_features(table, codes(cells["row_label"]), known, same, numbers)
    numbers |= header_features(document, insights, numbers["primary"])
    numbers |= recurrence_features(document, focus, known, parent_codes, discussed)
    series = known.series.astype(np.float32)
    limit = np.finfo(np.float32).max
    return pa.table(
        {
            "table": insights["table"],
            "id": insights["id"],
            "type": insights["type"],
            "series": pa.FixedSizeListArray.from_arrays(series.ravel(), series.shape[1]),
            **{name: pa.array(own, pa.string()) for name, own in texts.items()},
            "figure": Groups(same.codes, numbers["primary"]).codes,
            "row": cells["row"],
            "column": cells["column"],
            "block": parent_codes[focus],
            **{
                name: np.clip(own.astype(float), -limit, limit).astype(np.float32)
                for name, own in numbers.items()
            },
        }
    )


def _words_of(texts: pa.ChunkedArray) -> list[str]:
    return [_without_figures(text or "") for text in texts.to_pylist()]


@cached_by_label
def _without_figures(text: str) -> str:
    return " ".join(word for word in words(text) if not any(character.isdigit() for character in word))
