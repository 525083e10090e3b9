"""Names that stand alone: "Americas" under "Net sales" is "Americas net sales", never just "Americas".

A name is `core` or `scope: core`. The scope says where a figure belongs, so that a segment's revenue or the
tax effect of inventories is never taken for the company's own.
"""

import re
from functools import lru_cache

from insightrank.insights.tidy import lowered, tidy

MEASURE = re.compile(
    r"\b(?:revenues?|sales|income|earnings|loss(?:es)?|profits?|margins?|expenses?|costs?|assets?|liabilit(?:y|ies)"
    r"|debt|cash|equity|ebitda?r?|deposits|loans|inventor(?:y|ies)|receivables?|payables?|goodwill|tax(?:es)?|fees"
    r"|depreciation|amortization|expenditures|backlog|dividends|compensation|provision|borrowings|value|balance"
    r"|amount|interest|rate|yield|ratio|price|shares|gains?|charges?|impairments?|obligations?|premiums|eps)\b",
    re.I,
)
# A measure that can follow a name: "Cloud revenue", "Europe operating profit".
SHORT_MEASURE = re.compile(
    r"(?:(?:total|net|operating|gross|segment|adjusted|external|pre-?tax) ){0,3}"
    r"(?:revenues?|sales|income|earnings|profit|loss|margin|ebitda|capital expenditures|backlog|expenses?"
    r"|cost of (?:revenues?|sales|goods sold)|depreciation and amortization)(?: ?/?\(loss\))?(?: from operations)?(?:, net)?",
    re.I,
)
PER_SHARE = re.compile(r"\bper (?:\w+ ){0,2}share\b|\beps\b|\bshares\b", re.I)
SHARE_COUNT = re.compile(r"(?:basic|(?:fully )?diluted|basic (?:and|&) diluted)", re.I)
BARE_TOTAL = re.compile(r"(?:(?:sub-?|grand |consolidated )?totals?|consolidated|total company|amount|\$)?", re.I)
EXPENSE_HEADING = re.compile(r"(?:operating |costs and |non-?interest |operating costs and )?expenses?", re.I)
WORKING_CAPITAL = re.compile(r"(?:changes?|increase|decrease)\b.*\bin\b.*(?:assets|liabilities|working capital)|changes? in$", re.I)
STATES_A_FLOW = re.compile(r"cash|proceeds|payments?|paid|purchases?|issuance|expenditures|net (?:income|loss|earn)", re.I)
# Headings and titles that order a filing without narrowing what a row means.
PLAIN_HEADING = re.compile(
    r"(?:total )?(?:(?:non-?)?current |long-term |other )?(?:assets|liabilities)(?: (?:and|&) .*)?"
    r"|.*(?:holders?|owners)\W*s? (?:equity|deficit|\().*|equity|commitments and contingencies.*|less|add|plus"
    r"|(?:(?:net )?cash (?:flows? )?.*)?(?:operating|investing|financing) activities|adjustments to reconcile.*"
    r"|(?:total )?other (?:\W?(?:income|expenses?|and)\W* ?)+(?:net)?|numerator|denominator|supplementa.*"
    r"|(?:operating )?(?:costs and )?expenses|.*\b(?:data|information|highlights|results|measures)|\$|amounts?",
    re.I,
)
PLAIN_TITLE = re.compile(
    r"^item \d|\bcompared\b|\bcomparison\b|\bvs\b|\bversus\b|\bended\b|results? of operations|discussion and analysis"
    r"|liquidity|capital resources|^(?:(?:consolidated|financial|operating|selected|executive|key|summary|of) ?)*"
    r"(?:overview|results|highlights|data|summary|general|review|information)?$|notes to |accounting policies"
    r"|^(?:fiscal |years? )*\d{4}|table of contents|\b(?:inc|corp|corporation|subsidiaries|ltd)\.?$",
    re.I,
)
STATEMENT = re.compile(
    r"balance sheets?|statements? of (?:\w+ )?(?:operations|income|earnings|cash flows?|financial|condition"
    r"|comprehensive|\W?loss)|(?:income|cash flows?) statements?",
    re.I,
)
OTHER_ENTITY = re.compile(r"parent|registrant|guarantor|consolidating|pro forma", re.I)
NAMED_SEGMENT = re.compile(r"(?!(?:by|business|operating|reportable|the) )(?:[\w&-]+ ){1,3}segment", re.I)
LONG_WORD = re.compile(r"[a-z]{3,}")
MAX_TITLE_WORDS = 9
MAX_NAME_WORDS = 4


