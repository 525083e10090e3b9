"""What kind of line of the accounts a label names."""

import re

# These two read lower-case labels: a line of profit, and a total that does not say that it is one.
RESULT = re.compile(
    r"(?:total )?(?:gross (?:profit|margin)|operating \(?(?:income|loss|profit|earnings)"
    r"|(?:net )?\(?(?:income|loss|earnings)\)?(?: ?/? ?\(?(?:income|loss|earnings)\)?)?"
    r"(?: (?:before|from (?:continuing )?operations)|$))"
)
SUBTOTAL = re.compile(r"net cash (?:flows? )?\(?(?:provided|used|from)|gross (?:profit|margin)$")
# Sums of other rows, and the accounts that only collect the year's results.
FOLLOWS_FROM_OTHERS = re.compile(
    r"^net (?:cash|assets)|activities$|^gross |\bbefore\b|comprehensive|retained|accumulated"
    r"|excess of par|paid.in"
    r"|(?:holder|owner)s\W* (?:equity|deficit)|^(?:net |operating )?\W?(?:income|loss|earnings)\b(?! tax)",
    re.I,
)
# Catch-alls, reclassifications, the parts of a line, and cash that moves between the filer's own pockets.
MECHANICS = re.compile(
    r"(?:^|[:,] | and )other\b|prepaid|comprehensive|translation|exchange rate|right.of.use"
    r"|lease (?:liab|oblig|asset)"
    r"|deferred (?:income )?tax|treasury (?:stock|shares)(?:,| at|$)|current (?:portion|maturit)|non-?cash"
    r"|(?:purchases?|sales?|maturities|redemptions?)\b.*(?:securities|investments)|changes? in cash"
    r"|plant and equipment.+|buildings|^land\b|machinery|construction in|taxes (?:payable|receivable)",
    re.I,
)
BALANCE_SHEET_ITEM = re.compile(
    r"total (?:\S+ )?(?:assets|liabilities)|(?:total )?(?:goodwill|inventor(?:y|ies)|deposits|backlog"
    r"|(?:long-term )?debt|cash and cash equivalents|accounts (?:receivable|payable)"
    r"|property.{1,12}and equipment)(?:, net)?",
    re.I,
)
VOLUME = re.compile(r"(?:total )?(?:\w+ )?(?<!of )\w+s (?:sold|shipped|delivered)", re.I)  # "Homes delivered"
MIN_STATEMENT_LINES = 3
STATEMENT_LINES = re.compile(
    r"(revenues?|net sales)|(cost of (?:sales|revenue|goods)|cogs)|(gross (?:profit|margin))"
    r"|(operating (?:income|profit|loss)|(?:income|loss) from operations|ebitda?)|(operating expenses)"
    r"|(net (?:income|earnings|loss|profit))|(income tax)|(per share)|(total (?:current )?assets)"
    r"|(total (?:current )?liabilities)|(holders.? equity|retained earnings)"
    r"|(accounts (?:receivable|payable))"
    r"|(operating activities)|(investing activities)|(financing activities)"
)


def names_statement_lines(labels: list[str]) -> bool:
    """Whether `labels` name several different lines of a financial statement."""
    found = STATEMENT_LINES.finditer(" | ".join(labels).lower())
    return len({match.lastindex for match in found}) >= MIN_STATEMENT_LINES
