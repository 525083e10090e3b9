"""Whether a label names a balance (an amount at a date) or a flow (an amount over a period)."""

import re

from insightrank.parse.caches import cached_by_label
from insightrank.parse.words import singular

BALANCE, FLOW = -1, 1

_BALANCES = """
accrual allowance amount asset backlog balance bond borrowing building capital carryforward carryover cash
commitment debenture debt deficit deposit due equipment equity equivalent exercisable facility fixture fund
furniture goods goodwill improvement intangible inventories inventory land level liabilities liability loan
machinery material maturities note notional obligation outstanding paper payable portion position process
progress properties property receivable relationship reserve securities sheet software status technology
thereafter trademark value vehicle
"""
_FLOWS = """
acquisition activities activity addition administrative amortization antidilutive basic benefit change
charge compensation contribution cost decrease denominator depreciation development diluted dilutive
dividend earning ebitda eps exercised expenditure expense federal fee flow forfeited gain granted impairment
income increase issuance loss losses margin marketing numerator operation paid payment proceed profit
provision purchase reclassification recoveries rent repayment repurchase restructuring result return revenue
sale settlement vested volatility
"""
_NOUNS = dict.fromkeys(_BALANCES.split(), BALANCE) | dict.fromkeys(_FLOWS.split(), FLOW)

BALANCE_MODIFIER = re.compile(
    r"(?:(?:total|less|net|gross|other):? )?(?:accumulated|accrued|prepaid|unrecognized|unamortized"
    r"|unearned|retained"
    r"|deferred (?:revenue|(?:income )?tax (?:asset|liab))|amortized cost"
    r"|unrealized (?:gains?|loss(?:es)?)$|capitalized|long-lived"
    r"|amounts? recognized in (?:the )?(?:\S+ )?(?:balance|accum|statement of fin))"
)
FLOW_MODIFIER = re.compile(
    r"(?:net )?cash (?:\S+ )?\(?(?:provided|used|paid|flows?)|weighted[- ]average (?:\S+ ){0,4}shares"
    r"|.*(?:per (?:\S+ )?share|obtained|non-?cash|write-?offs|charge-?offs|deductions)"
)
# These outweigh the other rows of their table, and a balance sheet item even its header's "Year ended".
BALANCE_SHEET_ITEM = re.compile(
    r"(?:assets|liabilit(?:y|ies)|and equipment(?:, net)?|receivables?|payable"
    r"|^(?:total )?(?:goodwill|inventor(?:y|ies)|(?:long-term )?debt|cash and cash equivalents)(?:, net)?)$",
    re.IGNORECASE,
)
ALWAYS_A_FLOW = re.compile(
    r"^(?:total |net |operating )*(?:revenues?|sales)$|^net (?:income|loss)$", re.IGNORECASE
)
QUALIFIER = re.compile(
    r" (?:of|on|in|from|for|to|at|before|after|under|by|with|attributable|related) |[,;]| [(–—-]"
)
WORD = re.compile(r"[a-z]+")


@cached_by_label
def balance_or_flow(label: str) -> int:
    """BALANCE, FLOW or 0, by the head noun: "Sales of assets" is a flow, "Assets held for sale" is not."""
    lower = label[:120].lower()
    lower = lower.replace("cash flow hedg", "hedg")
    if BALANCE_MODIFIER.match(lower):
        return BALANCE
    if FLOW_MODIFIER.match(lower):
        return FLOW
    for part in QUALIFIER.split(lower):
        for word in reversed(WORD.findall(part)):
            if known := _NOUNS.get(word) or _NOUNS.get(singular(word)):
                return known
    return 0
