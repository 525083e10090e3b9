"""An importance label for each insight, from what its document's text says."""

from dataclasses import dataclass
from typing import Literal

import pyarrow as pa

from insightrank.document import Document
from insightrank.errors import InputError
from insightrank.labels.facts import find_facts
from insightrank.labels.grounded import quoted_mentions
from insightrank.labels.schema import Mention, labels_table
from insightrank.labels.sentence import LONGEST_SENTENCE, Sentence
from insightrank.text.normalise import normalise, report_year
from insightrank.text.sentences import SentenceSettings, relevant_sentences
from insightrank.workers import on_one_thread

METHODS = ("grounded", "similarity")
HEADER_WEIGHTS = {"s": 0.0, "h": 1.0, "s+h": 0.5}


@dataclass(frozen=True, slots=True)
class LabelSettings:
    method: Literal["grounded", "similarity"] = "grounded"
    similarity: Literal["s", "h", "s+h"] = "s+h"  # which of the paper's functions

    def __post_init__(self) -> None:
        for name, allowed in (("method", METHODS), ("similarity", tuple(HEADER_WEIGHTS))):
            if getattr(self, name) not in allowed:
                raise InputError(f"label.{name} is {getattr(self, name)!r}; use one of {', '.join(allowed)}")


def label_insights(
    document: Document, insights: pa.Table, sentences: pa.Table, settings: LabelSettings | None = None
) -> pa.Table:
    """LABELS for a document's INSIGHTS, given its SENTENCES."""
    return labels_table(_mentions(document, insights, sentences, settings or LabelSettings()))


def find_evidence(document: Document, insights: pa.Table) -> pa.Table:
    """Grounded LABELS straight from a document. It never needs spaCy, which only the pipeline installs."""
    return labels_table(find_mentions(document, insights))


def find_mentions(document: Document, insights: pa.Table) -> list[Mention]:
    """The same as records, for a brief."""
    if document.kind == "filing":
        return _linked(document, insights)
    sentences, _ = relevant_sentences(document, SentenceSettings(), ask_spacy=False)
    return _mentions(document, insights, sentences, LabelSettings())


def _mentions(
    document: Document, insights: pa.Table, sentences: pa.Table, settings: LabelSettings
) -> list[Mention]:
    if document.kind == "filing" and settings.method == "grounded":
        return _linked(document, insights)
    if not (len(insights) and len(sentences)):
        return [Mention()] * len(insights)
    if document.kind == "game":
        from insightrank.labels.games import game_mentions  # its patterns take longer to compile than to run

        return game_mentions(document, insights, sentences["text"].to_pylist(), settings.method == "grounded")
    if settings.method == "grounded":
        return _grounded(document, insights, sentences)
    return _similar(document, insights, sentences.filter(sentences["kept"]), settings)


def _linked(document: Document, insights: pa.Table) -> list[Mention]:
    """The linker needs every sentence under its headings, so it splits the paragraphs itself."""
    from insightrank.labels.filings import filing_mentions
    from insightrank.labels.linker.model import load_linker

    with on_one_thread():
        return filing_mentions(document, insights, load_linker()) if len(insights) else []


def _grounded(document: Document, insights: pa.Table, sentences: pa.Table) -> list[Mention]:
    facts, places = find_facts(document, insights)
    written = zip(sentences["text"].to_pylist(), sentences["paragraph"].to_pylist(), strict=True)
    read = [Sentence(text, paragraph) for text, paragraph in written if len(text) <= LONGEST_SENTENCE]
    mentions = quoted_mentions(facts, read)
    return [mentions.get(place, Mention()) for place in places]


def _similar(
    document: Document, insights: pa.Table, sentences: pa.Table, settings: LabelSettings
) -> list[Mention]:
    from insightrank.labels.similarity import most_similar  # keeps SciPy out of `rank`

    if not len(sentences):
        return [Mention()] * len(insights)
    year = report_year(document)
    scores, best = most_similar(
        normalise(insights["description"].combine_chunks(), year),
        normalise(insights["header"].combine_chunks(), year),
        insights["table"].to_numpy(),
        sentences["normalised"].combine_chunks(),
        HEADER_WEIGHTS[settings.similarity],
    )
    texts = sentences["text"].take(best).to_pylist()
    return [
        Mention(score, None, score, text if score else None)
        for score, text in zip(scores.tolist(), texts, strict=True)
    ]
