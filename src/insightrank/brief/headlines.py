"""The figures that open a filing's brief, found in its primary statements."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from insightrank.brief.stories import Story
from insightrank.insights.cells import Cells
from insightrank.insights.names import is_consolidated

REVENUE, OPERATING, NET, PER_SHARE = "revenue", "operating income", "net income", "diluted earnings per share"
INTEREST, PROVISION, DEPOSITS, CASH = "net interest income", "provision", "deposits", "operating cash flow"
ORDER = (REVENUE, OPERATING, INTEREST, PROVISION, DEPOSITS, NET, PER_SHARE, CASH)

_RESULT = r"(?:income|earnings|profit|loss)(?: (?:income|earnings|profit|loss))?"
_SALES = r"(?:(?:net|operating|consolidated) )*(?:revenues?|sales)"
_AND_OTHER = r"(?: and (?:other |operating )*(?:revenues?|income))?(?: net)?"
# Each headline's labels, in lower-case words alone, best first.
LABELS = {
    name: [re.compile(pattern) for pattern in patterns]
    for name, patterns in {
        REVENUE: [rf"total {_SALES}(?: net)?", rf"total {_SALES}{_AND_OTHER}", rf"{_SALES}{_AND_OTHER}"],
        OPERATING: [rf"(?:total |net )?(?:operating {_RESULT}|{_RESULT} from operations?)"],
        INTEREST: [r"(?:total )?net interest (?:and dividend )?income(?: before .*)?"],
        PROVISION: [r"(?!net interest)(?:\w+ ){0,4}?(?:provision|reversal|recapture)(?: \w+){0,5} losses"],
        DEPOSITS: [r"total deposits", r"deposits"],
        NET: [
            rf"(?:consolidated )?net {_RESULT} attributable to (?!.*(?:controlling|minority|common|preferred)).*",
            rf"(?:consolidated |total )?net {_RESULT}(?: for the (?:year|period))?",
        ],
        CASH: [r"(?:total |net )*cash .*operating activities", r"(?:net )?cash .*\boperations"],
    }.items()
}
BOTTOM_LINE = re.compile(
    rf"(?:consolidated |total )?(?:net|comprehensive) {_RESULT}"
    r"(?: (?:attributable|available|applicable|allocated) to (?!non|minority|redeem).*| (?:including|before) .*)?"
)
EARNINGS = re.compile(r"income|earnings|loss|eps|dilut|basic")
NOT_EARNINGS = re.compile(r"dividend|distribution|adjusted|pro forma|book value|weighted|number of")
PARTIAL_EARNINGS = re.compile(r"continuing|discontinued|extraordinary|cumulative|before")
STATEMENT_OF = {CASH: "cash", DEPOSITS: "balance"}
NOT_LETTERS = re.compile(r"[^a-z]+")

Match = tuple[int, Story]  # how far down its list of labels, and the story


def find_headlines(cells: Cells, stories: Iterable[Story]) -> dict[str, Story]:
    """The headlines that can be identified, in the order in which they are told."""
    matches: dict[str, dict[int, dict[str, Match]]] = defaultdict(lambda: defaultdict(dict))
    for story in stories:
        if found := _match(cells, story):
            name, grade = found
            best = matches[STATEMENT_OF.get(name, "income")][story.table]
            if name not in best or grade < best[name][0]:
                best[name] = grade, story
    headlines = {}
    for statement, tables in matches.items():
        merits = {table: _merit(cells, statement, found) for table, found in tables.items()}
        best_first = sorted(tables, key=merits.__getitem__, reverse=True)
        chosen = best_first[0]
        if merits[chosen][0]:
            continued = tables.get(chosen + 1, {})  # earnings per share often fall on the statement's next page
            found = {name: match for name, match in continued.items() if name in (NET, PER_SHARE)} | tables[chosen]
            headlines |= {name: story for name, (_, story) in found.items()}
    bank = INTEREST in headlines and DEPOSITS in headlines
    left_out = (REVENUE, OPERATING) if bank else (INTEREST, PROVISION, DEPOSITS)
    return {name: headlines[name] for name in ORDER if name in headlines and name not in left_out}


def restates_a_headline(cells: Cells, story: Story, headlines: dict[str, Story]) -> bool:
    """Whether `story` is another line of the same result: basic beside diluted, or before minority interests."""
    tables = {headlines[name].table for name in (NET, PER_SHARE) if name in headlines}
    if story.lead.unit.endswith("/share"):
        return PER_SHARE in headlines and story.table in tables and not NOT_EARNINGS.search(story.label.lower())
    is_statement = cells.titles[story.table].is_primary or story.table in tables
    return NET in headlines and is_statement and bool(BOTTOM_LINE.fullmatch(_plain(story.label)))


def _merit(cells: Cells, statement: str, found: dict[str, Match]) -> tuple[bool, int, int, int, int]:
    """How surely a table is the filer's own `statement`; the first entry says whether it can be at all."""
    leads = [story.lead for _, story in found.values()]
    table = cells.table[leads[0].focus]
    title = cells.titles[table]
    titled = title.is_primary and title.statement == statement
    # An untitled table passes for the statement if it holds what only that would.
    untitled = not title.statement and (len(found) >= 3 if statement == "income" else not title.scope)
    latest = max(cells.day[lead.focus] for lead in leads)
    return titled or untitled, latest, 2 * titled + len(found), -min(lead.months for lead in leads), -table


def _match(cells: Cells, story: Story) -> tuple[str, int] | None:
    focus = story.lead.focus
    if cells.basis[focus] not in ("", "restated") or story.lead.unit in ("percent", "shares"):
        return None
    if not is_consolidated(cells.series[focus]):
        return None
    path = cells.path[focus]
    if story.lead.unit.endswith("/share"):
        return _per_share(_plain(" ".join(path[-3:])), _plain(path[-1]))
    label = _plain(path[-1])
    if len(path) > 1 and label in ("", "total"):
        label = f"total {_plain(path[-2])}"
    return _labelled(label)


@lru_cache(maxsize=4096)
def _labelled(label: str) -> tuple[str, int] | None:
    for name, patterns in LABELS.items():
        for grade, pattern in enumerate(patterns):
            if pattern.fullmatch(label):
                return name, grade
    return None


def _per_share(words: str, label: str) -> tuple[str, int] | None:
    if not EARNINGS.search(words) or NOT_EARNINGS.search(label):
        return None
    if "dilut" not in words and "basic" in words:
        return None
    return PER_SHARE, ("dilut" not in words) + 2 * bool(PARTIAL_EARNINGS.search(words))


def _plain(label: str) -> str:
    return NOT_LETTERS.sub(" ", label.lower()).strip()
