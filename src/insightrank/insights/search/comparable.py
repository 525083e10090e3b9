"""What a summary in long form must not add or compare: a period that is not over, and groups that overlap."""

import re
from dataclasses import replace

import numpy as np

from insightrank.read.records.column_names import names_a_measure
from insightrank.read.records.table import Dimension, Records
from insightrank.read.records.timeline import DAYS, falls_short, includes_today, unfinished_note

# Groups that divide a whole have at most one label of either kind.
OPEN_ENDED = (
    re.compile(r"(?i)^(?:at least|more than|over(?= \W?\d)|[>≥])|(?:or more|and over|and above|\d\+)$"),
    re.compile(r"(?i)^(?:at most|less than|up to|within|under(?= \W?\d)|[<≤])|(?:or less|and under)$"),
)
BAND = re.compile(r"(?i)\b(?:but|not)\b|\d\D+\d")  # "over 1 year to 5 years"
THOUSANDS_OR_POINT = re.compile(r"(?<=\d)[,.](?=\d)")


def comparable(records: Records) -> tuple[Records, list[str]]:
    """`records` with overlapping groups kept apart and without an unfinished period, and notes that say so.

    Records that are not exact need neither: each is in one group, and their number shows a short period.
    """
    if not records.exact:
        return records, []
    has_sums = any(measure.summed for measure in records.measures)
    nested = [own.name for own in records.dimensions if has_sums and not own.apart and are_nested(own)]
    notes = [f"{name}: its groups overlap, so they are never added or compared" for name in nested]
    dimensions = [replace(own, apart=own.apart or own.name in nested) for own in records.dimensions]
    records = replace(records, dimensions=dimensions)
    if records.time and _is_unfinished(records):
        notes.append(unfinished_note(records.time.labels[-1]))
        records = _without_last_period(records)
    return records, notes


def are_nested(dimension: Dimension) -> bool:
    """Whether most labels take in one another, as "at least weekly" does "at least daily"."""
    labels = [own for own in dimension.labels if not BAND.search(THOUSANDS_OR_POINT.sub("", own))]
    most = max(sum(bool(kind.search(label)) for label in labels) for kind in OPEN_ENDED)
    return most > max(1, len(dimension.labels) / 2)


def _is_unfinished(records: Records) -> bool:
    """Whether today falls in the last period, and a sum is still growing. A footnote has its own rules."""
    time = records.time
    if not time or len(time.ends) - 1 in time.footnoted or time.grain == "period" or not time.ends[-1]:
        return False
    if not includes_today(time.ends[-1], DAYS[time.grain]):
        return False
    last, before = (time.codes == len(time.ends) - back for back in (1, 2))
    # Columns named "Tea" or "North" are averaged for want of evidence, and may well be amounts.
    unknown = [own for own in records.measures if own.unit != "percent" and not names_a_measure(own.name)]
    return any(own.summed and not own.level for own in records.measures) or (
        bool(unknown) and all(falls_short(own.values[last], own.values[before]) for own in unknown)
    )


def _without_last_period(records: Records) -> Records:
    if not (time := records.time):
        return records
    last = len(time.labels) - 1
    time = replace(
        time,
        labels=time.labels[:last],
        ends=time.ends[:last],
        steps=time.steps[:last],
        exposure=time.exposure[:last],
        codes=np.where(time.codes == last, np.int32(-1), time.codes),
    )
    whole = records.whole
    if whole and _is_unfinished(whole.records):
        whole = whole._replace(records=_without_last_period(whole.records))
    return replace(records, time=time, whole=whole)
