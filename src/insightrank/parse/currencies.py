"""Currencies, by their ISO 4217 codes, signs and English names, from the Unicode CLDR data in Babel."""

import re
from collections import Counter
from functools import cache
from locale import windows_locale

from babel import localedata
from babel.core import get_global

from insightrank.parse.caches import cached_by_label

DOLLAR = "$"  # in place of a code: some country's dollar or peso, which only its document can name
FIRST_YEAR = 1993  # EDGAR's; a currency that was withdrawn before it is left out

_ENGLISH, _ROOT = (localedata.load(name, merge_inherited=False) for name in ("en", "root"))
_TERRITORIES = get_global("territory_currencies")
# By code, whether a currency is still in use. One that some country has withdrawn and another keeps, is.
_TENDER = {
    code: until is None
    for used in _TERRITORIES.values()
    for code, _, until, is_tender in used
    if is_tender and (until is None or until[0] >= FIRST_YEAR)
} | {code: True for used in _TERRITORIES.values() for code, _, until, tender in used if tender and not until}
_SYMBOLS: dict[str, str] = {
    symbol: code
    for data in (_ROOT, _ENGLISH)
    for code, symbol in data["currency_symbols"].items()
    if code in _TENDER and not symbol[-1].isalpha()
}
# What filers print and CLDR's English does not list.
_SYMBOLS |= {
    "U.S.$": "USD", "C$": "CAD", "Cdn$": "CAD", "AU$": "AUD", "S$": "SGD", "RMB": "CNY", "NIS": "ILS",
    "Rs.": "INR", "Ps.": "MXN", "₺": "TRY", "₽": "RUB", "₦": "NGN", "฿": "THB",
}  # fmt: skip
_OTHER_NAMES = {
    "us dollar": "USD", "united states dollar": "USD", "taiwan dollar": "TWD", "nt dollar": "TWD",
    "renminbi": "CNY", "sterling": "GBP", "reais": "BRL", "korean won": "KRW", "shekel": "ILS",
}  # fmt: skip
_ALSO_WORDS = {"ALL", "TOP", "CUP", "SAR"}  # the last is a stock appreciation right

SIGN_OF = {code: sign for sign, code in _SYMBOLS.items() if len(sign) == 1}
SIGNS = "".join(SIGN_OF.values())
CODES = sorted(code for code, is_current in _TENDER.items() if is_current and code not in _ALSO_WORDS)
# By what is printed: a sign in lower case, and a code in capitals or, if it is well known, in either.
CURRENCIES = {sign.lower(): code for sign, code in _SYMBOLS.items()} | {code: code for code in CODES}
CURRENCIES |= {code.lower(): code for code in _SYMBOLS.values() if code not in ("TRY", "PHP", "RUB")}
_LOWER = sorted((text for text in CURRENCIES if not text.isupper()), key=len, reverse=True)
CURRENCY = f"{'|'.join(map(re.escape, _LOWER))}|(?-i:{'|'.join(CODES)})"

TOKEN = re.compile(rf"(?:U\.S\.|[A-Za-z]{{1,3}})?[{SIGNS}]|U\.S\.|[RP]s\.|[^\W\d_]+")
AFTER_A_SCALE = "EUR|USD|GBP|CHF|SEK|NOK|DKK|PLN|CZK"  # any other code would make "MARS" millions of pesos
WITH_SCALE = re.compile(rf"[TKMkm]({AFTER_A_SCALE})|([A-Z]{{3}})(?:k|m|mn|bn)")  # "TEUR", "SEKm"
NOTE = re.compile(
    rf"\(?((?:U\.S\.|[A-Za-z]{{1,3}})?[{SIGNS}]|[A-Z]{{3}})\)?"
    r"|(?i:\(?(?:(?:all |amounts? |figures |are |expressed |stated |presented |reported |unaudited\W+)*"
    r"in|currency:)"
    r" ((?:[^\s,;()]+ ?){1,4})(?:[,;(].*|except .*|unless .*)?\)?)"
)
FORMAT_LOCALE = re.compile(r"\[\$([^\]-]*)(?:-([\w-]+))?[^\]]*\]")
FORMAT_SPACING = re.compile(r"[_*].|\[[^\]]*\]")


