"""The geometry of an insight's small chart: columns for a change, a line for a series, bars for siblings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from insightrank.brief.items import Insight
from insightrank.insights import figure_words
from insightrank.insights.types.registry import type_named

WIDTH, HEIGHT = 220, 96
TOP, BOTTOM, SIDE = 16, 78, 6  # the plot's edges, which leave room for a figure above and a label below
MAX_COLUMNS = 5
MAX_BARS = 5
FEW_AS_COLUMNS = ("correlation", "overview")
BAR_PITCH, BAR_LEFT, BAR_RIGHT = 18, 92, 172


class Point(NamedTuple):
    label: str
    value: float
    figure: str
    is_focus: bool


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    point: Point


class Text(NamedTuple):
    x: float
    y: float
    anchor: str
    text: str
    is_focus: bool = False


@dataclass(slots=True)
class Chart:
    kind: str
    alternative: str  # what a screen reader says
    height: float = HEIGHT
    baseline: float | None = None
    bars: list[Bar] = field(default_factory=list)
    line: list[tuple[float, float]] = field(default_factory=list)
    dot: tuple[float, float] | None = None  # the focus, on the line
    texts: list[Text] = field(default_factory=list)


def chart(insight: Insight, unit: str | None) -> Chart:
    """The chart that fits the insight's type."""
    points = [
        Point(label or "", value, figure_words.figure(value, unit, short=True), member == insight.focus)
        for label, value, member in zip(insight.value_labels, insight.values, insight.members, strict=True)
    ]
    form = type_named(insight.type).chart
    if insight.type == "overview" and points[0].is_focus and points[0].value == max(insight.values):
        form = "bars"  # a leader, before its siblings
    if form == "columns" or (
        form == "line" and insight.type in FEW_AS_COLUMNS and len(points) <= MAX_COLUMNS
    ):
        return _columns(points[-MAX_COLUMNS:])
    return _bars(points) if form == "bars" else _line(points)


def _columns(points: list[Point]) -> Chart:
    drawn = Chart("columns", _alternative(points))
    base, *levels = _scaled([0, *(point.value for point in points)], BOTTOM, TOP)
    drawn.baseline = base
    pitch = WIDTH / len(points)
    width = min(44, 0.7 * pitch)
    labels = _telling_apart([point.label for point in points], int(pitch / 5.6))
    for place, (point, level, label) in enumerate(zip(points, levels, labels, strict=True)):
        middle, top = pitch * (place + 0.5), min(base, level)
        drawn.bars.append(Bar(middle - width / 2, top, width, max(1, abs(level - base)), point))
        drawn.texts += [Text(middle, top - 4, "middle", point.figure, point.is_focus)]
        drawn.texts += [Text(middle, HEIGHT - 4, "middle", label)]
    return drawn


def _line(points: list[Point]) -> Chart:
    focus = next((point for point in points if point.is_focus), points[-1])
    drawn = Chart("line", _alternative(list(dict.fromkeys([points[0], focus, points[-1]]))))
    across = _scaled(list(range(len(points))), SIDE, WIDTH - SIDE)
    path = list(zip(across, _scaled([point.value for point in points], BOTTOM, TOP + 4), strict=True))
    x, y = path[points.index(focus)]
    anchor = "start" if x < WIDTH / 4 else "end" if x > 3 * WIDTH / 4 else "middle"
    first, last = _telling_apart([points[0].label, points[-1].label], 18)
    drawn.line, drawn.dot = path, (x, y)
    drawn.texts = [
        Text(x, 11, anchor, focus.figure, True),
        Text(SIDE, HEIGHT - 4, "start", first),
        Text(WIDTH - SIDE, HEIGHT - 4, "end", last),
    ]
    return drawn


def _bars(points: list[Point]) -> Chart:
    """The highest siblings, and the focus wherever it stands."""
    kept = sorted(points, key=lambda point: (not point.is_focus, -point.value))[:MAX_BARS]
    kept.sort(key=lambda point: -point.value)
    drawn = Chart("bars", _alternative(kept), BAR_PITCH * len(kept))
    base, *ends = _scaled([0, *(point.value for point in kept)], BAR_LEFT, BAR_RIGHT)
    for place, (point, end) in enumerate(zip(kept, ends, strict=True)):
        top = BAR_PITCH * place + 3
        drawn.bars.append(Bar(min(base, end), top, max(1, abs(end - base)), 12, point))
        drawn.texts += [Text(BAR_LEFT - 5, top + 10, "end", _clipped(point.label, 15), point.is_focus)]
        drawn.texts += [Text(max(base, end) + 4, top + 10, "start", point.figure, point.is_focus)]
    return drawn


def _scaled(values: list[float], start: float, stop: float) -> list[float]:
    low, high = min(values) / 2, max(values) / 2  # halved, as the difference of huge values would overflow
    return [round(start + (stop - start) * ((value / 2 - low) / (high - low or 1)), 1) for value in values]


def _telling_apart(labels: list[str], room: int) -> list[str]:
    """Labels without the leading words that they share, and cut from the left to fit `room` characters."""
    words = [label.split() for label in labels]
    while all(len(each) > 1 and each[0] == words[0][0] for each in words):
        words = [each[1:] for each in words]
    while len({each[-1] for each in words if each}) == len(words) and any(
        len(" ".join(w)) > room for w in words
    ):
        if all(len(each) == 1 for each in words):
            break
        words = [each[-1:] for each in words]
    return [_clipped(" ".join(each), room) for each in words]


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1]}…"


def _alternative(points: list[Point]) -> str:
    return "; ".join(f"{point.label}: {point.figure}" for point in points)
