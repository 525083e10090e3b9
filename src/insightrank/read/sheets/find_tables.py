"""Where the tables are in a sheet: their titles, header rows, bodies and notes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.parse.dates import is_span
from insightrank.parse.numbers import MISSING, YEAR
from insightrank.read.records.figures import are_figures
from insightrank.read.sheets.limits import MAX_TABLES
from insightrank.read.sheets.sheet import Block, Sheet

Rows = NDArray[np.int64]

MAX_HEADER_ROWS = 5
MAX_NOTE_ROWS = 50
PROBE_ROWS = 40  # enough of a table to tell which columns hold figures
NOTE_WORDS = 6

NOTE = re.compile(r"(?i)(?:(?:data )?sources?|(?:foot)?notes?)\s*\d*\s*[:.]|[*†‡#¹²³]|\(\w\)\s|\[\w\]")
STAMP = re.compile(r"(?i)\b(?:updated|released|exported|generated|printed|downloaded|published)\b.*\d")
YEAR_HEADING = rf"^{YEAR.pattern}(?: ?[A-Za-z]+\.?)?$"  # also "2024 Budget" and "2025E"


def find_blocks(sheet: Sheet) -> Iterator[Block]:
    """The sheet's tables, top to bottom and then left to right."""
    if not sheet.columns:
        return
    layout = _Layout(sheet)
    stacked = layout.stacked()
    if len(stacked) > MAX_TABLES:
        raise _too_many_tables()
    for rows in stacked:
        for places in layout.side_by_side(rows):
            own = rows[layout.filled[places][:, rows].any(axis=0)] if len(places) < layout.width else rows
            yield layout.block(own, places)


def _too_many_tables() -> InputError:
    return InputError(f"has tables over the limit of {MAX_TABLES:,} in one sheet; split it")


