"""The figures of the page's charts and table of headlines, against the sentences that they go with."""

import math
from pathlib import Path

import pytest

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.finance.name import Name
from insightrank.finance.signs import read_signs
from insightrank.insights.figure_words import figure
from insightrank.insights.wording import change_clause
from insightrank.output.charts import chart
from insightrank.output.headline_table import compare
from insightrank.output.plots import Plot, Plots
from insightrank.output.scales import measures_in_words
from insightrank.output.short_labels import fitted, short_periods
from insightrank.read.files import read_bytes

SALES = Path(__file__).parents[2] / "data/raw/tables/sales.csv"


@pytest.mark.parametrize(
    ("label", "old", "new", "unit", "told", "row"),
    [
        ("Revenue", 200, 250, "USD", "rose 25.0%", ("$250", "$200", "+25.0%", "up")),
        ("Net income", -200, -250, "USD", "widened by $50", ("−$250", "−$200", "loss widened $50", "down")),
        ("Net loss", 250, 200, "USD", "narrowed 20.0%", ("−$200", "−$250", "loss narrowed 20.0%", "up")),
        ("Net income", 60, -140, "USD", "swung to a loss", ("−$140", "$60", "to a loss", "down")),
        ("Cash from operations", -21, -26, "USD", "rose by $5", ("−$26", "−$21", "outflow rose $5", "down")),
        ("Net margin", 25.3, 24, "percent", "fell 1.3 points", ("24.0%", "25.3%", "−1.3 pts", "down")),
        ("Revenue", 3.001e9, 3.002e9, "USD", "rose less than", ("$3.002B", "$3.001B", "+<0.1%", "up")),
        ("Revenue", 5, 5, "USD", "held", ("$5", "$5", "unchanged", "")),
    ],
)  # fmt: skip
def test_a_headlines_row_says_what_its_sentence_says(label, old, new, unit, told, row):
    reading = read_signs(Name(label), min(old, new), max(old, new))
    assert change_clause(reading, old, new, unit).startswith(told)
    assert compare(reading, [old, new], unit) == row


def wide_summary():
    """Four regions that rise, one that falls, and one with a spike."""
    years = range(2008, 2024)
    rows = {name: [100 * size + 9 * n + n % 3 for n in range(16)] for size, name in enumerate("ABCD", 1)}
    rows["E"] = [500 - 20 * n + n % 2 for n in range(16)]
    rows["F"] = [300 + 5 * n + n % 2 + 900 * (n == 7) for n in range(16)]
    lines = [["Region", *years], *([f"Region {name}", *values] for name, values in rows.items())]
    return "\n".join(",".join(map(str, line)) for line in lines).encode()


@pytest.mark.parametrize(
    ("data", "types", "siblings"),
    [
        (SALES.read_bytes(), {"overview", "trend", "exception", "seasonality", "change_point"}, 4),
        (wide_summary(), {"exception", "outlier"}, 5),
    ],
    ids=["records", "summary"],
)
def test_a_line_shows_the_figures_of_its_sentence_and_an_exceptions_siblings(data, types, siblings):
    brief = compose(next(read_bytes(data, "table.csv")), BriefSettings(25))
    plots = Plots(brief)
    lines = [(item, plot) for item in brief.items if (plot := plots.of(item)).form == "line"]
    assert types <= {item.insight.type for item, _ in lines}
    for item, plot in lines:
        stated = [figure(level.value, plot.unit) in item.description for level in plot.levels]
        assert stated == [True] * (1 if item.insight.type == "correlation" else 2)
        assert len(plot.siblings) == siblings * (item.insight.type == "exception")


@pytest.mark.parametrize("values", [[0, 0, 0], [5, 5, 5], [-1.7e308, 0, 1.7e308], [1e-320, 2e-320, 0], [7]])
@pytest.mark.parametrize("form", ["line", "columns", "bars"])
def test_extreme_values_are_drawn_inside_the_chart(form, values):
    drawn = chart(Plot(form, ["a", "b", "c"][: len(values)], values, None, 0))
    points = [point for line in drawn.lines for point in line.points] + [bar[:2] for bar in drawn.bars]
    assert points
    assert all(math.isfinite(x) and 0 <= y <= drawn.height for x, y in points)


def test_shortened_labels_stay_distinct():
    labels = [f"Research and development expense of the {name} segment" for name in ("Cloud", "Devices")]
    assert fitted([*labels, "Tax"], 22, 2) == [["…Cloud segment"], ["…Devices segment"], ["Tax"]]
    assert fitted(["x" * 40 + "1", "x" * 40 + "2"], 10, 1) == [["…1"], ["…2"]]


@pytest.mark.parametrize(
    ("room", "expected"),
    [(12, ["Jul 2, 2022", "Jul 1, 2023"]), (8, ["Jul 2022", "Jul 2023"]), (5, ["2022", "2023"])],
)
def test_a_shortened_period_is_still_a_date(room, expected):
    labels = [f"the three months ended July {day}" for day in ("2, 2022", "1, 2023")]
    assert short_periods(labels, room) == expected


@pytest.mark.parametrize(
    ("table", "marked", "words"),
    [
        ([(1e3, "EUR")], (1, "percent"), "In thousands of euros; marked figures in percent"),
        ([(1e6, "shares")], (1e6, "shares"), "In millions of shares"),
        ([], (None, "USD"), "In US dollars as printed, with no scale found"),
        ([], (None, None), "As printed, with no scale or unit found"),
    ],
)
def test_a_caption_claims_only_the_scale_that_is_known(table, marked, words):
    assert measures_in_words([*table, marked], [marked]) == words
