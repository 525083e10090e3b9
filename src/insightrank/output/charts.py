"""The geometry of a plot's small chart: columns, a line on an axis, bars or a waterfall."""

import math
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from insightrank.insights.figure_words import figure
from insightrank.output.plots import MAX_COLUMNS, Plot, short_figures
from insightrank.output.short_labels import fitted, short_periods

WIDTH = 300
LETTER = 6.2  # about a letter's width
COLUMNS_HEIGHT, SERIES_HEIGHT = 84, 136
BAND, FOOT = 32, 17  # the room above a series for its stated figures, and below any plot for its periods
SPARK_HEIGHT, SPARK_PITCH = 18, 11
LABEL_LETTERS, LINE_HEIGHT = 22, 11

Point = tuple[float, float]


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    look: str  # its CSS classes


class Line(NamedTuple):
    points: list[Point]
    look: str


class Text(NamedTuple):
    x: float
    y: float
    anchor: str
    text: str
    look: str = ""


@dataclass(slots=True)
class Chart:
    kind: str
    alternative: str  # what a screen reader says
    height: float
    bars: list[Bar] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    dots: list[Point] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


def chart(plot: Plot) -> Chart:
    if plot.form in ("bars", "waterfall"):
        return _rows(plot)
    return _line(plot) if plot.form == "line" and len(plot.values) > 1 else _columns(plot)


def sparkline(plot: Plot) -> Chart:
    """Columns without words, for a row of a table."""
    drawn = Chart("spark", _alternative(plot, short_figures(plot.values, plot.unit)), SPARK_HEIGHT)
    base, *levels = _scaled([0, *plot.values], SPARK_HEIGHT, 0)
    for place, level in enumerate(levels):
        look = _look(place == plot.focus, plot.is_loss and place == plot.focus)
        height = max(1, abs(level - base))
        drawn.bars.append(Bar(SPARK_PITCH * place, min(base, level), SPARK_PITCH - 3, height, look))
    return drawn


def _columns(plot: Plot) -> Chart:
    """From zero. Each of a few columns has its figure; of many, only those that the sentence gives."""
    count, figures = len(plot.values), short_figures(plot.values, plot.unit)
    is_few = count <= MAX_COLUMNS
    drawn = Chart("columns", _alternative(plot, figures), COLUMNS_HEIGHT + (0 if is_few else BAND - 14))
    base, *levels = _scaled([0, *plot.values], drawn.height - FOOT, 14 if is_few else BAND)
    pitch = min(WIDTH / count, 84)
    width, across = min(44, 0.7 * pitch), [WIDTH - pitch * (count - place - 0.5) for place in range(count)]
    labels = short_periods(plot.labels, int(pitch / LETTER) if is_few else 11)
    every = math.ceil((max(map(len, labels)) + 1) * LETTER / pitch) if not is_few else 1
    drawn.lines.append(Line([(WIDTH - pitch * count, base), (WIDTH, base)], "axis"))
    for place, (x, level) in enumerate(zip(across, levels, strict=True)):
        top, is_focus = min(base, level), place == plot.focus
        look = _look(is_focus, plot.is_loss or plot.values[place] < 0)
        drawn.bars.append(Bar(x - width / 2, top, width, max(1, abs(level - base)), look))
        if is_few:
            drawn.texts.append(Text(x, top - 4, "middle", figures[place], "figure" + " focus" * is_focus))
        if (count - 1 - place) % every == 0:
            half = len(labels[place]) * LETTER / 2
            drawn.texts.append(
                Text(min(max(x, half), WIDTH - half), drawn.height - 3, "middle", labels[place])
            )
    if not is_few:
        _write_stated(drawn, plot, across, [min(base, levels[level.places[0]]) for level in plot.levels])
    return drawn


def _line(plot: Plot) -> Chart:
    """On an axis of round figures, with any siblings behind it."""
    drawn = Chart("line", "", SERIES_HEIGHT)
    known = [value for series in (plot.values, *plot.siblings) for value in series if not math.isnan(value)]
    ticks = _ticks(min(known), max(known))
    names = _tick_names(ticks, plot.unit)
    left = max(map(len, names)) * LETTER + 6
    across = _scaled(list(range(len(plot.values))), left + 3, WIDTH - 4)

    def heights(values: list[float]) -> list[float]:
        return _scaled(values, SERIES_HEIGHT - FOOT, BAND, (min(ticks[0], *known), max(ticks[-1], *known)))

    for name, y in zip(names, heights(ticks), strict=True):
        drawn.lines.append(Line([(left, y), (WIDTH, y)], "grid"))
        drawn.texts.append(Text(left - 4, y + 3.5, "end", name, "tick"))
    for series, look in [*((sibling, "sibling") for sibling in plot.siblings), (plot.values, "series")]:
        path = zip(across, heights(series), strict=True)
        runs = groupby(path, lambda point: math.isnan(point[1]))
        drawn.lines += [Line(list(run), look) for is_gap, run in runs if not is_gap]
    stated = heights([level.value for level in plot.levels])
    for level, y in zip(plot.levels, stated, strict=True):
        if len(level.places) == 1:
            drawn.dots.append((across[level.places[0]], y))
        else:
            drawn.lines.append(Line([(across[level.places[0]], y), (across[level.places[-1]], y)], "level"))
    first, last = short_periods([plot.labels[0], plot.labels[-1]], 12)
    drawn.texts += [
        Text(left, SERIES_HEIGHT - 3, "start", first),
        Text(WIDTH, SERIES_HEIGHT - 3, "end", last),
    ]
    if plot.siblings:
        drawn.texts.append(Text((left + WIDTH) / 2, SERIES_HEIGHT - 3, "middle", "grey: the others", "key"))
    drawn.alternative = _write_stated(drawn, plot, across, stated)
    return drawn