def code_of(printed: str) -> str | None:
    """The currency that a sign or a code stands for. A bare `$` is taken for the US dollar."""
    return CURRENCIES.get(printed) or CURRENCIES.get(printed.lower())


@cached_by_label
def currency_named(text: str) -> str | None:
    """The first currency that `text` names by its sign, code or name; DOLLAR if it says no more than that.

    A noun that several countries share, such as "pesos", stands for itself.
    """
    printed = TOKEN.findall(text)
    words = [word.lower().replace(".", "") for word in printed]
    names, found = _names(), None
    for place, token in enumerate(printed):
        if token == DOLLAR or words[place] in ("dollar", "dollars"):
            found = found or DOLLAR
            continue
        joined = WITH_SCALE.fullmatch(token)
        code = code_of(joined[1] or joined[2] if joined else token)
        for length in (3, 2, 1):
            code = code or names.get(" ".join(words[place : place + length]))
        if code and (code.isupper() or not found):
            return code
    return found


@cached_by_label
def currency_alone(text: str) -> str | None:
    """The currency of a note that says nothing else: "RMB", "(US$)", "(Expressed in Canadian dollars)"."""
    found = NOTE.fullmatch(text) if 0 < len(text) < 120 else None
    return currency_named(found[1] or found[2]) if found else None


def is_money(unit: str | None) -> bool:
    """Whether `unit` is an amount of a currency, and not a price per share or a count."""
    return unit in _TENDER or (unit is not None and unit in _names() and _names()[unit] == unit)


def is_written_with(code: str, sign: str) -> bool:
    """Whether a currency's own people write it with `sign`, which is `$` or `¥`."""
    if sign == DOLLAR:
        name = _ENGLISH["currency_names"].get(code, code).lower()
        return "dollar" in name or "peso" in name or code == "BRL"
    return code in ("JPY", "CNY")


def format_currency(number_format: str) -> str:
    """The sign or code that an Excel number format shows, or "". In `[$$-1009]` the locale says whose."""
    shown, territory = "", ""
    for sign, locale in FORMAT_LOCALE.findall(number_format):
        if sign and not shown:
            is_number = re.fullmatch("[0-9A-Fa-f]+", locale)
            name = windows_locale.get(int(locale, 16) & 0xFFFF, "") if is_number else locale
            shown, territory = sign, name[-2:].upper()
    if not shown:
        tokens = TOKEN.findall(FORMAT_SPACING.sub("", number_format).replace("\\", ""))
        shown = next(filter(code_of, tokens), "")
    local = [code for code, _, until, tender in _TERRITORIES.get(territory, ()) if tender and not until]
    code = code_of(shown)
    if local and (not code or (shown in "$¥" and is_written_with(local[-1], shown))):
        code = local[-1]
    return SIGN_OF.get(code, code) if code else ""


@cache
def _names() -> dict[str, str]:
    """Codes by their names in lower case. A plural noun alone counts too, unless it is a common word."""
    names = {name + ending: code for name, code in _OTHER_NAMES.items() for ending in ("", "s")}
    for code in sorted(_TENDER, key=_TENDER.__getitem__):  # of two with one name, the current one is last
        names |= {name.lower(): code for name in _ENGLISH["currency_names_plural"].get(code, {}).values()}
    plurals = {
        code: forms["other"].lower().split()[-1]
        for code, forms in _ENGLISH["currency_names_plural"].items()
        if _TENDER.get(code)
    }
    shared = Counter(plurals.values())
    nouns = {noun: code if shared[noun] == 1 else noun for code, noun in plurals.items()}
    common = ("dollars", "pounds", "won", "gold", "marks", "soles", "rand", "som", "dong", "reals", "colones")
    return {noun: code for noun, code in nouns.items() if noun not in common} | names
