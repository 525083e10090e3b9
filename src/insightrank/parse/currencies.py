"""Currencies, by their signs and codes."""

import re

SIGN_OF = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩"}
SIGNS = "".join(SIGN_OF.values())
_PREFIXED = {
    "us$": "USD", "u.s.$": "USD", "c$": "CAD", "ca$": "CAD", "cdn$": "CAD", "a$": "AUD", "au$": "AUD",
    "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "nt$": "TWD", "r$": "BRL", "mx$": "MXN", "rmb": "CNY",
}  # fmt: skip
CODES = sorted({*SIGN_OF, *_PREFIXED.values(), "CHF", "SEK", "NOK", "DKK", "PLN", "ZAR"})
# By what is printed, in lower case.
CURRENCIES = (
    {sign: code for code, sign in SIGN_OF.items()} | _PREFIXED | {code.lower(): code for code in CODES}
)
CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_NAMES = {
    "canadian dollar": "CAD", "australian dollar": "AUD", "hong kong dollar": "HKD", "taiwan dollar": "TWD",
    "singapore dollar": "SGD", "zealand dollar": "NZD", "dollar": "USD", "euro": "EUR", "sterling": "GBP",
    "renminbi": "CNY",
}  # fmt: skip
_ANY = CURRENCIES | _NAMES
_SPELLED = "|".join(re.escape(word) for word in _ANY if word[0].isalpha())
MENTIONED = re.compile(rf"(?<![a-z])({_SPELLED})(?:(?<=\$)|s?(?![a-z]))|([{SIGNS}])")


def currency_named(lower: str) -> str | None:
    """The code of the first currency that a lower-case text names, by its sign, code or name."""
    found = MENTIONED.search(lower)
    return _ANY[found[1] or found[2]] if found else None


def is_money(unit: str | None) -> bool:
    """Whether `unit` is an amount of a currency, and not a price per share or a count."""
    return unit in CODES