class _Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.width = len(sheet.columns)
        self.text = [pc.utf8_trim_whitespace(column) for column in sheet.columns]
        self.filled = np.array([pc.not_equal(column, "").to_numpy() for column in self.text])  # [column, row]
        self.counts = self.filled.sum(axis=0, dtype=np.int16)

    def stacked(self) -> list[Rows]:
        """The filled rows, cut at each gap that a new header follows."""
        rows = np.flatnonzero(self.counts)
        gaps = np.flatnonzero(np.diff(rows) > 1) + 1
        wide = np.flatnonzero(self.counts[rows] > 1)
        following = np.searchsorted(wide, gaps)  # the first row below each gap that is not a lone line
        between = (following > 0) & (following < len(wide) - 1)
        gaps, following = gaps[between], following[between]
        if not len(gaps):
            return [rows] if len(rows) else []
        earlier, last, header = (rows[wide[np.maximum(following - back, 0)]] for back in (2, 1, 0))
        figures = self.figures(last)
        opens = ~self.figures(header).any(axis=0) & (figures & self.words(header)).any(axis=0)
        # A few "name, value" lines above a wider table are its details, not a table.
        has_body = (following > 2) & self.figures(earlier).any(axis=0)
        opens &= has_body | (self.counts[last] > 2) | (self.counts[header] <= 2)
        if opens.sum() > 3 * MAX_TABLES:
            raise _too_many_tables()
        cuts: dict[int, int] = {}  # of several gaps above one header, the first that no note follows
        for gap, header_row in zip(gaps[opens][::-1].tolist(), header[opens][::-1].tolist(), strict=True):
            if header_row not in cuts or not NOTE.match(self._joined(rows[gap], range(self.width))):
                cuts[header_row] = gap
        return np.split(rows, sorted(cuts.values()))

    def side_by_side(self, rows: Rows) -> list[list[int]]:
        """The filled columns, cut at each gap between figures and a new column of labels."""
        places = [place for place in range(self.width) if self.filled[place, rows].any()]
        probe = rows[:PROBE_ROWS]
        figures, words = self.figures(probe).sum(axis=1), self.words(probe).sum(axis=1)
        parts = [[places[0]]]
        for left, right in pairwise(places):
            apart = right > left + 1 and figures[left] > words[left] and len(parts[-1]) > 1
            if apart and words[right] > max(2, figures[right]) and figures[right + 1 :].any():
                parts.append([])
            parts[-1].append(right)
        return parts

    def block(self, rows: Rows, places: list[int]) -> Block:
        top = self._title_rows(rows, places)
        bottom = len(rows) - self._note_rows(rows[top:], places)
        table = rows[top:bottom]
        used = [place for place in places if self.filled[place, table].any()]
        depth = self._header_rows(table[:PROBE_ROWS], used)
        return Block(
            self.sheet,
            above=self._above(rows[:top], places),
            header=[self.line(row, used) for row in table[:depth]],
            body=[self._body(place, table[depth:]) for place in used],
            below=[self._joined(row, places) for row in rows[bottom:]],
            rows=table,
            places=used,
        )

    def _above(self, rows: Rows, places: list[int]) -> list[str]:
        """The lines over a table. An export's "name, value" lines are marked as comments."""
        lines = [[text for text in self.line(row, places) if text] for row in rows]
        several = sum(len(line) == 2 for line in lines) > 1
        details = [
            (len(own) == 2 and (several or is_span(own[1]))) or bool(STAMP.search(" ".join(own)))
            for own in lines
        ]
        return ["# " * is_detail + " ".join(own) for is_detail, own in zip(details, lines, strict=True)]

    def _joined(self, row: int, places: Sequence[int]) -> str:
        return " ".join(filter(None, self.line(row, places)))

    def line(self, row: int, places: Sequence[int]) -> list[str]:
        return [" ".join(self.text[place][int(row)].as_py().split()) for place in places]

    def figures(self, rows: Rows) -> NDArray[np.bool_]:
        """[column, row]: whether a cell is a figure. A row whose only figures are several years has none."""
        figures = are_figures(self._cells(rows)).to_numpy().reshape(self.width, len(rows))
        years = self._matches(rows, YEAR_HEADING)
        only_years = (figures == years).all(axis=0) & (years.sum(axis=0) > 1)
        return figures & ~only_years

    def words(self, rows: Rows) -> NDArray[np.bool_]:
        return self.filled[:, rows] & ~self.figures(rows) & ~self._matches(rows, MISSING)

    def _matches(self, rows: Rows, pattern: str) -> NDArray[np.bool_]:
        return pc.match_substring_regex(self._cells(rows), pattern).to_numpy().reshape(self.width, len(rows))

    def _cells(self, rows: Rows) -> pa.ChunkedArray:
        """The texts of `rows`, column by column."""
        first, span = int(rows[0]), int(rows[-1] - rows[0]) + 1
        chunks = [chunk for text in self.text for chunk in text.slice(first, span).take(rows - first).chunks]
        return pa.chunked_array(chunks, pa.string())

    def _body(self, place: int, rows: Rows) -> pa.ChunkedArray:
        if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            return self.text[place].slice(rows[0], len(rows))
        return self.text[place].take(rows)

    def _title_rows(self, rows: Rows, places: list[int]) -> int:
        """Lines at the left edge, narrower than the table; or anything as narrow with a gap below it."""
        filled = self.filled[:, rows[:PROBE_ROWS]][places]
        reach = len(places) - filled[::-1].argmax(axis=0)
        counts = filled.sum(axis=0)
        top = 0
        for place in range(len(counts) - 2):
            is_comment = self.line(rows[place], places[:1])[0].startswith("# ")
            narrow = counts[place] <= 2 and counts[place] < counts.max()
            if not narrow and not is_comment:
                break
            at_edge = reach[place] == 1 or (filled[0, place] and reach[place] == 2 and len(places) > 3)
            if is_comment or (at_edge and top == place) or rows[place + 1] > rows[place] + 1:
                top = place + 1
        return top

    def _note_rows(self, rows: Rows, places: list[int]) -> int:
        """The last rows, where they are marked as notes, or are lone sentences, or lone lines after a gap."""
        notes = 0
        for back in range(1, min(MAX_NOTE_ROWS, len(rows) - 2) + 1):
            texts = [text for text in self.line(rows[-back], places) if text]
            has_figures = pc.any(are_figures(pa.array(texts[1:], pa.string()))).as_py()
            marked = bool(NOTE.match(texts[0])) and (texts[0][0].isalpha() or not has_figures)
            after_gap = rows[-back] > rows[-back - 1] + 1
            if len(texts) > 1 or len(places) == 1:
                if not (marked and (after_gap or len(texts) < len(places))):
                    break
            elif not (marked or after_gap or len(texts[0].split()) >= NOTE_WORDS):
                continue
            notes = back
        return notes

    def _header_rows(self, rows: Rows, places: list[int]) -> int:
        """The first rows that have words, and no figures, over the columns of figures."""
        figures, words = self.figures(rows)[places], self.words(rows)[places]
        lower = slice(min(MAX_HEADER_ROWS, len(rows) // 2), None)
        numeric = figures[:, lower].sum(axis=1) > words[:, lower].sum(axis=1)
        if not numeric.any():
            return 1
        first = self.line(rows[0], places)
        if figures[numeric, 0].all() and all(first) and not _counts_up(np.array(first)[numeric].tolist()):
            return 0
        depth = 1
        while depth < min(MAX_HEADER_ROWS, len(rows) - 1):
            has_figures, has_words = figures[numeric, depth].any(), words[numeric, depth].any()
            years_under_a_full_header = all(first) and YEAR.fullmatch(self.line(rows[depth], places)[-1])
            only_units = not self.filled[:, rows[depth]][places][~numeric].any() and not has_figures
            if has_figures or years_under_a_full_header or not (has_words or only_units):
                break
            if all(first) and self._is_like_the_next(rows[depth:], np.array(places)[~numeric].tolist()):
                break
            depth += 1
        return depth

    def _is_like_the_next(self, rows: Rows, places: list[int]) -> bool:
        """Whether the first of `rows` has a date, or a label that comes again, where the others have."""
        own, *others = (self.line(row, places) for row in rows)
        return any(
            text and ((is_span(text) and is_span(below[0])) or text in below)
            for text, *below in zip(own, *others, strict=True)
        )


def _counts_up(figures: list[str]) -> bool:
    """Whether a first row of figures is a header all the same: a year, or 1, 2, 3."""
    if len(figures) == 1:
        return bool(YEAR.fullmatch(figures[0]))
    return len(figures) > 2 and all(a.isdecimal() and b == str(int(a[:9]) + 1) for a, b in pairwise(figures))
