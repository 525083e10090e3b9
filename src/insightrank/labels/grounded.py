"""Grounded labels: a sentence quotes a fact when its figures, its words and its period all agree with it.

Evidence is counted in points. A matching figure gives one for each significant digit, since each digit makes a
coincidence ten times rarer; the header, nearness to the table and the figure's role in the sentence add more.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from insightrank.labels.facts import Fact, near_figures
from insightrank.labels.figures import FALL, RISE, Figure, Role, find_figures, role_of
from insightrank.labels.headers import coverage, header_spans, is_spelled_nearly, terms
from insightrank.labels.schema import Mention
from insightrank.text.normalise import YEAR

ENOUGH = 6.0  # points that make a quotation
CERTAIN = 14.0  # points at which `match` reaches 1
HEADER_POINTS = 4.0
NEAR_PARAGRAPHS = 8

COMPARES = re.compile(r"\b(?:compar|from|over|than|versus|vs|since)")
EXPLAINS = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|result(?:ed|ing)? (?:\w+ )?(?:of|from)|attribut\w+ (?:\w+ )?to|because|reflect\w*"
    r"|primarily|mainly|largely|offset)\b"
)


class Sentence:
    """A sentence, with each reading of it made once and only when asked for."""

    def __init__(self, text: str, paragraph: int) -> None:
        self.text, self.paragraph = text, paragraph
        self.lower = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
        self.figures = find_figures(self.lower)
        self._roles: dict[int, Role] = {}

    @cached_property
    def terms(self) -> set[str]:
        return terms(self.lower)

    @cached_property
    def years(self) -> set[str]:
        """The years that it may be about; "down 3% from 2016" is about 2017 too."""
        years = set(YEAR.findall(self.text))
        first = YEAR.search(self.text)
        if first and COMPARES.search(self.lower, 0, first.start()):
            years.add(str(int(first[0]) + 1))
        return years

    @cached_property
    def directions(self) -> tuple[bool, bool]:
        return bool(RISE.search(self.lower)), bool(FALL.search(self.lower))

    @cached_property
    def explains(self) -> bool:
        return bool(EXPLAINS.search(self.lower))

    def role(self, place: int) -> Role:
        if place not in self._roles:
            before = self.figures[place - 1] if place else None
            self._roles[place] = role_of(self.lower, self.figures[place], before)
        return self._roles[place]


class Hit(NamedTuple):
    """A sentence's figure, by its place there, that equals one of a fact's quantities."""

    place: int
    kind: str
    rescaled: bool


class Claim(NamedTuple):
    """That a sentence quotes a fact."""

    points: float
    sentence: Sentence
    fact: int
    hits: list[Hit]


def quoted_mentions(facts: Sequence[Fact], sentences: Sequence[Sentence]) -> dict[int, Mention]:
    """The best quotation of each fact that has one, by the fact's position."""
    owners = [(sentence, place) for sentence in sentences for place in range(len(sentence.figures))]
    if not (owners and facts):
        return {}
    hits: dict[tuple[Sentence, int], list[Hit]] = defaultdict(list)
    for figure, fact, kind, rescaled in near_figures(
        facts, [owner.figures[place] for owner, place in owners]
    ):
        sentence, place = owners[figure]
        hits[sentence, fact].append(Hit(place, kind, rescaled))
    claims = [
        claim for (sentence, fact), own in hits.items() if (claim := _claim(sentence, fact, facts[fact], own))
    ]
    best: dict[int, Claim] = {}
    for claim in sorted(_unrivalled(claims, facts), key=_preference):
        best[claim.fact] = claim
    return _with_copies(best, facts)


def _claim(sentence: Sentence, number: int, fact: Fact, hits: list[Hit]) -> Claim | None:
    named = coverage(fact.header, sentence.terms)
    if not named and sum(sentence.figures[hit.place].digits for hit in hits) < 4:
        return None
    if fact.years and sentence.years and fact.years.isdisjoint(sentence.years):
        return None
    chosen: dict[str, tuple[float, Hit]] = {}
    for points, hit in sorted(((_figure_points(sentence, fact, hit), hit) for hit in hits), reverse=True):
        if points > 0 and all(hit.place != other.place for _, other in chosen.values()):
            chosen.setdefault(hit.kind, (points, hit))
    if chosen.keys() <= {"earlier"}:
        return None
    points = sum(points for points, _ in chosen.values())
    if named < 0.5 and points >= 3 and is_spelled_nearly(fact.label, sentence.lower):
        named = 1.0
    points += HEADER_POINTS * named + coverage(fact.context, sentence.terms)
    points += abs(sentence.paragraph - fact.paragraph) <= NEAR_PARAGRAPHS
    return Claim(points, sentence, number, [hit for _, hit in chosen.values()]) if points >= ENOUGH else None


def _figure_points(sentence: Sentence, fact: Fact, hit: Hit) -> float:
    figure: Figure = sentence.figures[hit.place]
    role = sentence.role(hit.place)
    points = min(figure.digits, 5) - hit.rescaled
    if hit.kind == "value":
        return points - {"level": 0, "change": 1, "earlier": 2}[role]
    if hit.kind == "earlier":
        return points - {"level": 0.5, "change": 2, "earlier": 0}[role]
    assert fact.earlier is not None
    rises, falls = sentence.directions
    if min(fact.value, fact.earlier) >= 0 and rises != falls and rises != (fact.value > fact.earlier):
        return 0
    return points - (role != "change") * (1 if rises or falls else 3)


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
        mentions[claim.fact] = _mention(claim, facts[claim.fact])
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
        keys.append((size, fact.period_end, tuple(fact.header)))
    return keys


def _mention(claim: Claim, fact: Fact) -> Mention:
    figures = claim.sentence.figures
    spans = [
        (figures[hit.place].start, figures[hit.place].end, hit.kind.replace("earlier", "value"))
        for hit in claim.hits
    ]
    spans += header_spans(claim.sentence.lower, fact.header, min(spans)[0])
    return Mention(1.0, "quoted", min(claim.points / CERTAIN, 1.0), claim.sentence.text, sorted(spans))


def read_sentences(sentences: pa.Table) -> list[Sentence]:
    return list(map(Sentence, sentences["text"].to_pylist(), sentences["paragraph"].to_pylist()))
