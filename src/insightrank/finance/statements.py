"""What a table's title says about its figures: whose they are, and whether it is a primary statement."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from insightrank.parse.caches import cached_by_label
from insightrank.parse.labels import MAX_CHARACTERS, tidy

_NAME = (
    r"(?P<balance>balance sheets?)|(?P<income>income statements?)|(?P<cash>cash flows? statements?)"
    r"|(?P<equity>equity statements?)|statements? of (?:\S+ ){0,4}?\(?"
    r"(?:(?P<income_>operations?|income|earnings|loss)|(?P<cash_>cash flows?)"
    r"|(?P<balance_>position|condition)|(?P<equity_>equity|deficit|deficiency|capital))"
    r"|(?P<equity__>statements? of .{0,90}(?:equity|deficit))"
)
KINDS = ("income", "balance", "cash", "equity")
NAMES_STATEMENT = re.compile(rf"(?:{_NAME})\b", re.IGNORECASE)
# A line that is the title of a statement, and not of some part of one or remark on it.
STATEMENT = re.compile(
    r"(?:.{0,110}? )??(?P<name>(?:(?:consolidated|condensed|combined|interim|comprehensive"
    r"|\w+holders\S*) ){0,4}"
    rf"(?:{_NAME}))\b"
    r"(?![ :–—-]+(?:data|info|acc|detail|compon|locat|class|item|present|highl|suppl|arrang|offset|review"
    r"|analy))",
    re.IGNORECASE,
)
ONLY_ABOUT_ONE = re.compile(
    r"\b(?:data|information|details?|components|classification|items|selected|summarized)\b", re.I
)
# Titles that order a filing without narrowing what a row means.
PLAIN_TITLE = re.compile(
    r"^item \d|\b(?:compared|comparison|vs|versus|ended|pronouncements|(?:in|de)creased)\b"
    r"|results? of operations|highlights$|^non-gaap"
    r"|discussion and analysis|liquidity|capital resources|notes to |accounting polic|table of contents"
    r"|^(?:(?:consolidated|financial|operating|operations|selected|executive|key|of) ?)*"
    r"(?:summary|overview|results|highlights|data|general|review|information|notes?)?$"
    r"|^(?:fiscal |years? )*\d{4}|\b(?:inc|corp|corporation|subsidiaries|ltd)\.?$|annual report|form 10"
    r"|board of directors|forward.looking|investor relations|summary table|^(?:summary of )?cash flows?$",
    re.I,
)
# Not under a title with two subjects: "Segments and disaggregated revenue" also heads assets and spending.
DISAGGREGATED = re.compile(r"(?!.*\band\b.*disaggregat|.*revenues? and\b).*disaggregat", re.I)
AVERAGES = re.compile(r"(?<!weighted.)\baverage (?:\w+ )?balance", re.I)
OTHER_ENTITY = re.compile(r"parent|guarantor|consolidating|pro forma|of registrant", re.I)
GUARANTORS = re.compile(
    r"summari[sz]ed .*\b(?:guarantor|obligor)|\b(?:guarantor|obligor).* summari[sz]ed", re.I
)
STATEMENTS_SECTION = re.compile(r"(?:item \d\W*)?financial statements", re.I)
NOTE = re.compile(r"notes?\b|schedule\b|\d", re.I)
MAX_TITLE_WORDS = 9


class Title(NamedTuple):
    scope: str  # what it adds to a row's name
    statement: str | None = None  # one of KINDS

    @property
    def is_primary(self) -> bool:
        """Whether it is the filer's own income statement, balance sheet or cash flow statement."""
        return bool(self.statement and not self.scope)


def read_titles(texts: Sequence[str], sections: Sequence[str]) -> list[Title]:
    """What each table's title means, given the section that each is in.

    Where the statements have a section of their own, one that comes before it is an extract, and one that
    comes again after the others is another entity's.
    """
    rows = [(number, read_title(text), sections[number]) for number, text in enumerate(texts)]
    first: dict[str | None, int] = {}
    for (number, title, section), (_, after, next_section) in pairwise([*rows, (0, Title(""), "")]):
        # The section may show only from a statement of equity on, which is never the first.
        leads = after.statement == "equity" and not first and STATEMENTS_SECTION.match(next_section)
        if title.is_primary and (leads or STATEMENTS_SECTION.match(section)):
            first.setdefault(title.statement, number)
    after_all = max(first.values()) if len(first) == len(KINDS) - 1 else math.inf
    notes = next(
        (number for number, _, section in rows if number > after_all and NOTE.match(section)), math.inf
    )
    titles = []
    for number, title, section in rows:
        if title.is_primary:
            own = first.get(title.statement)
            if own is not None and number < own:
                title = Title("")
            elif NOTE.match(section) and (own is not None or OTHER_ENTITY.search(section)):
                title = title._replace(scope=tidy(section))
            elif number > notes or (number > after_all and _starts_again(rows, texts, number)):
                title = title._replace(scope="Second set of statements")
        titles.append(title)
    return titles


def _starts_again(rows: list[tuple[int, Title, str]], texts: Sequence[str], number: int) -> bool:
    """Whether a statement's title has been used in its section, and the others' since."""
    before = [own for own in rows[:number] if own[1].is_primary and own[2] == rows[number][2]]
    first = next((place for place, own in enumerate(before) if texts[own[0]] == texts[number]), len(before))
    return len({title.statement for _, title, _ in before[first:]}) == len(KINDS) - 1


@cached_by_label
def read_title(text: str) -> Title:
    text = text[:MAX_CHARACTERS]
    if AVERAGES.search(text):
        return Title("Average balances")
    named = NAMES_STATEMENT.search(text)
    statement = str(named.lastgroup).rstrip("_") if named else None
    if statement and (other := OTHER_ENTITY.search(text)):
        return Title(f"{other[0].removeprefix('of ').capitalize()} statements", statement)
    if GUARANTORS.search(text):
        return Title("Guarantors")
    if statement and not ONLY_ABOUT_ONE.search(text):
        return Title("Statement of equity" if statement == "equity" else "", statement)
    if DISAGGREGATED.match(text):
        return Title("Revenue")
    scope = "" if statement or PLAIN_TITLE.search(text) else tidy(text)
    return Title("" if scope.count(" ") >= MAX_TITLE_WORDS or PLAIN_TITLE.search(scope) else scope)
