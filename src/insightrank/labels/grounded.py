"""Grounded labels: a sentence quotes a fact when its figures, its words and its period all agree with it.

Evidence is counted in points. A matching figure gives one for each significant digit, since each digit makes a
coincidence ten times rarer; the header, nearness to the table and the figure's role in the sentence add more.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import pyarrow as pa

from insightrank.labels.facts import Fact
from insightrank.labels.rounding import equal_figures
from insightrank.labels.headers import Header, coverage, is_opposite, header_spans, is_spelled_nearly, terms
from insightrank.labels.schema import Mention
from insightrank.labels.sentence import Sentence

ENOUGH = 6.0  # points that make a quotation
CERTAIN = 14.0  # points at which `match` reaches 1
HEADER_POINTS = 4.0
CONFLICT = 3.0  # lost to a wrong period, or to "diluted" for "basic"
NEAR_PARAGRAPHS = 8


class Hit(NamedTuple):
    """A sentence's figure, by its place there, that equals one of a fact's quantities."""

    place: int
    kind: str
    doubt: float


class Claim(NamedTuple):
    """That a sentence quotes a fact."""

    points: float
    sentence: Sentence
    fact: int
    hits: list[Hit]
    header: Header


def quoted_mentions(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> dict[int, Mention]:
    """The best quotation of each fact that has one, by the fact's position."""
    owners = [(sentence, place) for sentence in sentences for place in range(len(sentence.figures))]
    if not (owners and facts):
        return {}
    hits: dict[tuple[Sentence, int], list[Hit]] = defaultdict(list)
    for figure, fact, kind, doubt in equal_figures(
        facts, [owner.figures[place] for owner, place in owners]
    ):
        sentence, place = owners[figure]
        hits[sentence, fact].append(Hit(place, kind, doubt))
    claims = [
        claim for (sentence, fact), own in hits.items() if (claim := _claim(sentence, fact, facts[fact], own))
    ]
    best: dict[int, Claim] = {}
    for claim in sorted(_unrivalled(claims, facts), key=_preference):
        best[claim.fact] = claim
    return _with_copies(best, facts)


def _claim(sentence: Sentence, number: int, fact: Fact, hits: list[Hit]) -> Claim | None:
    naming = fact.naming
    digits = sum([sentence.figures[hit.place].digits for hit in hits])
    if digits < 4 and naming.terms.isdisjoint(sentence.terms):
        return None
    named, header = max([(coverage(header, sentence.terms), header) for header in naming.headers], key=itemgetter(0))
    if digits + HEADER_POINTS * named < ENOUGH - 2:
        return None
    points, hits = _figures_points(sentence, fact, hits)
    if not hits:
        return None
    clauses = [sentence.setting(hit.place).terms for hit in hits]
    beside = max(coverage(header, clause) for clause in clauses)
    if named < 0.5 and points >= 3 and is_spelled_nearly(naming.label, sentence.lower):
        named = beside = 0.75
    points += HEADER_POINTS * (named + beside) / 2 + coverage(naming.context, sentence.terms)
    points += abs(sentence.paragraph - fact.paragraph) <= NEAR_PARAGRAPHS
    points -= CONFLICT * (is_other_period(sentence, fact) + is_opposite(header, clauses[0]))
    return Claim(points, sentence, number, hits, header) if points >= ENOUGH else None


def _figures_points(sentence: Sentence, fact: Fact, hits: list[Hit]) -> tuple[float, list[Hit]]:
    """The best figure of each kind, and their points together. The earlier value only supports the others."""
    chosen: dict[str, Hit] = {}
    total = 0.0
    for points, hit in sorted(((_figure_points(sentence, fact, hit), hit) for hit in hits), reverse=True):
        if points > 0 and hit.kind not in chosen and all(hit.place != other.place for other in chosen.values()):
            chosen[hit.kind] = hit
            total += points
    if chosen.keys() <= {"earlier"}:
        return 0, []
    first, *others = chosen.values()
    if others:
        total += 0.5
    elif first.kind in ("change", "percent") and sentence.setting(first.place).has_amounts:
        total -= 1  # "rose $193 million, or 16%": the amount would match too, were this its row
    return total, [first, *others]


