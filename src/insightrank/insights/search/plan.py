"""Which subspaces of a table of records are searched, and how they share the risk of a false alarm."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from insightrank.insights.search.cube import Cube
from insightrank.insights.search.panel import ALPHA
from insightrank.read.records.column_names import names_a_measure
from insightrank.read.records.table import Records, implies
from insightrank.stats.subspaces import directions

MAX_FILTERS = 2
MAX_CROSSED = 10  # dimensions that are combined with others; the rest are searched one at a time
MAX_OF_A_ROLE = 100  # dimensions, and measures
MAX_PAIRS = 1_600  # of a dimension and a measure: all those of a table of 80 columns
MAX_CUBOID = 20_000_000  # numbers
MAX_DAILY_CUBOID = 1_000_000
BUDGET = 200_000_000  # numbers touched, beyond what the single dimensions take
PANEL_COST = 150_000  # testing one measure in one view, in the same terms
TIME = -1


class View(NamedTuple):
    """The subspaces that fix some dimensions and run along another, or along TIME."""

    fixed: tuple[int, ...]
    along: int

    @property
    def dimensions(self) -> tuple[int, ...]:
        return tuple(sorted({*self.fixed, self.along} - {TIME}))


class Plan(NamedTuple):
    views: dict[View, float]  # with each one's allowance
    left_out: int


def narrowed(records: Records) -> tuple[Records, list[str]]:
    """`records` with no more columns than can be searched in bounded time, and notes on those left out."""
    apart = [dimension for dimension in records.dimensions if dimension.apart]
    free = [dimension for dimension in records.dimensions if not dimension.apart]
    dimensions, measures = min(len(free), MAX_OF_A_ROLE), min(len(records.measures), MAX_OF_A_ROLE)
    while dimensions * measures > MAX_PAIRS:
        dimensions, measures = dimensions - (dimensions > measures), measures - (dimensions <= measures)
    notes = [
        f"only {kept} of {len(all_):,} {role}s are searched; choose others with --{role}"
        for role, kept, all_ in (("dimension", dimensions, free), ("measure", measures, records.measures))
        if kept < len(all_)
    ]
    if not notes:
        return records, []
    lead, *others = records.measures
    chosen = [lead, *sorted(others, key=lambda own: not (own.unit or names_a_measure(own.name)))][:measures]
    return replace(records, dimensions=apart + free[:dimensions], measures=chosen), notes


def plan_views(cube: Cube) -> Plan:
    """Views with up to MAX_FILTERS filters, cheapest first, as far as BUDGET goes.

    ALPHA is split evenly between the numbers of filters and between time and siblings, so that the many
    narrow subspaces do not take the power of the few broad ones.
    """
    views, left_out, spent, made = [], 0, 0, set()
    apart = sum(dimension.apart for dimension in cube.dimensions)
    for view in sorted(
        _candidates(cube), key=lambda view: (len(view.dimensions), cube.size(view.dimensions))
    ):
        cost = PANEL_COST * len(cube.measures) + (
            0 if view.dimensions in made else cube.cost(view.dimensions)
        )
        is_single = len(view.dimensions) <= apart + 1
        if cube.size(view.dimensions) > MAX_CUBOID * (1 + is_single) or not (
            is_single or spent + cost <= BUDGET
        ):
            left_out += 1
            continue
        spent += 0 if is_single else cost
        made.add(view.dimensions)
        views.append(view)
    families = Counter((len(view.fixed), view.along == TIME) for view in views)
    part = ALPHA / (len(families) + 2)  # and two for drivers, correlations and finer periods
    return Plan({view: part / families[len(view.fixed), view.along == TIME] for view in views}, left_out)


def plan_days(cube: Cube, allowance: float) -> Plan:
    """The views along time with at most one filter, for a cube by day."""
    apart = sum(dimension.apart for dimension in cube.dimensions)
    views = [view for view in _candidates(cube) if view.along == TIME and len(view.fixed) <= apart + 1]
    views = [view for view in views if cube.size(view.dimensions) <= MAX_DAILY_CUBOID]
    return Plan({view: allowance / len(views) for view in views}, 0)


def _candidates(cube: Cube) -> list[View]:
    dimensions = cube.dimensions
    apart = tuple(place for place, dimension in enumerate(dimensions) if dimension.apart)
    free = [place for place, dimension in enumerate(dimensions) if not dimension.apart]
    crossed = sorted(sorted(free, key=lambda place: len(dimensions[place].labels))[:MAX_CROSSED])
    axes = crossed + [TIME] * bool(cube.records.time)
    views = [
        View(tuple(axes[axis] for axis in fixed), axes[along])
        for fixed, along in directions(len(axes), MAX_FILTERS)
        if all(axes[axis] != TIME for axis in fixed)
    ]
    for place in sorted(set(free) - set(crossed)):
        views += [View((), place), *([View((place,), TIME)] if cube.records.time else [])]

    @cache
    def follows(fine: int, coarse: int) -> bool:
        return implies(cube.records.dimensions[fine], cube.records.dimensions[coarse])

    def is_redundant(view: View) -> bool:
        """A country fixes its continent: no need to filter on both, and nothing to compare along it."""
        pairs = [*permutations(view.fixed, 2), *((f, view.along) for f in view.fixed if view.along != TIME)]
        return any(follows(*pair) for pair in pairs)

    return [View(apart + view.fixed, view.along) for view in views if not is_redundant(view)]
