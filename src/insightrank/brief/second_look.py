"""A looser search for the few changes that a brief is about to call unmentioned.

Training labels must be precise, and so they miss some mentions. "No mention found" must miss few.
"""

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

    def has_figure(self, story: Story) -> bool:
        """Whether the text gives the figure at all, perhaps under words that the row does not use."""
        return any(
            figure.digits >= TELLING_DIGITS or figure.value in _amounts(story)
            for _, figure in self._figures(story)
        )

    def _by_figure(self, story: Story) -> Row | None:
        wanted = strong_terms(terms(story.name.lower()))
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
        header = header_of(story.label)
        needed = set(needed_terms(header))
        year = str(story.lead.insight["period_end"] or "")[:4]
        fits = []
        for sentence in self.sentences:
            if needed and needed <= sentence.terms and _tells_a_change(sentence, year):
                spans = header_spans(sentence.lower, header, 0)
                if spans and needed <= terms(sentence.lower[spans[0][0] : spans[0][1]]):
                    merit = len(header.keys() & sentence.terms), year in sentence.years, -spans[0][0]
                    fits.append((merit, _said("named", sentence, spans)))
        return max(fits, key=lambda fit: fit[0])[1] if fits else None

    def _figures(self, story: Story) -> list[tuple[Sentence, Figure]]:
        amounts, is_rate = _amounts(story), story.lead.unit == "percent"
        return [
            (sentence, figure)
            for sentence in self.sentences
            for figure in sentence.figures
            if (figure.unit in ("percent", "points")) == is_rate
            and any(abs(figure.value - amount) <= figure.step / 2 for amount in amounts)
        ]


def _tells_a_change(sentence: Sentence, year: str) -> bool:
    if not any(sentence.directions) or HYPOTHETICAL.search(f" {sentence.lower}"):
        return False
    return (not sentence.years or year in sentence.years) if sentence.figures else sentence.explains


def _amounts(story: Story) -> list[float]:
    return [amount for change in story.changes for amount in (abs(change.new), change.size) if amount]


def _said(state: str, sentence: Sentence, spans: list[tuple[int, int, str]]) -> Row:
    marks = [dict(zip(("start", "end", "kind"), span, strict=True)) for span in spans]
    return {"state": state, "sentence": sentence.text, "spans": marks}
