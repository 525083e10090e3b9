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


def is_money(unit: str | None) -> bool:
    """Whether `unit` is an amount of a currency, and not a price per share or a count."""
    return unit in CODES
