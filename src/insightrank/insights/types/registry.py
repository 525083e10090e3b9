"""The insight types. One that is listed here is found, labelled, trained on and ranked."""

from collections.abc import Iterator
from dataclasses import replace

from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import OverTime, Siblings
from insightrank.insights.types import (
    change,
    change_point,
    contribution,
    correlation,
    exception,
    loss,
    outlier,
    outstanding,
    seasonality,
    share,
    trend,
)
from insightrank.insights.types.insight_type import InsightType

TYPES = [
    exception.TYPE,
    change_point.TYPE,
    trend.TYPE,
    outlier.TYPE,
    seasonality.TYPE,
    change.TYPE,
    correlation.TYPE,
    share.TYPE,
    outstanding.TYPE,
    loss.TYPE,
    contribution.TYPE,
    # These two are of a spreadsheet as a whole, and come from `search.drivers` and `search.overview`.
    InsightType("driver", (), over_time=False, chart="bars"),
    InsightType("overview", (), over_time=True, chart="line"),
]


def type_named(name: str) -> InsightType:
    return next(own for own in TYPES if own.name == name)


def find_in_panel(panel: OverTime | Siblings, types: list[InsightType]) -> Iterator[Finding]:
    """What those of `types` that fit the panel find. They share its allowance for false alarms equally."""
    finders = [own.in_panel for own in types if own.in_panel and own.over_time == isinstance(panel, OverTime)]
    if panel.allowance is not None and finders:
        panel = replace(panel, allowance=panel.allowance / len(finders))
    for find in finders:
        yield from find(panel)
