"""Which row of an earlier document is each row of this one: by its figures, concept, name and place."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from insightrank.history.rows import POINTS, Keys, Rows, joined
from insightrank.stats.groups import Floats, Groups

# Points for each kind of evidence. `python -m benchmarks.row_matching` measures the result.
TELLING_FIGURE, SMALL_FIGURE, OTHER_FIGURE = 2.5, 1.0, -1.0
SAME_NAME, SAME_WORDING, SAME_PATH, SAME_TITLE = 2.0, 0.5, 0.7, 0.5
SAME_CONCEPT, OTHER_CONCEPT, SAME_SERIES, OTHER_SERIES = 1.5, -0.7, 0.2, -2.0
SAME_TABLE, SAME_SPAN, EACH_ROW_APART = 2.5, 0.3, -0.02
ENOUGH = 3.2  # points for a match
ANCHOR = 2.4  # a pair with so many points of its own counts towards the likeness of its tables
TELLING_STEPS = 100  # a figure of three digits seldom recurs by chance
UNLIKE_NAMES = 0.45  # the likeness of two labels that have nothing to do with each other
DAYS_SLACK = 10  # a 52/53-week year's end may be known to the day in only one of two documents
MOST_NAMESAKES = 80  # a key that more rows share says nothing


class Matches(NamedTuple):
    """An entry for each row of the later document."""

    then: Keys  # its row in the earlier one, or -1
    points: Floats


def match_rows(now: Rows, then: Rows) -> Matches:
    """An earlier row goes to at most one row of each span: a year's may to a quarter and a year to date."""
    matches = Matches(np.full(len(now), -1), np.zeros(len(now)))
    if now.edition.is_game:
        new, old = _sharing(now.statistic, then.statistic)
        matches.then[new], matches.points[new] = old, ENOUGH
        return matches
    new, old = _candidates(now, then)
    if not len(new):
        return matches
    points = _own_points(now, then, new, old)
    alike = _table_likeness(now, then, new, old, points)
    more_new, more_old = _left_over(now, then, new[points >= ANCHOR], old[points >= ANCHOR], alike)
    points = np.append(points, _own_points(now, then, more_new, more_old))
    new, old = np.append(new, more_new), np.append(old, more_old)
    points += SAME_TABLE * alike[now.table[new], then.table[old]]
    points += SAME_SPAN * (now.months[new] == then.months[old])
    points += EACH_ROW_APART * np.abs(now.row[new] - then.row[old]).clip(max=10)
    best = np.argsort(-points, kind="stable")[: np.count_nonzero(points >= ENOUGH)]
    done, taken, months = set(), set(), now.months.tolist()
    for own, other, score in zip(new[best].tolist(), old[best].tolist(), points[best].tolist(), strict=True):
        if own not in done and (other, months[own]) not in taken:
            matches.then[own], matches.points[own] = other, score
            done.add(own)
            taken.add((other, months[own]))
    return matches


