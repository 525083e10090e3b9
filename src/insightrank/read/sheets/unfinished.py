"""The last period of a summary, where it is not over: its amounts are still growing."""

import re
from collections import defaultdict
from datetime import timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import EPOCH
from insightrank.parse.dates import is_fiscal
from insightrank.read.arrow import with_columns
from insightrank.read.records import column_names as names
from insightrank.read.records.timeline import DAYS, falls_short, includes_today, unfinished_note

Period = dict[str, Any]  # the fields of PERIOD, and in "cell_list" the places of its cells

PERIOD = [
    "table",
    "series",
    "column_label",
    *(f"period_{own}" for own in ("label", "form", "months", "order")),
]
# Columns that say themselves that they are no whole period's actual figures.
NOT_ACTUAL = re.compile(r"(?i)\b(?:[yqm]td|to.date|estimate|forecast|projected|budget|plan|target)\b")
FIRST_HALF = re.compile(r"(?i)\b(?:h1|1h)\b")  # which is put in order by the end of its year
DAYS_TO_END = {"week": 6, "season": 184}  # from `period_order`: a week's first day, a season's New Year's Eve
NO_SUMS = names.RATES | names.LEVELS | names.word_set("temp temperature age")


def with_unfinished_periods(
    cells: pa.Table, subjects: list[str], is_accounts: bool, notes: list[str]
) -> pa.Table:
    """CELLS, in which those of a last period that includes today are `doubtful`: no insight uses them.

    `subjects` has each table's title and the heading of its labels. A period that holds only rates and levels
    is kept. So is one whose dates are a guess, as those of accounts are, unless its figures fall short.
    """
    doubtful = cells["doubtful"].fill_null(False).to_numpy().copy()
    for before, last in _last_two_periods(cells):
        period = last[0]
        header, form = period["column_label"] or "", period["period_form"]
        is_guess = is_accounts or form in ("season", "fiscal year") or is_fiscal(header)
        is_guess = is_guess or FIRST_HALF.search(header) is not None
        if not _may_include_today(period, is_guess):
            continue
        amounts = [_amounts(cells.take(_places(own)), subjects[period["table"]]) for own in (last, before)]
        if falls_short(*amounts) if is_guess else len(amounts[0]):
            doubtful[_places(last)] = True
            if (note := unfinished_note(period["period_label"], surely=not is_guess)) not in notes:
                notes.append(note)
    return with_columns(cells, doubtful=pa.array(doubtful))


def _last_two_periods(cells: pa.Table) -> list[list[list[Period]]]:
    """For each table and length of period, the columns of the last but one and of the last."""
    numbered = cells.select(PERIOD).append_column("cell", pa.array(np.arange(len(cells))))
    dated = numbered.filter(pc.and_(pc.is_valid(cells["period_order"]), pc.is_valid(cells["period_year"])))
    alike: dict[tuple, dict[int, list[Period]]] = defaultdict(lambda: defaultdict(list))
    for own in dated.group_by(PERIOD, use_threads=False).aggregate([("cell", "list")]).to_pylist():
        if not NOT_ACTUAL.search(own["series"] or ""):
            alike[own["table"], own["period_form"], own["period_months"]][own["period_order"]].append(own)
    return [[own[order] for order in sorted(own)[-2:]] for own in alike.values() if len(own) > 1]


def _places(columns: list[Period]) -> list[int]:
    return [cell for own in columns for cell in own["cell_list"]]


def _may_include_today(period: Period, is_guess: bool) -> bool:
    form, months = period["period_form"], period["period_months"]
    end = EPOCH + timedelta(period["period_order"] + DAYS_TO_END.get(form, 0))
    days = months * DAYS["year"] / 12 if months else DAYS.get(form, DAYS["year"])
    return includes_today(end, days + is_guess * DAYS["year"])  # fiscal 2024 may begin early in 2023


def _amounts(cells: pa.Table, subject: str) -> np.ndarray:
    """The figures that may be sums over their period. One that nothing names may."""
    named = cells.select(["row_path", "series", "unit", "value"]).to_pylist()
    return np.array(
        [
            own["value"]
            for own in named
            if own["unit"] != "percent" and _may_be_a_sum([*own["row_path"], own["series"] or "", subject])
        ],
        dtype=float,
    )


def _may_be_a_sum(labels: list[str]) -> bool:
    telling = [own for own in labels if names.mentions(own, NO_SUMS | (names.AMOUNTS - {"total"}))]
    return not telling or not all(names.mentions(own, NO_SUMS) for own in telling)
