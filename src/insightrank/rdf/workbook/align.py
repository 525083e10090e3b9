"""Sentences and highlights to record-sentence pairs, with a note on whatever does not line up."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz import fuzz, process

from insightrank.rdf.entries import Annotation, Entry
from insightrank.rdf.pivot import Pivot
from insightrank.rdf.table import TITLE
from insightrank.rdf.workbook.read import Annotated

TOKEN = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?|[^\W\d_]+")
NUMBER_WORDS = {
    word: str(number)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve",
        "no first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    )
    for number, word in enumerate(words.split())
}
FILLER = frozenset({"the", "of", "and", "a", "an", "in", "at", "for", "to", "st", "nd", "rd", "th"})
LIKENESS = 75  # out of 100, from which two words count as one: "Germany" and "German"
ENOUGH = 1 / 3  # of a value's words and figures; people shorten names and dates


def align(pivot: Pivot, rows: Sequence[Annotated], say: Callable[[str], None]) -> Iterator[Entry]:
    """An entry for each sentence with highlights. `say` gets each doubt, beginning with its row."""
    table = pivot.table
    names = [*table.names, TITLE]
    for number, (row, (line, sentence, marked)) in enumerate(zip(table.rows, rows, strict=True)):
        texts = [*row, table.title]
        nodes = {node for node in marked if texts[node]}
        if not sentence:
            if columns := ", ".join(names[node] for node in sorted(marked)):
                say(f"row {line}: highlights without a sentence ({columns})")
            continue
        if not nodes:
            say(f"row {line}: a sentence without highlights: {sentence!r}")
            continue
        for node in sorted(marked):
            if not texts[node]:
                say(f"row {line}: the highlighted cell under {names[node]!r} is empty")
            elif not seems_used(texts[node], sentence):
                say(f"row {line}: the sentence does not seem to use {texts[node]!r} ({names[node]})")
        entry, extended = pivot.connect(row, nodes)
        entry.annotations.append(Annotation(sentence))
        highlighted = [names[node] for node in sorted(nodes)]
        entry.fields |= {"row": number, "highlighted": highlighted, "subtree_was_extended": extended}
        yield entry


def seems_used(value: str, sentence: str) -> bool:
    """Whether enough of the value's words (nearly) and figures (exactly) are in the sentence."""
    said = _tokens(sentence)
    wanted = [token for token in _tokens(value) if token not in FILLER]
    found = sum(
        token in said
        or (
            token.isalpha()
            and bool(process.extractOne(token, said, scorer=fuzz.ratio, score_cutoff=LIKENESS))
        )
        for token in wanted
    )
    return found >= ENOUGH * len(wanted)


def _tokens(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    tokens = (NUMBER_WORDS.get(token, token) for token in TOKEN.findall(plain))
    return [f"{float(token.replace(',', '')):.15g}" if token[0].isdecimal() else token for token in tokens]
