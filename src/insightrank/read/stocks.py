"""Whether a label names a stock (a balance at a date) or a flow (an amount over a period)."""

import re
from functools import lru_cache

STOCK, FLOW = -1, 1

_STOCKS = """asset liability liabilities receivable payable inventory inventories equipment land building debt note
loan carryforward carryover goodwill deposit obligation sheet equity material improvement securities borrowing
position portion status balance cash equivalent value amount fund bond paper reserve allowance capital property
properties process progress goods fixture furniture vehicle software machinery relationship technology trademark
intangible level outstanding exercisable accrual deficit facility debenture backlog maturities notional
commitment thereafter due"""
_FLOWS = """revenue sale income expense cost earning loss losses profit margin provision benefit paid gain flow
activities activity operation amortization depreciation expenditure addition payment purchase change charge
granted fee ebitda proceed repayment issuance increase decrease contribution return dividend impairment eps
compensation result rent acquisition repurchase exercised forfeited vested recoveries settlement
reclassification volatility numerator denominator diluted basic dilutive antidilutive development marketing
administrative federal restructuring"""
_NOUNS = dict.fromkeys(_STOCKS.split(), STOCK) | dict.fromkeys(_FLOWS.split(), FLOW)

STOCK_MODIFIER = re.compile(
    r"(?:(?:total|less|net|gross|other):? )?(?:accumulated|accrued|prepaid|unrecognized|unamortized|unearned|retained"
    r"|deferred (?:revenue|(?:income )?tax (?:asset|liab))|amortized cost|unrealized (?:gains?|loss(?:es)?)$|capitalized|long-lived|amounts? recognized in (?:the )?(?:\S+ )?(?:balance|accum|statement of fin))"
)
FLOW_MODIFIER = re.compile(
    r"(?:net )?cash (?:\S+ )?\(?(?:provided|used|paid|flows?)|weighted[- ]average (?:\S+ ){0,4}shares|.*(?:per (?:\S+ )?share|obtained|non-?cash|write-?offs|charge-?offs|deductions)"
)
QUALIFIER = re.compile(
    r" (?:of|on|in|from|for|to|at|before|after|under|by|with|attributable|related) |[,;]| [(–—-]"
)
WORD = re.compile(r"[a-z]+")


@lru_cache(maxsize=1 << 13)
def nature(label: str) -> int:
    """STOCK, FLOW or 0, by the label's head noun: "Sales of assets" is a flow, "Assets held for sale" is not."""
    lower = label[:120].lower()
    if STOCK_MODIFIER.match(lower):
        return STOCK
    if FLOW_MODIFIER.match(lower):
        return FLOW
    for part in QUALIFIER.split(lower):
        for word in reversed(WORD.findall(part)):
            if known := _NOUNS.get(word) or _NOUNS.get(word.removesuffix("s")):
                return known
    return 0
