"""What is remembered of a document: its rows, as arrays, with what its text said of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import EPOCH, Document
from insightrank.parse.caches import cached_by_label
from insightrank.parse.numbers import printed_decimals
from insightrank.parse.periods import MONTH_NAMES
from insightrank.parse.words import stem, words
from insightrank.stats.groups import Floats, Groups, divide

POINTS = 3  # the latest periods of a row that are kept
UNTELLING = frozenset(["and", "the", "of", "at", "as", "note", "notes", *map(str.lower, MONTH_NAMES)])
# What a document's text said of a row, in the order in which `_said` stacks it.
SAID = (
    "quoted",
    "discussed",
    "explained",
    "silent",
    "match",
    "as_value",
    "as_change",
    "as_percent",
    "spans",
    "lead",
)

Keys = NDArray[np.int64]  # hashes of texts; 0 for an empty one


@dataclass(frozen=True, slots=True)
class Edition:
    """A document's place among those about the same subject."""

    name: str
    subjects: frozenset[str]  # its company, its series of reports, or each player of a game
    day: int  # when its period ends, in days since 1970; 0 if it does not say
    form: str  # "annual", "quarterly" or ""
    is_game: bool
    is_amendment: bool

    @classmethod
    def of(cls, document: Document, group: str = "") -> Self:
        is_game, form = document.kind == "game", document.form or ""
        subjects = pc.unique(document.cells["row_label"]).to_pylist() if is_game else [group]
        annual = "annual" if form.startswith(("10-K", "20-F", "40-F")) else ""
        kind = "quarterly" if form.startswith("10-Q") else annual
        return cls(document.name, frozenset(subjects), _last_day(document), kind, is_game, "/A" in form)


@dataclass(frozen=True)
class Rows:
    """An entry for each cell that insights are about: in a filing, a row's latest figure for one span."""

    edition: Edition
    printed: Floats  # the sizes of all the document's figures
    of_insight: Keys  # each insight's entry
    insight: Keys  # each entry's insight: its primary one, or else its change
    cell: Keys  # ascending
    table: Keys
    row: Keys
    primary: NDArray[np.bool_]
    slot: Keys  # what two rows must share to match: type, unit, basis, and periods before the row's last
    label: Keys  # without figures and dates
    wording: Keys  # the label as printed
    path: Keys
    series: Keys
    title: Keys
    concept: Keys  # with its segment
    labels: list[str]  # what `label` is the hash of
    months: Keys
    days: Keys  # [entries, POINTS], latest first; 0 where there is no such period
    values: Floats  # the same
    step: Floats  # the last printed digit's worth
    said: Floats  # [entries, SAID]; zeros if `remember` was given no LABELS

    def __len__(self) -> int:
        return len(self.table)

    @property
    def quoted(self) -> Floats:
        return self.said[:, SAID.index("quoted")]

    @cached_property
    def move(self) -> Floats:
        """The size of the latest change; of a figure with none before it, its own size."""
        return np.abs(self.values[:, 0] - self.values[:, 1])

    @cached_property
    def relative_move(self) -> Floats:
        return divide(self.move, np.abs(self.values[:, :2]).sum(1))

    @cached_property
    def move_rank(self) -> Floats:
        return Groups(self.table, self.slot, self.primary).rank(self.move)

    @cached_property
    def statistic(self) -> Keys:
        """In a game, a player's statistic. Many later games ask for it."""
        return joined(self.table, self.wording, self.series)


