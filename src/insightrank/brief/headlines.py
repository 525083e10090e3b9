"""The figures that open a filing's brief, found in its primary statements."""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from insightrank.brief.stories import Story, lone_stories
from insightrank.brief.weights import Weights
from insightrank.finance.headline_lines import (
    BOTTOM_LINE,
    FOR_BANKS,
    NOT_EARNINGS,
    NOT_FOR_BANKS,
    OF_LINES,
    ORDER,
    STATEMENT_OF,
    match_headline,
    plain_words,
)
from insightrank.finance.lines import CASH, DEPOSITS, INTEREST, MINORITY, NET, PER_SHARE, REVENUE, line_of
from insightrank.finance.name import Name
from insightrank.finance.statements import STATEMENTS_SECTION, Title
from insightrank.insights.cell_columns import ACTUAL
from insightrank.insights.names import row_name

NEAR_NET_INCOME = 0.15
GUESSED = 20  # grades lost by a line that only the row model recognises
UNLABELLED = 10  # grades lost by a bare subtotal of operating flows, which may add up only the adjustments

UNLABELLED_NAMES = {
    REVENUE: "Total revenue",
    NET: "Net income (loss)",
    CASH: "Net cash from operating activities",
}
NAMES_A_SHARE = re.compile(r"\bper (?:\w+ ){,2}share\b")
PARENT_ONLY = re.compile(r"equity in (?:\w+ ){1,4}of (?:consolidated )?subsidiar")
FIRST_COST = re.compile(r"\bcosts?\b|expense|wages|gross|operating (?:income|loss)")
NOT_A_HEADLINE = re.compile(r"controlling|minority|discontinued|adjusted|comprehensive|before|pro forma")
SALES = re.compile(r"revenue|sales")

Found = dict[str, tuple[int, Story]]  # for each headline: how far down its list of labels, and the story


def find_headlines(stories: list[Story], weights: Weights) -> dict[str, Story]:
    """The headlines that can be identified, in the order in which they are told.

    One that has no like period to be compared with, as in a first report, is given as it stands.
    """
    headlines = _among(stories, weights)
    if missing_headlines(headlines):
        alone = _among([*stories, *lone_stories(stories, weights)], weights)
        headlines = {name: story for name in ORDER if (story := headlines.get(name) or alone.get(name))}
    return headlines


def missing_headlines(found: Collection[str]) -> list[str]:
    """Those that nearly every filer has."""
    return [name for name in (INTEREST if INTEREST in found else REVENUE, NET, CASH) if name not in found]


def _among(stories: list[Story], weights: Weights) -> dict[str, Story]:
    tables: dict[int, list[Story]] = defaultdict(list)
    for story in sorted(stories, key=lambda story: story.lead.focus):
        focus, cells = story.lead.focus, story.cells
        own = (
            (not cells.part(focus) or _is_tagged_whole(story))
            and not cells.owner[focus]
            and cells.basis[focus] in (*ACTUAL, "successor")
        )
        own = own and not (weights.annual and 0 < story.lead.months < 12 and not story.is_alone)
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
    for table, rows in tables.items():
        title = rows[0].cells.titles[table]
        if (
            CASH not in headlines
            and title.is_primary
            and title.statement == "cash"
            and (total := _operating_subtotal(rows))
        ):
            headlines[CASH] = total
    tagged = [story for rows in tables.values() for story in rows if _is_tagged_whole(story)]
    for statement in ("income", "cash"):  # the tags show a headline under any title
        headlines = {name: story for name, (_, story) in _found(tagged, statement).items()} | headlines
    for name, story in headlines.items():
        if name in UNLABELLED_NAMES and not story.label:
            story.name = Name(UNLABELLED_NAMES[name])
        elif story.cells.titles[story.table].scope:  # it has been taken for the statement, whatever its title
            story.name = row_name(story.cells.path[story.lead.focus], "", Title("", STATEMENT_OF[name]))
    bank = INTEREST in headlines and (DEPOSITS in headlines or REVENUE not in headlines)
    left_out = NOT_FOR_BANKS if bank else FOR_BANKS
    return {name: headlines[name] for name in ORDER if name in headlines and name not in left_out}


def restates_a_headline(story: Story, headlines: dict[str, Story]) -> bool:
    """Whether `story` is a variant of a headline: basic beside diluted, or before minority interests."""
    if _is_per_share(story):
        beside = PER_SHARE in headlines and story.table == headlines[PER_SHARE].table
        return beside and not NOT_EARNINGS.search(plain_words(story.label))
    if NET not in headlines or not BOTTOM_LINE.fullmatch(plain_words(story.label)):
        return False
    near = math.isclose(abs(story.lead.new), abs(headlines[NET].lead.new), rel_tol=NEAR_NET_INCOME)
    return near or story.cells.titles[story.table].is_primary


