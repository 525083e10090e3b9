"""The figures that open a filing's brief, found in its primary statements."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from insightrank.brief.stories import Story
from insightrank.insights.cells import Cells
from insightrank.insights.names import BARE_TOTAL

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
EARNINGS = re.compile(r"income|earnings|loss|eps|dilut|basic")
NOT_EARNINGS = re.compile(r"dividend|distribution|adjusted|pro forma|book value|weighted|number of")
PARTIAL_EARNINGS = re.compile(r"continuing|discontinued|extraordinary|cumulative|before")
STATEMENT_TITLES = {
    "income": re.compile(
        r"statements? of (?:consolidated )?(?:comprehensive )?(?:operations|income|earnings|loss)|income statement|\(loss\)"
    ),
    "cash": re.compile(r"statements? of (?:consolidated )?cash flows?|cash flows? statement"),
    "balance": re.compile(
        r"balance sheets?|statements? of (?:consolidated )?(?:financial )?(?:condition|position)"
    ),
}
STATEMENT_OF = {CASH: "cash", DEPOSITS: "balance"}
NOT_PRIMARY = re.compile(
    r"parent|consolidating|guarantor|pro forma|quarterly|selected|segment|^note\b|^schedule"
)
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
    sections = cells.document.tables["section"].to_pylist()
    headlines = {}
    for statement, tables in matches.items():

        def merit(
            table: int, statement: str = statement, tables: dict[int, dict[str, Match]] = tables
        ) -> tuple:
            title, leads = cells.titles[table].lower(), [story.lead for _, story in tables[table].values()]
            primary = not NOT_PRIMARY.search(title) and not NOT_PRIMARY.search(
                (sections[table] or "").lower()
            )
            titled = bool(STATEMENT_TITLES[statement].search(title))
            latest = max(cells.day[lead.focus] for lead in leads)
            return (
                latest,
                2 * (titled and primary) + primary + len(leads),
                -min(lead.months for lead in leads),
                -table,
            )

        chosen = max(tables, key=merit)
        headlines |= {name: story for name, (_, story) in tables[chosen].items()}
    bank = INTEREST in headlines and DEPOSITS in headlines
    left_out = (REVENUE, OPERATING) if bank else (INTEREST, PROVISION, DEPOSITS)
    return {name: headlines[name] for name in ORDER if name in headlines and name not in left_out}


def _match(cells: Cells, story: Story) -> tuple[str, int] | None:
    focus = story.lead.focus
    if cells.basis[focus] not in ("", "restated") or story.lead.unit in ("percent", "shares"):
        return None
    if not BARE_TOTAL.fullmatch(cells.series[focus]):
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
