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
from insightrank.ranking.ranker import sigmoid
from insightrank.stats.groups import Floats, Groups

SHIPPED = Path(__file__).parent.parent / "models" / "order.json"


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
    rows = [_of_candidate(own, weights) for own in candidates]
    features = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
    tables = Groups(np.array([own.lead_story.table for own in candidates]))
    better = tables.rank(features["probability"] + features["materiality"])
    return features | {"better rows of its table": np.log1p(better)}


def _of_candidate(candidate: Candidate, weights: Weights) -> dict[str, float]:
    story, chance = candidate.lead_story, min(max(candidate.likelihood, 0.002), 0.998)
    lead, words = story.lead, story.name.words
    is_money = lead.unit == weights.currency
    size = math.log10(max(abs(lead.new), abs(lead.old)) / weights.large_amount + 1e-3)
    return {
        "constant": 1,
        "probability": math.log(chance / (1 - chance)),
        "materiality": math.log(weights.materiality(lead.old, lead.new, lead.unit) + 0.02),
        "size": min(size, 1) if is_money else 0,
        "not an amount": not is_money,
        "a rate": lead.unit == "percent",
        "per share": lead.unit.endswith("/share"),
        "sales": is_money and bool(SALES.search(words)),
        "profit": is_money and bool(SEGMENT_PROFIT.search(words)),
        "one-off": bool(ONE_OFF.search(words)),
        "a balance": not lead.months,
        "in a statement": any(story.cells.titles[own.table].is_primary for own in candidate.group),
        "aside": weights.is_aside(lead.focus),
        "routine": bool(ROUTINE_ROW.search(words)),
        "unclear name": candidate.is_unclear,
    }


@dataclass(frozen=True)
class FittedOrder:
    coefficients: dict[str, float]

    def __call__(self, candidates: list[Candidate], weights: Weights) -> Floats:
        features = order_features(candidates, weights)
        return sigmoid(np.sum([own * features[name] for name, own in self.coefficients.items()], axis=0))

    @classmethod
    def fit(cls, features: dict[str, Floats], is_highlight: np.ndarray) -> Self:
        from sklearn.linear_model import LogisticRegression  # only the pipeline installs it

        model = LogisticRegression(fit_intercept=False, max_iter=1000)
        model.fit(np.stack(list(features.values()), 1), is_highlight)
        return cls(dict(zip(features, model.coef_[0].round(3).tolist(), strict=True)))


@cache
def shipped_order() -> FittedOrder:
    return FittedOrder(orjson.loads(SHIPPED.read_bytes()))
