"""A looser search for the few changes that a brief is about to call unmentioned.

Training labels must be precise, and so they miss some mentions. "No mention found" must miss few.
"""

import re
from functools import cached_property

from insightrank.brief.model import Row
from insightrank.brief.stories import Story
from insightrank.labels.figures import Figure
from insightrank.labels.headers import header_of, header_spans, needed_terms, strong_terms, terms
from insightrank.labels.named import HYPOTHETICAL
from insightrank.labels.sentence import Sentence
from insightrank.read.document import Document
from insightrank.text.sentences import SentenceSettings, relevant_sentences

TELLING_DIGITS = 3  # a figure this long quotes a row whose name shares a word with its sentence
NEARBY = 25  # characters on either side of a label's words, within which the rest must be
BORROWING = re.compile(r"\b(?:notes? payable|loans? payable|credit|commercial paper)\b")
WORDS_NEEDED = {1: 2, 2: 1, 3: 1}  # by the figure's digits; a longer one needs none


class SecondLook:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def sentences(self) -> list[Sentence]:
        found, _ = relevant_sentences(self.document, SentenceSettings(), ask_spacy=False)
        return [Sentence(text, 0) for text in found["text"].to_pylist()]

    def mention(self, story: Story) -> Row | None:
        """The `state`, `sentence` and `spans` of a sentence that gives the figure or speaks of the change."""
        return self._by_figure(story) or self._by_name(story)

    def is_silent(self, story: Story) -> bool:
        """Whether the text has nothing that could be about the change, even under other words."""
        has_figure = any(
            figure.digits >= TELLING_DIGITS or figure.value in _amounts(story)
            for _, figure in self._figures(story)
        )
        return not (has_figure or self._by_figure(story) or self._naming(story))

    def _by_figure(self, story: Story) -> Row | None:
        wanted = strong_terms(terms(BORROWING.sub(r"\g<0> debt", story.name.lower())))
        fits = [
            (len(wanted & sentence.terms), figure.digits, sentence, figure)
            for sentence, figure in self._figures(story)
        ]
        fits = [fit for fit in fits if fit[0] >= WORDS_NEEDED.get(fit[1], 0)]
        if not fits:
            return None
        shared, digits, sentence, figure = max(fits, key=lambda fit: fit[:2])
        quotes = digits >= TELLING_DIGITS + 2 * (not shared) and bool(story.lead.new)
        spans = [(figure.start, figure.end, "value")] if quotes else []
        return _said(
            "quoted" if quotes else "named",
            sentence,
            spans + header_spans(sentence.lower, wanted, figure.start),
        )

    def _by_name(self, story: Story) -> Row | None:
        header, year = header_of(story.label), _year(story)
        fits = []
        for sentence in filter(_tells_a_change, self._naming(story)):
            spans = header_spans(sentence.lower, header, 0)
            start, end, _ = spans[0] if spans else (0, 0, "")
            if terms(sentence.lower[max(0, start - NEARBY) : end + NEARBY]).issuperset(needed_terms(header)):
                merit = len(header.keys() & sentence.terms), year in sentence.years, -start
                fits.append((merit, _said("named", sentence, spans)))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None

    def _naming(self, story: Story) -> list[Sentence]:
        """The sentences about the period that have all the telling words of the row's label."""
        needed, year = set(needed_terms(header_of(story.label))), _year(story)
        return [
            each for each in self.sentences if needed and needed <= each.terms and _may_report(each, year)
        ]

    def _figures(self, story: Story) -> list[tuple[Sentence, Figure]]:
        amounts, is_rate = _amounts(story), story.lead.unit == "percent"
        return [
            (sentence, figure)
            for sentence in self.sentences
            for figure in sentence.figures
            if (figure.unit in ("percent", "points")) == is_rate
            and any(abs(figure.value - amount) <= figure.step / 2 for amount in amounts)
        ]


def _year(story: Story) -> str:
    return str(story.lead.insight["period_end"] or "")[:4]


def _may_report(sentence: Sentence, year: str) -> bool:
    if HYPOTHETICAL.search(f" {sentence.lower}"):
        return False
    return year in (sentence.years or {year}) if sentence.figures else _tells_a_change(sentence)


def _tells_a_change(sentence: Sentence) -> bool:
    moves = any(sentence.directions) or "activities" in sentence.lower
    return (moves or sentence.explains) if sentence.figures else (moves and sentence.explains)


def _amounts(story: Story) -> list[float]:
    return [amount for change in story.changes for amount in (abs(change.new), change.size) if amount]


def _said(state: str, sentence: Sentence, spans: list[tuple[int, int, str]]) -> Row:
    marks = [dict(zip(("start", "end", "kind"), span, strict=True)) for span in spans]
    return {"state": state, "sentence": sentence.text, "spans": marks}
