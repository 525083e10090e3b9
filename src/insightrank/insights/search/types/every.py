"""Every type that applies to a panel. A new type is a module with a `find`, listed here."""

from collections.abc import Iterator
from dataclasses import replace

from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import OverTime, Siblings
from insightrank.insights.search.types import (
    change,
    change_point,
    exception,
    outlier,
    outstanding,
    seasonality,
    share,
    trend,
)

OVER_TIME = (exception.find, change_point.find, trend.find, outlier.find, seasonality.find, change.find)
BY_DAY = (outlier.find, seasonality.find)  # what rolling days up would hide
AMONG_SIBLINGS = (share.find, outstanding.find)


def find_all(panel: OverTime | Siblings, by_day: bool = False) -> Iterator[Finding]:
    """The types share the panel's allowance for false alarms equally."""
    types = AMONG_SIBLINGS if isinstance(panel, Siblings) else BY_DAY if by_day else OVER_TIME
    if panel.allowance is not None:
        panel = replace(panel, allowance=panel.allowance / len(types))
    for find in types:
        yield from find(panel)  # type: ignore[arg-type]
