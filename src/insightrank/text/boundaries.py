"""Where sentences end.

spaCy's tokenizer would be the slowest step from a filing to its labels. It reads each run of text between
spaces on its own, so it is shown only the two runs around a stop, and only when the stop is in doubt: most
follow a figure or an ordinary word.
"""

import re
from functools import cache
from typing import Any

from insightrank.errors import InputError
from insightrank.parse.caches import cached_by_word

# Beside those that spaCy knows.
ABBREVIATIONS = (
    "No", "Nos", "no", "approx", "Approx", "vs", "cf", "est", "incl", "excl", "Fig", "fig", "Sec", "Art",
    "Vol", "Dept", "Ave", "Blvd", "Pty", "Pte", "Mfg", "Intl", "Reg", "Rev", "Proc", "Cir", "Civ", "Sr",
    "u.s", "u.k",
)  # fmt: skip
_OPENERS = (
    "The|This|These|That|Those|There|We|Our|It|Its|He|They|In|As|At|For|On|During|If|Such|However|Accordingly"
    "|Additionally|Although|Under|See|An?(?= [a-z])"
)

STOP = re.compile(r"""[.!?]["”’')]*\s+(?=\S)""")
OPENER = re.compile(rf"(?:{_OPENERS})\b")  # these begin a sentence even after "Inc." or "U.S."
PLAIN_END = re.compile(r"""[("“]?(?:.*[\d%)]|(?:\w+[-/’'])*(?:[a-z]{2,}|[A-Z][a-z]{6,}))?[.!?]["”’')]*""")
SHORTENED = re.compile(
    r"\W*(?:(?:[A-Za-z]{1,2}\.)+[A-Za-z]?|[A-Z]|(?i:inc|corp|co|ltd|mrs?|ms|dr|st|jr|messrs|jan|feb|aug|sept?|oct|nov|dec))\."
)
LONGEST_RUN = 40  # characters shown on each side of a stop


def split_paragraph(paragraph: str, ask_spacy: bool = True) -> list[str]:
    """The paragraph's sentences, as written. Without spaCy, a stop ends one, except in abbreviations."""
    has_capitals = not paragraph.islower()
    sentences, start = [], 0
    for stop in STOP.finditer(paragraph):
        end = stop.end()
        if has_capitals and paragraph[end].islower():
            continue
        if OPENER.match(paragraph, end) or _ends_sentence(paragraph, stop, ask_spacy):
            sentences.append(paragraph[start:end].rstrip())
            start = end
    return [*sentences, paragraph[start:]]


def _ends_sentence(paragraph: str, stop: re.Match[str], ask_spacy: bool) -> bool:
    end = stop.end()
    before = paragraph[max(stop.start() - LONGEST_RUN, 0) : end].rsplit(maxsplit=1)[-1]
    if PLAIN_END.fullmatch(before) and before[:-1] not in ABBREVIATIONS:
        return True
    if not ask_spacy:
        return before[:-1] not in ABBREVIATIONS and not SHORTENED.fullmatch(before)
    return _spacy_splits(f"{before} {paragraph[end : end + LONGEST_RUN].split(maxsplit=1)[0]}")


@cached_by_word
def _spacy_splits(around: str) -> bool:
    return any(token.is_sent_start for token in _pipeline()(around)[1:])


@cache
def _pipeline() -> Any:
    try:
        import spacy
    except ImportError as error:
        raise InputError('splitting sentences needs the pipeline extra: pip install ".[pipeline]"') from error
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    for word in ABBREVIATIONS:
        pipeline.tokenizer.add_special_case(f"{word}.", [{"ORTH": f"{word}."}])
    return pipeline
