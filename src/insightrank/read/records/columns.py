"""A block's columns, named and typed as figures, dates or labels."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.parse.dates import (
    CLOCK,
    Grain,
    Span,
    are_days_of_no_year,
    is_fiscal,
    is_span,
    read_spans,
    unmarked,
)
from insightrank.parse.numbers import MISSING, Decimal, is_year
from insightrank.parse.periods import YEAR
from insightrank.read.options import TableOptions
from insightrank.read.records import figures
from insightrank.read.records.categories import encode_labels
from insightrank.read.records.column_names import CALENDAR, DATES, mentions, names_a_measure, unit_in
from insightrank.read.records.table import RowCodes
from insightrank.read.sheets.sheet import Block

EPOCH_ORDINAL = date(1970, 1, 1).toordinal()
PROBE_ROWS = 50
MAX_DISTINCT_DATES = 200_000

LEADING_ZERO = r"^0\d+[A-Z]?$"  # a code, such as a postcode or "09A", and no figure
LETTERED = r"^\d+[A-Z]$"
IN_UTC = r"(?:Z|UTC|GMT|\+00:?00)$"
SCALE_LETTERS = frozenset("KMBT")
UNIT_CELL = re.compile(r"|[(\[].*[)\]]|\W{1,3}|[A-Za-z/]{1,3}")


@dataclass(slots=True)
class Column:
    name: str
    place: int
    kind: Literal["figures", "dates", "labels"]
    values: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))  # dates are days since 1970
    codes: RowCodes = field(default_factory=lambda: np.empty(0, np.int32))
    labels: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    grain: Grain | Literal["period"] = "day"  # periods that only have an order are numbered
    period_names: dict[int, str] = field(default_factory=dict)  # by first day, where not the calendar's own
    is_fiscal: bool = False  # its periods' dates are unknown
    is_utc: bool = False  # its days are cut from times in UTC, and may not be the local ones
    footnoted: set[int] = field(default_factory=set)  # the first days of periods such as "2025*"
    strays: dict[int, str] = field(default_factory=dict)  # by row: text that is no figure, or no date

    @property
    def unit(self) -> str | None:
        """The commonest of its units."""
        return self.units[0] if self.units else None

    def keep(self, rows: NDArray[np.bool_]) -> Self:
        """The column with only `rows`."""
        if self.kind == "labels":
            used = np.unique(self.codes[rows & (self.codes >= 0)])
            renumbered = np.full(len(self.labels) + 1, -1, np.int32)
            renumbered[used] = np.arange(len(used))
            return replace(
                self, codes=renumbered[self.codes[rows]], labels=[self.labels[code] for code in used]
            )
        return replace(
            self, values=self.values[rows], strays={r: t for r, t in self.strays.items() if rows[r]}
        )


def block_decimal(block: Block, options: TableOptions) -> Decimal:
    """The decimal sign that the user gave, or that the figures show, or that the file's format implies."""
    samples = [figures.spread(column) for column in block.body if pa.types.is_string(column.type)]
    samples = [sample for sample in samples if not _holds_dates(sample)]
    usual = None if figures.may_group_by_points(samples) else block.sheet.decimal
    sign = options.decimal or figures.decimal_sign(samples) or usual
    return sign or figures.require_unambiguous(samples)


def typed_columns(block: Block, options: TableOptions) -> list[Column]:
    decimal = block_decimal(block, options)
    ignored = {name.casefold() for name in options.ignore}
    columns = []
    for place, (name, data) in enumerate(zip(column_names(block), block.body, strict=True)):
        if name.casefold() in ignored:
            continue
        column = typed_column(name, place, data, decimal, options)
        stated = unit_in(" ".join(row[place] for row in block.header))
        column.units = column.units or ([stated] if stated else [])
        columns.append(column)
    return columns


def column_names(block: Block) -> list[str]:
    """One name for each column. A row of group names counts only where it tells two columns apart."""
    rows = list(block.header) or [[""] * len(block.body)]
    if len(rows) > 1 and all(rows[-2]) and _is_units_row(rows[-1]):
        rows.pop()
    own = [next(filter(None, reversed(texts)), "") for texts in zip(*rows, strict=True)]
    repeats, seen, names, group = Counter(own), Counter[str](), [], ""
    for place, name in enumerate(own):
        group = (rows[-2][place] or group) if len(rows) > 1 else ""
        if name and repeats[name] > 1 and group != name:
            name = f"{group} {name}".strip()
        name = name or f"Column {place + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _is_units_row(row: list[str]) -> bool:
    return not all(row) or all(map(UNIT_CELL.fullmatch, row))


