"""A document's paragraphs as sentences, filtered and normalised as in the paper."""

from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document, from_records
from insightrank.text.boundaries import split_paragraph
from insightrank.text.normalise import normalise, report_year

# Beginnings of words. The paper does not list its keywords; these are the words of change and rank.
KEYWORDS = (
    "increas", "decreas", "grew", "grow", "declin", "rose", "rise", "rising", "fell", "fall", "drop",
    "improv", "reduc", "higher", "lower", "highest", "lowest", "largest", "smallest", "compared", "change",
    "unchanged", "flat", "doubl", "offset",
)  # fmt: skip

SENTENCES = pa.schema(
    [
        ("paragraph", pa.int32()),
        ("text", pa.string()),  # as written
        ("normalised", pa.string()),  # null unless `kept`
        ("kept", pa.bool_()),  # passes the paper's filter; grounded labels read the short ones too
    ]
)


@dataclass(frozen=True, slots=True)
class SentenceSettings:
    """The paper's filter: a sentence needs this length, and a number or a keyword."""

    min_characters: int = 50
    min_words: int = 10
    keywords: tuple[str, ...] = KEYWORDS


def split_sentences(
    document: Document, settings: SentenceSettings | None = None
) -> tuple[pa.Table, Counter[str]]:
    """The document's SENTENCES, and how many paragraphs and sentences the filter dropped, by reason.

    Sentences that are too short stay in the table, with `kept` false. So do all of a game's, since
    "He added six assists" has neither digit nor keyword, and a pronoun needs the sentence before it.
    """
    settings = settings or SentenceSettings()
    sentences, dropped = relevant_sentences(document, settings, ask_spacy=True)
    text = sentences["text"].combine_chunks()
    few_characters = pc.utf8_length(text).to_numpy() < settings.min_characters
    few_words = pc.count_substring(text, " ").to_numpy() + 1 < settings.min_words
    dropped["too few characters"] = int(few_characters.sum())
    dropped["too few words"] = int((few_words & ~few_characters).sum())
    kept = pa.array(~(few_characters | few_words))
    normalised = pc.if_else(kept, normalise(text, report_year(document)), None)
    return pa.table([sentences["paragraph"], text, normalised, kept], schema=SENTENCES), +dropped


def relevant_sentences(
    document: Document, settings: SentenceSettings, ask_spacy: bool
) -> tuple[pa.Table, Counter[str]]:
    """The `paragraph` and `text` of each sentence that has a number or a keyword, and counts of the rest."""

    def relevant(table: pa.Table) -> pa.Table:
        if document.kind == "game":
            return table
        pattern = "|".join([r"\d", *(rf"\b\Q{keyword}\E" for keyword in settings.keywords)])
        return table.filter(pc.match_substring_regex(table["text"], pattern, ignore_case=True))

    paragraphs = relevant(document.paragraphs)
    written = zip(paragraphs["paragraph"].to_pylist(), paragraphs["text"].to_pylist(), strict=True)
    texts = [(place, text) for place, whole in written for text in split_paragraph(whole, ask_spacy)]
    sentences = relevant(from_records(texts, pa.schema(list(SENTENCES)[:2])))
    dropped = {
        "paragraph without a number or keyword": len(document.paragraphs) - len(paragraphs),
        "no number or keyword": len(texts) - len(sentences),
    }
    return sentences, Counter(dropped)