def _figure_points(sentence: Sentence, fact: Fact, hit: Hit) -> float:
    figure = sentence.figures[hit.place]
    role, year, *_ = sentence.setting(hit.place)
    points = min(figure.digits, 7) - hit.doubt
    if year and fact.years and (year in fact.years) == (hit.kind == "earlier") and len(fact.years) == 1:
        points -= CONFLICT
    if hit.kind == "value":
        return points - {"level": 0, "change": 0 if fact.naming.is_movement else 1, "earlier": 2}[role]
    if hit.kind == "earlier":
        return points - {"level": 0, "change": 0 if fact.naming.is_movement else 2, "earlier": 0}[role]
    rises, falls = sentence.directions
    if (rises - falls) * fact.direction < 0:
        return 0
    return points - (role != "change") * (1.5 if rises or falls else 3)


def is_other_period(sentence: Sentence, fact: Fact) -> bool:
    """Whether the sentence names years, or spans of months, and the fact's is not among them."""
    if fact.years and sentence.years and fact.years.isdisjoint(sentence.years):
        return True
    return bool(fact.period_months and sentence.months and fact.period_months not in sentence.months)


def _unrivalled(claims: list[Claim], facts: Sequence[Fact]) -> list[Claim]:
    """A figure means one thing: drop a claim whose figures all go to a clearly stronger one."""
    strongest: dict[tuple[Sentence, int], float] = defaultdict(float)
    for claim in claims:
        for hit in claim.hits:
            strongest[claim.sentence, hit.place] = max(strongest[claim.sentence, hit.place], claim.points)
    return [
        claim
        for claim in claims
        if any(
            hit.kind != "earlier" and claim.points > strongest[claim.sentence, hit.place] - 2
            for hit in claim.hits
        )
    ]


def _preference(claim: Claim) -> float:
    return min(claim.points, 10) + 2 * claim.sentence.explains + claim.points / 100


def _with_copies(best: dict[int, Claim], facts: Sequence[Fact]) -> dict[int, Mention]:
    shared: dict[tuple, Mention] = {}
    mentions = {}
    for claim in sorted(best.values(), key=_preference):
        mentions[claim.fact] = _mention(claim)
        shared.update(dict.fromkeys(_copy_keys(facts[claim.fact]), mentions[claim.fact]))
    for number, fact in enumerate(facts):
        for key in _copy_keys(fact):
            if key in shared:
                mentions[number] = shared[key]
                break
    return mentions


def _copy_keys(fact: Fact) -> list[tuple]:
    """Facts that share a key are one figure printed twice."""
    size = abs(fact.value)
    digits = len(f"{size:.12g}".replace(".", "").strip("0"))
    keys: list[tuple] = []
    if digits >= 4 or (digits >= 2 and fact.earlier and fact.earlier != fact.value):
        keys.append((size, fact.period_end, None if digits >= 4 else abs(fact.earlier or 0)))
    if size and fact.period_end:
        keys.append((size, fact.period_end, fact.naming.terms))
    return keys


def _mention(claim: Claim) -> Mention:
    figures = claim.sentence.figures
    spans = [
        (figures[hit.place].start, figures[hit.place].end, hit.kind.replace("earlier", "value"))
        for hit in claim.hits
    ]
    spans += header_spans(claim.sentence.lower, claim.header, min(spans)[0])
    return Mention(1.0, "quoted", min(claim.points / CERTAIN, 1.0), claim.sentence.text, sorted(spans))


def read_sentences(sentences: pa.Table) -> list[Sentence]:
    return list(map(Sentence, sentences["text"].to_pylist(), sentences["paragraph"].to_pylist()))
