"""The rows that margins, free cash flow and divergences are worked out from."""

import re
from typing import NamedTuple

from insightrank.finance.headline_lines import plain_words


class Line(NamedTuple):
    concept: re.Pattern[str]
    label: re.Pattern[str]  # of lower-case words alone

    def fits(self, concept: str, label: str) -> bool:
        return bool(self.concept.fullmatch(concept) or self.label.fullmatch(plain_words(label)))


def _line(concepts: str, label: str) -> Line:
    return Line(re.compile(rf"[\w-]+:(?:{concepts})"), re.compile(label))


GROSS_PROFIT = _line("GrossProfit", r"(?:total )?gross (?:profit|margin|income|loss)(?: (?:profit|loss))?")
COST_OF_SALES = _line(
    "CostOfRevenue|CostOfGoodsAndServicesSold|CostOfGoodsSold|CostOfSales",
    r"(?:total )?costs? of (?:\w+ ){,3}?(?:sales|revenues?|sold|services|products?|goods)\b.*",
)
CAPITAL_SPENDING = _line(
    "PaymentsToAcquire(?:PropertyPlantAndEquipment|ProductiveAssets)|PurchaseOfPropertyPlantAndEquipment\\w*",
    r"(?!.*(?:proceeds|sale of|dispos|accru|payable|unpaid|non ?cash|lease|financ|and business))"
    r"(?:.*\bcapital (?:expenditures?|spending|additions).*"
    r"|(?:cash )?(?:purchases?|additions?|payments?|expenditures?|acquisitions?|investments?|paid)"
    r" (?:\w+ ){,3}(?:property|properties|plant|equipment|fixed assets|premises)\b.*"
    r"|property (?:\w+ ){,3}(?:additions|purchases))",
)
ACQUISITIONS = _line(
    "PaymentsToAcquireBusinesses(?:NetOfCashAcquired|Gross)",
    r"(?!.*(?:propert|equipment|securities|investment|intangible|assets|treasury|stock|controlling|proceeds"
    r"|divest|dispos|cost|contingent|deferred)).*\b(?:acquisitions?|business combinations?)\b"
    r"(?: of (?:\w+ )?(?:business|compan|subsidiar).*| (?:\w+ ){,3}cash.*| net)?",
)
REPURCHASES = _line(
    "PaymentsForRepurchaseOfCommonStock",
    r"(?!.*(?:tax|withh|employee|proceeds|issu|preferred|controlling|subsidiar|option|award|fhlb|federal))"
    r"(?:.*\b(?:re)?purchases? (?:\w+ ){,4}(?:common|treasury|ordinary) (?:stock|shares).*"
    r"|(?:\w+ ){,2}(?:stock|shares?) (?:re)?purchase[sd]?(?: program)?|repurchases? of (?:stock|shares))",
)
DIVIDENDS = _line(
    "PaymentsOfDividends(?:CommonStock)?|PaymentsOfOrdinaryDividends",
    r"(?!.*(?:received|controlling|minority|from|reinvest|payable|accru|proceeds|tax))(?:.* )?dividends?\b.*",
)
INVESTING_TOTAL = _line(
    "NetCashProvidedByUsedInInvestingActivities", r".*\b(?:net|total|cash)\b.*investing.*"
)
CASH_HELD = _line(
    "",
    r"cash(?: and (?:cash )?equivalents)?"
    r"|(?:cash .*)?(?:(?:short|long) term (?:marketable )?(?:investments|securities)|marketable securities)"
    r"(?: (?:non ?)?current)?",
)
DEBT = _line(
    "",
    r"(?!.*(?:securities|invest|receiv|issuance|interest|total (?:\w+ )?liab))(?:.* )?"
    r"(?:debt|borrowings|notes payable|senior notes|commercial paper|term loans?|convertible notes)\b.*",
)
DEBT_FLOW = _line(  # among the financing activities
    "",
    r"(?!.*(?:stock|hedge|capped call)|(?!proceeds|.*\bnet of .*(?:cost|fee)).*(?:costs?|fees)\b)"
    r".*\b(?:debt|borrowings?|notes?|commercial paper|loans?|credit|revolv\w+|debentures|bonds)\b.*",
)
TOTAL_DEBT = _line("", r"total (?:debt|borrowings)(?: outstanding| net)?")
MINORITY = _line(
    "NetIncomeLossAttributableTo(?:Redeemable|Nonredeemable)?NoncontrollingInterest",
    r"(?!.*(?:including|before|comprehensive)).*(?:non ?controlling|minority) interests?",
)
GOODWILL = _line("Goodwill", r"goodwill(?: net)?")
FINANCING_TOTAL = _line(
    "NetCashProvidedByUsedInFinancingActivities", r".*\b(?:net|total|cash)\b.*financing.*"
)
FREE_CASH_FLOW = _line("FreeCashFlow", r"(?:non gaap )?free cash flows?(?: non gaap)?")
INTEREST_MARGIN = _line(
    "NetInterestMargin", r"net interest margin(?: \w+){,4}|net yield on .*earning assets.*"
)
RECEIVABLES = _line(
    "AccountsReceivableNetCurrent|ReceivablesNetCurrent|AccountsNotesAndLoansReceivableNetCurrent",
    r"(?:trade )?(?:accounts receivables?|receivables)(?: trade)?(?: net)?",
)
INVENTORY = _line("InventoryNet|Inventories", r"(?:total |merchandise )?inventor(?:y|ies)(?: net)?")
BASIC_SHARES = _line(  # the diluted count also jumps when a loss turns into a profit
    "WeightedAverageNumberOf(?:SharesOutstandingBasic|ShareOutstandingBasicAndDiluted)",
    r"(?=.*basic)(?=.*shares)(?=.*(?:average|used in))(?!.*(?:effect|anti|increment|potential|class|gaap)).*",
)
INCOME_TAX = _line(
    "IncomeTaxExpenseBenefit|IncomeTaxExpenseContinuingOperations",
    r"(?!.*(?:before|net of|after))(?:.*\bincome tax.*|.*taxes on (?:income|earnings).*|provision for taxes)",
)
# Lines that no year is expected to repeat.
ONE_OFF = re.compile(
    r"impairment|write.?(?:down|off)|restructuring"
    r"|(?:gain|loss)\S* (?:\S+ )?(?:on|from) (?!continuing|operations)"
    r"|litigation|settlement|discontinued|extinguish|special (?:charge|item)|merger|divest|cumulative effect"
    r"|extraordinary|reorganization|change in (?:the )?fair value",
    re.IGNORECASE,
)
# A segment's measure of profit, within a label, a heading or a title.
SEGMENT_PROFIT = re.compile(
    r"(?:(?:adjusted|segment|non-gaap|pre-?tax) )*"
    r"(?:(?<!non.)(?<!non)(?<!other )operating \(?(?:income|profit|earnings|loss)\)?"
    r"|\(?(?:income|earnings|profit|loss)\)?(?: ?/? ?\(?\w+\)?)? (?:from operations|before (?:\w+ ){,3}taxes)"
    r"|(?<=segment )\(?(?:profit|income|earnings)\)?|ebitda?\b|oibda|net (?:income|earnings))",
    re.IGNORECASE,
)
NOT_A_PROFIT = re.compile(
    r"margin|%|percent|per share|impact|effect|reconcil|adjustments|excluded", re.IGNORECASE
)
NOT_REVENUE = re.compile(
    r"^costs? of|gross (?:profit|margin)|expenses$|operating (?:income|profit)", re.IGNORECASE
)
# Parts that add up to revenue without being businesses: legal entities, periods, timing, currency.
NOT_A_BUSINESS = re.compile(
    r"guarantor|\bparent\b|subsidiaries|consolidating|\bissuer|quarter|\bq[1-4]\b|^(?:1st|first|4th|fourth)$"
    r"|months?\b|predecessor|successor|as reported|previously|recogni[sz]ed|in time|over time|\brates?\b"
    r"|currency|exchange",
    re.IGNORECASE,
)
MARGIN = re.compile(
    r"margin|gross|operating (?:income|profit)|from operations|net (?:income|earn)", re.IGNORECASE
)
