"""How strongly a sentence quotes a fact, in points.

A matching figure gives a point for each significant digit, since each digit makes a coincidence ten times
rarer. The header gives up to four, and nearness to the table one. The wrong role or period costs some.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from insightrank.labels.facts import Fact
from insightrank.labels.naming import Header, coverage, is_opposite, is_spelled_nearly
from insightrank.labels.rounding import EARLIER, PERCENT, VALUE
from insightrank.labels.sentence import Sentence

ENOUGH = 6.0  # points that make a quotation
HEADER_POINTS = 4.0
CONFLICT = 3.0  # lost to a wrong period, or to "diluted" for "basic"
LEAST_NAMING = 0.3  # however long one figure: a small company's deficit, loans and loss can all be one number
NAMELESS_POINTS = 7.0  # or two figures that long, under other words
AGREEMENT = 0.5  # for a second figure, or a change that is called one and goes the right way
DOUBTFUL = 1.75  # points that the figures lose to a wrong role or unit
NEAR_PARAGRAPHS = 8
MOST_DIGITS = 7


class Hit(NamedTuple):
    """A sentence's figure, by its place there, that equals one of a fact's quantities."""

    place: int
    kind: int  # VALUE, EARLIER, CHANGE or PERCENT
    doubt: float


class Claim(NamedTuple):
    """That a sentence quotes a fact, which is given by its position."""

    points: float
    sentence: Sentence
    fact: int
    hits: list[Hit]
    header: Header


def judge(sentence: Sentence, number: int, fact: Fact, hits: Sequence[Hit], prior: float = 0) -> Claim | None:
    """The claim, if it has ENOUGH points. `prior` is what the linker adds or takes away."""
    naming = fact.naming
    named, header = max([(coverage(own, sentence.terms), own) for own in naming.headers], key=itemgetter(0))
    context = coverage(naming.context, sentence.terms) * (2 if naming.is_cross else 1)
    points = prior + context + (abs(sentence.paragraph - fact.paragraph) <= NEAR_PARAGRAPHS)
    at_best = (
        sum([sentence.figures[hit.place].digits - hit.doubt + 2 * AGREEMENT for hit in hits]) - AGREEMENT
    )
    if named < 0.5 and at_best >= 3 and is_spelled_nearly(naming.label, sentence.lower):
        named, header = 0.75, {}
    is_named = named + context >= LEAST_NAMING or prior > 0 or (len(hits) > 1 and at_best >= NAMELESS_POINTS)
    if not is_named or points + at_best + HEADER_POINTS * named < ENOUGH:
        return None  # the second test only spares the closer reading below

    for_figures, chosen = _best_figures(sentence, fact, hits)
    if not chosen:
        return None
    clauses = [sentence.setting(hit.place).terms for hit in chosen]
    beside = max(coverage(header, clause) for clause in clauses) if header else named
    points += for_figures + HEADER_POINTS * (named + beside) / 2
    points -= sentence.looks_ahead
    conflicts = is_other_period(sentence, fact) + is_opposite(naming.context | header, clauses[0])
    points -= CONFLICT * conflicts
    digits = sum(min(sentence.figures[hit.place].digits, MOST_DIGITS) for hit in chosen)
    if conflicts or digits - for_figures >= DOUBTFUL or beside < named / 2:
        points -= max(prior, 0)  # the linker knows what a sentence is about, and not what each figure is
    return Claim(points, sentence, number, chosen, header) if points >= ENOUGH else None


def is_other_period(sentence: Sentence, fact: Fact) -> bool:
    """Whether the sentence names years, or spans of months, and the fact's is not among them."""
    if fact.years and sentence.years and fact.years.isdisjoint(sentence.years):
        return True
    return bool(fact.period_months and sentence.months and fact.period_months not in sentence.months)


def _best_figures(sentence: Sentence, fact: Fact, hits: Sequence[Hit]) -> tuple[float, list[Hit]]:
    """The best figure of each kind, and their points together. The earlier value only supports the others."""
    chosen: list[Hit] = []
    total = 0.0
    for points, hit in sorted([(_figure_points(sentence, fact, hit), hit) for hit in hits], key=_most_points):
        if points > 0 and all(hit.place != other.place and hit.kind != other.kind for other in chosen):
            chosen.append(hit)
            total += points
    if all(hit.kind == EARLIER for hit in chosen):
        return 0, []
    if len(chosen) > 1:
        total += AGREEMENT
    elif sentence.figures[chosen[0].place].digits == 1 and chosen[0].kind != PERCENT:
        total -= 0.5
    elif chosen[0].kind != VALUE and sentence.setting(chosen[0].place).has_amounts:
        total -= 1  # "rose $193 million, or 16%": the amount would match too, were this its row
    return total, chosen


def _most_points(scored: tuple[float, Hit]) -> tuple[float, int]:
    return -scored[0], scored[1].kind


def _figure_points(sentence: Sentence, fact: Fact, hit: Hit) -> float:
    role, year, *_ = sentence.setting(hit.place)
    points = min(sentence.figures[hit.place].digits, MOST_DIGITS) - hit.doubt
    if year and len(fact.years) == 1 and (year in fact.years) == (hit.kind == EARLIER):
        points -= CONFLICT
    if hit.kind in (VALUE, EARLIER):
        if role == "change" and not (fact.naming.is_movement or fact.earlier == 0):
            return points - (1 if hit.kind == VALUE else 2)
        return points - 2 * (role == "earlier" and hit.kind == VALUE and not fact.naming.is_cross)
    rises, falls = sentence.directions
    if (rises - falls) * fact.direction < 0:
        return 0
    if role == "change":
        return points + AGREEMENT * (rises != falls and not sentence.setting(hit.place).has_amounts)
    return points - (1.5 if rises or falls else 3)
