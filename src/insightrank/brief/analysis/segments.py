"""Which segments account for the change in revenue, and how each one's profit moved."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from insightrank.brief.analysis.figures import Pair, amount, listed, pairs_beside, periods, worked_item
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Change, Story
from insightrank.finance.analysed_lines import NOT_A_BUSINESS, NOT_A_PROFIT, NOT_REVENUE, SEGMENT_PROFIT
from insightrank.finance.sums import Sum, find_sums
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import ACTUAL, Cells
from insightrank.insights.names import DIVIDED_BY, MEASURE, is_name, undated
from insightrank.parse.labels import lowered, tidy
from insightrank.parse.totals import is_bare_total
from insightrank.parse.words import FILLER, stems

MOST_TOLD, MOST_DIVISIONS = 4, 2
SMALL_PART = 0.08  # of the largest move
SMALL_OFFSET = 0.03  # of the change in revenue
NEARLY_ALL = 0.85  # a subtotal with so much of the whole is told by its own parts
UNTELLING = FILLER | {
    "segment",
    "segments",
    "revenue",
    "revenues",
    "sales",
    "operating",
    "group",
    "consolidated",
}

Parts = dict[str, Pair]  # by name


class Family(NamedTuple):
    """Figures that differ in one thing: their row, their column, their heading, their table or their tag."""

    shared: str  # all the other words that name them
    parts: Parts


def by_segment(cells: Cells, stories: list[Story], revenue: Change) -> Iterator[Item]:
    """Up to two ways in which parts add up to revenue in both periods, and the profit of those parts."""
    changes = [own for story in stories if (own := story.like(revenue)) and own.unit == revenue.unit]
    changes = [own for own in changes if cells.basis[own.focus] in ACTUAL]
    families = _families(cells, changes)
    divisions = [*_down_tables(cells, changes, revenue), *_adding_up(cells, families, changes, revenue)]
    likelihood = {own.focus: own.insight.probability or 0 for own in changes}
    found = [(parts, _profits(parts, families)) for parts in divisions if _is_telling(parts, revenue)]
    found.sort(
        key=lambda own: (
            not own[1],
            -sum(sorted(likelihood.get(row.cell, 0) for row in own[0].values())[-3:]),
        )
    )
    told: list[Parts] = []
    for parts, profits in found:
        sizes = {round(own.new / revenue.new, 3) for own in parts.values()}
        is_repeat = any(
            2 * len(sizes & {round(own.new / revenue.new, 3) for own in other.values()})
            >= min(len(sizes), len(other))
            or 2 * len(_keys(parts) & _keys(other)) >= len(parts)
            for other in told
        )
        is_repeat |= bool(told) and any("liminat" in name for name in parts)  # with sales among its own parts
        if not is_repeat and len(told) < MOST_DIVISIONS:
            yield _revenue_item(cells, parts, revenue, again=bool(told))
            if profits and not told and any(own.move for own in profits.parts.values()):
                yield _profit_item(cells, profits, revenue)
            told.append(parts)


def _is_telling(parts: Parts, revenue: Change) -> bool:
    """Whether they are businesses or places, and the change is not just that of a part that is nearly all."""
    if len(parts) < 2 or any(map(NOT_A_BUSINESS.search, parts)):
        return False
    first, *others = _largest(parts).values()
    return bool(first.move and (others or first.new < NEARLY_ALL * revenue.new))


def _down_tables(cells: Cells, changes: list[Change], revenue: Change) -> Iterator[Parts]:
    """The rows above each copy of revenue that add up to it."""
    for copy in (own for own in changes if _equal(Pair.of(own), revenue, max(own.step, revenue.step))):
        rows = [own for own in pairs_beside(cells, copy) if own.cell <= copy.focus]
        tree = find_sums([own[:2] for own in rows], copy.step).get(len(rows) - 1) if rows else None
        terms = list(_terms(tree, rows, revenue)) if tree else []
        found = [rows[own.row] for _, own in terms]
        parts = dict(zip(_row_names(cells, [own.cell for own in found]), found, strict=True))
        if (
            len(parts) == len(terms)
            and "" not in parts
            and all(sign > 0 for sign, _ in terms)
            and not any(map(NOT_REVENUE.search, parts))
        ):
            yield parts


def _terms(tree: Sum, rows: list[Pair], revenue: Change) -> Iterator[tuple[int, Sum]]:
    for sign, term in tree.terms:
        is_most = sign > 0 and term.terms and rows[term.row].new > NEARLY_ALL * revenue.new
        yield from _terms(term, rows, revenue) if is_most else [(sign, term)]


def _families(cells: Cells, changes: list[Change]) -> list[Family]:
    found: dict[tuple[object, ...], list[tuple[str, Pair]]] = defaultdict(list)
    for change in changes:
        cell, pair = change.focus, Pair.of(change)
        table, series, label = cells.table[cell], cells.series[cell], cells.label[cell]
        *above, _ = undated(cells.path[cell]) or ("",)
        heading, title = above[-1] if above else "", cells.titles[table].scope
        found["row", table, " | ".join([series, *above[::-1], title])].append((label, pair))
        found["column", table, " | ".join([label, *above[::-1]])].append((series, pair))
        found["heading", table, f"{label} | {series}"].append((heading, pair))
        found["table", " | ".join([label, *above[::-1], series])].append((title, pair))
        found["tag", cells.concept[cell], label].append((cells.owner[cell], pair))
    families = []
    for key, members in found.items():
        named = [(name, pair) for text, pair in members if (name := _part_name(text))]
        parts = dict(reversed(named))
        if len(parts) > 1 and all(parts[name][:2] == pair[:2] for name, pair in named):
            families.append(Family(str(key[-1]), dict(reversed(parts.items()))))
    return families


def _adding_up(
    cells: Cells, families: list[Family], changes: list[Change], revenue: Change
) -> Iterator[Parts]:
    steps = {own.focus: own.step for own in changes}
    for _, members in families:
        parts = {name: own for name, own in members.items() if not _equal(own, revenue, steps[own.cell])}
        for kept in (parts, {name: own for name, own in parts.items() if not cells.total[own.cell]}):
            whole = Pair(sum(own.old for own in kept.values()), sum(own.new for own in kept.values()), ())
            slack = sum(steps[own.cell] for own in kept.values()) / 2 + revenue.step / 2
            is_named = not any(map(NOT_REVENUE.search, kept))
            if _equal(whole, revenue, slack) and is_named:
                yield kept
                break


def _profits(segments: Parts, families: list[Family]) -> Family | None:
    """The family with a measure of profit for the most `segments`; of two, the one not adjusted."""
    wanted, best = {_key(name): name for name in segments}, None
    for shared, members in families:
        measure = next((own for own in shared.split(" | ") if MEASURE.search(own)), "")
        parts = {wanted[_key(name)]: own for name, own in members.items() if _key(name) in wanted}
        left_out = sum(max(0, own.new) for name, own in segments.items() if name not in parts)
        if (
            left_out <= (1 - NEARLY_ALL) * sum(own.new for own in segments.values())
            and SEGMENT_PROFIT.search(measure)
            and not NOT_A_PROFIT.search(shared)
            and len(parts) > 1
        ):
            merit = len(parts), "adjusted" not in measure.lower(), "operat" in measure.lower()
            best = max(best or (merit, measure, parts), (merit, measure, parts), key=lambda own: own[0])
    return Family(*best[1:]) if best else None


def _revenue_item(cells: Cells, parts: Parts, revenue: Change, again: bool) -> Item:
    told, move, unit = _largest(parts), revenue.new - revenue.old, revenue.unit
    along: list[str] = []
    against: list[str] = []
    for name, own in told.items():
        has_rate = wording.has_percentage(own.old, own.new)
        rate = f", {figure_words.percent(own.move / own.old)}" if has_rate else ""
        (along if own.move * move > 0 else against).append(f"{name} ({_moved(own, unit)}{rate})")
    when = periods(cells, revenue)[1].phrase
    text = f"within revenue{when}, the largest moves were in {listed(against)}" if against else ""
    if along:
        gained = [own.move / move for own in parts.values() if own.move * move > 0]
        share = sum(own.move / move for own in told.values() if own.move * move > 0) / sum(gained)
        how = "" if len(along) == len(gained) else "mostly " if share > 0.5 else "in part "
        text = f"the {amount(move, unit)} {'rise' if move > 0 else 'fall'} in revenue{when} came {how}"
        rest = Pair(0, sum(own.move for name, own in parts.items() if name not in told), ())
        if rest.move / move <= -SMALL_OFFSET:
            against.append(f"the other parts together ({_moved(rest, unit)})")
        text += f"from {listed(along)}" + (f", against {listed(against)}" if against else "")
    return _item(cells, "revenue", f"{'divided another way, ' * again}{text}", told, unit)


def _profit_item(cells: Cells, profits: Family, revenue: Change) -> Item:
    told, unit = _largest(profits.parts), revenue.unit
    measure = DIVIDED_BY.sub("", lowered(tidy(profits.shared))).removeprefix("total ")
    parts = [
        f"{name} {_moved(own, unit)}, to {figure_words.figure(own.new, unit)}" for name, own in told.items()
    ]
    text = f"{measure} by segment{periods(cells, revenue)[1].phrase}: {'; '.join(parts)}"
    return _item(cells, measure, text, told, unit)


def _moved(part: Pair, unit: str) -> str:
    return f"{'up' if part.move > 0 else 'down'} {amount(part.move, unit)}"


def _item(cells: Cells, subject: str, text: str, told: Parts, unit: str) -> Item:
    figures = Figures("changes", list(told), [own.move for own in told.values()], unit)
    return worked_item(cells, "bridge", subject, wording.sentence(text), list(told.values()), figures)


def _largest(parts: Parts) -> Parts:
    ranked = sorted(parts.items(), key=lambda own: -abs(own[1].move))[:MOST_TOLD]
    return {name: own for name, own in ranked if abs(own.move) >= SMALL_PART * abs(ranked[0][1].move)}


def _equal(pair: Pair, change: Change, slack: float) -> bool:
    return max(abs(pair.old - change.old), abs(pair.new - change.new)) <= 1.01 * slack


def _row_names(cells: Cells, rows: list[int]) -> list[str]:
    """A heading over only some of the parts narrows them: "Europe: Pumps" beside "Asia"."""
    names = [_row_name(cells, cell) for cell in rows]
    headings = [_part_name("".join(undated(cells.path[cell])[-2:-1])) for cell in rows]
    for place, (name, heading) in enumerate(zip(names, headings, strict=True)):
        if name and len(set(headings)) > 1 and is_name(heading) and not _key(heading) <= _key(name):
            names[place] = f"{heading}: {name}"
    return names


def _row_name(cells: Cells, cell: int) -> str:
    """A subtotal without a name of its own has its heading's."""
    label, heading = [*map(_part_name, reversed(undated(cells.path[cell]))), "", ""][:2]
    return label or heading or (tidy(cells.label[cell]) if not cells.total[cell] else "")


def _part_name(text: str) -> str:
    name = tidy(text).removeprefix("Total ")
    return "" if is_bare_total(text) or not _key(name) else wording.sentence(name)[:-1]


def _key(name: str) -> frozenset[str]:
    return stems(name, UNTELLING)


def _keys(parts: Parts) -> set[frozenset[str]]:
    return set(map(_key, parts))
