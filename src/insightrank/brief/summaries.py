"""The brief of summary tables: the cells that the model expects to be quoted, and the search's patterns."""

from datetime import date

from insightrank.brief.items import Item, Row
from insightrank.insights.search.merge import varied_order

SAME_SUBJECT, SAME_COLUMN = 0.7, 0.8
EARLIER_PERIOD = 0.3


def summary_items(by_cell: list[Row], patterns: list[Row], columns: list[int], top: int | None) -> list[Item]:
    """The likeliest cell first, then the rest, each discounted for its likeness to those above it.

    `by_cell` has an insight and a probability for each cell, and `columns` each cell's column. The model
    knows nothing of outliers, cycles and the like, so each of `patterns` gets its score in the search times
    the probability of its table's likeliest cell. With `top` None, nothing is discounted for likeness.
    """
    best: dict[int, float] = {}
    latest: dict[int, date] = {}
    for row in by_cell:
        best[row["table"]] = max(best.get(row["table"], 0), row["probability"])
        latest[row["table"]] = max(latest.get(row["table"], date.min), row["period_end"] or date.min)

    def cell_score(row: Row) -> float:
        is_old = row["period_end"] and row["period_end"] < latest[row["table"]]
        return row["probability"] * (
            EARLIER_PERIOD if is_old and row["probability"] < best[row["table"]] else 1
        )

    probability = {row["focus"]: row["probability"] for row in by_cell}
    rows = by_cell + [row | {"probability": probability.get(row["focus"])} for row in patterns]
    scores = [*map(cell_score, by_cell), *(row["score"] * best.get(row["table"], 0) for row in patterns)]
    if top is None:
        order = sorted(enumerate(scores), key=lambda pair: -pair[1])
    else:
        likenesses: list[dict[tuple, float]] = [
            {
                ("subject", row["table"], row["subject"]): SAME_SUBJECT,
                ("column", row["table"], row["type"], columns[row["focus"]]): SAME_COLUMN,
            }
            for row in rows
        ]
        order = varied_order(scores, likenesses, top)
    return [Item(rows[place], score, rows[place]["description"], rows[place]) for place, score in order]
