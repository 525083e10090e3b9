"""Grounded labels: a sentence quotes a fact when its figures, its words and its period all agree with it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.labels.claims import Claim, Hit, judge
from insightrank.labels.facts import Fact
from insightrank.labels.naming import header_spans
from insightrank.labels.rounding import EARLIER, SPAN_KINDS, equal_figures
from insightrank.labels.schema import Mention
from insightrank.labels.sentence import Sentence

CERTAIN = 14.0  # points at which `match` reaches 1
BEYOND_DOUBT = 9  # points, past which a quotation is no surer
FOR_A_CAUSE = 2.0  # points: of two quotations, the one that explains is worth more
HEADLESS_DIGITS = 4  # with fewer, a sentence must have a word of the header itself, or a good prior
RIVAL_MARGIN, NEIGHBOUR_MARGIN = 2.0, 0.25  # how far a claim may trail one from any table, and from its own


class Matches(NamedTuple):
    """The positions of each sentence and fact of which a figure equals one of the quantities."""

    sentence: NDArray[np.intp]
    fact: NDArray[np.intp]
    hits: list[list[tuple[int, int, float]]]  # the fields of each `Hit`
    digits: list[float]  # of all those figures together


def quoted_mentions(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> dict[int, Mention]:
    """The best quotation of each fact that has one, by the fact's position."""
    claims = find_claims(facts, sentences, match_figures(facts, sentences))
    return {claim.fact: quotation(claim) for claim in sorted(claims, key=_worth)}


def match_figures(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> Matches:
    figures = [figure for sentence in sentences for figure in sentence.figures]
    if not (figures and facts):
        return Matches(np.zeros(0, np.intp), np.zeros(0, np.intp), [], [])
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
    spans = zip((stops - np.bincount(pair))[wanted].tolist(), stops[wanted].tolist(), strict=True)
    said, number = np.divmod(pairs[wanted], len(facts))
    return Matches(said, number, [hits[start:stop] for start, stop in spans], digits[wanted].tolist())


def find_claims(
    facts: Sequence[Fact],
    sentences: Sequence[Sentence],
    matches: Matches,
    prior: NDArray[np.floating] | None = None,
) -> list[Claim]:
    """The matches that are quotations. `prior` has points for each, from anything but the figures."""
    claims = []
    extras = [0.0] * len(matches.hits) if prior is None else prior.tolist()
    for said, number, hits, digits, extra in zip(
        matches.sentence.tolist(), matches.fact.tolist(), matches.hits, matches.digits, extras, strict=True
    ):
        sentence = sentences[said]
        if digits < HEADLESS_DIGITS and extra <= 0 and facts[number].naming.terms.isdisjoint(sentence.terms):
            continue
        if claim := judge(sentence, number, facts[number], [Hit(*hit) for hit in hits], extra):
            claims.append(claim)
    return list(_unrivalled(claims, facts))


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
    return min(claim.points, BEYOND_DOUBT) + FOR_A_CAUSE * claim.sentence.explains, claim.points


def quotation(claim: Claim) -> Mention:
    sentence = claim.sentence
    spans = [(*sentence.figures[hit.place][:2], SPAN_KINDS[hit.kind]) for hit in claim.hits]
    spans += header_spans(sentence.lower, claim.header, min(spans)[0])
    return Mention(1.0, "quoted", min(claim.points / CERTAIN, 1.0), sentence.text, sorted(spans))
