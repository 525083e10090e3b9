"""The strict test before a brief says that a text passes a change over."""

from functools import cached_property

import pyarrow.compute as pc

from insightrank.brief.stories import Story
from insightrank.document import Document
from insightrank.labels.naming import header_of, needed_terms, terms
from insightrank.parse.quoted_figures import find_figures
from insightrank.text.boundaries import split_paragraph

TELLS = (
    r"(?i)[$€£¥] ?\(?\d|\d ?(?:%|percent)|\b(?:(?:in|de)creas|higher|lower|declin|grew|growth|driven|offset)"
)
ENOUGH_TERMS = 2


class Silence:
    """The linker looks for the sentence about a change. This looks for any with its name or figure."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def passes_over(self, story: Story) -> bool:
        if not all(own.insight.mention and own.insight.mention.state == "none" for own in story.changes):
            return False
        wanted = set(needed_terms(header_of(story.label or story.name.core)))
        enough = min(ENOUGH_TERMS, len(wanted))
        if not wanted:
            return False
        sizes = [abs(size) for own in story.changes for size in (own.new, own.size)]
        for sentence, said in self._sentences:
            shared = len(wanted & said)
            if shared >= enough:
                return False
            if shared and _has_figure(sentence, sizes):
                return False
        return True

    @cached_property
    def _sentences(self) -> list[tuple[str, set[str]]]:
        """Those of the paragraphs that give a figure or tell a change."""
        texts = self.document.paragraphs["text"]
        telling = texts.filter(pc.match_substring_regex(texts, TELLS)).to_pylist()
        return [(own, terms(own)) for text in telling for own in split_paragraph(text, ask_spacy=False)]


def _has_figure(sentence: str, sizes: list[float]) -> bool:
    figures = (own for own in find_figures(sentence.lower()) if own.unit == "money")
    return any(abs(own.value - size) <= own.step / 2 for own in figures for size in sizes)