def typed_column(
    name: str, place: int, data: pa.ChunkedArray, decimal: Decimal, options: TableOptions
) -> Column:
    kind = data.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        local = pc.local_timestamp(data) if pa.types.is_timestamp(kind) else data
        days = figures.finite(local.cast(pa.date32(), safe=False).cast(pa.int32()))
        return Column(name, place, "dates", days, is_utc=pa.types.is_timestamp(kind) and kind.tz == "UTC")
    if pa.types.is_duration(kind):
        seconds = figures.finite(data.cast(pa.int64())) / {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[kind.unit]
        return Column(name, place, "figures", seconds, units=["seconds"])
    if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        strays = {row: str(data[row]) for row in figures.too_large(data)}
        return Column(name, place, "figures", figures.finite(data), strays=strays)
    sample = figures.spread(data)
    if _holds_dates(sample) and (column := _dates(name, place, _text(data), options)):
        return column
    if figures.holds_figures(sample) and not _holds_codes(name, sample):
        text = _text(data)
        own_sign = options.decimal or figures.decimal_sign([sample]) or decimal
        values, units, unreadable = figures.read_figures(text, own_sign)
        return Column(name, place, "figures", values, units=units, strays=_strays(text, unreadable))
    labels, codes = encode_labels(data)
    return Column(name, place, "labels", codes=codes, labels=labels)


def _holds_codes(name: str, sample: pa.ChunkedArray) -> bool:
    """Whether figures are padded with zeros, as a month's number may be too, or lettered: "13A", "13B"."""
    if names_a_measure(name):
        return False
    if pc.any(pc.match_substring_regex(sample, LEADING_ZERO)).as_py():
        return pc.max(pc.utf8_length(sample)).as_py() > 2 or not mentions(name, CALENDAR | DATES)
    letters = {text[-1] for text in sample.filter(pc.match_substring_regex(sample, LETTERED)).to_pylist()}
    return len(letters) > 1 and not letters <= SCALE_LETTERS


def _text(data: pa.ChunkedArray) -> pa.ChunkedArray:
    return data if data.type == pa.string() and not data.null_count else figures.as_text(data)


def _holds_dates(sample: pa.ChunkedArray) -> bool:
    probe = pc.replace_substring_regex(sample[:: max(1, len(sample) // PROBE_ROWS)], CLOCK, "").to_pylist()
    if are_days_of_no_year(sample[: 4 * PROBE_ROWS].to_pylist()):
        return False
    years = sum(is_year(text) and text.isdecimal() for text in probe)
    periods = sum(is_span(text) or (is_year(unmarked(text)) and not text.isdecimal()) for text in probe)
    odd = len(probe) - years - periods
    # Bare years may be figures, unless something beside them is only a period: "2025*", "2024 YTD".
    periods += years * bool(periods or (odd and years > 2 and all(map(YEAR.search, probe))))
    return periods > 1 and periods >= min(figures.MIN_READABLE * len(probe), len(probe) - 1)


def _dates(name: str, place: int, text: pa.ChunkedArray, options: TableOptions) -> Column | None:
    has_clock = pc.any(pc.match_substring(figures.spread(text), ":")).as_py()
    encoded = (pc.replace_substring_regex(text, CLOCK, "") if has_clock else text).dictionary_encode()
    encoded = encoded.combine_chunks()
    if len(encoded.dictionary) > MAX_DISTINCT_DATES:
        return None
    distinct = pc.replace_substring_regex(encoded.dictionary, CLOCK, "")
    texts, codes = distinct.to_pylist(), encoded.indices.to_numpy()
    periods = read_spans(texts, options.date_order, name)
    grains = Counter(period.grain for period in periods if period)
    if not grains:
        return None
    grain = grains.most_common(1)[0][0]
    days = np.array(
        [p.start.toordinal() - EPOCH_ORDINAL if p and p.grain == grain else np.nan for p in periods], float
    )
    stray = np.isnan(days) & ~pc.match_substring_regex(distinct, MISSING).to_numpy(zero_copy_only=False)
    dated = [
        (int(day), text, span) for day, text, span in zip(days, texts, periods, strict=True) if day == day
    ]
    return Column(
        name,
        place,
        "dates",
        days[codes],
        grain=grain,
        period_names={day: own for day, text, span in dated if span and (own := _own_name(text, span))},
        is_fiscal=any(
            is_fiscal(text) or (grain == "year" and _is_season(text)) for _, text, _ in dated[:PROBE_ROWS]
        ),
        is_utc=has_clock and pc.all(pc.match_substring_regex(figures.spread(text), IN_UTC)).as_py(),
        footnoted={day for day, text, _ in dated if unmarked(text) != text},
        strays=_strays(text, np.flatnonzero(stray[codes]).tolist()),
    )


def _own_name(text: str, span: Span) -> str:
    """What a period is called, where that is not the calendar's name for it."""
    if span.grain in ("day", "week"):
        return ""
    if is_fiscal(text) or (span.grain == "year" and _is_season(text)):
        return text
    mark = text.removeprefix(unmarked(text))
    return span.label + mark if mark else ""


def _is_season(year: str) -> bool:
    return "/" in year or "-" in year or "–" in year


def _strays(text: pa.ChunkedArray, rows: list[int]) -> dict[int, str]:
    return dict(zip(rows, text.take(rows).to_pylist(), strict=True)) if rows else {}
