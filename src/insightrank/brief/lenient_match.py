"""A looser search for the few changes that a brief is about to call unmentioned.

Training labels must be precise, and so they miss some mentions. "No mention found" must miss few.
"""

import re
from collections.abc import Set
from functools import cached_property

from insightrank.brief.stories import Story
from insightrank.document import Document
from insightrank.labels.named import HYPOTHETICAL
from insightrank.labels.naming import (
    header_of,
    header_spans,
    is_another_item,
    needed_terms,
    strong_terms,
    terms,
)
from insightrank.labels.schema import Mention, Span
from insightrank.labels.sentence import EXPLAINS, FALL, MOVE, RISE, Sentence
from insightrank.text.sentences import SentenceSettings, relevant_sentences

TELLING_DIGITS = 3  # a figure this long quotes a row whose name shares a word with its sentence
NEARBY = 60  # characters on either side of a label, within which a word of change is about it
OPENING = 12  # characters of a sentence, within which its subject starts
BORROWING = re.compile(r"\b(?:notes? payable|loans? payable|credit|commercial paper)\b")
# What may stand on either side of an item's name. Any other word makes it another item's: "taxable income".
OPENS_NAME = re.compile(
    rf"(?:^|[^\w ]|\d|\b(?:the|our|its|s|in|of|by|to|as|and|for|total|consolidated|net|{MOVE})) ?$"
)
CLOSES_NAME = re.compile(
    r"$| ?[^\w -]| (?:in|for|of|from|at|to|by|and|as(?! a (?:percent|%))|during|due|was|were|which|primarily"
    rf"|expenses?|costs?|activit\w+|\w+ed|\w+ing|{MOVE})\b"
)


class LenientMatch:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def sentences(self) -> list[Sentence]:
        found, _ = relevant_sentences(self.document, SentenceSettings(), ask_spacy=False)
        return [Sentence(text, 0) for text in found["text"].to_pylist()]

    def mention(self, story: Story) -> Mention | None:
        """A sentence that gives the figure or speaks of the change."""
        return self._by_figure(story) or self._by_name(story)

    def is_silent(self, story: Story) -> bool:
        """Whether the text has nothing that could be about the change, even under other words."""
        wanted = _wanted(story)
        for sentence, place in self._figures(story):
            figure, shared = sentence.figures[place], len(wanted & sentence.terms)
            if figure.digits + shared >= TELLING_DIGITS or figure.value in _amounts(story):
                return False
        return not self._naming(story)

    def _by_figure(self, story: Story) -> Mention | None:
        wanted = _wanted(story)
        fits = [
            (len(wanted & sentence.terms), sentence.figures[place].digits, sentence, place)
            for sentence, place in self._figures(story)
            if _quotes(story, wanted, sentence, place)
        ]
        if not fits:
            return None
        _, _, sentence, place = max(fits, key=lambda fit: fit[:2])
        figure = sentence.figures[place]
        spans = header_spans(sentence.lower, wanted, figure.start)
        if not story.lead.new:  # the figure is last year's
            return _said("named", sentence, spans)
        return _said("quoted", sentence, [(figure.start, figure.end, "value"), *spans])

    def _by_name(self, story: Story) -> Mention | None:
        header, year = header_of(story.label), _year(story)
        fits = []
        for sentence in filter(_tells_a_change, self._naming(story)):
            spans = header_spans(sentence.lower, header, 0)
            if (
                spans
                and year in (sentence.years or {year})
                and _is_what_moved(story, sentence, *spans[0][:2])
            ):
                merit = len(header.keys() & sentence.terms), year in sentence.years, -spans[0][0]
                fits.append((merit, _said("named", sentence, spans)))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None

    def _naming(self, story: Story) -> list[Sentence]:
        """The sentences about the period that have all the telling words of the row's label."""
        needed, year = set(needed_terms(header_of(story.label))), _year(story)
        return [
            each for each in self.sentences if needed and needed <= each.terms and _may_report(each, year)
        ]

    def _figures(self, story: Story) -> list[tuple[Sentence, int]]:
        """The figures that equal the story's amount or its change, each as a sentence and a place in it."""
        amounts, is_rate = _amounts(story), story.lead.unit == "percent"
        return [
            (sentence, place)
            for sentence in self.sentences
            for place, figure in enumerate(sentence.figures)
            if (figure.unit in ("percent", "points")) == is_rate
            and any(abs(figure.value - amount) <= figure.step / 2 for amount in amounts)
        ]


def _wanted(story: Story) -> Set[str]:
    return strong_terms(terms(BORROWING.sub(r"\g<0> debt", story.name.words.lower())))


def _quotes(story: Story, wanted: Set[str], sentence: Sentence, place: int) -> bool:
    """The shorter a figure, the more of the row's name must stand by it."""
    figure, shared = sentence.figures[place], wanted & sentence.terms
    if figure.digits >= TELLING_DIGITS:
        return bool(shared) or figure.digits >= TELLING_DIGITS + 2
    needed = set(needed_terms(header_of(story.label)))
    beside = needed & sentence.setting(place).terms
    is_amount = figure.unit in ("money", "percent", "points")
    return is_amount and 2 * len(beside) > len(needed) and _may_report(sentence, _year(story))


def _is_what_moved(story: Story, sentence: Sentence, start: int, end: int) -> bool:
    """Whether the words from `start` to `end` are the row's whole name, said to move or to explain."""
    text, header = sentence.lower, header_of(story.label)
    name = terms(text[start:end])
    if not name.issuperset(needed_terms(header)) or is_another_item(header, name):
        return False
    if not (OPENS_NAME.search(text, max(0, start - NEARBY), start) and CLOSES_NAME.match(text, end)):
        return False
    near = text[max(0, start - NEARBY) : end + NEARBY]
    rises, falls = RISE.search(near), FALL.search(near)
    if rises or falls:
        return bool(rises if abs(story.lead.new) > abs(story.lead.old) else falls) or story.lead.new < 0
    cause = EXPLAINS.search(text)
    if not cause:
        return False
    return (start < OPENING and end < cause.start()) or (cause.end() <= start and any(sentence.directions))


def _year(story: Story) -> str:
    return str(story.lead.insight.period_end or "")[:4]


def _may_report(sentence: Sentence, year: str) -> bool:
    if HYPOTHETICAL.search(f" {sentence.lower}"):
        return False
    return year in (sentence.years or {year}) if sentence.figures else _tells_a_change(sentence)


def _tells_a_change(sentence: Sentence) -> bool:
    moves = any(sentence.directions) or "activities" in sentence.lower
    return (moves or sentence.explains) if sentence.figures else (moves and sentence.explains)


def _amounts(story: Story) -> list[float]:
    return [amount for change in story.changes for amount in (abs(change.new), change.size) if amount]


def _said(state: str, sentence: Sentence, spans: list[Span]) -> Mention:
    return Mention(state=state, sentence=sentence.text, spans=spans)
