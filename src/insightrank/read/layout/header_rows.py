"""Which rows of a table are headers, and which of their texts stand over each column."""

import re
from collections import Counter
from collections.abc import Sequence

from insightrank.document import Box
from insightrank.parse.numbers import is_year, parse_number
from insightrank.parse.periods import NO_TIME, parse_period
from insightrank.parse.scales import NO_SCALE, parse_scale, without_scale
from insightrank.read.layout.headers import COMPARISON, SHARE_OF, Header, parse_header, without_marks

NAMES_STATEMENT = re.compile(
    r"\b(?:inc\b|corporation|subsidiaries|statements? of|balance sheets?$)", re.IGNORECASE
)
UNIT_WORD = re.compile(r"\(?(?:in )?(?:percent(?:ages?)?|%|number|dollars)\)?", re.IGNORECASE)

NO_FIGURE = ("n/a", "n.a.", "nm", "n/m", "n.m.")
MOST_HEADER_ROWS = 20  # those nearest to the figures; any above them are prose
_LONGEST_HEADER = 500


def has_figures(row: Sequence[Box]) -> bool:
    """Whether a row holds data. Years, and a lone "(1)" or dash among words, may belong to a header."""
    doubtful = words = years = 0
    for box in row:
        text = box.text
        if box.column == 0 and len(row) > 1 and text[0] != "$":
            continue
        if parse_number(text) is None:
            words += text.lower() not in NO_FIGURE
        elif is_year(text):
            years += 1
        elif len(text) > 3 and text[-1] != "s" and not text.endswith("000"):
            return True
        else:
            doubtful += not text.endswith(("$000", "(000")) and (text[-1] != "s" or row[0].column == 0)
    return doubtful > 0 and doubtful + (row[0].column == 0) > words + years - (years > 0 and words > 0)


def count_header_rows(rows: Sequence[Sequence[Box]]) -> int:
    """The rows above the first figures, less the headings ("Revenues:") that open the body."""
    first = next((number for number, row in enumerate(rows) if row and has_figures(row)), None)
    if first is None:
        return min(1, len(rows))
    figures = next(
        box.column
        for box in rows[first]
        if parse_number(box.text) and (box.column or len(rows[first]) == 1 or box.text[0] == "$")
    )
    while first and _is_heading(rows[first - 1], max(figures, 1)):
        first -= 1
    return first


def _is_heading(row: Sequence[Box], figures: int) -> bool:
    return not row or (len(row) == 1 and row[0].column < figures)


def read_header(rows: Sequence[Sequence[Box]], width: int, stub: int) -> tuple[list[Header], tuple[str, ...]]:
    """Each column's header, and the texts that are about the whole table: above the labels, or across it."""
    paths: list[list[str]] = [[] for _ in range(width)]
    corner: list[str] = []
    filled = [row for row in rows if row][-MOST_HEADER_ROWS:]
    for place, row in enumerate(filled):
        only = row[0] if len(row) == 1 else None
        noted = only is not None and parse_scale(only.text) is not NO_SCALE and not without_scale(only.text)
        titled = (
            only is not None
            and len(filled) > place + 1
            and NAMES_STATEMENT.search(only.text)
            and not any(paths)
        )
        if row[0].column < stub or titled or (noted and not any(paths)):
            corner.insert(0, row[0].text)
            if only or row[0].column + row[0].column_span <= stub:
                row = row[1:]
        elif (
            only
            and only.column_span > 1
            and only.column + only.column_span - stub == width - stub == only.column_span
            and UNIT_WORD.fullmatch(only.text)
        ):
            corner.insert(0, only.text)
            continue
        for box in row:
            for column, text in enumerate(_by_column(box), box.column):
                if column >= stub:
                    paths[column].append(text)
        if row and all(_awaits_year(box.text) for box in row):
            _spread(row, filled[place + 1 :], paths)
    headers = [parse_header(tuple(path)) for path in paths]
    if all(
        SHARE_OF.search(header.series.lower()) for header in headers[stub:]
    ):  # shares of nothing in the table
        headers = [header._replace(derived=False) for header in headers]
    return _dated_by_neighbours(_adjusted_or_restated(headers), stub), tuple(corner)