@lru_cache(maxsize=1 << 14)
def row_name(path: tuple[str, ...], series: str, title: str) -> str:
    """A name for the cells under the headings `path`, in column `series` of the table called `title`."""
    scope, core = _row(path, title)
    series = "" if BARE_TOTAL.fullmatch(series) else tidy(series)
    if series and _is_name(series) and SHORT_MEASURE.fullmatch(core):
        core = f"{series} {lowered(core)}"
    elif series and (not core or (MEASURE.search(series) and not MEASURE.search(core))):
        scope, core = (*scope, core), series
    elif series:
        scope = (*scope, series)
    core = core or "Total"
    said = _words(core)
    kept: list[str] = []
    for part in reversed(scope):
        if not (words := _words(part)) <= said or (part and not words and part != core):
            kept.insert(0, part)
            said = said | words
    return f"{', '.join(kept)}: {core}" if kept else core


@lru_cache(maxsize=1 << 14)
def _row(path: tuple[str, ...], title: str) -> tuple[tuple[str, ...], str]:
    """(Scope, core) of a row."""
    *above, label = [tidy(heading) for heading in path] or [""]
    above = [heading for heading in above if heading]
    scope, is_statement, is_cash_flow = _title(title)
    nearest = above[-1] if above else ""
    if is_cash_flow and not STATES_A_FLOW.search(label):
        if any(map(WORKING_CAPITAL.search, above)) and not WORKING_CAPITAL.match(f"{label} assets"):
            return (scope,), f"Cash flow from the change in {label[:1].lower()}{label[1:]}"
        return (scope, "Cash flow statement", *_telling(above)[-1:]), label
    headings = _telling(above)
    if BARE_TOTAL.fullmatch(label):
        whole = nearest or (scope if SHORT_MEASURE.fullmatch(scope) else "")
        if whole and MEASURE.search(whole):
            return (scope, *headings[-2:]), whole if whole[:5].lower() == "total" else f"Total {lowered(whole)}"
        return (scope, *above[-2:]), "" if label or not path or path[-1] else "Subtotal"
    if SHARE_COUNT.fullmatch(label) and PER_SHARE.search(nearest):
        return (scope,), f"{label} {lowered(nearest)}"
    if MEASURE.search(label):
        owner = headings[-1] if headings else scope if NAMED_SEGMENT.fullmatch(scope) else ""
        if owner and _is_name(owner) and SHORT_MEASURE.fullmatch(label) and not is_statement:
            return (scope,), f"{owner} {lowered(label)}"
        if is_statement and not (SHORT_MEASURE.fullmatch(nearest) or PER_SHARE.search(nearest)):
            return (scope,), label
    elif EXPENSE_HEADING.fullmatch(nearest):
        return (scope, *headings[-2:]), f"{label} expenses"
    elif _is_name(label) and SHORT_MEASURE.fullmatch(measure := nearest or scope):
        owner = label.removeprefix("Total ")
        return (scope, *headings[-2:]), f"{owner} {lowered(measure).removeprefix('total ')}"
    return (scope, *(headings or ([] if MEASURE.search(label) else above))[-2:]), label


@lru_cache(maxsize=1024)
def _title(title: str) -> tuple[str, bool, bool]:
    """(What the title adds to a row's name, whether it is a primary statement's, whether of cash flows.)"""
    if STATEMENT.search(title):
        other = OTHER_ENTITY.search(title)
        return f"{other[0].capitalize()} statements" if other else "", True, "cash flow" in title.lower()
    scope = "" if PLAIN_TITLE.search(title) else tidy(title)
    return "" if len(scope.split()) > MAX_TITLE_WORDS or PLAIN_TITLE.search(scope) else scope, False, False


def _telling(headings: list[str]) -> list[str]:
    return [heading for heading in headings if not _is_plain(heading)]


@lru_cache(maxsize=4096)
def _is_plain(heading: str) -> bool:
    return bool(PLAIN_HEADING.fullmatch(heading))


def _is_name(text: str) -> bool:
    """Whether `text` can be a segment, a product or a place."""
    return text.count(" ") < MAX_NAME_WORDS and not MEASURE.search(text) and not set(text) & set("%(:")


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in LONG_WORD.findall(text.lower())) - {"total", "and", "net"}
