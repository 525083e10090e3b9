"""What a column's name says about its role."""

import re

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import CODES as CURRENCY_CODES
from insightrank.parse.currencies import SIGNS
from insightrank.parse.numbers import read_marks
from insightrank.parse.words import singular

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+|[%#]")
UNIT_IN_NAME = re.compile(  # "Tax 5%" gives a rate, and holds amounts
    rf"(?<!\d)(?<!\d )%|[{SIGNS}]"
    rf"|(?<![A-Za-z])(?:{'|'.join(CURRENCY_CODES)}|(?<=_)(?:usd|eur|gbp)$)(?![A-Za-z])"
)
EXCHANGE = re.compile(r"[A-Z]{3}(?: ?/ ?| to | per )[A-Z]{3}|(?i:exchange rate)")  # of two currencies
SCALE_IN_NAME = re.compile(
    r"(?i)000|thousand|crore|lakh|trillion|million|billion|[$€£] ?(?:[kmb]|[mb]n)\b|\b(?:[km]|[mb]n)\b"
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Averaged, whatever else the name holds: "revenue per user", "average sales".
RATES = word_set(
    "rate ratio avg average mean median pct percent percentage % per percap capita price index score rating "
    "margin share growth yield density expectancy probability min max minimum maximum aov arpu ctr cpc cpm "
    "nps perc prop proportion log ln sd change rank"
)
# Rates that are a part of some count, by which they are weighted.
SHARES = word_set("rate ratio pct percent percentage ctr")
# Summed across groups, but not over time.
LEVELS = word_set(
    "population pop balance inventory stock headcount employee staff subscriber asset debt mrr arr listing"
)
QUANTITIES = word_set("unit qty quantity count volume number num n # item piece")
FREQUENCIES = word_set("freq frequency count n")  # alone, how many cases a row stands for
# Names that are evidence enough that a measure adds up.
SURE_AMOUNTS = word_set(
    "unit qty quantity count freq sale sold revenue turnover amount cogs spend profit order visitor "
    "pageview click impression session signup download conversion transaction passenger ride ridership "
    "arrival rider death ticket export import donation funding refund shipment booking vote umsatz menge "
    "betrag venta vente montant importe"
)
# The rest may as well be a person's income or a country's output per head.
AMOUNTS = (
    QUANTITIES
    | SURE_AMOUNTS
    | word_set(
        "amt total sum cost expense expenditure spending loss income earning gross net tax fee payment paid "
        "budget visit view trip case birth call lead production output generation consumption emission gdp "
        "freight commission precipitation rainfall goal win"
    )
)
ANY_FIGURE = word_set("value val amount figure result obs observation estimate quantity total sale revenue")
STATISTICS = word_set("min max mean avg median p q th high low open close adj upper lower")  # of one thing
PROFITS = word_set("profit pnl ebit ebitda gewinn")
PAY = word_set("income earning salary wage pay")
RUNNING = word_set("cumulative cum running ytd total")
QUALITIES = word_set(
    "age temp temperature height weight mass length width depth speed delay duration time distance salary "
    "wage discount latency humidity pressure exp value hour minute second day size area fare tip bill year "
    "week month tenure experience education educ grade"
)
MEASURES = RATES | LEVELS | AMOUNTS | QUALITIES
CODES = word_set(
    "id key code no nr sku uuid guid ref zip zipcode postcode postal plz fips phone ssn isbn ean upc"
)
ROW_NUMBERS = word_set("index row rownames unnamed rank serial #")
COORDINATES = word_set("lat latitude lon long lng longitude")
GROUPS = word_set(
    "store shop branch region district ward zone class group category type tier level grade flight dept "
    "state county country city town site plot block team firm company subject individual person student "
    "patient household school wave round season episode race ethnicity occupation industry sector religion "
    "status party position sex gender treatment trial batch cluster stratum commune village province "
    "prefecture"
)
# Last in a short name, they say that its numbers stand for groups: "end_station", "MS.SubClass".
NUMBERED = word_set(
    "store branch region district ward zone class subclass group category type dept department station "
    "status sector industry occupation route"
)
LINKS = word_set("at by for from in of on to dist")
# Who or what was observed, and seldom what a table is about.
BACKGROUND = GROUPS | word_set(
    "age male female x time year years month day hour educ education ed exp exper experience tenure "
    "id number no order treat condition method married"
)
CALENDAR = word_set("year yr fy month quarter qtr week weekday wday season dow day hour minute")
DATES = word_set("date day dt period month time timestamp datum fecha")
PERIODS = word_set("month week quarter period year")
STEPS = word_set("time t day days hour hours minute minutes")
YEARS = word_set("year yr fy jahr année año")
STARTS = word_set("open opened start started created order ordered purchase purchased submitted")
ENDS = word_set("end ended close closed resolved finished completed processed ship shipped delivered")
UPDATES = word_set("updated modified")
BIRTHS = word_set("birth born dob founded founding established built")
TERRITORIES = word_set("country nation state")  # whose totals differ many times over
# A column whose values say which measure, currency or scenario a row holds.
KINDS = word_set("variable measure metric indicator kpi unit currency scenario statistic series")
# Tied to an amount by arithmetic, so that a correlation with it is no news.
ARITHMETIC = QUANTITIES | word_set(
    "price cost cogs profit margin tax total discount gross net fee commission"
)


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


def names_a_code(name: str, surely: bool = False) -> bool:
    """ "customer_id" does, and "number of orders" does not. "Order no." may, but not `surely`: "Yes no."."""
    words = name_words(name.rstrip("0123456789"))
    if "of" in words or not words:
        return False
    if words[-1] in ("no", "nr") or (len(words) > 1 and words[-1] in ("number", "num", "#")):
        return not surely
    ends_in_id = name.lower().endswith("id") and mentions(
        name[:-2], AMOUNTS | GROUPS | word_set("user customer product game")
    )
    return (
        words[-1] in CODES
        or bool({"id", "fips"} & {*words})
        or ends_in_id
        or words[-1].endswith(("code", "fips"))
    )


def names_numbered_groups(name: str) -> bool:
    """ "end_station" does. "bikes_station", "km to station" and "sales_region" may hold figures."""
    *first, last = name_words(name) or ("",)
    is_figure = names_a_measure(name) or mentions(name, LINKS)
    is_plural = any(len(word) > 3 and singular(word) != word for word in first)
    return last in NUMBERED and len(first) <= 2 and not is_figure and not is_plural


def shares_a_word(first: str, second: str) -> bool:
    """Whether two names have a telling word in common, or one holds the other: "weight", "lowbirthweight"."""
    own, other = (
        {word for word in name_words(name) if len(word) > 2} - {"the", "per", "for"}
        for name in (first, second)
    )
    short, long = sorted(("".join(name_words(first)), "".join(name_words(second))), key=len)
    is_long = max(len(own), len(other)) > 5  # questions share words and little else
    return not is_long and (bool(own & other) or (len(short) > 3 and short in long))


def names_a_measure(name: str) -> bool:
    return mentions(name, MEASURES)


def may_add_up(name: str) -> bool:
    """Whether it names an amount or a level, and no rate."""
    return mentions(name, AMOUNTS | LEVELS) and not mentions(name, RATES)


def unit_in(name: str) -> str | None:
    """The percent sign or currency in a name. "Sales ($m)" gives none: its figures are not dollars."""
    match = None if EXCHANGE.search(name) else UNIT_IN_NAME.search(name)
    return read_marks("", match[0]).unit if match and not SCALE_IN_NAME.search(name) else None
