"""Names that stand alone: "Americas" under "Net sales" is "Americas net sales", never just "Americas".

A name is `core` or `scope: core`. The scope says where a figure belongs, so that a segment's revenue or the
tax effect of inventories is never taken for the company's own.
"""

import re
from collections.abc import Set

from insightrank.finance.analysed_lines import ONE_OFF
from insightrank.finance.line_items import VOLUME
from insightrank.finance.lines import concept_words
from insightrank.finance.name import Name
from insightrank.finance.statements import Title, read_title
from insightrank.parse.caches import cached_by_label
from insightrank.parse.labels import MAX_NAME_WORDS, lowered, tidy
from insightrank.parse.periods import MONTH_NAMES, parse_period
from insightrank.parse.totals import is_bare_total, is_total
from insightrank.parse.words import FILLER, stems

MEASURE = re.compile(
    r"\b(?:revenues?|sales|income|earnings|loss(?:es)?|profits?|margins?|expenses?|costs?|assets?|liabilit(?:y|ies)"
    r"|debt|cash|equity|ebitda?r?|deposits|loans|inventor(?:y|ies)|receivables?|payables?|goodwill|tax(?:es)?|fees"
    r"|depreciation|amortization|expenditures|backlog|dividends|compensation|provision|borrowings|value|balance"
    r"|amount|interest|rate|yield|ratio|price|shares|gains?|charges?|impairments?|obligations?|premiums|eps"
    r"|deficit|paid.in capital|(?:common|preferred|treasury) stock)\b",
    re.I,
)
RATE = re.compile(r"margin|rate\b|\bratio|yield|return|factor|percent|%|occupancy|growth|a share of", re.I)
# A measure that can follow a name: "Cloud revenue", "Europe operating profit".
SHORT_MEASURE = re.compile(
    r"(?:(?:total|net|operating|gross|segment|adjusted|external|pre-?tax) ){0,3}"
    r"(?:revenues?|sales|income|earnings|profit|loss|margin|ebitda|capital expenditures|backlog|expenses?"
    r"|cost of (?:revenues?|sales|goods sold)|depreciation and amortization)"
    r"(?: ?/?\(loss\))?(?: from operations)?(?:, net)?",
    re.I,
)
STANDS_ALONE = re.compile(
    r"\b(?:total|net|gross|operating) .*(?:revenue|sales|income|loss|profit|earnings|expense)|^cost of", re.I
)
PER_SHARE = re.compile(r"\bper (?:\w+ ){0,2}share\b|\beps\b|\bshares\b", re.I)
EQUITY_ACCOUNT = re.compile(r"treasury (?:stock|shares)|retained earnings|.*paid.in capital", re.I)
SHARE_COUNT = re.compile(r"(?:basic|(?:fully )?diluted|basic (?:and|&) diluted)", re.I)
AMOUNT_ALONE = ("", "amount", "$")
UNTELLING = FILLER | {"consolidated", "or", "at", "as"}
BARE_WORDS = UNTELLING | {
    "balance", "balances", "beginning", "end", "ending", "closing", "opening", "period", "year", "fiscal",
    "other", "subtotal", "amount", *(month.lower() for month in MONTH_NAMES),
}  # fmt: skip
INITIALS = re.compile(r"\b(?!EBIT|GAAP)[A-Z][A-Z&.]+\b")
ABBREVIATED = re.compile(r"\(\W?([A-Z&]{2,})\W?\)$")  # Storage Unit ("SU")
CASH_STATEMENT = "Cash flow statement"
EXPENSE_HEADING = re.compile(r"(?:operating |costs and |non-?interest |operating costs and )?expenses?", re.I)
WORKING_CAPITAL = re.compile(
    r"(?:changes?|increase|decrease)s?\)? in(?:$|\b.*(?:assets|liabilities|capital|items|accounts))", re.I
)
OPEN_CASH_HEADING = re.compile(r"\bcash .*\b(?:by|in|for|from)\)?$", re.I)
NET_CASH = re.compile(r".*\bcash\b.* (?:activities|(?:by|in|from)\)? operations)", re.I)
STATES_A_MOVE = re.compile(r"\b(?:change|increase|decrease)", re.I)
STATES_A_FLOW = re.compile(
    r"\b(?:cash|proceeds|(?:re)?payments?|paid|(?:re)?purchases?|issuance|expenditures"
    r"|net (?:income|loss|earnings))\b",
    re.I,
)
# Headings that order a filing without narrowing what a row means.
PLAIN_HEADING = re.compile(
    r"(?:total )?(?:(?:non-?)?current |long-term |other )?(?:assets|liabilities)(?: (?:and|&) .*)?"
    r"|.*(?:holders?|owners)\W*s? (?:equity|deficit|\().*|equity"
    r"|(?:(?:net )?cash (?:flows? )?.*)?(?:operating|investing|financing) activities"
    r"|adjustments? to reconcile.*|reconciling adjustments"
    r"|(?:total )?other (?:income|expenses?|net|and|\W){1,12}"
    r"|(?:operating )?(?:costs and )?expenses"
    r"|(?!.*average).*\b(?:data|information|highlights|results|measures)"
    r"|(?:by )?(?:region|geography|segment|product|product line|end market)s?|(?:revenues?|sales) by"
    r"|.*\b(?:following|follows)|supplementa(?!.*paid).*|numerator|denominator|less|add|plus"
    r"|\(?(?:deduct|subtract)\)?|\$|amounts?",
    re.I,
)
NAMED_SEGMENT = re.compile(
    r"(?!.*\b(?:by|business|operating|reportable|the|of) )(?:[\w&-]+ ){1,3}segment", re.I
)
BY_SEGMENT = re.compile(
    r"(?:(?:business|reportable|operating) )?(?:segments?|geographic)(?: and \w+)?"
    r"(?: (?:operating )?(?:information|reporting|results|data))?",
    re.I,
)
DIVIDED_BY = re.compile(r" by [\w ]+$", re.I)
UNIT_ALONE = re.compile(r"%|percent(?:age)?|number|dollars", re.I)


