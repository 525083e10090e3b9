"""The figures that open a filing's brief, found in its primary statements."""

import math
import re
from collections import defaultdict
from functools import lru_cache

from insightrank.brief.stories import Story
from insightrank.brief.weights import Weights
from insightrank.insights.cell_columns import ACTUAL
from insightrank.insights.names import row_name
from insightrank.insights.tidy import tidy
from insightrank.insights.titles import STATEMENTS_SECTION, Title

REVENUE, OPERATING, NET, PER_SHARE = "revenue", "operating income", "net income", "diluted earnings per share"
INTEREST, PROVISION, DEPOSITS, CASH = "net interest income", "provision", "deposits", "operating cash flow"
NOT_FOR_BANKS, FOR_BANKS = (REVENUE, OPERATING), (INTEREST, PROVISION, DEPOSITS)
ORDER = (*NOT_FOR_BANKS, *FOR_BANKS, NET, PER_SHARE, CASH)
STATEMENT_OF = dict.fromkeys(ORDER, "income") | {CASH: "cash", DEPOSITS: "balance"}
NEAR_NET_INCOME = 0.15
UNLABELLED = 10  # grades lost by a bare subtotal of operating flows, which may add up only the adjustments

# These patterns match labels in lower-case words alone.
_RESULT = r"(?:income|earnings|profit|loss)(?: (?:income|earnings|profit|loss))?"
_NET = rf"(?:consolidated |total )?net {_RESULT}"
_WITH_COMPREHENSIVE = rf"(?: and (?:total )?comprehensive {_RESULT})?"
_NOT_THE_FILERS = r"(?!.*(?:controlling|minority|common|preferred|participating|prior))"
_OPERATING = rf"(?:operating {_RESULT}|{_RESULT} from operations?)"
_SALES = r"(?:(?:net|operating|consolidated) )*(?:revenues?|sales)"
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
        rf"{_RESULT}{_WITH_COMPREHENSIVE} for the (?:year|period)",
        rf"{_RESULT} and comprehensive {_RESULT}|net (?:gain loss|loss gain)",
        rf"{_NET} {_NOT_THE_FILERS}(?:\w+ ){{1,3}}(?:plc|inc|corporation|company)",
        r"net (?:(?:in|de)crease ){1,2}in net assets (?:resulting )?from operations",  # a fund's
    ],
    CASH: [
        r"(?:total |net )*(?:cash .*|total )operating activities",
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
NAMES_A_SHARE = re.compile(r"\bper (?:\w+ ){,2}share\b")
PARTIAL = re.compile(r"continuing|before")
PARENT_ONLY = re.compile(r"equity in (?:\w+ ){1,4}of (?:consolidated )?subsidiar")
FIRST_COST = re.compile(r"\bcosts?\b|expense|gross|operating (?:income|loss)")
SALES = re.compile(r"revenue|sales")
NOT_LETTERS = re.compile(r"[^a-z]+")

Found = dict[str, tuple[int, Story]]  # for each headline: how far down its list of labels, and the story


def find_headlines(stories: list[Story], weights: Weights) -> dict[str, Story]:
    """The headlines that can be identified, in the order in which they are told."""
    tables: dict[int, list[Story]] = defaultdict(list)
    for story in sorted(stories, key=lambda story: story.lead.focus):
        focus, cells = story.lead.focus, story.cells
        own = not cells.part(focus) and cells.basis[focus] in (*ACTUAL, "successor")
        own = own and not (weights.annual and 0 < story.lead.months < 12)
        if own and weights.is_current(focus) and story.lead.unit not in ("percent", "shares"):
            tables[story.table].append(story)
    headlines: dict[str, Story] = {}
    for statement in ("income", "balance", "cash"):
        found = {table: _found(rows, statement) for table, rows in tables.items()}
        merits = {
            table: _merit(tables[table], statement, matches) for table, matches in found.items() if matches
        }
        chosen = max(merits, key=merits.__getitem__, default=None)
        if chosen is None or not merits[chosen][0]:
            continue
        # Earnings per share often fall on the statement's next page.
        continued = {
            name: match for name, match in found.get(chosen + 1, {}).items() if name in (NET, PER_SHARE)
        }
        headlines |= {name: story for name, (_, story) in (continued | found[chosen]).items()}
        if statement == "income" and INTEREST not in headlines and (top := _top_line(tables[chosen])):
            named = headlines.setdefault(REVENUE, top)
            if not top.label and top.lead.new > named.lead.new:  # "Sales" was only one of the rows above it
                headlines[REVENUE] = top
    for name, story in headlines.items():
        if story.cells.titles[story.table].scope:  # it has been taken for the statement, whatever its title
            story.name = row_name(story.cells.path[story.lead.focus], "", Title("", STATEMENT_OF[name]))
    bank = INTEREST in headlines and (DEPOSITS in headlines or REVENUE not in headlines)
    left_out = NOT_FOR_BANKS if bank else FOR_BANKS
    return {name: headlines[name] for name in ORDER if name in headlines and name not in left_out}


def restates_a_headline(story: Story, headlines: dict[str, Story]) -> bool:
    """Whether `story` is a variant of a headline: basic beside diluted, or before minority interests."""
    if _is_per_share(story):
        beside = PER_SHARE in headlines and story.table == headlines[PER_SHARE].table
        return beside and not NOT_EARNINGS.search(_plain(story.label))
    if NET not in headlines or not BOTTOM_LINE.fullmatch(_plain(story.label)):
        return False
    near = math.isclose(abs(story.lead.new), abs(headlines[NET].lead.new), rel_tol=NEAR_NET_INCOME)
    return near or story.cells.titles[story.table].is_primary


def headline_named(name: str) -> str | None:
    """The headline that a reader would take `name` for."""
    match = None if ": " in name else _match((name,), False)
    return match[0] if match else None


def _found(rows: list[Story], statement: str) -> Found:
    found: Found = {}
    for story in rows:
        match = _match(story.cells.path[story.lead.focus][-2:], _is_per_share(story))
        is_flow_of_balance = statement == "balance" and story.lead.months  # as is interest paid on deposits
        if match and STATEMENT_OF[match[0]] == statement and not is_flow_of_balance:
            name, grade = match
            grade += UNLABELLED * (name == CASH and not story.label)
            best, rival = found.get(name, (math.inf, story))
            is_larger = name == REVENUE and story.lead.new > rival.lead.new
            # Of two rows of one name that lost their headings, diluted comes after basic.
            is_later = name == PER_SHARE and story.name == rival.name
            if grade < best or (grade == best and (is_larger or is_later)):
                found[name] = grade, story
    return found


def _is_per_share(story: Story) -> bool:
    """Under a column headed "Amount", a row can be per share by its label alone."""
    by_label = NAMES_A_SHARE.search(story.label.lower()) and story.lead.step < 1
    return story.lead.unit.endswith("/share") or bool(by_label)


def _merit(rows: list[Story], statement: str, found: Found) -> tuple[bool, int, int, int]:
    """How surely a table is the filer's own `statement`; the first entry says whether it can be at all."""
    table = rows[0].table
    titles = rows[0].cells.titles
    title = titles[table]
    titled = title.is_primary and title.statement == statement
    # Another table may stand in for a missing statement. One that is there but has no like periods,
    # as after a merger, must not give way to a table of pro forma results.
    printed = any(each.is_primary and each.statement == statement for each in titles.values())
    if statement == "income":
        section = rows[0].cells.document.tables["section"][table].as_py() or ""
        in_place = bool(STATEMENTS_SECTION.match(section)) and not title.scope  # "Results of Operations"
        untitled = (in_place or not printed) and not title.statement and PER_SHARE in found and len(found) > 2
    else:  # a statement that runs on to a second table may be under the title of another
        untitled = title.is_primary or (not printed and (not title.scope or statement in title.scope.lower()))
    possible = (titled or untitled) and not any(PARENT_ONLY.search(_plain(story.label)) for story in rows)
    return possible, titled + len(found), -min(story.lead.months for _, story in found.values()), -table


def _top_line(rows: list[Story]) -> Story | None:
    """Revenue under another label: the only row above the first cost, or the total of those rows."""
    cells = rows[0].cells
    words = [_plain(" ".join(cells.path[story.lead.focus])) for story in rows]
    above = next((place for place, text in enumerate(words) if FIRST_COST.search(text)), 0)
    if not any(map(SALES.search, words[:above])):
        return None
    last = rows[above - 1]
    if above > 1 and cells.total[last.lead.focus]:
        last.name = last.name if last.label else "Total revenue"
        return last
    return last if above == 1 else None


@lru_cache(maxsize=4096)
def _match(path: tuple[str, ...], per_share: bool) -> tuple[str, int] | None:
    label = _plain(path[-1])
    if len(path) > 1 and label in ("", "total"):
        label = f"total {_plain(path[-2])}"
    if per_share:
        return _match_per_share(label, _plain(path[-2]) if len(path) > 1 else "")
    if DISCONTINUED.search(_plain(" ".join(path))):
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


@lru_cache(maxsize=4096)
def _plain(label: str) -> str:
    return NOT_LETTERS.sub(" ", tidy(label).lower()).strip()
