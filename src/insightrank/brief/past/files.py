"""The earlier documents of the same company or series, among whatever files are given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.errors import InputError
from insightrank.history.earlier import SAME_PERIOD
from insightrank.history.matching import TELLING_STEPS
from insightrank.history.rows import Rows, remember
from insightrank.insights.candidates import insights_of
from insightrank.insights.cell_columns import Cells
from insightrank.labels.assign import find_mentions
from insightrank.labels.schema import Mention, labels_table
from insightrank.parse.words import words
from insightrank.read.files import converted, load, read_bytes
from insightrank.read.glance import glance

LEGAL_FORMS = frozenset(
    "the and inc incorporated corp corporation co company ltd limited plc llc lp l p n v s a".split()  # noqa: SIM905
)
STATE_MARK = re.compile(r"[/\\]\w+[/\\]?$")  # EDGAR's "ACME CORP /DE/"
SHARED_FIGURES = 20  # rows whose earlier figure is another document's latest, which no two companies share


@dataclass(frozen=True, eq=False)
class Past:
    """An earlier document, with its insights and what its text said of each."""

    document: Document
    insights: pa.Table
    mentions: Sequence[Mention | None]
    rows: Rows

    @cached_property
    def cells(self) -> Cells:
        return Cells(self.document)


def read_earlier(document: Document, now: Rows, files: Sequence[str]) -> tuple[list[Past], list[str]]:
    """The documents in `files` that may be about the same subject, and notes on those that cannot be read."""
    found, notes = [], []
    for name in files:
        try:
            modified = Path(name).stat().st_mtime_ns
            if name != document.name and (document.kind != "filing" or _may_precede(name, document)):
                found += [own for own in _read(name, modified) if _is_of_series(own, document, now)]
        except (InputError, OSError) as error:
            notes.append(f"left {name} out of the history: {getattr(error, 'strerror', error)}")
    return found, notes


def _may_precede(name: str, document: Document) -> bool:
    """By the cover alone, so that another company's filing costs next to nothing."""
    cover = glance(converted(load(name), name), _name_words(document.company), document.cik)
    if cover is None or not (cover.period_end and document.period_end):
        return cover is not None
    return (document.period_end - cover.period_end).days > SAME_PERIOD


@lru_cache(maxsize=32)
def _read(name: str, _modified: int) -> list[Past]:
    return list(_remembered(read_bytes(load(name), name)))


def _remembered(documents: Iterator[Document]) -> Iterator[Past]:
    for document in documents:
        if len(insights := insights_of(Cells(document), described=False)):
            mentions = find_mentions(document, insights) if len(document.paragraphs) else []
            labels = labels_table(mentions) if mentions else None
            yield Past(
                document, insights, mentions or [None] * len(insights), remember(document, insights, labels)
            )


def _is_of_series(past: Past, document: Document, now: Rows) -> bool:
    """A filer is known by its CIK, or else its name; any other document by its rows."""
    other = past.document
    if "game" in (other.kind, document.kind):
        return other.kind == document.kind
    if other.cik and document.cik:
        return other.cik == document.cik
    if other.company and _name_words(other.company) == _name_words(document.company):
        return True
    if _shared_figures(now, past.rows) >= min(SHARED_FIGURES, max(3, len(now) / 2)):
        return True
    if "filing" in (other.kind, document.kind):
        return False
    same_place = np.isin(
        now.path ^ now.series ^ now.title, past.rows.path ^ past.rows.series ^ past.rows.title
    )
    return bool(same_place.mean() > 0.5 and now.title.any())


def _shared_figures(now: Rows, then: Rows) -> int:
    def telling(rows: Rows) -> set[tuple[int, int, float]]:
        entry, point = np.nonzero(np.abs(rows.values) >= TELLING_STEPS * rows.step[:, None])
        months = np.round(rows.days[entry, point] / 30.44).astype(int)
        return set(zip(rows.label[entry], months, rows.values[entry, point], strict=True))

    return len(telling(now) & telling(then))


def _name_words(company: str) -> list[str]:
    return [word for word in words(STATE_MARK.sub("", company.strip())) if word not in LEGAL_FORMS]
