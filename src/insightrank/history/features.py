"""What a model is told of earlier documents: for each insight, what was said of its row, and how it moved."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from insightrank.history.earlier import Earlier
from insightrank.history.matching import TELLING_STEPS
from insightrank.history.rows import SAID, Rows
from insightrank.stats.groups import Floats, Groups, divide

PREFIX = "earlier_"  # of every feature's name
FADING = 0.5  # what is left of a document's weight after each later one that has the row
OTHER_FORM = 0.25  # the weight of a 10-Q for a 10-K, and the reverse
RECALLED = (*SAID, "points", "value", "move", "relative_move", "move_rank", "days", "same_form")
_NAMES = """last_quoted last_discussed last_explained last_silent last_match last_as_value last_as_change
    last_as_percent last_spans last_lead usually_as_value usually_as_change last_points
    last_relative_move last_move_rank usually_discussed usually_explained usually_silent documents
    matches in_last last_days last_same_form second_quoted third_quoted latest_quoted habit
    habit_strength habit_in_like_moves always_quoted move_growth usual_move_growth
    relative_move_growth move_rank_gain size_growth above_all table_in_last table_habit
    table_best_habit habit_rank row_habit row_mean_habit column_habit copy_habit copy_mean_habit
    document_habit name_quoted"""
NAMES = [PREFIX + name for name in _NAMES.split()]


def history_features(now: Rows, earlier: Sequence[Earlier]) -> pa.Table:
    """A float32 column for each feature and a row for each insight. NaN is unknown, as all is at first."""
    if not len(now):
        return pa.table({name: pa.array([], pa.float32()) for name in NAMES})
    earlier = sorted(earlier, key=lambda own: own.rows.edition.form != now.edition.form)
    if earlier:
        numbers = _features(now, earlier)
        columns = [numbers[name.removeprefix(PREFIX)][now.of_insight] for name in NAMES]
    else:
        columns = [np.full(len(now.of_insight), np.nan)] * len(NAMES)
    return pa.table([own.clip(-1e30, 1e30).astype(np.float32) for own in columns], NAMES)


def _recalled(now: Rows, earlier: Earlier) -> Floats:
    """[RECALLED, rows of `now`]; NaN for a row with no match."""
    then, (matched, points) = earlier
    movement = np.vstack([then.values[:, 0], then.move, then.relative_move, then.move_rank])
    apart = [[now.edition.day - then.edition.day], [now.edition.form == then.edition.form]]
    recalled = np.vstack(
        [then.said[matched].T, points, movement[:, matched], np.array(apart, float).repeat(len(now), 1)]
    )
    return np.where(matched >= 0, recalled, np.nan)


def _features(now: Rows, earlier: Sequence[Earlier]) -> dict[str, Floats]:
    """`earlier` has the documents of the same form first, and then the latest first.

    A row's `habit` is how often they quoted it, in a mean that weighs the first of them most.
    """
    then = dict(zip(RECALLED, np.stack([_recalled(now, own) for own in earlier], 1), strict=True))
    found = ~np.isnan(then["quoted"])  # [documents, rows], like each of `then`
    turn, rows = found.cumsum(0), np.arange(len(now))
    weights = found * FADING**turn * np.where(then["same_form"] > 0, 1, OTHER_FORM)

    def nth(name: str, place: int) -> Floats:
        return np.where(turn[-1] >= place, then[name][(turn == place).argmax(0), rows], np.nan)

    def mean(values: Floats, weights: Floats) -> Floats:
        return np.where(found.any(0), divide(np.nansum(values * weights, 0), weights.sum(0)), np.nan)

    last = {name: nth(name, 1) for name in RECALLED}
    habit, size = mean(then["quoted"], weights), np.abs(now.values[:, 0])
    like_moves = weights / (1 + np.nan_to_num(np.abs(np.log1p(then["move_rank"]) - np.log1p(now.move_rank))))
    latest = np.nan_to_num(then["days"], nan=np.inf).argmin(0)
    numbers = {f"last_{name}": last[name] for name in (*SAID, "points", "relative_move", "move_rank")}
    numbers |= {
        "documents": np.full(len(now), len(earlier)),
        "matches": turn[-1],
        "in_last": found[0],
        "last_days": last["days"],
        "last_same_form": last["same_form"],
        "second_quoted": nth("quoted", 2),
        "third_quoted": nth("quoted", 3),
        "latest_quoted": then["quoted"][latest, rows],
        "habit": habit,
        "habit_strength": mean(then["match"] * then["quoted"], weights),
        "habit_in_like_moves": mean(then["quoted"], like_moves**2),
        "always_quoted": mean(then["quoted"], found),
        **{
            f"usually_{name}": mean(then[name], weights)
            for name in ("discussed", "explained", "silent", "as_value", "as_change")
        },
        "move_growth": _beside(now.move, last["move"]),
        "usual_move_growth": _beside(now.move, mean(then["move"], weights)),
        "relative_move_growth": _beside(now.relative_move, last["relative_move"]),
        "move_rank_gain": _beside(1 + last["move_rank"], 1 + now.move_rank),
        "size_growth": _beside(size, mean(np.abs(then["value"]), found)),
        "above_all": mean(np.abs(then["value"]) < size, found),
    }
    return numbers | _of_neighbours(now, habit, found[0]) | _of_namesakes(now, earlier)


def _of_neighbours(now: Rows, habit: Floats, in_last: np.ndarray) -> dict[str, Floats]:
    """The habits of the row's table, its other columns, and the copies of its figures."""
    known, tables, rows = np.nan_to_num(habit), Groups(now.table, now.primary), Groups(now.table, now.row)
    sizes = np.abs(now.values[:, :2])
    by_chance = (sizes.max(1) < TELLING_STEPS * now.step) | (now.days[:, 1] == 0)
    copies = Groups(*sizes.T, np.where(by_chance, np.arange(len(now)), -1))
    return {
        "table_in_last": tables.mean(in_last),
        "table_habit": tables.mean(known),
        "table_best_habit": tables.max(known),
        "habit_rank": tables.rank(known),
        "row_habit": rows.max(known),
        "row_mean_habit": rows.mean(known),
        "column_habit": Groups(now.table, now.series, now.months).mean(known),
        "copy_habit": copies.max(known),
        "copy_mean_habit": divide(copies.sum(known), copies.sum(~np.isnan(habit))),
        "document_habit": np.full(len(now), known.mean()),
    }


def _of_namesakes(now: Rows, earlier: Sequence[Earlier]) -> dict[str, Floats]:
    """How often rows of the same label were quoted, anywhere: all that a new table has to go by."""
    recent = [own.rows for own in earlier[:3]]
    labels = np.concatenate([now.label, *(own.label for own in recent)])
    quoted = np.concatenate([np.zeros(len(now)), *(own.quoted for own in recent)])
    namesakes = Groups(labels)
    count = namesakes.sum(np.arange(len(labels)) >= len(now))[: len(now)]
    return {"name_quoted": np.where(count > 0, divide(namesakes.sum(quoted)[: len(now)], count), np.nan)}


def _beside(new: Floats, old: Floats) -> Floats:
    """From 0 to 1, and a half where they are equal."""
    return np.where(new + old == 0, 0.5, divide(new, new + old))
