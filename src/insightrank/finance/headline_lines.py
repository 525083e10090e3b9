"""The labels under which filers print the lines that a brief opens with."""

import re

from insightrank.finance import lines
from insightrank.finance.lines import CASH, DEPOSITS, INTEREST, NET, OPERATING, PER_SHARE, PROVISION, REVENUE
from insightrank.parse.caches import cached_by_label
from insightrank.parse.labels import tidy

NOT_FOR_BANKS, FOR_BANKS = (REVENUE, OPERATING), (INTEREST, PROVISION, DEPOSITS)
ORDER = (*NOT_FOR_BANKS, *FOR_BANKS, NET, PER_SHARE, CASH)
STATEMENT_OF = dict.fromkeys(ORDER, "income") | {CASH: "cash", DEPOSITS: "balance"}
# The headline that each line can stand for, and its grade beside those of LABELS: the lower, the better.
OF_LINES = {
    REVENUE: (REVENUE, 0), OPERATING: (OPERATING, -1), DEPOSITS: (DEPOSITS, -1), INTEREST: (INTEREST, -1),
    PROVISION: (PROVISION, -1), NET: (NET, -1), lines.WITH_MINORITY: (NET, 1), lines.TO_COMMON: (NET, 2),
    PER_SHARE: (PER_SHARE, -1), lines.CONTINUING_PER_SHARE: (PER_SHARE, 2), CASH: (CASH, -1),
    lines.CONTINUING_CASH: (CASH, 1),
}  # fmt: skip

# These patterns match labels in lower-case words alone.
_RESULT = r"(?:income|earnings|profit|loss)(?: (?:income|earnings|profit|loss))?"
_NET = rf"(?:consolidated |total )?net {_RESULT}"
_WITH_COMPREHENSIVE = rf"(?: and (?:total )?comprehensive {_RESULT})?"
_NOT_THE_FILERS = r"(?!.*(?:controlling|minority|common|preferred|participating|prior))"
_OPERATING = rf"(?:operating {_RESULT}|{_RESULT} from operations?)"
_SALES = r"(?:(?:net|operating|consolidated|group) )*(?:revenues?|sales|turnover)"
_MORE = (
    r"(?: and (?:\w+ ){,3}(?:revenues?|income|sales|fees)"
    r"| (?:to|from|net of|including) (?!.*(?:provision|related|affiliat|before)).*)?(?: net)?"
)
_OWED = r"(?:attributable|applicable|available|allocated) (?:to|for)"
_PROVIDED = r"(?:provision|reversal|recapture)"
LABELS = {  # best first
    REVENUE: [rf"total {_SALES}(?: net)?", rf"total {_SALES}{_MORE}", rf"{_SALES}{_MORE}"],
    OPERATING: [rf"(?:total |net |consolidated )?{_OPERATING}(?: before other.*)?"],
    INTEREST: [r"(?:total )?net interest (?:and dividend )?(?:income|revenue)(?: before .*)?"],
    PROVISION: [
        r"total provisions? .*losses",
        rf"(?!net interest|.*after)(?:\w+ ){{0,4}}?{_PROVIDED} .*losses",
    ],
    DEPOSITS: [r"total deposits", r"deposits"],
    NET: [
        rf"{_NET}{_WITH_COMPREHENSIVE} attributable to {_NOT_THE_FILERS}.*",
        rf"{_NET}{_WITH_COMPREHENSIVE}(?: for the (?:year|period)| after .*tax.*)?",
        rf"{_NET} {_OWED} (?!non|minority).*(?:share|stock)(?:holder|owner)?s?",
        rf"{_RESULT}{_WITH_COMPREHENSIVE} for the (?:financial )?(?:year|period)",
        rf"{_RESULT} and comprehensive {_RESULT}|net (?:gain loss|loss gain)",
        rf"{_NET} {_NOT_THE_FILERS}(?:\w+ ){{1,3}}(?:plc|inc|corporation|company)",
        r"net (?:(?:in|de)crease ){1,2}in net assets (?:resulting )?from operations",  # a fund's
    ],
    CASH: [
        r"(?:total |net )*(?:cash .*|total )operating activities",
        r"(?:total |net )*(?:cash .*|total )operating activities (?:from |of )?continuing operations",
        r"(?:net |operating )?cash (?!.*(?:investing|financing|before)).*\boperations",
    ],
}
BOTTOM_LINE = re.compile(
    rf"(?:consolidated |total )?(?:net|comprehensive) {_RESULT}(?! {_OWED} (?:non|minor|redeem)).*"
)
EARNINGS = re.compile(rf"dilut|basic|\beps\b|{_RESULT} .*per |^{_NET}|continuing")
NOT_EARNINGS = re.compile(
    r"dividend|distribution|adjusted|pro forma|book value|discontinued|comprehensive"
    r"|^(?:total )?cumulative effect"
)
DISCONTINUED = re.compile(r"^discontinued|discontinued operations$")
SHARE_CLASS = re.compile(r"class |common |ordinary ")
PARTIAL = re.compile(r"continuing|before")
NOT_LETTERS = re.compile(r"[^a-z]+")


@cached_by_label
def match_headline(path: tuple[str, ...], per_share: bool) -> tuple[str, int] | None:
    """The headline that a row's label and heading name, and how far down its list of labels that is."""
    label = plain_words(path[-1])
    if len(path) > 1 and label in ("", "total"):
        label = f"total {plain_words(path[-2])}"
    if per_share:
        return _match_per_share(label, plain_words(path[-2]) if len(path) > 1 else "")
    if DISCONTINUED.search(plain_words(" ".join(path))):
        return None
    for name, patterns in LABELS.items():
        for grade, pattern in enumerate(patterns):
            if re.fullmatch(pattern, label):
                return name, grade
    return None


def _match_per_share(label: str, heading: str) -> tuple[str, int] | None:
    """Diluted is best, then one called neither basic nor diluted; the whole before any part."""
    names_itself = " per " in label
    words = label if names_itself and ("basic" in label or "dilut" in label) else f"{heading} {label}"
    diluted = "dilut" in (label if "basic" in label else words)
    if not EARNINGS.search(words if SHARE_CLASS.match(label) else label) or NOT_EARNINGS.search(
        label if names_itself else words
    ):
        return None
    if "basic" in words and not diluted:
        return None
    return PER_SHARE, (not diluted) + 2 * bool(PARTIAL.search(words))


@cached_by_label
def plain_words(label: str) -> str:
    return NOT_LETTERS.sub(" ", tidy(label).lower()).strip()
