"""The headlines as rows of a table, grouped by the periods that they compare."""

from typing import NamedTuple

from insightrank.brief.items import Insight, Item
from insightrank.finance.lines import PER_SHARE, PROVISION
from insightrank.finance.signs import WIDENS, Reading
from insightrank.insights import figure_words
from insightrank.insights.wording import has_percentage
from insightrank.output.charts import Chart, sparkline
from insightrank.output.plots import Plots, is_as_printed, short_figures
from insightrank.output.short_labels import split_periods

ROW_NAMES = {PER_SHARE: "diluted EPS", PROVISION: "credit provision"}
COSTS = (PROVISION,)  # whose rise is no gain
SHORT_PERIOD = 12  # characters


class Comparison(NamedTuple):
    latest: str
    before: str = ""
    change: str = ""
    direction: str = ""  # "up" or "down", for better or worse; "" for neither


class Row(NamedTuple):
    item: Item
    name: str
    own: Comparison
    to_date: Comparison | None  # the year to date, beside a quarter
    history: Chart | None  # of three or more periods


class Group(NamedTuple):
    span: str  # what its periods have in common: "Three months ended"
    latest: str
    before: str
    to_date: str  # "Six months", or ""
    rows: list[Row]


def headline_groups(items: list[Item], plots: Plots) -> list[Group]:
    by_periods: dict[tuple[str, ...], list[Item]] = {}
    for item in items:
        by_periods.setdefault(tuple(_periods(item)[:-3:-1]), []).append(item)
    groups = []
    for periods, members in by_periods.items():
        span, ends = split_periods(periods) if max(map(len, periods)) > SHORT_PERIOD else ("", list(periods))
        latest, before = (_capital(end.removeprefix("the ")) for end in [*ends, ""][:2])
        longer = next(filter(None, map(_to_date, members)), None)
        months, to_date = (longer.period_months, _length(longer)) if longer else (None, "")
        rows = [_row(item, plots, months) for item in members]
        groups.append(Group(_capital(span.removeprefix("the").lstrip()), latest, before, to_date, rows))
    return groups


def _length(insight: Insight) -> str:
    """As its period is worded, "Six months" or "36 weeks"."""
    length, ended, _ = insight.value_labels[-1].removeprefix("the ").partition(" ended")
    return _capital(length if ended else f"{figure_words.count(insight.period_months or 0)} months")


def _to_date(item: Item) -> Insight | None:
    months = item.insight.period_months or 0
    return next((own for own in item.told_with if (own.period_months or 0) > months > 0), None)


def _row(item: Item, plots: Plots, months: int | None) -> Row:
    insight, series, name = item.insight, item.figures or item.insight, item.headline or ""
    unit = item.figures.unit if item.figures else plots.unit(insight)

    def reading(own: Insight) -> Reading:
        return plots.reading(own, own.values[-2:]) if is_as_printed(item) else Reading("")

    def compared(own: Insight, values: list[float]) -> Comparison:
        comparison = compare(reading(own), values[-2:], unit)
        return comparison._replace(direction="") if item.headline in COSTS else comparison

    longer, to_date = _to_date(item), None
    # Where `figures` are not the insight's values, those of its year to date may be of something else too.
    if longer and longer.period_months == months and series.values[-2:] == insight.values[-2:]:
        to_date = compared(longer, longer.values)
    plot, is_negative = plots.of(item), _signed(reading(insight), series.values)[-1] < 0
    history = sparkline(plot._replace(is_loss=is_negative)) if len(plot.values) > 2 else None
    own = compared(insight, series.values)
    if name in COSTS and min(series.values[-2:]) < 0:  # only its own label says which sign is a release
        name = insight.subject
    return Row(item, _capital(ROW_NAMES.get(name, name)), own, to_date, history)


def _periods(item: Item) -> list[str]:
    return item.figures.labels if item.figures else item.insight.value_labels


def _signed(reading: Reading, values: list[float]) -> list[float]:
    """A row has one name in good years and bad, so a loss is negative however it was printed."""
    is_flipped = sum(values[-2:]) > 0 if reading.verbs is WIDENS else reading.is_negated
    return [0.0 - value if is_flipped else value for value in values]


def compare(reading: Reading, values: list[float], unit: str | None) -> Comparison:
    """The last of one or two `values` against the first, as `wording.change_clause` tells it."""
    signed = _signed(reading, values)
    figures = [text.replace("-", "−", text.startswith("-")) for text in short_figures(signed, unit)]
    if unit == "percent" and any("." in text for text in figures):  # so that their points line up
        figures = [text if "." in text else text.replace("%", ".0%") for text in figures]
    if len(values) == 1:
        return Comparison(*figures)
    old, new = signed
    if new == old:
        return Comparison(figures[1], figures[0], "unchanged")
    told = signed if reading.is_negated else values
    sign, size = "+" if new > old else "−", _size(told[0], told[1], unit)
    if reading.sides:
        change = f"to {reading.sides[new < 0]}"
    elif reading.verbs is WIDENS:
        change = f"loss {WIDENS[new > old]} {size}"
    elif reading.by_size and max(old, new) <= 0:
        change = f"outflow {reading.verbs[new > old]} {size}"
    else:
        change = sign + size
    return Comparison(figures[1], figures[0], change, "up" if new > old else "down")


def _size(old: float, new: float, unit: str | None) -> str:
    if unit == "percent":
        points = figure_words.trimmed(abs(new - old), 2)
        return f"{points} pt{'s' * (points != '1')}"
    if has_percentage(old, new):
        return figure_words.percent(new / old - 1).replace("less than ", "<").replace("more than ", ">")
    return figure_words.figure(abs(new - old), unit, short=True)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
