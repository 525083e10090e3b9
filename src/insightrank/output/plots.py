"""What an item's chart shows: the figures of its sentence, with the signs that the sentence gives them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from insightrank.brief.items import Brief, Insight, Item
from insightrank.finance.name import Name
from insightrank.finance.signs import WIDENS, Reading, read_signs
from insightrank.insights import figure_words
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.backdrop import Aggregates, Backdrop, Level, backdrop_in
from insightrank.insights.search.panel import OverTime
from insightrank.insights.search.results import MAX_SIBLINGS_SHOWN
from insightrank.insights.types.registry import TYPES

Form = Literal["columns", "line", "bars", "waterfall"]

FORMS: dict[str, Form] = {own.name: own.chart for own in TYPES}
IN_PANELS = {own.name for own in TYPES if own.over_time and own.in_panel and not own.in_cells}
MAX_COLUMNS, MAX_BARS = 5, 5


class Plot(NamedTuple):
    form: Form
    labels: list[str]
    values: list[float]
    unit: str | None
    focus: int  # the place of the value that the item is about
    levels: Sequence[Level] = ()  # of a series: the figures that its sentence gives
    siblings: Sequence[list[float]] = ()
    is_loss: bool = False  # the values are the sizes of losses
    are_changes: bool = False  # each bar is a rise or a fall


def short_figures(values: Sequence[float], unit: str | None) -> list[str]:
    """Figures for a chart. As in a sentence, they have the digits that tell the last two apart."""
    for extra in range(figure_words.MAX_EXTRA_DIGITS):
        texts = [figure_words.figure(value, unit, extra, short=True) for value in values]
        if len(set(texts[-2:])) == len(set(values[-2:])):
            break
    return texts


def is_as_printed(item: Item) -> bool:
    """Whether its compared figures are those of one row, whose name then says what their signs mean."""
    return not item.worked_out and (item.figures or item.insight).values[-2:] == item.insight.values[-2:]


class Plots:
    """The plots of one brief."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self.document = brief, brief.document

    def of(self, item: Item) -> Plot:
        insight = item.insight
        if figures := item.figures:
            last = len(figures.values) - 1
            form: Form = "bars" if figures.form == "changes" else figures.form
            plot = Plot(form, *figures[1:], focus=0 if form == "bars" else last)
            if item.worked_out and figures.form == "bars" and figures.unit == "percent":
                plot = plot._replace(values=[round(value, 1) for value in figures.values])  # as in a sentence
            if form in ("bars", "waterfall"):
                return plot._replace(are_changes=figures.form != "bars")
            plot = _stating(plot, [last - 1, last])
            return self._as_told(insight, plot) if is_as_printed(item) else plot
        labels, focus = [label or "" for label in insight.value_labels], insight.members.index(insight.focus)
        plot = Plot(FORMS.get(insight.type, "columns"), labels, insight.values, self.unit(insight), focus)
        plot = self._with_backdrop(insight, plot)
        if plot.form == "bars":
            return self._leaders(insight, plot)
        if plot.form == "columns" and plot.levels and plot.levels[0].places[0] < len(labels) - MAX_COLUMNS:
            plot = plot._replace(form="line")
        plot = _last(plot, MAX_COLUMNS) if plot.form == "columns" else plot
        return self._as_told(insight, plot) if self._is_told_by_its_name(item, plot) else plot

    def unit(self, insight: Insight) -> str | None:
        return self.document.cells["unit"][insight.focus].as_py()

    def reading(self, insight: Insight, values: Sequence[float]) -> Reading:
        """How a sentence tells these `values` of the insight's row."""
        if self.brief.is_records(insight.table):
            name = Name(self.document.cells["row_label"][insight.focus].as_py())
        else:
            name = self._cells.name(insight.focus)
        return read_signs(name, min(values), max(values))

    def _with_backdrop(self, insight: Insight, plot: Plot) -> Plot:
        """The plot with the figures that its sentence gives. A plain fact takes the form that suits those."""
        if backdrop := self._backdrop(insight):
            plot = plot._replace(levels=backdrop.levels, siblings=backdrop.siblings)
        elif insight.type == "overview" and self._is_over_time(insight):
            plot = _stating(plot._replace(form="columns"), [plot.focus - 1, plot.focus])
        elif plot.form != "bars" and insight.type != "overview":
            plot = _stating(plot, [0 if insight.type == "trend" else plot.focus - 1, plot.focus])
        is_few = len(plot.values) <= MAX_COLUMNS
        if insight.type == "overview" and not plot.levels:
            is_series = self.brief.is_records(insight.table) and plot.focus > 0
            if not is_series:
                return plot._replace(form="bars")
            plot = _stating(plot, [0, plot.focus])
        return (
            plot._replace(form="columns") if is_few and insight.type in ("overview", "correlation") else plot
        )

    def _backdrop(self, insight: Insight) -> Backdrop | None:
        grids = self.document.grids
        if insight.table < len(grids) and isinstance(grid := grids[insight.table], Aggregates):
            return grid.backdrops.get(insight.id)
        if insight.type not in IN_PANELS:
            return None
        for panel, row in self._panel_rows.get(insight.members[-1], ()):
            assert panel.cells is not None
            own = panel.cells[row].tolist()
            if set(insight.members) <= set(own):
                shown = [*map(own.index, insight.members)]
                return backdrop_in(panel, insight.type, row, own.index(insight.focus), shown)
        return None

    def _is_told_by_its_name(self, item: Item, plot: Plot) -> bool:
        """Whether its sentence reads the signs by the row's name. Those of patterns give them as they are."""
        insight, of_records = item.insight, self.brief.is_records(item.insight.table)
        if item.worked_out or insight.type not in ("change", "trend", "overview"):
            return False
        if insight.type == "trend" and of_records:
            return plot.values in (sorted(plot.values), sorted(plot.values, reverse=True))
        return not (insight.type == "overview" and of_records)

    def _as_told(self, insight: Insight, plot: Plot) -> Plot:
        """A loss that widened, or an outflow that rose, is drawn by its size, back to its last other sign."""
        reading = self.reading(insight, plot.values if insight.type == "trend" else plot.values[-2:])
        sign = sum(plot.values[-2:]) or 1
        if reading.by_size:
            other = [place for place, value in enumerate(plot.values[:-2]) if value * sign < 0]
            plot = _last(plot, len(plot.values) - 1 - other[-1]) if other else plot
        flip = 1 if reading.told(sign) == sign else -1
        return plot._replace(
            values=[flip * value + 0.0 for value in plot.values],
            levels=[level._replace(value=flip * level.value + 0.0) for level in plot.levels],
            is_loss=reading.verbs is WIDENS,
        )

    def _leaders(self, insight: Insight, plot: Plot) -> Plot:
        """The focus, the highest and the lowest of the siblings, highest first."""
        order = sorted(range(len(plot.values)), key=lambda place: -plot.values[place])
        lowest = order[-1:] if len(order) < MAX_SIBLINGS_SHOWN else []  # else it may not be among them
        kept = list(dict.fromkeys([plot.focus, *order[:2], *lowest, *order]))[:MAX_BARS]
        kept.sort(key=order.index)
        labels = [plot.labels[place] for place in kept]
        if len(set(labels)) < len(labels):  # rows of one name under different headings
            paths = self.document.cells["row_path"].take([insight.members[place] for place in kept])
            labels = [
                ": ".join([*path[-2:-1], label])
                for path, label in zip(paths.to_pylist(), labels, strict=True)
            ]
        if kept[-1:] == lowest and len(kept) < len(order):
            labels[-1] = f"Lowest: {labels[-1]}"
        values = [plot.values[place] for place in kept]
        return plot._replace(labels=labels, values=values, focus=kept.index(plot.focus))

    def _is_over_time(self, insight: Insight) -> bool:
        return len(self.document.cells["period_label"].take(insight.members).unique()) > 1

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self.document)

    @cached_property
    def _panel_rows(self) -> dict[int, list[tuple[OverTime, int]]]:
        """The series of the printed tables in which patterns are found, by their last cell."""
        from insightrank.insights.search.hierarchy import Hierarchy
        from insightrank.insights.search.printed_panels import over_time
        from insightrank.insights.timelines import Timelines

        rows: dict[int, list[tuple[OverTime, int]]] = {}
        for panel in over_time(Hierarchy(self._cells), Timelines(self._cells)):
            assert panel.cells is not None
            for row, last in enumerate(panel.cells[:, -1].tolist()):
                rows.setdefault(last, []).append((panel, row))
        return rows


def _stating(plot: Plot, places: list[int]) -> Plot:
    kept = sorted({place for place in places if place >= 0})
    return plot._replace(levels=[Level(plot.values[place], [place]) for place in kept])


def _last(plot: Plot, count: int) -> Plot:
    cut = max(0, min(len(plot.values) - count, plot.focus))
    levels = [
        level._replace(places=[place - cut for place in level.places])
        for level in plot.levels
        if level.places[0] >= cut
    ]
    return plot._replace(
        labels=plot.labels[cut:], values=plot.values[cut:], focus=plot.focus - cut, levels=levels
    )