def remember(document: Document, insights: pa.Table, labels: pa.Table | None = None, group: str = "") -> Rows:
    """The rows of `document`. `labels` has the LABELS of the insights."""
    focus, primary = (insights[name].to_numpy() for name in ("focus", "primary"))
    order = np.lexsort((pc.not_equal(insights["type"], "change").to_numpy(), ~primary, focus))
    cell, first, of_insight = np.unique(focus[order], return_index=True, return_inverse=True)
    chosen = order[first]
    at, tables = document.cells.take(cell), document.tables
    table, row = (at[name].to_numpy().astype(np.int64) for name in ("table", "row"))
    days, values = _points(document, insights.take(chosen))
    series, months = _keys(at["series"]), at["period_months"].fill_null(0).to_numpy().astype(np.int64)
    unit = pc.replace_substring_regex(at["unit"].fill_null(""), "^[A-Z]{3}", "")
    basis = pc.replace_substring_regex(at["basis"].fill_null(""), "^(restated|as reported)$", "")
    lag = Groups(table, row, series, months).rank(days[:, 0]) if len(cell) else table
    decimals = np.array([*map(printed_decimals, at["text"].to_pylist())], float)
    concept, owner = (_keys(at[name], plain=False) for name in ("concept", "owner"))
    return Rows(
        Edition.of(document, group),
        printed=np.unique(np.abs(document.cells["value"].to_numpy())),
        of_insight=of_insight[np.argsort(order)],
        insight=chosen,
        cell=cell,
        table=table,
        row=row,
        primary=primary[chosen],
        slot=joined(*map(_keys, (insights["type"].take(chosen), unit, basis)), lag.astype(np.int64)),
        label=_keys(at["row_label"]),
        wording=_keys(at["row_label"], plain=False),
        path=_keys(pc.binary_join(at["row_path"], " ")),
        series=series,
        title=_keys(tables["title"])[table],
        concept=joined(concept, owner) * (concept != 0),
        labels=[*map(plain_label, at["row_label"].fill_null("").to_pylist())],
        months=months,
        days=days,
        values=values,
        step=at["scale"].fill_null(1).to_numpy() * 0.1**decimals,
        said=_said(labels.take(chosen)) if labels is not None else np.zeros((len(cell), len(SAID))),
    )


def joined(*keys: np.ndarray) -> Keys:
    """One key for each combination of `keys`."""
    key = np.zeros(len(keys[0]), np.int64)
    for own in keys:
        key = key * 0x9E3779B97F4A7C5 + own  # it may wrap around
    return key


@cached_by_label
def plain_label(text: str) -> str:
    """A label's stems, without what changes from year to year: figures, dates and references to notes."""
    return " ".join(stem(word) for word in words(text) if word[0].isalpha() and word not in UNTELLING)


def _keys(column: pa.ChunkedArray, plain: bool = True) -> Keys:
    """Hashes that are the same in every process."""
    encoded = column.fill_null("").combine_chunks().dictionary_encode()
    texts = map(plain_label if plain else str.lower, encoded.dictionary.to_pylist())
    return np.array([crc32(text.encode()) for text in texts], np.int64)[encoded.indices.to_numpy()]


def _days(cells: pa.Table) -> Keys:
    return pc.coalesce(cells["period_order"], cells["period_end"].cast(pa.int32()), 0).to_numpy().astype(int)


def _last_day(document: Document) -> int:
    """The document's own period; or else the one that most of its tables end with."""
    if document.period_end:
        return (document.period_end - EPOCH).days
    days, tables = _days(document.cells), document.cells["table"].to_numpy()
    if not days.any():
        return 0
    ends = Groups(tables).max(days)[np.unique(tables, return_index=True)[1]]
    return int(np.quantile(ends[ends != 0], 0.5, method="higher"))


def _points(document: Document, insights: pa.Table) -> tuple[Keys, Floats]:
    """The focus of each insight, and for one that runs over time the cells before it."""
    lengths = pc.list_value_length(insights["members"]).to_numpy()
    members, ends = pc.list_flatten(insights["members"]).to_numpy(), np.cumsum(lengths)
    cells = members[np.maximum(ends[:, None] - 1 - np.arange(POINTS), 0)]
    runs_up = insights["over_time"].to_numpy() & (cells[:, 0] == insights["focus"].to_numpy())
    known = np.arange(POINTS) < np.where(runs_up, lengths, 1)[:, None]
    cells[:, 0] = insights["focus"].to_numpy()
    values = np.nan_to_num(document.cells["value"].to_numpy())
    return _days(document.cells)[cells] * known, values[cells] * known


def _said(labels: pa.Table) -> Floats:
    state = np.array(labels["state"].to_pylist(), object)
    explained = pc.is_valid(labels["explanation"]).to_numpy()
    discussed = (state == "quoted") | (state == "named")
    spans = labels["spans"].combine_chunks()
    owner, flat = pc.list_parent_indices(spans).to_numpy(), spans.flatten()
    counts = [
        np.bincount(owner, pc.equal(flat.field("kind"), kind).to_numpy(False), len(labels))
        for kind in ("value", "change", "percent")
    ]
    lead = np.full(len(labels), 1e4)  # how far into its sentence the row comes: as its subject, or as a cause
    np.minimum.at(lead, owner, flat.field("start").to_numpy())
    said = [labels["label"].to_numpy(), discussed, explained, state == "none", labels["match"].to_numpy()]
    return np.stack([*said, *(own > 0 for own in counts), sum(counts), lead], 1)