def headline_named(name: Name) -> str | None:
    """The headline that a reader would take `name` for."""
    match = None if name.scope or name.basis or name.is_cash_effect else match_headline((name.core,), False)
    return match[0] if match else None


def _found(rows: list[Story], statement: str) -> Found:
    found: Found = {}
    for story in rows:
        match = _match(story)
        is_flow_of_balance = statement == "balance" and story.lead.months  # as is interest paid on deposits
        if match and STATEMENT_OF[match[0]] == statement and not is_flow_of_balance:
            name, grade = match
            grade += UNLABELLED * (name == CASH and not story.label)
            best, rival = found.get(name, (math.inf, story))
            is_larger = name in (REVENUE, DEPOSITS, CASH) and story.table == rival.table
            is_larger = is_larger and abs(story.lead.new) > abs(rival.lead.new)
            # Of two rows of one name that lost their headings, diluted comes after basic.
            is_later = name == PER_SHARE and story.name == rival.name and story.table == rival.table
            if grade < best or (grade == best and (is_larger or is_later)):
                found[name] = grade, story
    return found


def _match(story: Story) -> tuple[str, int] | None:
    """The headline that a row is, and its grade: by its tag, else by its label, else by the row model."""
    cells, focus = story.cells, story.lead.focus
    by_label, line = match_headline(cells.path[focus][-2:], _is_per_share(story)), cells.line[focus]
    if (line == MINORITY and cells.concept[focus]) or cells.concept[focus].endswith("DiscontinuedOperations"):
        return None
    if line not in OF_LINES or (line in FOR_BANKS and DEPOSITS not in cells.tagged_lines):
        return by_label
    name, grade = OF_LINES[line]
    if _is_tagged_whole(story):
        return name, grade
    words = plain_words(" ".join(cells.path[focus][-2:]))
    is_plausible = bool(story.label or cells.concept[focus])
    is_plausible &= (name == PER_SHARE) == _is_per_share(story) and not NOT_A_HEADLINE.search(words)
    return by_label or ((name, grade + GUESSED) if is_plausible and name != REVENUE else None)


def _is_tagged_whole(story: Story) -> bool:
    cells, focus = story.cells, story.lead.focus
    return bool(line_of(cells.concept[focus])) and not cells.is_part[focus]


def _is_per_share(story: Story) -> bool:
    """A row in whole cents can be per share by its label alone."""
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
    printed = any(each.is_primary and each.statement == statement for each in titles)
    if statement == "income":
        section = rows[0].cells.document.tables["section"][table].as_py() or ""
        in_place = bool(STATEMENTS_SECTION.match(section)) and not title.scope  # "Results of Operations"
        has_ends = PER_SHARE in found or (in_place and REVENUE in found)
        least = 3 if title.scope or NET not in found else 2
        untitled = (in_place or not printed) and not title.statement and has_ends and len(found) >= least
    else:  # a statement that runs on to a second table may be under the title of another
        untitled = title.is_primary or (not printed and (not title.scope or statement in title.scope.lower()))
    possible = (titled or untitled) and not any(
        PARENT_ONLY.search(plain_words(story.label)) for story in rows
    )
    return possible, titled + len(found), -min(story.lead.months for _, story in found.values()), -table


def _operating_subtotal(rows: list[Story]) -> Story | None:
    """Operating cash flow with no label: the bare subtotal just above the next activities."""
    for above, story in pairwise(rows):
        words = " ".join(story.cells.path[story.lead.focus]).lower()
        if "investing" in words or ("activities" in words and "operating" not in words):
            return None if above.label else above
    return None


def _top_line(rows: list[Story]) -> Story | None:
    """Revenue under another label: the only row above the first cost, or the total of those rows."""
    cells = rows[0].cells
    words = [plain_words(" ".join(cells.path[story.lead.focus])) for story in rows]
    above = next((place for place, text in enumerate(words) if FIRST_COST.search(text)), 0)
    last = rows[above - 1]
    is_sum = above > 2 and math.isclose(sum(story.lead.new for story in rows[: above - 1]), last.lead.new)
    if not (is_sum or any(map(SALES.search, words[:above]))):
        return None
    if above > 1 and cells.total[last.lead.focus]:
        return last
    return last if above == 1 else None
