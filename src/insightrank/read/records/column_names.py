"""What a column's name says about its role."""

import re

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import CODES as CURRENCY_CODES
from insightrank.parse.currencies import SIGNS
from insightrank.parse.numbers import read_marks
from insightrank.parse.words import singular

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+|[%#]")
UNIT_IN_NAME = re.compile(rf"[%{SIGNS}]|(?<![A-Za-z])(?:{'|'.join(CURRENCY_CODES)})(?![A-Za-z])")
SCALE_IN_NAME = re.compile(r"(?i)000|thousand|million|billion|[$€£] ?(?:[kmb]|[mb]n)\b|\b(?:[km]|[mb]n)\b")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Averaged, whatever else the name holds: "revenue per user", "average sales".
RATES = _words(
    "rate ratio avg average mean median pct percent percentage % per percap capita price index score rating "
    "margin share growth yield density expectancy probability min max minimum maximum "
    "aov arpu ctr cpc cpm nps"
)
# Summed across groups, but not over time.
LEVELS = _words(
    "population pop balance inventory stock headcount employee staff subscriber asset debt mrr arr listing"
)
QUANTITIES = _words("unit qty quantity count volume number num n # item piece")
AMOUNTS = QUANTITIES | _words(
    "sale sold revenue turnover amount amt total sum cost cogs expense expenditure spend spending "
    "profit loss "
    "income earning gross net tax fee payment paid budget order visit visitor view pageview click impression "
    "session signup download conversion transaction passenger rider trip case death birth ticket call lead "
    "export import production output generation consumption emission gdp donation funding refund shipment "
    "booking freight commission precipitation rainfall goal win "
    "umsatz menge betrag venta vente montant importe"
)
QUALITIES = _words(
    "age temp temperature height weight mass length width depth speed delay duration time distance salary "
    "wage discount latency humidity pressure exp value hour minute second day size area fare tip bill"
)
MEASURES = RATES | LEVELS | AMOUNTS | QUALITIES
CODES = _words(
    "id key code no nr sku uuid guid ref zip zipcode postcode postal plz fips phone ssn isbn ean upc"
)
ROW_NUMBERS = _words("index row rownames unnamed rank serial #")
COORDINATES = _words("lat latitude lon lng longitude")
GROUPS = _words(
    "store shop branch region district ward zone class group category type tier level grade flight dept"
)
CALENDAR = _words("year yr fy month quarter qtr week weekday dow day hour minute")
DATES = _words("date day dt period month time timestamp datum fecha")
PERIODS = _words("month week quarter period year")
YEARS = _words("year yr fy jahr année año")
BIRTHS = _words("birth born dob founded built")
# A column whose values say which measure, currency or scenario a row holds.
KINDS = _words("variable measure metric indicator kpi unit currency scenario statistic")
# Tied to an amount by arithmetic, so that a correlation with it is no news.
ARITHMETIC = QUANTITIES | _words("price cost cogs profit margin tax total discount gross net fee commission")


@cached_by_label
def name_words(name: str) -> tuple[str, ...]:
    """ "unitPrice_USD" is ("unit", "price", "usd")."""
    return tuple(word.lower() for word in WORD.findall(name))


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    return any(word in vocabulary or singular(word) in vocabulary for word in name_words(name))


def is_only(name: str, vocabulary: frozenset[str]) -> bool:
    """Whether every word of `name`, digits aside, is in `vocabulary`."""
    words = [word for word in name_words(name) if not word.isdecimal()]
    return bool(words) and all(word in vocabulary for word in words)


def names_a_code(name: str) -> bool:
    """ "customer_id" and "order number" do; "number of orders" and "no. of visits" do not."""
    words = name_words(name)
    if "of" in words or not words:
        return False
    ends_in_id = name.lower().endswith("id") and mentions(
        name[:-2], AMOUNTS | GROUPS | _words("user customer product")
    )
    return words[-1] in CODES or (len(words) > 1 and words[-1] in ("number", "num", "#")) or ends_in_id


def names_a_measure(name: str) -> bool:
    return mentions(name, MEASURES)


def unit_in(name: str) -> str | None:
    """The percent sign or currency in a name. "Sales ($m)" gives none: its figures are not dollars."""
    match = UNIT_IN_NAME.search(name)
    return read_marks("", match[0]).unit if match and not SCALE_IN_NAME.search(name) else None
