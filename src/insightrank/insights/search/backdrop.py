"""What a chart of a finding shows beside its series: its sentence's figures, and its siblings."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from insightrank.document import Grid
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import Flags, OverTime, Panel
from insightrank.insights.types.change import compared
from insightrank.insights.types.outlier import are_neighbours
from insightrank.insights.types.trend import ends, is_steady

MAX_SIBLINGS = 12


class Level(NamedTuple):
    """A figure that a sentence gives: one value of the series, or the average of several."""

    value: float
    places: list[int]  # in the series


class Backdrop(NamedTuple):
    levels: list[Level]
    siblings: list[list[float]]  # over the same periods; NaN where there is none


@dataclass(slots=True)
class Aggregates(Grid):
    """The grid that stands for a table of records: two rows for each insight, its labels and its figures."""

    backdrops: dict[str, Backdrop] = field(default_factory=dict)  # by the insight's id


def backdrop_of(found: Finding, shown: list[int]) -> Backdrop:
    """`shown` are the periods that go with the insight."""
    if isinstance(found.panel, OverTime):
        return backdrop_in(found.panel, found.type, found.row, found.focus, shown)
    return Backdrop([_single(found.panel, found.row, place, shown) for place in found.stated], [])


def backdrop_in(panel: OverTime, type: str, row: int, focus: int, shown: list[int]) -> Backdrop:
    levels = []
    for periods in _stated_periods(panel, type, row, focus):
        places = np.flatnonzero(periods[shown]).tolist()
        levels += [Level(float(panel.mean(periods)[row]), places)] if places else []
    family = (
        np.flatnonzero(panel.families == panel.families[row]) if type == "exception" else np.zeros(0, int)
    )
    largest = sorted(family[family != row], key=lambda sibling: -panel.impact[sibling])[:MAX_SIBLINGS]
    return Backdrop(levels, [panel.values[sibling, shown].tolist() for sibling in largest])


def _stated_periods(panel: OverTime, type: str, row: int, focus: int) -> list[Flags]:
    """The periods behind each figure of the type's sentence."""
    place = np.arange(len(panel.steps))
    if type == "trend" and is_steady(panel.values[row]):
        return [place == end for end in np.flatnonzero(~np.isnan(panel.values[row]))[[0, -1]]]
    if type in ("trend", "exception"):
        return [end[row] for end in ends(panel)]
    if type == "change_point":
        return [place < focus, place >= focus]
    if type == "outlier":
        return [are_neighbours(place - focus, len(place)), place == focus]
    if type == "seasonality":
        seasons = [panel.steps % panel.cycle == season for season in range(panel.cycle)]
        lowest = int(np.nanargmin([panel.mean(season)[row] for season in seasons]))
        return [seasons[int(panel.steps[focus] % panel.cycle)], seasons[lowest]]
    if type in ("change", "contribution"):
        return [place == compared(panel), place == focus]
    return [place == focus]


def _single(panel: Panel, row: int, place: int, shown: list[int]) -> Level:
    return Level(float(panel.values[row, place]), [shown.index(place)])