def _write_stated(drawn: Chart, plot: Plot, across: list[float], heights: list[float]) -> str:
    """Write the sentence's figures above the plot, each tied to its place. Returns their words."""
    figures = short_figures([level.value for level in plot.levels], plot.unit)
    periods = short_periods([plot.labels[level.places[0]] for level in plot.levels], 12)
    captions = ["average" if own.places[1:] else name for own, name in zip(plot.levels, periods, strict=True)]
    # An average is tied to the middle of its periods, unless a single figure is there already.
    single = {own.places[0] for own in plot.levels if not own.places[1:]}
    is_around = any(own.places[0] < place < own.places[-1] for own in plot.levels for place in single)
    places = [across[own.places[0 if is_around else len(own.places) // 2]] for own in plot.levels]
    stated = sorted(zip(places, heights, figures, captions, strict=True))
    halves = [max(len(text), len(caption)) * LETTER / 2 + 4 for _, _, text, caption in stated]
    right = WIDTH + 4.0
    for number, (x, y, text, caption) in reversed(list(enumerate(stated))):
        middle = min(max(x, halves[number] + 2 * sum(halves[:number])), right - halves[number])
        right = middle - halves[number]
        drawn.texts += [Text(middle, 9, "middle", caption), Text(middle, 21, "middle", text, "figure focus")]
        drawn.lines.append(Line([(middle, 24), (x, BAND - 2), (x, y)], "leader"))
    return "; ".join(f"{caption}: {text}" for _, _, text, caption in stated)


def _rows(plot: Plot) -> Chart:
    """A labelled bar for each value. In a waterfall each step starts where the one before it ended."""
    figures, last = short_figures(plot.values, plot.unit), len(plot.values) - 1
    starts, looks = [0.0] * (last + 1), [_look(n == plot.focus, own < 0) for n, own in enumerate(plot.values)]
    changes = range(last + 1 if plot.are_changes else 0)  # the bars that are a rise or a fall
    if plot.form == "waterfall":
        starts[1:last] = accumulate(plot.values[: last - 1])
        changes = range(1, last)
    for place in changes:
        value = plot.values[place]
        looks[place] = "down" if value < 0 else "up"
        figures[place] = "+" * (value > 0) + figure(value, plot.unit, short=True)
    names = list(plot.labels)
    if plot.form == "waterfall":
        names[0], names[-1] = short_periods([names[0], names[-1]], LABEL_LETTERS)
    labels = fitted(names, LABEL_LETTERS, 2)
    left = max((len(line) for lines in labels for line in lines), default=0) * LETTER + 6
    ends = [start + value for start, value in zip(starts, plot.values, strict=True)]
    zero, *edges = _scaled([0, *starts, *ends], left, WIDTH - max(map(len, figures)) * LETTER - 16)
    drawn = Chart(plot.form, _alternative(plot, figures), 0)
    for place, (lines, start, end) in enumerate(zip(labels, edges, edges[last + 1 :], strict=False)):
        height, look = max(1, len(lines)) * LINE_HEIGHT + 6, " focus" * (place == plot.focus)
        middle = drawn.height + height / 2
        if plot.form == "waterfall" and place:
            x = end if place == last else start
            drawn.lines.append(Line([(x, drawn.bars[-1].y), (x, middle + 5.5)], "leader"))
        drawn.bars.append(Bar(min(start, end), middle - 5.5, max(1, abs(end - start)), 11, looks[place]))
        for number, line in enumerate(lines, 1):
            drawn.texts.append(
                Text(0, drawn.height + number * LINE_HEIGHT + 1, "start", line, f"label{look}")
            )
        drawn.texts.append(Text(WIDTH, middle + 3.5, "end", figures[place], f"figure{look}"))
        drawn.height += height
    drawn.lines.append(Line([(zero, 0), (zero, drawn.height)], "axis"))
    return drawn


def _ticks(low: float, high: float) -> list[float]:
    """Two to four round figures that span the values. They start at zero, unless that would flatten them."""
    low, high = 0 if 0 < low <= high / 2 else low, 0 if low / 2 <= high < 0 else high
    if not 1e-300 < high / 2 - low / 2 < 1e300:
        return sorted({low, high})
    power = 10.0 ** math.floor(math.log10((high - low) / 3))
    steps = (power * size for size in (1, 2, 5, 10, 20, 50))
    step = next(own for own in steps if math.ceil(high / own) - math.floor(low / own) <= 3)
    return [float(f"{n * step:.15g}") for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _tick_names(ticks: list[float], unit: str | None) -> list[str]:
    if max(map(abs, ticks)) < 1e6 and unit != "percent" and all(tick % 10_000 == 0 for tick in ticks):
        return [figure(tick / 1000, unit, short=True) + "K" * bool(tick) for tick in ticks]
    return short_figures(ticks, unit)


def _scaled(values: list[float], start: float, stop: float, span: Point | None = None) -> list[float]:
    low, high = span or (min(values), max(values))
    width = high / 2 - low / 2 or 1  # halved, as the difference of huge values would overflow
    return [round(start + (stop - start) * ((value / 2 - low / 2) / width), 1) for value in values]


def _look(is_focus: bool, is_negative: bool) -> str:
    return ("focus" * is_focus + " negative" * is_negative).strip()


def _alternative(plot: Plot, figures: list[str]) -> str:
    return "; ".join(f"{label}: {text}" for label, text in zip(plot.labels, figures, strict=True))
