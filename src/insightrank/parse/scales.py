"""Statements of scale ("in millions, except per share data")."""

import re
from typing import NamedTuple

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import currency_named
from insightrank.parse.numbers import SCALES, SHORT_SCALES

_SIZE = r"(?:thousand|million|billion)"
_ZEROS = r"['’]?000(?:['’]?s)?(?!,?\d)"
_MONEY = r"(?:(?:u\.?s\.? ?)?(?:dollars?|\$)|usd|euros?|€|£|rmb)"
SCALE_WORDS = re.compile(
    rf"""\bin\ (?:{_MONEY.replace(" ", "[ ]")}\ ?)?(?P<stated>{_SIZE})s?\b
    | (?:^|[(\[]|[$€£]|\bdollars,?|\busd|\beur|\brmb)\ ?(?P<bare>{_SIZE})s?(?=$|[),\]]|\ of\ |\ except)
    | \b(?P<of>{_SIZE})s\ of\ (?:{_MONEY.replace(" ", "[ ]")}|shares)(?=$|[),:]|\ except)
    | (?:^|[($€£]|\bin\ |\brmb|\busd)\ ?(?P<zeros>{_ZEROS})
    | (?:\$|\bin\ )(?P<short>mm|m|bn|b)\b""",
    re.VERBOSE,
)
# "Sold in millions of homes" and "in billion-dollar deals" state no scale.
COUNTED_IN_PROSE = re.compile(r"-| of (?!(?:\S+ )?(?:dollars|euros|pounds|yen|shares|usd|us\$|\$))")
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
    rf"|(?:rmb|us\$|\$){_ZEROS}"
    r"|\((?:in )?(?:dollars|except [^()]{0,60})\)|\(?\b(?:un)?audited\b\)?",
    re.IGNORECASE,
)

_ALSO = (" and ", "& ", "and common ", "and number of ")  # as in "dollars and shares in millions"


class Scale(NamedTuple):
    amounts: float | None = None
    shares: float | None = None
    currency: str | None = None


NO_SCALE = Scale()


@cached_by_label
def parse_scale(text: str) -> Scale:
    """The scale that `text` states for amounts and for counts of shares. "$5 billion" states none."""
    lower = text[:1500].lower().replace("(thous.)", "(thousands)")
    if not (
        "illion" in lower
        or "thousand" in lower
        or "000" in lower
        or "$m" in lower
        or "$b" in lower
        or "in mm" in lower
    ):
        return NO_SCALE
    shares = SHARES_SCALED.search(lower)
    sizes = [
        (_size(match), bool(shares and shares.start() <= match.start() < shares.end()))
        for match in SCALE_WORDS.finditer(lower)
        if not COUNTED_IN_PROSE.match(lower, match.end())
        or len(lower) < 50
        or "(" in lower[max(0, match.start() - 40) : match.start() + 1]
    ]
    if not sizes:
        return NO_SCALE
    amounts = next((size for size, of_shares in sizes if not of_shares), None)
    if shares and amounts is None and lower[: shares.start()].endswith(_ALSO):
        amounts = sizes[0][0]
    currency = currency_named(lower)
    return Scale(
        amounts,
        SCALES[shares[1]]
        if shares
        else 1.0
        if SHARES_EXCEPTED.search(lower)
        else None
        if currency and "per share" not in lower
        else amounts,
        currency,
    )


def _size(match: re.Match[str]) -> float:
    word = match[str(match.lastgroup)]
    return SCALES.get(word) or SHORT_SCALES.get(word, 1e3)


def without_scale(text: str) -> str:
    """`text` without notes such as "(in millions)" and "(unaudited)"."""
    lower = text.lower()
    if not any(map(lower.__contains__, ("illion", "thousand", "000", "audited", "dollars)", "(except"))):
        return text.strip(" ,")
    return " ".join(SCALE_NOTE.sub(" ", text).split()).strip(" ,")
