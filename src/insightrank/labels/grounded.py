"""Grounded labels: a sentence quotes a fact when its figures, its words and its period all agree with it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from insightrank.labels.claims import Claim, Hit, judge
from insightrank.labels.facts import Fact
from insightrank.labels.naming import header_spans
from insightrank.labels.rounding import EARLIER, SPAN_KINDS, equal_figures
from insightrank.labels.schema import Mention
from insightrank.labels.sentence import Sentence

CERTAIN = 14.0  # points at which `match` reaches 1
HEADLESS_DIGITS = 4  # with fewer, a sentence must have a word of the header itself
RIVAL_MARGIN, NEIGHBOUR_MARGIN = 2.0, 0.25  # how far a claim may trail one from any table, and from its own


def quoted_mentions(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> dict[int, Mention]:
    """The best quotation of each fact that has one, by the fact's position."""
    best = {
        claim.fact: claim for claim in sorted(_unrivalled(list(_claims(facts, sentences)), facts), key=_worth)
    }
    mentions = {number: _mention(claim) for number, claim in best.items()}
    by_worth = sorted(best.values(), key=_worth)
    shared = {key: mentions[claim.fact] for claim in by_worth for key in _copy_keys(facts[claim.fact])}
    sizes = {abs(facts[number].value) for number in best}
    for number, fact in enumerate(facts):
        if abs(fact.value) in sizes and (keys := [key for key in _copy_keys(fact) if key in shared]):
            mentions[number] = shared[keys[0]]
    return mentions


def _claims(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> Iterator[Claim]:
    figures = [figure for sentence in sentences for figure in sentence.figures]
    if not (figures and facts):
        return
    figure, fact, kind, doubt = equal_figures(facts, figures)
    counts = np.array([len(sentence.figures) for sentence in sentences])
    owner = np.repeat(np.arange(len(sentences)), counts)[figure]
    place = figure - (np.cumsum(counts) - counts)[owner]
    pairs, pair = np.unique(owner * len(facts) + fact, return_inverse=True)
    digits = np.bincount(pair, np.array([figure.digits for figure in figures])[figure])
    stops = np.cumsum(np.bincount(pair))
    order = np.argsort(pair, kind="stable")
    hits = list(zip(place[order].tolist(), kind[order].tolist(), doubt[order].tolist(), strict=True))
    wanted = np.bincount(pair, kind != EARLIER) > 0
    columns = (*np.divmod(pairs, len(facts)), digits, stops - np.bincount(pair), stops)
    for said, number, total, start, stop in zip(
        *(column[wanted].tolist() for column in columns), strict=True
    ):
        sentence = sentences[said]
        if total < HEADLESS_DIGITS and facts[number].naming.terms.isdisjoint(sentence.terms):
            continue
        if claim := judge(sentence, number, facts[number], [Hit(*hit) for hit in hits[start:stop]]):
            yield claim


def _unrivalled(claims: list[Claim], facts: Sequence[Fact]) -> Iterator[Claim]:
    """A figure means one thing: a claim falls when each of its figures has a clearly stronger one."""
    strongest: dict[Hashable, float] = defaultdict(float)
    for claim in claims:
        for hit in claim.hits:
            for table in (None, facts[claim.fact].table):
                key = claim.sentence, hit.place, table
                strongest[key] = max(strongest[key], claim.points)
    for claim in claims:
        if any(
            claim.points > strongest[claim.sentence, hit.place, None] - RIVAL_MARGIN
            and claim.points
            > strongest[claim.sentence, hit.place, facts[claim.fact].table] - NEIGHBOUR_MARGIN
            for hit in claim.hits
            if hit.kind != EARLIER
        ):
            yield claim


def _worth(claim: Claim) -> tuple[float, float]:
    """Once a quotation is beyond doubt, a sentence that explains is better than one that recites."""
    return min(claim.points, 9) + 2 * claim.sentence.explains, claim.points


def _copy_keys(fact: Fact) -> list[Hashable]:
    """Facts that share a key are one figure printed twice. A short figure needs more in common."""
    size = abs(fact.value)
    if fact.naming.is_cross or not size:
        return []
    digits = len(f"{size:.12g}".replace(".", "").strip("0"))
    keys: list[Hashable] = [(size, fact.period_end, fact.naming.terms)]
    if digits >= 4:
        keys.insert(0, (size, fact.period_end))
    elif digits >= 2 and fact.earlier and fact.earlier != fact.value:
        keys.insert(0, (size, fact.period_end, abs(fact.earlier)))
    return keys


def _mention(claim: Claim) -> Mention:
    sentence = claim.sentence
    spans = [(*sentence.figures[hit.place][:2], SPAN_KINDS[hit.kind]) for hit in claim.hits]
    spans += header_spans(sentence.lower, claim.header, min(spans)[0])
    return Mention(1.0, "quoted", min(claim.points / CERTAIN, 1.0), sentence.text, sorted(spans))