@cached_by_label
def row_name(path: tuple[str, ...], series: str, title: Title) -> Name:
    """A name for the cells under the headings `path`, in column `series` of a table."""
    row = _row(path, title)
    scope, core, label = row.scope, row.core, ""
    series = "" if is_consolidated(series) else tidy(series)
    is_new = not stems(series, UNTELLING) & stems(core, UNTELLING)
    if row.is_cash_effect:
        scope = (*scope, series)
    elif series and is_name(series) and is_new and SHORT_MEASURE.fullmatch(core):
        core = f"{series} {lowered(core)}"
    elif series and (
        (not core and not row.is_subtotal) or (MEASURE.search(series) and not MEASURE.search(core))
    ):
        scope, core, label = (*scope, core), series, core
    elif series:
        scope = (*scope, series)
    said = stems(core, UNTELLING)
    kept: list[str] = []
    for part in reversed(scope):
        is_own = part == label and part.lower() not in core.lower()  # "Granted" is not said by "grant date"
        if (
            not (words := stems(part, UNTELLING)) <= said
            or is_own
            or (part and not words and part != (core or "Total"))
        ):
            kept.insert(0, part)
            said = said | words
    if kept and BY_SEGMENT.fullmatch(kept[0]) and MEASURE.search(core) and (kept[1:] or _has_owner(core)):
        del kept[0]
    return row._replace(core=core, scope=tuple(kept))


