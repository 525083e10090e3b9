"""The brief of summary tables: the cells that the model expects to be quoted, and the search's patterns."""

from datetime import date

from insightrank.brief.items import Insight, Item
from insightrank.insights.search.merge import varied_order

SAME_SUBJECT, SAME_COLUMN = 0.7, 0.8
EARLIER_PERIOD = 0.3


def summary_items(insights: list[Insight], columns: list[int], top: int | None) -> list[Item]:
    """The likeliest cell first, then the rest, each discounted for its likeness to those above it.

    `columns` has each cell's column. A trend or pattern scores its interest times the probability of its
    table's likeliest cell, since the text quotes figures and not shapes. Without a model, a cell scores
    impact × significance. With `top` None, repeats are kept and nothing is discounted for likeness.
    """
    best: dict[int, float] = {}
    latest: dict[int, date] = {}
    for own in insights:
        if own.primary:
            best[own.table] = max(best.get(own.table, 0), _cell_score(own))
            latest[own.table] = max(latest.get(own.table, date.min), own.period_end or date.min)

    def score(own: Insight) -> float:
        if not own.primary:
            return (own.interest or 0) * best.get(own.table, 0)
        is_old = own.period_end and own.period_end < latest[own.table]
        return _cell_score(own) * (EARLIER_PERIOD if is_old and _cell_score(own) < best[own.table] else 1)

    if top is None:
        return sorted((Item.of(own, score(own)) for own in insights), key=lambda item: -item.score)
    kept = [own for own in insights if own.primary or own.interest]
    likenesses: list[dict[tuple, float]] = [
        {
            ("subject", own.table, own.subject): SAME_SUBJECT,
            ("column", own.table, own.type, columns[own.focus]): SAME_COLUMN,
        }
        for own in kept
    ]
    return [Item.of(kept[place], left) for place, left in varied_order([*map(score, kept)], likenesses, top)]


def _cell_score(insight: Insight) -> float:
    return (
        (insight.interest or 0) * insight.significance if insight.probability is None else insight.probability
    )
