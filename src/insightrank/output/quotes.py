"""The document's own words on an item: its sentences, and the paragraphs that they stand in."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from insightrank.brief.items import Item
from insightrank.document import Document
from insightrank.labels.schema import Span
from insightrank.text.boundaries import split_paragraph
from insightrank.text.outline import Paragraph, outline

Pieces = list[tuple[str, str]]  # of a text, each with the kind of match that it is, or ""


class Passage(NamedTuple):
    headings: list[str]  # outermost first
    paragraphs: list[Pieces]


def marked(sentence: str, spans: Sequence[Span]) -> Pieces:
    """`sentence`, cut at its `spans`."""
    pieces, done = [], 0
    for start, end, kind in sorted(spans):
        if start >= done:
            pieces += [(sentence[done:start], ""), (sentence[start:end], kind)]
            done = end
    return [piece for piece in (*pieces, (sentence[done:], "")) if piece[0]]


def quotes(item: Item) -> list[Pieces]:
    """The evidence, and the explanation with its cause marked. Where one holds the other, they are one."""
    if not (item.mention and item.sentence):
        return []
    spans, explanation = list(item.mention.spans), item.explanation
    if not (explanation and item.mention.cause):
        return [marked(item.sentence, spans)]
    start, end = item.mention.cause
    if not explanation.startswith(item.sentence):
        return [marked(item.sentence, spans), marked(explanation, [(start, end, "cause")])]
    edges = [start, *(edge for span in sorted(spans) if start <= span[0] < end for edge in span[:2]), end]
    return [
        marked(
            explanation,
            [
                *spans,
                *((*gap, "cause") for gap in zip(edges[::2], edges[1::2], strict=True) if gap[0] < gap[1]),
            ],
        )
    ]


class Passages:
    """Finds where in a document's running text a quotation stands."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def around(self, quotations: Sequence[str]) -> list[Passage]:
        """The paragraphs of each of `quotations`, under their headings. Two in one paragraph share it."""
        spans: list[tuple[int, int]] = []
        for quotation in quotations:  # one that the text repeats is sought first after the one before it
            spans += self._find(quotation, spans[-1][0] if spans else 0)
        paragraphs, starts = self._paragraphs, self._starts
        places: set[int] = set()
        for start, end in spans:
            first, last = (bisect_right(starts, edge) - 1 for edge in (start, end - 1))
            places.update(range(first, last + 1))
            lead = next((n for n in range(first, -1, -1) if not paragraphs[n].is_bullet), first)
            places.add(lead if paragraphs[lead].block == paragraphs[first].block else first)
        passages: dict[tuple[str, ...], list[Pieces]] = {}
        for place in sorted(places):
            own, at = paragraphs[place], starts[place]
            inside = [(max(start - at, 0), end - at, "quoted") for start, end in spans if end > at]
            # HTML gives headings no level, so only those that stand together above the text are sure.
            headings = (own.section, *self._headings(own))
            passages.setdefault(headings, []).append(marked(own.text, inside))
        return [Passage([*dict.fromkeys(filter(None, names))], own) for names, own in passages.items()]

    def _find(self, quotation: str, after: int) -> list[tuple[int, int]]:
        """A quotation may end in the rows of a table, and is then found by its first sentence."""
        first = split_paragraph(quotation, ask_spacy=False)[0]
        for words in (quotation, first, "".join(first.partition(":")[:2])):
            for start in (self._text.find(words, after), self._text.find(words)):
                if start >= 0:
                    return [(start, start + len(words))]
        return []

    def _headings(self, own: Paragraph) -> list[str]:
        """Its nearest heading, and those directly above that."""
        if not own.headings:
            return []
        rows = self.document.paragraphs.slice(0, own.block).slice(max(0, own.block - len(own.headings) + 1))
        above = []
        for row, name in zip(reversed(rows.to_pylist()), own.headings[-2::-1], strict=False):
            if row["text"] != name:
                break
            above.append(name)
        return [*reversed(above), own.headings[-1]]

    @cached_property
    def _paragraphs(self) -> list[Paragraph]:
        return list(outline(self.document, lambda _: False))

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(own.text) + 1 for own in self._paragraphs), initial=0))

    @cached_property
    def _text(self) -> str:
        return " ".join(own.text for own in self._paragraphs)
