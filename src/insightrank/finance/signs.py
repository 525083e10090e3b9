"""What the sign of a figure means under its label: a loss, an outflow, a deduction, or only a negative."""

import re
from typing import NamedTuple

from insightrank.finance.lines import concept_words
from insightrank.finance.name import Name
from insightrank.parse.caches import cached_by_label

RISES = ("rose", "fell")
WIDENS = ("widened", "narrowed")
FLOWS = ("an inflow", "an outflow")

_SIDE = (
    r"(?:income|earnings|profits?|loss(?:es)?|gains?|benefits?|provisions?|expenses?|costs?|charges?|credits?"
    r"|recover(?:y|ies)|reversals?|releases?|increases?|decreases?|equity|deficit|deficiency|surplus|assets?"
    r"|liabilit(?:y|ies)|proceeds|(?:re)?payments?|borrowings|purchases|sales|provided|used|generated|from)"
    r"(?: (?:by|in|for|from|of|on)\b)?"
)
# "income (loss)" and "(used in) provided by": the words in brackets name the negative figures.
TWO_SIDED = re.compile(
    rf"\b(?P<plus>{_SIDE}) ?/? ?\((?P<minus>{_SIDE})\)"
    rf"|\((?P<minus_first>{_SIDE})\) ?/? ?(?P<plus_last>{_SIDE})\b",
    re.IGNORECASE,
)
SLASHED = re.compile(r"\b(income|earnings|profit|gain) ?/ ?(loss)\b", re.IGNORECASE)
SHARES_FOR_LOSS = re.compile(r"\bshares\b.*\bloss\b", re.IGNORECASE)
ONE_SIDED = re.compile(r"\((loss|deficit|used (?:in|for|by))\)", re.IGNORECASE)
LOSS = re.compile(
    r"\b(?:(?:net|operating|comprehensive|gross|pre-?tax|segment) loss\b(?! (?:carry|ratio|reserve|on\b))"
    r"|loss (?:from|before|per|attributable)\b|deficit\b)",
    re.IGNORECASE,
)
PROFIT = re.compile(
    r"(?:(?<=net )|(?<=operating )|(?<=comprehensive )|(?<=gross )|(?<=tax )|(?<=segment ))"
    r"(?:income|earnings|profit)\b(?! tax)|\b(?:income|earnings|profit)(?= (?:from|before|per)\b)",
    re.IGNORECASE,
)
CASH_FLOW = re.compile(
    r"\bcash (?:flows? |and (?:cash )?equivalents )?"
    r"(?P<verb>(?:provided|generated) (?:by|from)|used (?:in|for|by)|from)\b",
    re.IGNORECASE,
)
DEDUCTION = re.compile(
    r"\b(?:expenses?|costs?|purchases?|(?:re)?payments?|repurchases?|paid|dividends|expenditures?|acquisitions?"
    r"|additions|allowances?|accumulated (?:depreciation|amortization)|treasury|charge-?offs?|distributions"
    r"|investments in|less|loss(?:es)?|redemptions?|used)\b",
    re.IGNORECASE,
)
EITHER_WAY = re.compile(r"\b(?:changes? in|income|gains?|tax(?:es)?)\b|^(?:total )?other\b", re.IGNORECASE)
# The words for the two sides of a figure. The first that a label or a concept has names its positive values.
GOOD = r"income(?! tax)|earnings|profits?|gains?|benefits?(?! (?:cost|expense|plan|oblig))|recover(?:y|ies)"
SIDE_WORD = re.compile(rf"\b(?:({GOOD})|loss(?:es)?|expenses?|provisions?|costs?|charges?)\b")
SALES = re.compile(r"\b(?:revenues?|sales|margin)\b", re.IGNORECASE)
ADJUSTMENTS = re.compile(r"non-gaap adjustments|per share impacts?", re.IGNORECASE)
BRACKETED = re.compile(r"\([^()]*\)")


class Reading(NamedTuple):
    """How to tell a row's figures."""

    name: str  # the label, with "income (loss)" settled where the figures allow
    by_size: bool = False  # the name carries the sign, so the figures are told without it
    verbs: tuple[str, str] = RISES  # for a larger and for a smaller figure
    sides: tuple[str, str] | None = None  # when the sign changes: what a positive and a negative are
    is_negated: bool = False  # the figures are printed as deductions, and are told with the other sign

    @property
    def is_loss(self) -> bool:
        return self.verbs is WIDENS

    def told(self, value: float) -> float:
        return abs(value) if self.by_size else 0.0 - value if self.is_negated else value