def with_tag(name: Name, concept: str, owner: str, company: str = "") -> Name:
    """`name`, with what only its XBRL tag says: whose figure it is, and of what, where the table does not."""
    if concept and is_bare(name):
        name = name._replace(scope=(concept_words(concept),))
    if "ProForma" in concept and "forma" not in name.words.lower():
        name = name._replace(scope=("Pro forma", *name.scope))
    if owner and "segment" not in name.words.lower() and company.lower().startswith(f"{owner.lower()} "):
        return name._replace(scope=(f"{owner} only", *(own for own in name.scope if own != owner)))
    if (
        owner
        and stems(owner, UNTELLING | {"segment", "segments"}).isdisjoint(stems(name.words))
        and not _abbreviates(name, owner)
    ):
        name = name._replace(scope=(owner, *name.scope))
    return name


def is_bare(name: Name) -> bool:
    """Whether it says no more than "Total", "Other" or "Ending balance", and so names nothing."""
    return not stems(name.words, BARE_WORDS)


def _abbreviates(name: Name, owner: str) -> bool:
    """Whether the name has the owner's letters run together, or has initials: "HealthCare", "EMEA"."""
    return owner.replace(" ", "").lower() in name.words.replace(" ", "").lower() or bool(
        INITIALS.search(name.words)
    )


def names_a_sibling(scope: str, siblings: Set[str]) -> bool:
    """Whether a title is one of its table's several segments, and so heads only the text above."""
    if (short := ABBREVIATED.search(scope)) and short[1] in siblings and len(siblings) > 1:
        return True
    own = stems(scope, UNTELLING | {"segment"})
    if not (own and is_name(scope) and len(siblings) > 1):
        return False
    return any(own == stems(sibling, UNTELLING | {"segment"}) for sibling in siblings)


def series_name(series: str, column_path: tuple[str, ...]) -> str:
    """`series` with commas between its header rows, and without a last row that only gives the unit."""
    parts = [part for part in column_path if part and part in series]
    if " ".join(parts) != series:
        parts = [series]
    return ", ".join(parts[:-1] if parts and UNIT_ALONE.fullmatch(parts[-1]) else parts)


@cached_by_label
def undated(path: tuple[str, ...]) -> tuple[str, ...]:
    """A row's headings without the words that name its period."""
    return tuple(rest for heading in path if (rest := parse_period(heading)[1]) or not heading)


@cached_by_label
def open_headings(path: tuple[str, ...], unit: str) -> tuple[str, ...]:
    """`path` without a heading that cannot hold the row: a tax rate is no figure per share."""
    *above, label = path or [""]
    if unit == "percent" and RATE.search(label) and MEASURE.search(label):
        return (*(heading for heading in above if not PER_SHARE.search(heading)), label)
    if unit.endswith("/share") and PER_SHARE.search(label):
        return (*(heading for heading in above if not EQUITY_ACCOUNT.fullmatch(heading)), label)
    return path


@cached_by_label
def is_consolidated(series: str) -> bool:
    """Whether a column holds the whole. Some filers print a statement's title across its header."""
    return _says_only_total(series) or read_title(series).is_primary


