"""Basketball games in the schema of harvardnlp/boxscore-data (RotoWire and SBNation)."""

import bz2
import io
import re
import tarfile
from collections.abc import Iterator
from datetime import date, datetime
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import orjson
import pyarrow as pa

from insightrank.document import CELLS, PARAGRAPHS, TABLES, Box, Document, Grid, from_records
from insightrank.errors import InputError
from insightrank.read import signatures

MAX_ARCHIVE_BYTES = 512 << 20  # unpacked; a game takes about 15 kB, and SBNation has 10,903

PLAYER_STATISTICS = {
    "PTS": "points",
    "REB": "rebounds",
    "AST": "assists",
    "STL": "steals",
    "BLK": "blocks",
    "TO": "turnovers",
    "PF": "fouls",
    "MIN": "minutes",
    "FGM": "field goals made",
    "FGA": "field goals attempted",
    "FG_PCT": "field goal percentage",
    "FG3M": "three-pointers made",
    "FG3A": "three-pointers attempted",
    "FG3_PCT": "three-point percentage",
    "FTM": "free throws made",
    "FTA": "free throws attempted",
    "FT_PCT": "free throw percentage",
    "OREB": "offensive rebounds",
    "DREB": "defensive rebounds",
}
TEAM_STATISTICS = {
    "TEAM-PTS": "points",
    **{
        f"TEAM-PTS_QTR{n}": f"{nth}-quarter points"
        for n, nth in enumerate(["first", "second", "third", "fourth"], 1)
    },
    "TEAM-REB": "rebounds",
    "TEAM-AST": "assists",
    "TEAM-TOV": "turnovers",
    "TEAM-FG_PCT": "field goal percentage",
    "TEAM-FG3_PCT": "three-point percentage",
    "TEAM-FT_PCT": "free throw percentage",
    "TEAM-WINS": "wins",
    "TEAM-LOSSES": "losses",
}
ATTEMPTS = {"FG_PCT": "FGA", "FG3_PCT": "FG3A", "FT_PCT": "FTA"}
SIDES = (("vis", "home"), ("home", "vis"))
STARTERS = 5
NEW_PARAGRAPH = "*NEWPARAGRAPH*"

FIGURE = re.compile(r"[0-9]{1,6}(?:\.[0-9]+)?")
# The spaces that tokenising put around hyphens, inside brackets and quotes, and before stops and clitics.
TOKEN_GAP = re.compile(r" (?=[-,;:!?%)”]|\.+(?!\d)|n't\b|'(?:s|d|m|re|ll|ve)?(?!\w))|(?<=[-($“]) ")
PENN_TOKENS = {"``": "“", "''": "”", "--": "—"}


class Line(NamedTuple):
    """A player's or a team's figures, as printed, by statistic."""

    path: list[str]
    figures: dict[str, str]
    starter: bool = False


def read_games(data: bytes, name: str) -> Iterator[Document]:
    """A document for each game of a JSON array, a single JSON game, or a `.tar.bz2` of such files.

    Table 0 is the box score and table 1 the line scores. A malformed game keeps its number, and is
    counted in the `dropped` of the game before it (or of the first good one).
    """
    held: Document | None = None
    faults: list[str] = []
    for index, game in enumerate(_games(data)):
        try:
            document = _document(game, f"{name}#{index}")
        except (KeyError, TypeError, AttributeError) as error:
            faults.append(
                f"has no {error}" if isinstance(error, KeyError) else "has a field of the wrong type"
            )
        else:
            if held:
                yield held
            held = document
        if held and faults:
            held.dropped["malformed game"] += len(faults)
            faults.clear()
    if held is None:
        reason = f"the first record {faults[0]}" if faults else "it is empty"
        raise InputError(f"holds no game in the boxscore-data schema: {reason}")
    yield held


def join_tokens(tokens: list[str]) -> str:
    """Undo the data set's tokenising: `( 10 - of - 14 FG ) .` becomes `(10-of-14 FG).`"""
    return TOKEN_GAP.sub("", " ".join(PENN_TOKENS.get(token, token) for token in tokens))


def _games(data: bytes) -> Iterator[Any]:
    for text in (
        (content for _, content in archive_members(data)) if data.startswith(signatures.BZIP2) else [data]
    ):
        try:
            parsed = orjson.loads(text.decode("utf-8-sig"))
        except ValueError as error:
            raise InputError(f"is not valid UTF-8 JSON: {error}") from None
        yield from parsed if isinstance(parsed, list) else [parsed]


