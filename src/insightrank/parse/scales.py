"""Statements of scale ("in millions, except per share data")."""

import re
from typing import NamedTuple

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import AFTER_A_SCALE, SIGNS, code_of, currency_named
from insightrank.parse.numbers import SCALES, SHORT_SCALES

_SIZE = r"(?:thousand|million|billion|trillion|lakh|crore)"
_ZEROS = r"['’]?000(?:['’]?s)?(?!,?\d)"
_SHORT = r"(?:mm|mn|m|bn|b|k)"
_SIGN = rf"(?:(?:u\.s\.|\b[a-z]{{1,3}})?[{SIGNS}]|\b[rp]s\.)"
SCALE_WORDS = re.compile(  # in lower-case text, where "¤" stands for any code
    rf"""\bin\ (?:(?:(?:u\.?s\.?\ ?)?(?:dollars?|\$)|euros?|{_SIGN}|¤)\ ?)?(?P<stated>{_SIZE})s?\b
    | (?:^|[(\[{SIGNS}¤]|\b(?:dollars|euros?|yen),?|\b[rp]s\.)\ ?(?P<bare>{_SIZE})s?
        (?=$|[),\]]|\ of\ |\ except|\ ?[{SIGNS}¤])
    | \b(?P<of>{_SIZE})s\ of\ (?:[a-z.]+\ ){{0,2}}(?:dollars|euros|pesos|yen|shares|{_SIGN}|¤)
        (?=$|[),:]|\ except)
    | (?:^|[({SIGNS}¤]|\bin\ )\ ?(?P<zeros>{_ZEROS})
    | (?:[{SIGNS}¤]['’\ ]?|\bin\ )(?P<short>{_SHORT})\b(?![&-]) | \b(?P<prefix>[tkm])¤""",
    re.VERBOSE,
)
CODE = re.compile(rf"\b([TKMkm](?={AFTER_A_SCALE})|)([A-Z]{{3}}|(?i:usd|eur|rmb))(?=(?:k|m|mn|bn)?\b|000)")
SHORT_SCALE = re.compile(rf"[{SIGNS}]['’ ]?[mbkMBK]|[A-Z][A-Z][A-Z](?: ?(?:[mk]|[mb]n)\b|(?<=[TKMkm]...)\b)")
# "Sold in millions of homes" and "in billion-dollar deals" state no scale.
COUNTED_IN_PROSE = re.compile(r"-| of (?!(?:\S+ )?(?:dollars|pounds|shares))")
SHARES_EXCEPTED = re.compile(
    r"(?:except|excluding|other than).*?(?<!per )(?<!per-)"
    r"(?<!per common )(?<!per ordinary )\b(?:shares?|units?)\b"
)
SHARES_SCALED = re.compile(
    rf"(?<!per )(?<!per-)\bshares?\b(?: (?:data|amounts?|counts?|outstanding))?,?"
    rf"(?: which)?(?: are| is)?(?: reflected| presented| stated| shown)? \(?in ({_SIZE})s"
)
SCALE_NOTE = re.compile(
    rf"[(\[][^()]{{0,80}}(?:{_SIZE}|\b000)[^()]{{0,120}}[)\]]?"
    rf"|(?:(?:all |dollar )?(?:amounts|dollars|shares|\$) )?\bin {_SIZE}s\b.*|^\$? ?{_SIZE}s\b.*"
    rf"|(?:\bin )?(?:{_SIGN}|(?-i:\b[A-Z]{{3}}))['’ ]?(?:{_ZEROS}|{_SIZE}s?\b|{_SHORT}\b\.?)"
    rf"|(?-i:\b[TKMkm](?:{AFTER_A_SCALE})\b)"
    r"|\((?:in )?(?:dollars|except [^()]{0,60})\)|\(?\b(?:un)?audited\b\)?",
    re.IGNORECASE,
)

LONGEST_NOTE = 60  # characters
_ALSO = (" and ", "& ", "and common ", "and number of ")  # as in "dollars and shares in millions"


class Scale(NamedTuple):
    amounts: float | None = None
    shares: float | None = None
    currency: str | None = None


NO_SCALE = Scale()


@cached_by_label
def parse_scale(text: str) -> Scale:
    """The scale that `text` states for amounts and for counts of shares. "$5 billion" states none."""
    text = text[:1500]
    lower = text.lower()
    is_spelled = "illion" in lower or "thous" in lower or "000" in lower or "in mm" in lower
    if not (
        is_spelled
        or "crore" in lower
        or "lakh" in lower
        or (len(text) < LONGEST_NOTE and SHORT_SCALE.search(text))
    ):
        return NO_SCALE
    lower = CODE.sub(_marked, text).lower().replace("(thous.)", "(thousands)")
    shares = SHARES_SCALED.search(lower)
    sizes = [
        (_size(match), bool(shares and shares.start() <= match.start() < shares.end()))
        for match in SCALE_WORDS.finditer(lower)
        if not COUNTED_IN_PROSE.match(lower, match.end())
        or len(lower) < 50
        or currency_named(" ".join(text[match.end() :].split()[:4]))
        or "(" in lower[max(0, match.start() - 40) : match.start() + 1]
    ]
    if not sizes:
        return NO_SCALE
    amounts = next((size for size, of_shares in sizes if not of_shares), None)
    if shares and amounts is None and lower[: shares.start()].endswith(_ALSO):
        amounts = sizes[0][0]
    currency = currency_named(_near_scale(text))
    if shares:
        return Scale(amounts, SCALES[shares[1]], currency)
    if SHARES_EXCEPTED.search(lower):
        return Scale(amounts, 1.0, currency)
    is_of_money_alone = currency and "per share" not in lower  # "dollars in millions" says nothing of shares
    return Scale(amounts, None if is_of_money_alone else amounts, currency)


def _marked(found: re.Match[str]) -> str:
    return f"{found[1]}¤" if code_of(found[2]) else found[0]


def _near_scale(text: str) -> str:
    """The words of the note itself. Those around it may name a company ("AMD") or a bond ("Euro notes")."""
    notes = [
        note[0]
        if note[0][0] in "(["
        else " ".join([*text[: note.start()].split()[-2:], note[0][:LONGEST_NOTE]])
        for note in SCALE_NOTE.finditer(text)
    ]
    return " ".join(notes) or text[:LONGEST_NOTE]


def _size(match: re.Match[str]) -> float:
    word = match[str(match.lastgroup)]
    return SCALES.get(word) or SHORT_SCALES.get(word, 1e3)


def without_scale(text: str) -> str:
    """`text` without notes such as "(in millions)" and "(unaudited)"."""
    lower = text.lower()
    is_noted = "audited" in lower or "dollars)" in lower or "(except" in lower or "illion" in lower
    if not (is_noted or "thousand" in lower or parse_scale(text) is not NO_SCALE):
        return text.strip(" ,")
    return " ".join(SCALE_NOTE.sub(" ", text).split()).strip(" ,")
