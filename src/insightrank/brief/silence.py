"""The strict tests before a brief says that a text passes a change over."""

from functools import cached_property
from typing import NamedTuple

import pyarrow.compute as pc

from insightrank.brief.stories import Story
from insightrank.document import Document
from insightrank.labels.naming import header_of, needed_terms, terms
from insightrank.parse.periods import YEAR
from insightrank.parse.quoted_figures import find_figures
from insightrank.ranking.features.repeats import in_discussion
from insightrank.text.boundaries import split_paragraph

TELLS = (
    r"(?i)[$€£¥] ?\(?\d|\d ?(?:%|percent)|\b(?:(?:in|de)creas|higher|lower|declin|grew|growth|driven|offset)"
)
ENOUGH_TERMS = 2
SHORT_DISCUSSION = 15  # sentences; a shorter one only points to another document


class Said(NamedTuple):
    text: str
    terms: set[str]
    is_discussion: bool


class Silence:
    """The linker looks for the sentence about a change. This looks for any with its name or figure."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def passes_over(self, story: Story) -> bool:
        """Nothing in the whole text touches on it."""
        return _states(story) == {"none"} and not self._names(story, self._sentences)

    def leaves_unexplained(self, story: Story) -> bool:
        """Management's discussion does not name it, and no other part gives its figure."""
        discussion = [own for own in self._sentences if own.is_discussion]
        is_untold = _states(story) <= {"none", None} and len(discussion) >= SHORT_DISCUSSION
        return is_untold and not self._names(story, discussion)

    def _names(self, story: Story, sentences: list[Said]) -> bool:
        wanted = name_terms(story)
        if any(len(wanted & own.terms) >= min(ENOUGH_TERMS, len(wanted)) for own in sentences) or not wanted:
            return True
        return any(_has_figure(own.text, story) for own in self._sentences if wanted & own.terms)

    @cached_property
    def _sentences(self) -> list[Said]:
        """Those of the paragraphs that give a figure or tell a change."""
        telling = self.document.paragraphs.filter(pc.match_substring_regex(pc.field("text"), TELLS))
        paragraphs = zip(telling["text"].to_pylist(), in_discussion(telling["section"]), strict=True)
        return [
            Said(own, terms(own), is_discussion)
            for text, is_discussion in paragraphs
            for own in split_paragraph(text, ask_spacy=False)
        ]


def name_terms(story: Story) -> set[str]:
    return set(needed_terms(header_of(story.label or story.name.core)))


def _states(story: Story) -> set[str | None]:
    return {own.insight.mention.state if own.insight.mention else "no text" for own in story.changes}


def _has_figure(sentence: str, story: Story) -> bool:
    """The story's amount or its change, in a sentence that is not about other years only."""
    end, years = story.lead.insight.period_end, YEAR.findall(sentence)
    if end and years and max(map(int, years)) < end.year - 1:
        return False
    sizes = [abs(size) for own in story.changes for size in (own.new, own.size)]
    figures = (own for own in find_figures(sentence.lower()) if own.unit == "money")
    return any(abs(own.value - size) <= own.step / 2 for own in figures for size in sizes)
