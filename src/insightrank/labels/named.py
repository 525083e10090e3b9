"""Sentences that name an item and speak of its change, without quoting this period's figure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from insightrank.labels.claims import is_other_period
from insightrank.labels.facts import Fact
from insightrank.labels.naming import (
    coverage,
    header_spans,
    is_another_item,
    is_opposite,
    strong_terms,
    terms,
)
from insightrank.labels.schema import Mention
from insightrank.labels.sentence import FALL, RISE, Sentence

# All of these read lower-case text. What moved stands before a verb, and after a noun or an adjective.
MOVED = re.compile(
    r" (?:(?P<noun>(?:increase|decrease|decline|growth|reduction|improvement|rise|drop)s?"
    r"(?: of [^;]{1,30}?)? in|(?:higher|lower)(?= (?!of ))|reduced)|(?P<either>increased|decreased|improved)"
    r"|declined|grew|rose|fell|dropped"
    r"|(?:was|were|remained) (?:\w+ly )?(?:up|down|flat|unchanged|consistent)) ?"
)
HYPOTHETICAL = re.compile(
    r" (?:may(?! \d)|could|would|might|will|can|cannot|if|expects?|should|must|objective|risks?"
    r"|following tables?|likely|normally|typically|historically|forecasted) "
)
PHRASE_END = re.compile(
    r"[;:•($]|\d\b|\. | (?:due|was|were|is|are|while|which|that|because|as|by|primarily|mainly|driven|offset"
    r"|partially|resulting|resulted|reflect\w*|during|compared|associated|related|including|with|higher|lower"
    r"|(?:in|de)creas\w+|for the|in (?:the|fiscal))\b"
)
ASIDE = re.compile(r"\([a-z ]+\)")  # "income (expense), net" is one phrase
PERIOD = re.compile(r" (?:for|in|during|as of|at) (?:the |fiscal )?(?:[\w-]+,? ){0,6}?\d{4},?$")
CONJUNCTION = re.compile(r",? and |, | as well as ")
OWN_AMOUNT = re.compile(r"(?:(?:by|to|from|approximately|about|of) )*\$")
UNNAMEABLE = re.compile(r"^(?:as an? )?(?:%|percent\w*) of|\bbeginning\b|(?<!and )\bother(?:, net)?$")
REACH = 120  # characters
MOST_SUBJECTS = 100  # weighed for one fact, so that cost stays linear in the text
MATCH = 0.3  # below every quotation's
DEFERRED_TAX = terms("deferred tax")


class Subject(NamedTuple):
    """What a sentence says has moved."""

    sentence: Sentence
    place: int
    terms: set[str]
    direction: int  # 1 up, -1 down, 0 unsaid


Item = TypeVar("Item", Subject, Sentence)


class Index(Generic[Item]):
    """Subjects or sentences, found by their terms."""

    def __init__(self, items: list[Item]) -> None:
        self._items: list[Item] = items
        self._places: dict[str, set[int]] = defaultdict(set)
        for place, item in enumerate(items):
            for term in item.terms:
                self._places[term].add(place)

    def having(self, needed: list[str]) -> list[Item]:
        places = set.intersection(*[self._places[term] for term in needed])
        return [self._items[place] for place in sorted(places)[:MOST_SUBJECTS]]


def named_mentions(
    facts: Sequence[Fact], wanted: Iterable[int], sentences: Sequence[Sentence]
) -> dict[int, Mention]:
    """The best such sentence for each of the `wanted` facts that has one."""
    subjects = [subject for sentence in sentences for subject in _subjects(sentence)]
    priced = [
        sentence for sentence in sentences if any(figure.unit == "money" for figure in sentence.figures)
    ]
    moved, stated = Index(subjects), Index(priced)
    mentions = {}
    for number in wanted:
        fact = facts[number]
        needed = fact.naming.needed
        if not (needed and _can_be_named(fact)):
            continue
        if mention := _best(fact, moved.having(needed)) or _last_amount(fact, stated):
            mentions[number] = mention
    return mentions


def _can_be_named(fact: Fact) -> bool:
    """A row that held has no change to name, and "% of sales" or "Other" is not the item in its header."""
    return fact.value != fact.earlier and not UNNAMEABLE.search(fact.naming.label.lower())


def _last_amount(fact: Fact, priced: Index[Sentence]) -> Mention | None:
    """Of an item that has mostly gone, the earlier amount is the change, and is what a writer gives."""
    earlier = abs(fact.earlier or 0)
    if fact.unit == "percent" or abs(fact.value) >= earlier / 2:
        return None
    for sentence in priced.having(fact.naming.needed):
        for place, figure in enumerate(sentence.figures):
            scales = {1} if figure.scaled else {1, fact.scale or 1}
            is_equal = any(abs(figure.value - earlier / scale) < figure.step for scale in scales)
            if is_equal and sentence.setting(place).terms.issuperset(fact.naming.needed):
                spans = header_spans(sentence.lower, fact.naming.headers[0], figure.start)
                return Mention(0.0, "named", MATCH, sentence.text, spans)
    return None


def _subjects(sentence: Sentence) -> Iterator[Subject]:
    text = f" {ASIDE.sub(lambda aside: ' ' * len(aside[0]), sentence.lower)}"
    for count, moved in enumerate(MOVED.finditer(text)):
        if not count and HYPOTHETICAL.search(text):
            return
        direction = bool(RISE.search(moved[0])) - bool(FALL.search(moved[0]))
        phrases = []
        if moved["noun"] or moved["either"]:
            phrases.append(PHRASE_END.split(text[moved.end() : moved.end() + REACH], maxsplit=1)[0])
        # "Rent rose $3 million" quotes some other rent, or it would have been found to quote this one.
        if not (moved["noun"] or OWN_AMOUNT.match(text, moved.end())):
            before = PERIOD.sub("", text[max(moved.start() - REACH, 0) : moved.start()])
            phrases.append(PHRASE_END.split(before)[-1])
        for phrase in phrases:
            for item in dict.fromkeys([phrase, *CONJUNCTION.split(phrase)]):
                yield Subject(sentence, moved.start(), terms(item), direction)


def _best(fact: Fact, subjects: list[Subject]) -> Mention | None:
    """Of the subjects that hold the header, the closest that is not about something narrower."""
    header, context = fact.naming.headers[0], fact.naming.context
    # The rows of a deferred tax table borrow the names of the items that give rise to them.
    is_tax = context.keys() >= DEFERRED_TAX
    allowed = len(strong_terms(set(fact.naming.needed))) - 1
    ranked = []
    for subject in subjects:
        extra = len(strong_terms(subject.terms - header.keys() - context.keys()))
        if extra > allowed or (is_tax and not subject.terms >= DEFERRED_TAX):
            continue
        if is_another_item(header, subject.terms):
            continue
        sentence = subject.sentence
        is_contrary = subject.direction * fact.direction < 0 and not fact.naming.is_movement
        if is_contrary or is_other_period(sentence, fact) or is_opposite(header, subject.terms):
            continue
        fit = coverage(header, subject.terms) + coverage(context, sentence.terms) - extra / 2
        ranked.append((fit, sentence.explains, -abs(sentence.paragraph - fact.paragraph), subject))
    if not ranked:
        return None
    sentence, place, *_ = max(ranked, key=lambda entry: entry[:3])[3]
    return Mention(0.0, "named", MATCH, sentence.text, header_spans(sentence.lower, header, place))