def shared_periods(
    now: Rows, then: Rows, new: Keys, old: Keys
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Two [pairs, POINTS, POINTS] masks: the periods that both rows print, and those with the same figure."""
    days, other_days = now.days[new][:, :, None], then.days[old][:, None]
    shared = (np.abs(days - other_days) <= DAYS_SLACK) & (days != 0)
    shared &= (now.months[new] == then.months[old])[:, None, None]
    gaps = np.abs(np.abs(now.values[new])[:, :, None] - np.abs(then.values[old])[:, None])
    return shared, shared & (gaps <= 0.51 * np.maximum(now.step[new], then.step[old])[:, None, None])


def _candidates(now: Rows, then: Rows) -> tuple[Keys, Keys]:
    """The pairs that share a figure, a concept or a name."""

    def figures(rows: Rows) -> Keys:
        sizes = np.abs(rows.values).astype(np.float32).view(np.int32).ravel()
        return joined(rows.slot.repeat(POINTS), sizes) * (sizes != 0)

    def names(rows: Rows) -> list[Keys]:
        place = joined(rows.slot, rows.path, rows.series)
        by_concept = joined(rows.slot, rows.concept) * (rows.concept != 0)
        return [by_concept, joined(rows.slot, rows.label), joined(place, rows.title), joined(place, rows.row)]

    pairs = [np.array(_sharing(figures(now), figures(then))) // POINTS]
    pairs += [np.array(_sharing(*keys)) for keys in zip(names(now), names(then), strict=True)]
    new, old = np.hstack(pairs)
    return np.divmod(np.unique(new * len(then) + old), max(1, len(then)))


def _sharing(keys: Keys, others: Keys) -> tuple[Keys, Keys]:
    """The places of each pair of equal keys, other than 0."""
    order = np.argsort(others, kind="stable")
    first, last = (others[order].searchsorted(keys, side) for side in ("left", "right"))
    counts = np.where((keys != 0) & (last - first <= MOST_NAMESAKES), last - first, 0)
    own = np.arange(len(keys)).repeat(counts)
    return own, order[np.arange(len(own)) + (first - np.cumsum(counts) + counts)[own]]


def _own_points(now: Rows, then: Rows, new: Keys, old: Keys) -> Floats:
    """What speaks for each pair, apart from its place."""

    def same(name: str) -> NDArray[np.bool_]:
        return getattr(now, name)[new] == getattr(then, name)[old]

    shared, equal = shared_periods(now, then, new, old)
    steps = (np.abs(now.values[new]) * equal.any(2)).max(1, initial=0) / now.step[new]
    figure = np.select(
        [steps >= TELLING_STEPS, steps > 0, (shared & ~equal).any((1, 2))],
        [TELLING_FIGURE, SMALL_FIGURE, OTHER_FIGURE],
    )
    likeness, renamed = np.ones(len(new)), np.flatnonzero(~same("label"))
    labels = [now.labels[own] for own in new[renamed]], [then.labels[own] for own in old[renamed]]
    if len(renamed):
        likeness[renamed] = process.cpdist(*labels, scorer=fuzz.token_sort_ratio) / 100
    tagged = (now.concept[new] != 0) & (then.concept[old] != 0)
    return (
        figure
        + SAME_NAME * ((likeness - UNLIKE_NAMES) / (1 - UNLIKE_NAMES)).clip(min=-0.25)
        + SAME_WORDING * same("wording")
        + SAME_PATH * same("path")
        + SAME_TITLE * (same("title") & (now.title[new] != 0))
        + np.where(same("concept"), SAME_CONCEPT, OTHER_CONCEPT) * tagged
        + OTHER_SERIES * (~same("series") & (figure < TELLING_FIGURE))
        + SAME_SERIES * same("series")
    )


def _table_likeness(now: Rows, then: Rows, new: Keys, old: Keys, points: Floats) -> Floats:
    """[tables, earlier tables]: the share of the two tables' rows that have a likely match in the other."""
    shape = (now.table.max() + 1, then.table.max() + 1)
    new, old = new[points >= ANCHOR], old[points >= ANCHOR]
    found = np.zeros(shape)
    if len(new):
        places = now.table[new], then.table[old]
        np.add.at(found, places, 1 / Groups(new, places[1]).size + 1 / Groups(old, places[0]).size)
    return found / (np.bincount(now.table)[:, None] + np.bincount(then.table) + 1)


def _left_over(now: Rows, then: Rows, new: Keys, old: Keys, alike: Floats) -> tuple[Keys, Keys]:
    """Pairs of rows that no key joined, in tables that are alike: a renamed row whose figure was restated."""
    twin = alike.argmax(1)
    in_twin = then.table[old] == twin[now.table[new]]
    keys, others = joined(twin[now.table] + 1, now.slot), joined(then.table + 1, then.slot)
    keys[new[in_twin]], others[old[in_twin]] = 0, 0
    return _sharing(keys * (alike.max(1) > 0.5)[now.table], others)
