"""The column of a table of records that is likeliest to be its outcome, as a rate."""

import re
from typing import NamedTuple

import numpy as np

from insightrank.insights.search.cube import RATE
from insightrank.insights.search.phrases import plain, yes_code
from insightrank.read.records.column_names import BACKGROUND, is_only, mentions, name_words, word_set
from insightrank.read.records.table import Dimension, Measure, Records

MAX_LABELS = 8
MIN_ROWS = 20

RATED = word_set("churn attrition default fraud conversion success failure survival participation approval")
ACTIVE = word_set(
    "survived died churned defaulted converted responded failed passed won left voted exited quit"
)
_OTHER_NAMES = word_set(
    "outcome result response decision choice chosen verdict stance admit call callback death met win pass "
    "vote answer opinion deny"
)
NAMES = RATED | ACTIVE | _OTHER_NAMES
NO_ANSWER = re.compile(r"(?i)unknown|other|none|undecided|don.t know|no answer")
NAMES_ALONE = word_set("y target label depvar")
# Labels of a status, the more telling first.
_EVENTS = (
    "declined rejected denied failed fail churned defaulted died dead fraud returned refunded completed "
    "cancelled canceled won lost survived admitted promoted accepted approved converted late delayed success"
)
EVENTS = _EVENTS.split()


class Outcome(NamedTuple):
    rate: Measure  # 100 where it happened, and 0 where not
    verb: str  # "survived", "were declined"; "" if only its rate has a name


def likely_outcome(records: Records) -> Dimension | None:
    """A column labelled or named as an outcome; or a yes or no that opens the table; or the last of a few."""
    if records.rows < MIN_ROWS or len(records.dimensions) + len(records.measures) < 2:
        return None
    few = [own for own in records.dimensions if len(own.labels) <= MAX_LABELS and not own.apart]
    labelled = [own for own in few if _event_code(own.labels) is not None]
    named = [own for own in few if _is_named(own.name)]
    others = [own for own in few if not mentions(own.name, BACKGROUND)]
    first = min(own.column for own in records.columns)
    opening = [own for own in others if own.column == first and yes_code(own.labels) is not None]
    last = (
        others[::-1] if not records.measures and records.dates is None and len(records.dimensions) < 5 else []
    )
    last.sort(key=lambda own: yes_code(own.labels) is None)
    return next(iter([*labelled, *sorted(named, key=lambda own: len(own.labels)), *opening, *last]), None)


def as_outcome(column: Dimension) -> Outcome:
    """The rate of "yes", or of an event, or of the rarer of two labels, or of the commonest of more."""
    uses = np.bincount(column.codes + 1, minlength=len(column.labels) + 1)[1:]
    if len(uses) > 2:
        uses = uses * [not NO_ANSWER.fullmatch(label) for label in column.labels]
    yes, by_use = yes_code(column.labels), int(uses.argmin() if len(uses) == 2 else uses.argmax())
    code = next(own for own in (yes, _event_code(column.labels), by_use) if own is not None)
    label, words = column.labels[code], plain(column.name)
    name = f"share answering {label} to {words}" if words.startswith("“") else f"share with {words} = {label}"
    verb = words.lower() if yes is not None else label.lower()
    if yes is not None and verb in RATED:
        name = f"{verb} rate"
    if verb not in ACTIVE:
        verb = f"were {verb}" if verb in EVENTS and verb.endswith("ed") else ""
    values = np.where(column.codes < 0, np.nan, 100.0 * (column.codes == code))
    name = f"share that {verb}" if verb else name
    return Outcome(Measure(name, RATE, values, False, "percent", sources=(column.name,)), verb)


def _is_named(name: str) -> bool:
    return is_only(name, NAMES_ALONE) or (mentions(name, NAMES) and len(name_words(name)) < 3)


def _event_code(labels: list[str]) -> int | None:
    lower = [label.lower() for label in labels]
    return next((lower.index(event) for event in EVENTS if event in lower), None)
