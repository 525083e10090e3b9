"""What a writer could quote of an insight, and the figures of the text that come close to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from insightrank.labels.figures import Figure
from insightrank.labels.headers import Header, header_of, is_generic
from insightrank.read.document import Document
from insightrank.text.normalise import YEAR

KINDS = ("value", "earlier", "change", "percent")
COMPARING_TYPES = ("change", "trend")
GUESSED_SCALES = (1e3, 1e6)


@dataclass(slots=True)
class Fact:
    """A cell and the earlier one that it is compared with. A row's change and its trend are one fact."""

    value: float
    earlier: float | None
    scale: float | None
    unit: str | None
    label: str
    header: Header  # the row's own words, or its heading's when it has none to speak of
    context: Header  # the other words that tell it from its neighbours: headings, series and title
    period_end: date | None
    period_months: int | None
    years: frozenset[str]  # what a sentence may call its period; empty when unknown
    paragraph: int  # where its table stands


def find_facts(document: Document, insights: pa.Table) -> tuple[list[Fact], list[int]]:
    """The distinct facts, and for each insight the position of its own."""
    keys: dict[tuple[int, int | None], int] = {}
    places = []
    for kind, focus, members in zip(
        *insights.select(["type", "focus", "members"]).to_pydict().values(), strict=True
    ):
        compared = kind in COMPARING_TYPES and len(members) > 1 and members[-1] == focus
        places.append(keys.setdefault((focus, members[-2] if compared else None), len(keys)))
    return facts_of_cells(document, list(keys)), places


def facts_of_cells(document: Document, pairs: Sequence[tuple[int, int | None]]) -> list[Fact]:
    """A fact for each (position of a cell, position of the earlier cell or None)."""
    fields = [
        "table",
        "value",
        "scale",
        "unit",
        "row_path",
        "series",
        "period_end",
        "period_months",
        "period_label",
    ]
    cells = document.cells.select(fields).take(pa.array([focus for focus, _ in pairs], pa.int32()))
    earlier = document.cells["value"].take(pa.array([other for _, other in pairs], pa.int32())).to_pylist()
    tables = {table["table"]: table for table in document.tables.to_pylist()}
    facts = []
    for before, (table, value, scale, unit, path, series, end, months, period) in zip(
        earlier, zip(*cells.to_pydict().values(), strict=True), strict=True
    ):
        label, header, context = _headers(path or [""], series or "", tables[table]["title"] or "")
        years = frozenset(YEAR.findall(f"{period} {end.year if end else ''}"))
        paragraph = tables[table]["paragraph"] or 0
        facts.append(Fact(value, before, scale, unit, label, header, context, end, months, years, paragraph))
    return facts


def _headers(path: list[str], series: str, title: str) -> tuple[str, Header, Header]:
    names = [*reversed(path), series, title]
    place = next((place for place, name in enumerate(names) if not is_generic(header_of(name))), 0)
    label = f"{names[place]} {names[0]}".strip() if place else names[0]
    return label, header_of(label), header_of(" ".join(names[place + 1 :]))


def near_figures(facts: Sequence[Fact], figures: Sequence[Figure]) -> Iterator[tuple[int, int, str, bool]]:
    """(figure, fact, kind, rescaled) wherever a figure is a fact's quantity, rounded as the figure is.

    `rescaled` marks a guess: the table's scale is unknown, or the writer left it out as the table does.
    """
    value, earlier, scale = (
        np.array([getattr(fact, name) for fact in facts], float) for name in ("value", "earlier", "scale")
    )
    is_rate = np.array([fact.unit == "percent" for fact in facts])
    is_unknown = np.array([fact.unit is None for fact in facts]) & ~(scale > 1)
    with np.errstate(all="ignore"):
        amounts = np.abs([value, earlier, value - earlier, 100 * (value - earlier) / earlier])
    factors = [np.ones(len(facts)), np.where(scale > 1, 1 / scale, np.nan)]
    factors += [np.where(np.isnan(scale) & ~is_rate, guess, np.nan) for guess in GUESSED_SCALES]
    targets = amounts * np.array(factors)[:, None, :]  # factor x kind x fact
    targets[1:, KINDS.index("percent")] = np.nan
    places = np.flatnonzero(np.isfinite(targets) & (targets > 0))
    places = places[np.argsort(targets.flat[places], kind="stable")]
    ordered = targets.flat[places]

    _, _, quoted, step, digits, units, scaled = map(np.array, zip(*figures, strict=True))
    # Writers also cut digits off, and subtract figures that are already rounded.
    slack = step * np.where(digits >= 3, 1.0, 0.6) * (1 - 1e-6)
    first, last = np.searchsorted(ordered, quoted - slack), np.searchsorted(ordered, quoted + slack)
    figure = np.repeat(np.arange(len(figures)), last - first)
    within = np.arange(len(figure)) - np.repeat(np.cumsum(last - first) - (last - first), last - first)
    factor, kind, fact = np.unravel_index(places[first[figure] + within], targets.shape)

    unit = units[figure]
    is_percent, is_change = kind == KINDS.index("percent"), kind == KINDS.index("change")
    in_rate = (unit == "percent") | ((unit == "points") & is_change)
    fits = np.where(
        in_rate, (is_rate | is_unknown)[fact] & (factor == 0), ~is_rate[fact] & (unit != "points")
    )
    fits = np.where(is_percent, unit == "percent", fits)
    fits &= (factor == 0) | ((digits[figure] >= 3) & ((factor > 1) | ~scaled[figure])) | (factor > 1)
    kinds = [KINDS[code] for code in kind[fits].tolist()]
    return zip(figure[fits].tolist(), fact[fits].tolist(), kinds, (factor[fits] > 0).tolist(), strict=True)