@cached_by_label
def sense_of(label: str, concept: str) -> int:
    """1 if a positive figure means the same under both, -1 if the opposite, and 0 if either does not say."""
    own, other = (
        SIDE_WORD.search(BRACKETED.sub("", label.lower())),
        SIDE_WORD.search(concept_words(concept).lower()),
    )
    if not (own and other) or "IncreaseDecrease" in concept:
        return 0
    return 1 if bool(own[1]) == bool(other[1]) else -1


def is_worse(name: Name, old: float, new: float) -> bool:
    """Whether sales or a profit fell, or a cost or a loss grew. False where the name does not say."""
    side = SIDE_WORD.search(BRACKETED.sub("", name.core.lower()))
    if side and not side[1]:
        return abs(new) > abs(old) and old * new >= 0
    return bool(side or SALES.search(name.core)) and new < old


def read_signs(name: Name, low: float, high: float) -> Reading:
    """How to tell figures between `low` and `high` that are printed under `name`."""
    if name.is_negated:
        return _scoped_reading(name, high > 0, low < 0)._replace(is_negated=True)
    return _scoped_reading(name, low < 0, high > 0)


@cached_by_label
def _scoped_reading(name: Name, negative: bool, positive: bool) -> Reading:
    if name.is_cash_effect:
        if negative and positive:
            return Reading(str(name), sides=FLOWS)
        return Reading(name.text("outflow" if negative else "flow"), negative)
    heading, colon, core = name.core.rpartition(": ")  # a label may carry its own heading
    reading = _reading(SLASHED.sub(r"\1 (\2)", core), negative, positive)
    if (
        any(map(ADJUSTMENTS.search, name.scope))
        and not name.is_cash_adjustment
        and PROFIT.search(core.lower())
    ):
        return Reading(str(name))  # what is added back to a profit is itself no profit or loss
    # A loss carried forward is an asset, and the shares that divide a loss are a count.
    is_of_tax = "tax" in " ".join([*name.scope, heading]).lower()
    if reading.verbs is WIDENS and (is_of_tax or SHARES_FOR_LOSS.search(core)):
        reading = reading._replace(verbs=RISES)
    return reading._replace(name=str(name._replace(core=heading + colon + reading.name)))


@cached_by_label
def _reading(name: str, negative: bool, positive: bool) -> Reading:
    if negative and positive:
        return Reading(name, sides=_sides(name))
    settled = name
    if "(" in name:
        settled = TWO_SIDED.sub(lambda found: _settle(found, negative), name)
        settled = ONE_SIDED.sub(r"\1", settled) if negative else settled
    if negative and settled == name and not LOSS.search(name):
        settled = PROFIT.sub("loss", name, count=1)
        settled = CASH_FLOW.sub(_outflow, settled)
    lower = settled.lower()
    if ("loss" in lower or "deficit" in lower) and LOSS.search(settled):
        return Reading(settled, True, WIDENS)
    by_size = negative and (settled != name or bool(DEDUCTION.search(name) and not EITHER_WAY.search(name)))
    return Reading(settled, by_size)


def _outflow(found: re.Match[str]) -> str:
    return f"{found[0][:4]} {'outflow from' if found['verb'].lower() == 'from' else 'used in'}"


def _settle(found: re.Match[str], negative: bool) -> str:
    plus, minus = found["plus"] or found["plus_last"], found["minus"] or found["minus_first"]
    word, other = (minus, plus) if negative else (plus, minus)
    if word.lower() == "used" and " " not in other:  # "provided (used) by"
        return word
    if " " in other and " " not in word and word.lower() != "from":  # "(benefit) provision for"
        return f"{word} {'in' if word.lower() == 'used' else other.split()[1]}"
    return word


def _sides(name: str) -> tuple[str, str] | None:
    if CASH_FLOW.search(TWO_SIDED.sub("provided by", name)):
        return FLOWS
    found = TWO_SIDED.search(name)
    if found and not (found["minus"] or found["minus_first"]).lower().startswith("loss"):
        return None
    if found and (found["plus"] or found["plus_last"]).lower().startswith("gain"):
        return "a gain", "a loss"
    one_sided = TWO_SIDED.sub(lambda own: "income from" if " from" in own[0].lower() else "income", name)
    return ("a profit", "a loss") if PROFIT.search(one_sided) or LOSS.search(one_sided) else None
