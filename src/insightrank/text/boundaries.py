"""Where sentences end.

Most full stops are plain: they follow a figure or an ordinary word. Those are cut by pattern, and spaCy, whose
tokenizer is the slowest step from a filing to its labels, reads only the pieces that still hold a doubtful one.
"""

import re
from functools import cache
from typing import Any

ABBREVIATIONS = (
    "No", "Nos", "no", "approx", "Approx", "vs", "cf", "est", "incl", "excl", "Fig", "fig", "Sec", "Art", "Vol",
    "Dept", "Ave", "Blvd", "Pty", "Pte", "Mfg", "Intl", "Reg", "Rev", "Proc", "Cir", "Civ", "al", "Messrs", "Calif",
)  # fmt: skip
_OPENERS = (
    "The|This|These|That|Those|There|We|Our|It|Its|He|They|In|As|At|For|On|During|If|Such|However|Accordingly"
    "|Additionally|Although|Under|See|An?(?= [a-z])"
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b{word}\.)" for word in ABBREVIATIONS if word.islower())
_CLOSE = r"""["”’')]*\s+"""

# Starts with the stop itself, so that the search skips from one to the next.
PLAIN_STOP = re.compile(
    rf"""[.!?](?:{_CLOSE}(?=(?:{_OPENERS})\b)"""
    rf"""|(?:(?<=[\d%) ][.!?])|(?<=[a-z]{{6}}[.!?])|(?<=[ -][a-z]{{2}}\.)|(?<=[ -][a-z]{{3}}\.)"""
    rf"""|(?<=[ -][a-z]{{4}}\.)|(?<=[ -][a-z]{{5}}\.)){_NOT_ABBREVIATED}{_CLOSE}(?=["“(]?[A-Z]))"""
)
DOUBTFUL_STOP = re.compile(rf"[.!?](?<!\.[A-Z]\.){_CLOSE}(?![a-z(])")
ANY_STOP = re.compile(rf"[.!?]{_CLOSE}")
LONGEST_PIECE = 20_000  # characters; no sentence is this long, and spaCy refuses a million


def split_at_plain_stops(paragraph: str) -> list[str]:
    """The paragraph's sentences, but for a rare pair left joined at a doubtful stop. Needs no spaCy."""
    pieces, start = [], 0
    for stop in PLAIN_STOP.finditer(paragraph):
        pieces.append(paragraph[start : stop.end()].rstrip())
        start = stop.end()
    pieces.append(paragraph[start:])
    return pieces


def split_paragraph(paragraph: str) -> list[str]:
    """The paragraph's sentences, as written."""
    doubtful = ANY_STOP if paragraph.islower() else DOUBTFUL_STOP
    sentences = []
    for piece in split_at_plain_stops(paragraph):
        if doubtful.search(piece) and len(piece) <= LONGEST_PIECE:
            sentences += [sentence.text.strip() for sentence in _pipeline()(piece).sents]
        else:
            sentences.append(piece)
    return sentences


@cache
def _pipeline() -> Any:
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    for word in ABBREVIATIONS:
        pipeline.tokenizer.add_special_case(f"{word}.", [{"ORTH": f"{word}."}])
    return pipeline
