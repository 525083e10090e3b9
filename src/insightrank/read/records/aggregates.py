"""Which members of a panel are groups of the others: "World" and "High income" among countries."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.totals import is_total
from insightrank.read.layout.totals import MAX_ROWS, named_groups, summing_rows
from insightrank.read.records.column_names import may_add_up
from insightrank.read.records.columns import Column

Floats = NDArray[np.float64]

MAX_SUBSET_LABELS = 14  # every subset of so many is tried
MAX_MEASURES = 8
EXACTLY, NEARLY = 2e-4, 0.015  # of a whole: rounding; and parts that are missing or estimated
LEAST_WHOLE = 50  # smaller figures add up by chance
FEW_GROUPS = 0.25  # of the labels; where more name groups, groups are what is compared

COLLECTIVE = re.compile(
    r"(?i)(?!.*\b(?:other|rest|remaining)\b).*\b(?:regions|countries|economies)\b"
    r"|(?:eu(?:ropean union)?(?:[- ]?\d\d)?|euro ?(?:area|zone)|oecd)(?: average| total)?\W*$"
    r"|(?:national|world|global) average"
)
EXCLUDING = re.compile(r"(?i),? \(?(?:excluding|excl\.) .*")


class Aggregates(NamedTuple):
    codes: list[int]
    whole: int  # the one that covers all the others
    adding: set[int]  # the places of the measures that add up to it


def find_aggregates(column: Column, key: NDArray[np.int64], figures: list[Column]) -> Aggregates | None:
    """`key` numbers the periods (and other labels) for which each of `column`'s labels has a row."""
    tables = {}
    for measure in figures[:MAX_MEASURES]:
        tables[measure.place] = np.full((len(column.labels), key.max() + 1), np.nan)
        tables[measure.place][column.codes, key] = measure.values
    sizes = {place: np.nan_to_num(table) for place, table in tables.items() if not (table < 0).any()}
    found = next(filter(None, (_by_sums(table, column.labels) for table in sizes.values())), None)
    found = found or next(filter(None, (_by_runs(table, column) for table in sizes.values())), None)
    can_add = any(may_add_up(own.name) for own in figures)
    found = found or _by_names(column.labels, [*sizes.values()], can_add)
    if not found:
        return None
    whole, groups = found
    parts = ~np.isin(np.arange(len(column.labels)), [whole, *groups])
    adding = {
        place for place, table in sizes.items() if _adds_up(table[parts].sum(axis=0), table[whole], NEARLY)
    }
    return Aggregates([whole, *groups], whole, adding)


def overlapping(labels: list[str]) -> list[int]:
    """The places of a list's few labels that span others, or are another one less a part.

    Rates do not add up, so only their names can tell.
    """
    groups = [place for place, label in enumerate(labels) if COLLECTIVE.match(label)]
    if not groups or len(groups) > FEW_GROUPS * len(labels):
        return []
    known = set(labels)
    cut = [n for n, own in enumerate(labels) if (whole := EXCLUDING.sub("", own)) != own and whole in known]
    return sorted({*groups, *cut})


def _by_sums(table: Floats, labels: list[str]) -> tuple[int, list[int]] | None:
    """(the whole, the groups between it and its parts), if the largest member is the sum of others."""
    whole = int(table.sum(axis=1).argmax())
    others = np.flatnonzero((np.arange(len(table)) != whole) & table.any(axis=1))
    periods = np.count_nonzero(table[whole])
    if len(others) < 3 or table[whole].max() < LEAST_WHOLE:
        return None
    is_telling = (periods > 2 and len(others) > 4) or len(others) > 20 or is_total(labels[whole])
    if _adds_up(table[others].sum(axis=0), table[whole], NEARLY if is_telling else EXACTLY):
        return whole, []
    if periods < 3 or len(others) > MAX_SUBSET_LABELS:
        return None
    # The most parts that make the whole. Each member left over must be a sum of those parts too.
    parts = others[max(_subsets_making(table[others], table[whole]), key=np.sum, default=slice(0))]
    groups = np.setdiff1d(others, parts).tolist()
    is_nested = len(parts) > 2 and all(len(_subsets_making(table[parts], table[own])) for own in groups)
    return (whole, groups) if is_nested else None


def _by_runs(table: Floats, column: Column) -> tuple[int, list[int]] | None:
    """The same for members that are listed just above or below their parts, as regions are with states."""
    order = np.unique(column.codes, return_index=True)[1].argsort()
    sums = order[summing_rows(table[order])].tolist() if len(order) <= MAX_ROWS else []
    whole = int(table.sum(axis=1).argmax())
    if (
        len(sums) < 2
        or table.max() < 20 * LEAST_WHOLE
        or not (whole in sums or is_total(column.labels[whole]))
    ):
        return None
    return whole, [code for code in sums if code != whole]


def _subsets_making(parts: Floats, whole: Floats) -> NDArray[np.bool_]:
    """[subset, part]: the subsets whose sum is `whole` in every period."""
    subsets = (np.arange(2 ** len(parts))[:, None] >> np.arange(len(parts)) & 1).astype(bool)
    subsets = subsets[np.abs(subsets @ parts.sum(axis=1) - whole.sum()) <= EXACTLY * whole.sum()][:100]
    return subsets[(np.abs(subsets @ parts - whole) <= 5 * EXACTLY * whole).all(axis=1)]


def _by_names(labels: list[str], tables: list[Floats], can_add: bool) -> tuple[int, list[int]] | None:
    """A member that is called the whole, unless it is smaller than another in every amount."""
    whole, *groups = named_groups(labels) or [-1]
    if whole < 0 or (can_add and not any(table.sum(axis=1).argmax() == whole for table in tables)):
        return None
    return whole, sorted({*groups, *overlapping(labels)} - {whole})


def _adds_up(parts: Floats, whole: Floats, slack: float) -> bool:
    given = whole > 0
    return bool(given.any() and np.mean(np.abs(parts - whole)[given] <= slack * whole[given]) >= 0.9)