def archive_members(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The archive's JSON files by name, read in memory: no member's path is ever opened."""
    try:
        unpacked = bz2.BZ2File(io.BytesIO(data)).read(MAX_ARCHIVE_BYTES + 1)
        too_large = InputError(f"unpacks to over {MAX_ARCHIVE_BYTES >> 20} MB; split it into smaller files")
        if len(unpacked) > MAX_ARCHIVE_BYTES:
            raise too_large
        with tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:") as archive:
            for member in sorted(archive, key=lambda member: member.name):
                path = PurePosixPath(member.name)
                # macOS stores metadata as "._train.json"; a sparse member could claim any size.
                if member.isfile() and not member.issparse() and path.match("[!.]*.json"):
                    yield path.name, unpacked[member.offset_data : member.offset_data + member.size]
    except OSError, EOFError, tarfile.TarError:
        raise InputError("is not a whole .tar.bz2 archive; download it again") from None


def _document(game: dict[str, Any], name: str) -> Document:
    teams = [Line([_text(game[f"{side}_name"])], _figures(game[f"{side}_line"])) for side in ("vis", "home")]
    players = _players(game)
    tables = [
        ("Box score", ["team", "player"], PLAYER_STATISTICS, players),
        ("Line scores", ["team"], TEAM_STATISTICS, teams),
    ]
    grids, cells = [], []
    for number, (title, stub, statistics, lines) in enumerate(tables):
        grids.append(_grid(title, stub, statistics, lines))
        cells.append(_cells(number, len(stub), statistics, lines))
    texts = _paragraphs(game.get("summary") or [])
    return Document(
        name,
        "game",
        pa.table(
            [
                [0, 1],
                [grid.title for grid in grids],
                ["", ""],
                [0, 0],
                [None] * 2,
                [grid.title for grid in grids],
            ],
            schema=TABLES,
        ),
        pa.concat_tables(cells),
        from_records([(number, "", text, None, None) for number, text in enumerate(texts)], PARAGRAPHS),
        company=" at ".join(team.path[0] for team in teams),
        period_end=_day(game.get("day")),
        grids=grids,
    )


def _figures(record: dict[str, Any]) -> dict[str, str]:
    """The numbers of a record. "N/A" and null are missing, and so is the 0% of someone who never shot."""
    figures = {key: text for key, value in record.items() if FIGURE.fullmatch(text := str(value).strip())}
    return {key: text for key, text in figures.items() if figures.get(ATTEMPTS.get(key, "")) != "0"}


def _players(game: dict[str, Any]) -> list[Line]:
    box = game["box_score"]
    keys = sorted(box["PLAYER_NAME"], key=lambda key: (len(key), key))
    figures = [_figures({code: box.get(code, {}).get(key) for code in PLAYER_STATISTICS}) for key in keys]
    starts = [box.get("START_POSITION", {}).get(key) not in (None, "", "N/A") for key in keys]
    cities = [_text(box["TEAM_CITY"][key]) for key in keys]
    teams = _teams_by_city(game, cities) or _teams_by_points(game, figures, starts) or cities
    return [
        Line([team, _text(box["PLAYER_NAME"][key])], line, starter)
        for key, team, line, starter in zip(keys, teams, figures, starts, strict=True)
    ]


def _teams_by_city(game: dict[str, Any], cities: list[str]) -> list[str]:
    """Each player's team; empty unless there are two cities. One match will do: spellings vary."""
    for side, other in SIDES:
        city = _text(game[f"{side}_city"])
        if len(set(cities)) == 2 and city in cities and city != _text(game[f"{other}_city"]):
            return [_text(game[f"{side if own == city else other}_name"]) for own in cities]
    return []


def _teams_by_points(game: dict[str, Any], figures: list[dict[str, str]], starts: list[bool]) -> list[str]:
    """Each player's team when the city does not tell; empty when the points do not either.

    A team is listed starters first, so the second begins at the sixth starter. Games have no ties, so
    the first team's points name it.
    """
    starters = [place for place, starter in enumerate(starts) if starter]
    if len(starters) != 2 * STARTERS:
        return []
    size = starters[STARTERS]
    points = sum(float(line.get("PTS", 0)) for line in figures[:size])
    for first, second in SIDES:
        if str(game[f"{first}_line"].get("TEAM-PTS")) == f"{points:g}":
            return [_text(game[f"{first if n < size else second}_name"]) for n in range(len(figures))]
    return []


def _grid(title: str, stub: list[str], statistics: dict[str, str], lines: list[Line]) -> Grid:
    rows = [[Box(column, text, bold=True) for column, text in enumerate([*stub, *statistics.values()])]]
    for line in lines:
        texts = [*line.path, *(line.figures.get(code, "") for code in statistics)]
        rows.append([Box(column, text, 1, 1, 0.0, line.starter) for column, text in enumerate(texts) if text])
    return Grid(rows, title, header_rows=1)


def _cells(table: int, first_column: int, statistics: dict[str, str], lines: list[Line]) -> pa.Table:
    found = [
        (row, column, line, label, line.figures[code])
        for row, line in enumerate(lines, 1)
        for column, (code, label) in enumerate(statistics.items(), first_column)
        if code in line.figures
    ]
    rows, columns, owners, labels, texts = zip(*found, strict=True) if found else [()] * 5
    shares = [label.endswith("percentage") for label in labels]
    fields = {
        "table": [table] * len(found),
        "row": rows,
        "column": columns,
        "row_label": [line.path[-1] for line in owners],
        "row_path": [line.path for line in owners],
        "column_label": labels,
        "column_path": [[label] for label in labels],
        "series": labels,
        "text": texts,
        "value": [float(text) for text in texts],
        "scale": [1.0] * len(found),
        "unit": ["percent" if share else None for share in shares],
        **dict.fromkeys(("derived", "total", "total_row", "total_column"), (False,) * len(found)),
        "indent": [0] * len(found),
        "bold": [line.starter for line in owners],
    }
    return pa.table({name: fields.get(name, [None] * len(found)) for name in CELLS.names}, schema=CELLS)


def _paragraphs(summary: list[str] | str) -> list[str]:
    tokens = (summary if isinstance(summary, str) else " ".join(summary)).split()
    runs = groupby(tokens, key=lambda token: token == NEW_PARAGRAPH)
    return [join_tokens(list(run)) for is_break, run in runs if not is_break]


def _text(text: str) -> str:
    return " ".join(text.split())


def _day(text: Any) -> date | None:
    try:
        return datetime.strptime(str(text), "%m_%d_%y").date()
    except ValueError:
        return None
