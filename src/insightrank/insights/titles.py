"""What a table's title says about its figures: whose they are, and whether it is a primary statement."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa

from insightrank.insights.tidy import MAX_CHARACTERS, tidy

_OF = r"statements? of (?:[\w’']+ ){0,2}?"
STATEMENTS = {
    "cash": re.compile(rf"{_OF}cash flows?|cash flows? statements?", re.I),
    "equity": re.compile(r"statements? of .*(?:equity|deficit|deficiency|capital)\b", re.I),
    "balance": re.compile(rf"balance sheets?|{_OF}(?:condition|position)", re.I),
    "income": re.compile(rf"{_OF}\(?(?:operations?|income|earnings|loss)\b|income statements?", re.I),
}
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
OTHER_ENTITY = re.compile(r"parent|guarantor|consolidating|pro forma|of registrant", re.I)
STATEMENTS_SECTION = re.compile(r"(?:item \d\W*)?financial statements", re.I)
NOTE = re.compile(r"notes?\b|schedule\b|\d", re.I)
MAX_TITLE_WORDS = 9


class Title(NamedTuple):
    scope: str  # what it adds to a row's name
    statement: str | None = None  # a key of STATEMENTS

    @property
    def is_primary(self) -> bool:
        """Whether it is the filer's own income statement, balance sheet or cash flow statement."""
        return bool(self.statement and not self.scope)


def read_titles(tables: pa.Table) -> dict[int, Title]:
    """Each table's title.

    Where the statements have a section of their own, one that comes before it is an extract, and one that
    comes again in or after the notes is another entity's.
    """
    rows = [
        (row["table"], read_title(row["title"] or ""), row["section"] or "") for row in tables.to_pylist()
    ]
    first: dict[str | None, int] = {}
    for number, title, section in rows:
        if title.is_primary and STATEMENTS_SECTION.match(section):
            first.setdefault(title.statement, number)
    after_all = max(first.values()) if len(first) == len(STATEMENTS) - 1 else math.inf
    notes = next(
        (number for number, _, section in rows if number > after_all and NOTE.match(section)), math.inf
    )
    titles = {}
    for number, title, section in rows:
        if title.is_primary:
            own = first.get(title.statement)
            if own is not None and number < own:
                title = Title("")
            elif NOTE.match(section) and (own is not None or OTHER_ENTITY.search(section)):
                title = title._replace(scope=tidy(section))
            elif number > notes:
                title = title._replace(scope="Second set of statements")
        titles[number] = title
    return titles


@lru_cache(maxsize=1024)
def read_title(text: str) -> Title:
    text = text[:MAX_CHARACTERS]
    statement = next((kind for kind, pattern in STATEMENTS.items() if pattern.search(text)), None)
    if statement and (other := OTHER_ENTITY.search(text)):
        return Title(f"{other[0].removeprefix('of ').capitalize()} statements", statement)
    if statement and not ONLY_ABOUT_ONE.search(text):
        return Title("Statement of equity" if statement == "equity" else "", statement)
    if "disaggregat" in text.lower():
        return Title("Revenue")
    scope = "" if statement or PLAIN_TITLE.search(text) else tidy(text)
    return Title("" if scope.count(" ") >= MAX_TITLE_WORDS or PLAIN_TITLE.search(scope) else scope)