def _by_column(box: Box) -> list[str]:
    """A header's text for each column under it. "Balance 2023 2022" over two columns gives each its year."""
    words = box.text.split()
    years = words[-box.column_span :]
    if 1 < box.column_span == len(years) and all(map(is_year, years)):
        return [" ".join([*words[: -box.column_span], year]) for year in years]
    return [without_marks(box.text[:_LONGEST_HEADER])] * box.column_span


def _awaits_year(text: str) -> bool:
    phrase, rest = parse_period(text)
    return (phrase is not NO_TIME and not phrase.year and not rest) or text.lower() in ("ended", "ending")


def _spread(row: Sequence[Box], below: Sequence[Sequence[Box]], paths: list[list[str]]) -> None:
    """ "Year ended June 30," is often set over only one of the years that it belongs to."""
    covered = {column for box in row for column in range(box.column, box.column + box.column_span)}
    years = {
        box.column for lower in below[:3] for box in lower if box.column and parse_period(box.text)[0].year
    }
    for place, column in enumerate(sorted(years)):
        if column in covered:
            continue
        if len(years) % len(row) == 0:
            nearest = row[place * len(row) // len(years)]
        else:
            nearest = min(row, key=lambda box: abs(box.column + box.column_span / 2 - column - 0.25))
        if not any(parse_period(text)[0].month for text in paths[column]):
            paths[column].append(nearest.text)


def _adjusted_or_restated(headers: list[Header]) -> list[Header]:
    """ "As adjusted" on only some periods marks a restatement; on every period, a measure of its own."""
    adjusted = {header.phrase for header in headers if header.basis == "adjusted"}
    if not adjusted or adjusted >= {header.phrase for header in headers if header.phrase.year}:
        return headers
    return [header._replace(basis="restated") if header.basis == "adjusted" else header for header in headers]


def _dated_by_neighbours(headers: list[Header], stub: int) -> list[Header]:
    """In "2023 | Rate | 2022 | Rate" or "2023 | Level 1 | Level 2", a period covers what follows it."""
    repeats = Counter(header.series for header in headers[stub:] if header.phrase is NO_TIME)
    periods = {header.phrase for header in headers[stub:] if header.phrase.year}
    varies = len({header.series for header in headers[stub:] if header.path and not header.derived}) > 1
    left = NO_TIME
    for column, header in enumerate(headers[stub:], stub):
        recurs = len(periods) == 1 or repeats[header.series] >= len(periods)
        undated = header.phrase is NO_TIME and header.path and not COMPARISON.search(header.series.lower())
        if left.year and header.path in (headers[column - 1].path, headers[column - 1].path[:-1]):
            header = headers[column - 1]._replace(unlabelled=True)
        elif header.phrase.year:
            left = header.phrase
        elif left.year and undated and recurs:
            header = header._replace(phrase=left)
        headers[column] = header._replace(varies=True) if varies else header
    return headers


def restarted(old: list[Header], restated: list[Header]) -> list[Header]:
    """Headers printed again further down. They keep whatever they do not restate."""
    banner = len({header.path for header in restated if header.path}) == 1
    lasts = {header.path[-1] for header in old if header.path}
    had_banner = len(lasts) == 1 and parse_period(min(lasts))[0] is NO_TIME
    headers = []
    for before, new in zip(old, restated, strict=True):
        timed = tuple(text for text in before.path if parse_period(text)[0] is not NO_TIME)
        untimed = tuple(text for text in before.path if text not in timed)
        if not new.path:
            new = before
        elif not new.series and new.phrase is NO_TIME:
            new = before._replace(scale=new.scale, measure=new.measure)
        elif not new.series:
            phrase = new.phrase.over(before.phrase)
            new = (parse_header(new.path + untimed) if before.series else new)._replace(
                phrase=phrase, varies=before.varies
            )
        elif new.phrase is NO_TIME and banner:
            kept = (before.path[:-1] if had_banner else before.path)[:MOST_HEADER_ROWS]
            new = parse_header(kept + new.path) if had_banner or not timed else parse_header(new.path + timed)
        headers.append(new if new.scale is not NO_SCALE or new.measure else new._replace(scale=before.scale))
    return headers
