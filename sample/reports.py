"""Fictional statistical reports: one HTML table each, and sentences that quote some of its cells."""

from collections.abc import Iterator
from random import Random

REPORTS = 30
GROUPS = {
    "region": [
        "Northmarch",
        "Eastvale",
        "Southmere",
        "Westholm",
        "The Lakelands",
        "Capital District",
        "Outer Isles",
    ],
    "industry": [
        "Agriculture",
        "Construction",
        "Manufacturing",
        "Retail trade",
        "Transportation",
        "Finance",
        "Education",
        "Health care",
    ],
    "age group": [
        "Under 25 years",
        "25 to 34 years",
        "35 to 44 years",
        "45 to 54 years",
        "55 to 64 years",
        "65 years and over",
    ],
}
# What is measured: its unit, and its usual size.
MEASURES = {
    "Union membership rate": ("percent", 24),
    "Share of employees working from home": ("percent", 18),
    "Part-time employment rate": ("percent", 21),
    "Average weekly earnings": ("dollars", 980),
    "Number of job vacancies": ("number", 14_000),
}
COLUMNS = [["2019", "2020", "2021", "2022", "2023"], ["2018", "2023"], ["Men", "Women"], ["Urban", "Rural"]]


def files(random: Random) -> Iterator[tuple[str, bytes]]:
    for number in range(REPORTS):
        measure, group = list(MEASURES)[number % len(MEASURES)], list(GROUPS)[number % len(GROUPS)]
        yield (
            f"report-{number + 1:02}.html",
            _report(measure, group, COLUMNS[number % len(COLUMNS)], random).encode(),
        )


def _report(measure: str, group: str, columns: list[str], random: Random) -> str:
    unit, size = MEASURES[measure]
    values = {}
    for label in GROUPS[group]:
        level, step = size * random.uniform(0.6, 1.5), random.gauss(0.03, 0.07)
        values[label] = [
            level * (1 + step) ** place * random.uniform(0.98, 1.02) for place in range(len(columns))
        ]
    title = f"{measure}, by {group}"
    head = "</th><th>".join([group.capitalize(), *columns])
    cells = {label: "</td><td>".join(_digits(value, unit) for value in row) for label, row in values.items()}
    lines = [
        '<!DOCTYPE html>\n<html lang="en">',
        f'<head><meta charset="utf-8"><title>{title}</title></head>\n<body>',
        f"<h1>{title}</h1>",
        "<p>This report is fictional, and was generated as sample data.</p>",
        f"<p>{' '.join(_sentences(measure, columns, values, random))}</p>",
        f"<table>\n<caption>{title} ({unit})</caption>",
        f"<thead><tr><th>{head}</th></tr></thead>",
        "<tbody>",
        *(f'<tr><th scope="row">{label}</th><td>{row}</td></tr>' for label, row in cells.items()),
        "</tbody>\n</table>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _digits(value: float, unit: str) -> str:
    return f"{value:.1f}" if unit == "percent" else f"{value:,.0f}"


def _sentences(
    measure: str, columns: list[str], values: dict[str, list[float]], random: Random
) -> Iterator[str]:
    unit = MEASURES[measure][0]

    def quote(label: str, column: int) -> str:
        return "$" * (unit == "dollars") + _digits(values[label][column], unit) + "%" * (unit == "percent")

    def among(column: int) -> str:
        name = columns[column]
        return (
            f"in {name}"
            if name.isdigit()
            else f"among {name.lower()}"
            if "en" in name
            else f"in {name.lower()} areas"
        )

    ranked = sorted(values, key=lambda label: values[label][-1])
    moved = max(values, key=lambda label: abs(values[label][-1] / values[label][0] - 1))
    yield f"{ranked[-1]} had the highest {measure.lower()} {among(-1)}, at {quote(ranked[-1], -1)}."
    if random.random() < 0.6:
        yield f"{ranked[0]} had the lowest {measure.lower()} {among(-1)} ({quote(ranked[0], -1)})."
    if random.random() < 0.8:
        contrast = "change" if columns[0].isdigit() else "gap"
        yield (
            f"{moved} showed the largest {contrast}, with {quote(moved, 0)} {among(0)} and "
            f"{quote(moved, -1)} {among(-1)}."
        )
