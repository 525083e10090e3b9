"""Labels and titles as they read inside a sentence: without numbering, asides or capitals."""

import re

from insightrank.parse.caches import cached_by_label
from insightrank.parse.scales import NO_SCALE, parse_scale, without_scale

MAX_NAME_WORDS = 4
MAX_CHARACTERS = 300  # of a label in a sentence; it also bounds the cost of the patterns below

NUMBERING = re.compile(
    r"(?:(?:note|table|schedule)(?: |(?=[\d(]))\(?(?:\d{1,3}[a-z]?|[ivx]{1,4}|[a-z])\b\)?(?:\.\d+)?"
    r"|\(?\d{1,2}[.)]|\(?[a-z][.)](?= ))(?![\w%])[ .:–—-]*|\d{1,2}\.(?=[a-z])",
    re.I,
)
OPERATOR = re.compile(r"(?:less|add|plus|deduct)(?: back)?(?: ?[:–—-] ?| (?!than))", re.I)
ASIDE = re.compile(
    r" ?\((?:[^()]*\b(?:thousands|millions|billions|unaudited|continued|notes? \d+)\b[^()]*|\w|\*+|note)\)",
    re.I,
)
# What a balance sheet adds to a label: par values, share counts and the amounts netted off.
SMALL_PRINT = re.compile(
    r"(?:[,;:(–—]| -) ?(?:(?:at )?\$ ?[\d.]|no par|par value|[\d,]+ (?:and [\d,]+ )?shares|authorized"
    r"|(?:net of|less|including|includes|exclusive of|excluding) .*(?:\d|below|separately)).*",
    re.I,
)
DATES = re.compile(
    r"\b(?:(?:at|as of|on) )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
    r" \d\d?,? ?(?:\d{4})?$"
    r"|^(?:fiscal )?(?:19|20)\d\d$",
    re.I,
)
WORD = re.compile(r"[A-Za-z][A-Za-z.&]*")
ACRONYMS = frozenset("EBIT EBITDA EBITDAR GAAP EPS FFO NOI FDIC OREO LIFO U.S. US UK EMEA APAC IRS".split())  # noqa: SIM905
OWNER = re.compile(r"(?<=attributable to ).", re.I)
NAME_FOLLOWS = re.compile(
    r"(?<=attributable to )(?!common|non|share|stock|the |parent).*?(?= per | common |$)", re.I
)
# Words that a table capitalises and a sentence does not.
COMMON_WORDS = frozenset(
    """activities adjusted amortization amount and assets attributable balance basic before by capital
    carrying cash common continuing cost costs debt depreciation diluted earnings expenditures expense
    expenses fair financing flow flows for from gross in income interest investing liabilities loss
    losses margin net of on operating operations other per profit provided provision revenue revenues
    sales segment share shareholders stockholders tax taxes to total used value""".split()  # noqa: SIM905
)


@cached_by_label
def tidy(text: str) -> str:
    """ "4. PROPERTY AND EQUIPMENT, NET (in thousands):" becomes "Property and equipment, net"."""
    if len(text) > MAX_CHARACTERS:
        text = f"{text[:MAX_CHARACTERS]}…"
    for opening in (NUMBERING, OPERATOR):
        if found := opening.match(text):
            text = text[found.end() :]
    if "(" in text:
        text = ASIDE.sub("", text)
    if parse_scale(text) is not NO_SCALE and ": " not in text:
        text = without_scale(text)
    if not text.replace(" ", "").isalpha():
        text = DATES.sub("", SMALL_PRINT.sub("", text) or text)
    text = text.strip(" :;,–—-").rstrip(" (=_")
    if text.isupper() and (len(text) > 5 or _is_common(text)):
        return _unshouted(text)
    measure = NAME_FOLLOWS.sub("", text) if "ttributable" in text else text
    return text[:1] + lowered(text)[1:] if all(map(_is_common, measure.split())) else text


def lowered(text: str) -> str:
    """`text`, which names a measure, for the middle of a sentence. Acronyms and owners keep capitals."""
    found = OWNER.search(text)
    measure, owner = (text[: found.start()], text[found.start() :]) if found else (text, "")
    measure = WORD.sub(lambda word: word[0].lower() if word[0][1:].islower() else word[0], measure)
    return measure + " ".join(word.lower() if _is_common(word) else word for word in owner.split(" "))


def _is_common(word: str) -> bool:
    return COMMON_WORDS.issuperset(WORD.findall(word.lower()))


def _unshouted(text: str) -> str:
    def keeps_capitals(word: str) -> bool:
        return word in ACRONYMS or "&" in word or not set(word) & set("AEIOUY")

    words = WORD.findall(text.lower())
    is_name = len(words) <= MAX_NAME_WORDS and COMMON_WORDS.isdisjoint(words)  # "NORTH AMERICA"
    recased = str.capitalize if is_name else str.lower
    quiet = WORD.sub(lambda word: word[0] if keeps_capitals(word[0]) else recased(word[0]), text)
    if len(quiet) == len(text):
        quiet = NAME_FOLLOWS.sub(lambda name: text[name.start() : name.end()], quiet)
    return quiet[:1].upper() + quiet[1:]
