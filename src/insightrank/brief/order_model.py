"""How likely a change is to be among a company's own highlights: a logistic model, and its file."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import orjson

from insightrank.brief.stories import Story
from insightrank.brief.weights import ROUTINE_ROW, Weights
from insightrank.finance.analysed_lines import ONE_OFF, SEGMENT_PROFIT
from insightrank.finance.signs import SALES
from insightrank.ranking.features.repeats import in_discussion
from insightrank.ranking.ranker import sigmoid
from insightrank.stats.groups import Floats, Groups

SHIPPED = Path(__file__).parent.parent / "models" / "order.json"
# A change of less weight sinks: highlights recite figures that hardly moved, and a brief does not.
TRIVIAL = 0.2
DOUBTFUL = 0.25  # for a row that is out of date or unclear: the key cannot show that its sentence misleads


class Candidate(NamedTuple):
    """Figures that a filing prints, perhaps in several tables."""

    lead_story: Story
    group: list[Story]
    is_unclear: bool  # other figures go by the same name

    @property
    def likelihood(self) -> float:
        return max(story.likelihood for story in self.group)


def order_features(candidates: list[Candidate], weights: Weights) -> dict[str, Floats]:
    """Nothing here comes from the running text."""
    discussed = np.flatnonzero(in_discussion(weights.cells.document.tables["section"])).tolist()
    earliness = {table: (1 + place) ** -0.5 for place, table in enumerate(discussed)}
    rows = [_of_candidate(own, weights, earliness) for own in candidates]
    features = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
    tables = Groups(np.array([own.lead_story.table for own in candidates]))
    better = tables.rank(np.array([own.likelihood * own.lead_story.weight for own in candidates]))
    return features | {"better rows of its table": np.log1p(better)}


def _of_candidate(candidate: Candidate, weights: Weights, earliness: dict[int, float]) -> dict[str, float]:
    story, chance = candidate.lead_story, min(max(candidate.likelihood, 0.002), 0.998)
    lead, words = story.lead, story.name.words
    is_money = lead.unit == weights.currency
    statements = {story.cells.titles[own.table].statement for own in candidate.group}
    size = math.log10(max(abs(lead.new), abs(lead.old)) / weights.large_amount + 1e-3)
    return {
        "constant": 1,
        "probability": math.log(chance / (1 - chance)),
        "size": min(size, 1) if is_money else 0,
        "a rate": lead.unit == "percent",
        "per share": lead.unit.endswith("/share"),
        "sales": is_money and bool(SALES.search(words)),
        "profit": is_money and bool(SEGMENT_PROFIT.search(words)),
        "one-off": is_money and bool(lead.months and ONE_OFF.search(words)),
        "a balance": not lead.months,
        "copies": math.log(len(candidate.group)),
        "early in the discussion": max(earliness.get(own.table, 0) for own in candidate.group),
        "in the income statement": "income" in statements,
        "of a part": bool(story.name.scope),
        "routine": bool(ROUTINE_ROW.search(words)),
    }


@dataclass(frozen=True)
class FittedOrder:
    coefficients: dict[str, float]

    def __call__(self, candidates: list[Candidate], weights: Weights) -> Floats:
        features = order_features(candidates, weights)
        logits = np.sum([own * features[name] for name, own in self.coefficients.items()], axis=0)
        sizes = np.array([max(story.weight for story in own.group) for own in candidates])
        doubts = [weights.is_aside(own.lead_story.lead.focus) + own.is_unclear for own in candidates]
        return sigmoid(logits) * np.minimum(1, sizes / TRIVIAL) * DOUBTFUL ** np.array(doubts)

    @classmethod
    def fit(cls, features: dict[str, Floats], is_highlight: np.ndarray) -> Self:
        from sklearn.linear_model import LogisticRegression  # only the pipeline installs it

        model = LogisticRegression(fit_intercept=False, max_iter=1000)
        model.fit(np.stack(list(features.values()), 1), is_highlight)
        return cls(dict(zip(features, model.coef_[0].round(3).tolist(), strict=True)))


@cache
def shipped_order() -> FittedOrder:
    return FittedOrder(orjson.loads(SHIPPED.read_bytes()))