@cached_by_label
def _row(path: tuple[str, ...], title: Title) -> Name:
    """The name of a row, whatever the column."""
    *above, label = [tidy(heading) for heading in path] or [""]
    above = [heading for heading in above if heading and not heading.lower().startswith("commitments and")]
    scope = title.scope
    nearest = above[-1] if above else ""
    if OPEN_CASH_HEADING.search(nearest) and label.lower().endswith("activities"):
        return Name(f"{nearest} {lowered(label)}", (scope,))
    if title.statement == "cash" and NET_CASH.fullmatch(label) and "continu" not in " ".join(above).lower():
        return Name(label, (scope,))
    if title.statement == "cash" and _says_only_total(label):
        return Name("", (scope, CASH_STATEMENT, *above[:1]), is_subtotal=not label, is_cash_adjustment=True)
    if title.statement == "cash" and not STATES_A_FLOW.search(label):
        is_working_capital = any(map(WORKING_CAPITAL.search, above))
        if is_working_capital and not STATES_A_MOVE.search(label):
            return Name(lowered(label), (scope,), is_cash_effect=True)
        under = () if is_working_capital else _telling(above)[-1:]
        return Name(label, (scope, CASH_STATEMENT, *under), is_cash_adjustment=True)
    if title.statement == "cash" and "continu" in label and "activities" not in label:
        return Name(label, (scope, *(heading for heading in above[:1] if "activities" in heading.lower())))
    headings = _telling(above)
    if title.statement == "cash":  # one flow does not divide another
        headings = [
            heading for heading in headings if not STATES_A_FLOW.search(heading) or label.count(" ") < 2
        ]
    if not path:
        return Name(scope)
    if _says_only_total(label):
        whole = nearest or (scope if SHORT_MEASURE.fullmatch(scope) or (label and " " not in scope) else "")
        if whole and MEASURE.search(whole) and not whole.lower().startswith("percent"):
            whole = whole if whole[:5].lower() == "total" else f"Total {lowered(whole)}"
            return Name(whole, (scope, *headings[-2:]))
        return Name("", (scope, *above[-2:]), is_subtotal=not path[-1])
    if SHARE_COUNT.fullmatch(label) and PER_SHARE.search(nearest):
        label = label[:1].upper() + label[1:].lower()
        return Name(f"{label} {lowered(nearest)}", (scope,))
    if SHARE_COUNT.search(nearest) and nearest.lower().startswith(label.lower()):
        return Name(nearest, (scope,))
    if MEASURE.search(label):
        owner = headings[-1] if headings else scope if NAMED_SEGMENT.fullmatch(scope) else ""
        if owner and is_name(owner) and SHORT_MEASURE.fullmatch(label) and not title.statement:
            owner = owner.replace(" Segment", " segment")
            measure = lowered(label).removeprefix("segment " * owner.endswith(" segment"))
            return Name(f"{owner} {measure}", (scope,))
        if title.statement and not _divides(nearest, label):
            return Name(label, (scope,))
    elif EXPENSE_HEADING.fullmatch(nearest):
        return Name(f"{label} expenses", (scope, *headings[-2:]))
    elif (
        is_name(label)
        and not ONE_OFF.search(label)  # an adjustment to a profit is no part of it
        and not VOLUME.fullmatch(label)
        and SHORT_MEASURE.fullmatch(measure := DIVIDED_BY.sub("", (headings or [scope])[-1]))
    ):
        owner = label.removeprefix("Total ")
        outer = (scope, *headings[-2:])[:-1]
        return Name(f"{owner} {lowered(measure).removeprefix('total ')}", outer)
    clear = MEASURE.search(label) or (title.statement and label.count(" ") > 1)
    return Name(label, (scope, *(headings[-2:] if headings or clear else above[-1:])))


def _says_only_total(label: str) -> bool:
    return label.lower() in AMOUNT_ALONE or is_bare_total(label)


def _divides(heading: str, label: str) -> bool:
    """Whether a statement's row needs its heading: "Interest" under "Revenues", but not "Total revenues"."""
    if " per " in label.lower():
        return heading.lower() in ("basic", "diluted")
    if PER_SHARE.search(heading):
        return True
    if heading.lower().startswith("other comprehensive") and "comprehensive" not in label.lower():
        return True
    if " before " in heading.lower():  # the tax and what is left add up to it, but are not parts of it
        return False
    is_telling = SHORT_MEASURE.fullmatch(heading) or (
        heading and not _is_plain(heading) and not is_total(label)
    )
    return bool(is_telling and not STANDS_ALONE.search(label))


def _telling(headings: list[str]) -> list[str]:
    return [heading for heading in headings if not _is_plain(heading)]


@cached_by_label
def _is_plain(heading: str) -> bool:
    return bool(PLAIN_HEADING.fullmatch(heading))


def _has_owner(core: str) -> bool:
    found = SHORT_MEASURE.search(core)
    return bool(found and found.start() and found.end() == len(core))


def is_name(text: str) -> bool:
    """Whether `text` can be a segment, a product or a place."""
    return text.count(" ") < MAX_NAME_WORDS and not MEASURE.search(text) and not set(text) & set("%(:")
