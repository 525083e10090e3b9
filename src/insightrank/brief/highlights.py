"""The key that a brief is scored by: the figures that a company puts in its own highlights."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from insightrank.brief.filing import current_stories, grouped, ranking
from insightrank.brief.headlines import find_headlines
from insightrank.brief.items import FILING_TOP, insight_records
from insightrank.brief.order import Order, candidates, order_the_rest
from insightrank.brief.order_model import Candidate, order_features
from insightrank.brief.stories import Story, find_stories
from insightrank.brief.weights import Weights
from insightrank.document import Document
from insightrank.insights.cell_columns import Cells
from insightrank.labels.facts import find_facts
from insightrank.labels.grounded import quoted_mentions
from insightrank.labels.sentence import LONGEST_SENTENCE, Sentence
from insightrank.ranking.predict import score_insights
from insightrank.ranking.ranker import Ranker
from insightrank.stats.groups import Floats
from insightrank.text.boundaries import split_paragraph
from insightrank.text.outline import outline

HIGHLIGHTS = re.compile(r"highlights|overview|executive summary|financial summary|summary of results", re.I)
MOST_PARAGRAPHS = 40
RELEASE_OPENING = 15  # paragraphs
LEAST_ROWS = 3
AT = (5, 10)
UNCLEAR, SAME_TABLE, MOST_SAME_TABLE = 0.1, 0.88, 4


class Keyed(NamedTuple):
    """A filing that was scored without its highlights, and the figures that those quote."""

    stories: list[Story]
    headlines: dict[str, Story]
    weights: Weights
    groups: list[list[Story]]
    key: set[Story]


def keyed(document: Document, insights: pa.Table, history: pa.Table, ranker: Ranker) -> Keyed | None:
    """None unless its highlights quote a few different figures."""
    paragraphs = _highlights(document)
    sentences = [
        Sentence(text, number)
        for number, paragraph in paragraphs.items()
        for text in split_paragraph(paragraph, ask_spacy=False)
        if len(text) <= LONGEST_SENTENCE
    ]
    if not (sentences and len(insights)):
        return None
    facts, places = find_facts(document, insights)
    quoted = quoted_mentions(facts, sentences)
    if len(quoted) < LEAST_ROWS:
        return None
    ids = {own for own, place in zip(insights["id"].to_pylist(), places, strict=True) if place in quoted}
    is_shown = ~np.isin(document.paragraphs["paragraph"].to_numpy(), list(paragraphs))
    hidden = replace(document, paragraphs=document.paragraphs.filter(is_shown))
    scores = score_insights(hidden, insights, ranker, history).columns
    weights = Weights(Cells(hidden))
    every = find_stories(insight_records(insights, [None] * len(insights), scores), weights)
    headlines, stories = find_headlines(every, weights), current_stories(every, weights)
    groups = grouped(stories, weights)
    in_key = [
        group for group in groups if any(own.insight.id in ids for story in group for own in story.changes)
    ]
    key = {story for group in in_key for story in group}
    return Keyed(stories, headlines, weights, groups, key) if len(in_key) >= LEAST_ROWS else None


def _highlights(document: Document) -> dict[int, str]:
    """By number: an earnings release's opening, or the discussion's paragraphs under such a heading."""
    every = list(outline(document, lambda heading: False))
    if (document.form or "").startswith("EX-99"):
        return {own.number: own.text for own in every[:RELEASE_OPENING]}
    found = [
        own
        for own in every
        if "discussion" in own.section.lower() and any(map(HIGHLIGHTS.search, own.headings[-1:]))
    ]
    return {own.number: own.text for own in found[:MOST_PARAGRAPHS]}


def examples(filing: Keyed) -> tuple[dict[str, Floats], np.ndarray] | None:
    """The features of all that may follow the headlines, and which of it is in the key."""
    rest = candidates(filing.groups, filing.headlines)
    is_key = np.array([own.lead_story in filing.key for own in rest])
    return (order_features(rest, filing.weights), is_key) if is_key.any() else None


def by_probability(rest: list[Candidate], weights: Weights) -> Floats:
    return np.array([own.likelihood for own in rest])


def by_hand(rest: list[Candidate], weights: Weights) -> Floats:
    """Probability times weight; less for an unclear name, and for each better row of the same table."""
    scores = np.array([own.likelihood * own.lead_story.weight * UNCLEAR**own.is_unclear for own in rest])
    better = Counter[int]()
    for place in np.argsort(-scores, kind="stable"):
        table = rest[place].lead_story.table
        scores[place] *= SAME_TABLE ** min(better[table], MOST_SAME_TABLE)
        better[table] += 1
    return scores


BASELINES: dict[str, Callable[[list[Candidate], Weights], Floats]] = {
    "by hand": by_hand,
    "probability": by_probability,
}


def recalls(filing: Keyed, order: Order) -> dict[str, float]:
    """The share of the key in the default brief; and of the key beside the headlines, in the order's top."""
    stories, headlines, weights, groups, key = filing
    told = ranking(stories, headlines, weights, FILING_TOP, order)
    cells = {cell for item, _ in told for cell in item.cells}
    shown = {story for _, group in told for story in group} | {
        own for own in stories if own.lead.focus in cells
    }
    held = [not shown.isdisjoint(group) for group in groups if group[0] in key]
    hits = [own.lead_story in key for own in order_the_rest(groups, headlines, weights, order)]
    rest = {f"recall@{top}": sum(hits[:top]) / sum(hits) if any(hits) else np.nan for top in AT}
    return {"brief": float(np.mean(held)), **rest}
