"""Labels for games: 1 when the summary gives that player's or team's statistic."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
from rapidfuzz import fuzz, process

from insightrank.document import Document
from insightrank.labels.game_statistics import Quote, margins, plain_quotes, quotes
from insightrank.labels.schema import Mention

NAME_RATIO = 85  # "Dwayne" for "Dwyane", but not "Marcus Morris" for "Markieff Morris"
SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
NAME = re.compile(r"[A-Z][^\W\d_]*(?:(?:[-.]|['’](?!s\b))[^\W\d_]+)*|76ers")
PRONOUN = re.compile(r"\b(?:he|his|him)\b", re.IGNORECASE)
NOT_A_LETTER = re.compile(r"[\W_]")
TEAM_ALIASES = {"sixers": "76ers", "cavs": "cavaliers", "mavs": "mavericks", "wolves": "timberwolves"}
TEAMS = [(1, 1), (1, 2)]  # the rows of the line scores
UNNAMED_MATCH = 0.8
LOOK_BACK = 3  # sentences over which "he" or "the rookie" still means the last player named


class Name(NamedTuple):
    """Where a sentence names someone, and the rows (table, row) that it may mean."""

    start: int
    end: int
    rows: list[tuple[int, int]]


class Roster:
    """The players (table 0) and teams (table 1) of a game, found by name."""

    def __init__(self, names: dict[tuple[int, int], str]) -> None:
        self._full = {_key(_without_suffix(name)): row for row, name in names.items() if row[0] == 0}
        self._short: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for row, name in names.items():
            parts = _without_suffix(name).split() or [""]
            for part in {parts[-1], parts[0]}:
                self._short[_key(part)].append(row)

    def find(self, text: str) -> Iterator[Name]:
        found = list(NAME.finditer(text))
        place = 0
        while place < len(found):
            word, following = found[place], found[place + 1 : place + 2]
            if following and following[0].start() - word.end() <= 2:
                both = _key(word[0] + following[0][0])
                if full := process.extractOne(
                    both, self._full.keys(), scorer=fuzz.ratio, score_cutoff=NAME_RATIO
                ):
                    yield Name(word.start(), following[0].end(), [self._full[full[0]]])
                    place += 2
                    continue
            key = _key(word[0])
            if rows := self._short.get(TEAM_ALIASES.get(key, key)):
                yield Name(word.start(), word.end(), rows)
            place += 1


def game_mentions(
    document: Document, insights: pa.Table, texts: Sequence[str], grounded: bool
) -> list[Mention]:
    """A mention for each insight.

    The plain label needs the player's name and the statistic, in digits, in one sentence. The grounded
    label also follows pronouns, and reads number words, shooting lines and team totals.
    """
    fields = ["table", "row", "row_label", "column_label", "value"]
    cells = list(zip(*document.cells.select(fields).to_pydict().values(), strict=True))
    values = {((table, row), statistic): value for table, row, _, statistic, value in cells}
    roster = Roster({(table, row): name for table, row, name, _, _ in cells if grounded or table == 0})
    mentions: dict[tuple[tuple[int, int], str], Mention] = {}
    recent: list[tuple[int, Name]] = []
    for number, text in enumerate(texts):
        names = list(roster.find(text))
        players = [name for name in names if name.rows[0][0] == 0]
        carried = [name for _, name in reversed(recent)] if grounded else []
        for quote in (quotes if grounded else plain_quotes)(text):
            # "The rookie added 12 points" is about the last player named; "44 percent" alone is a team's.
            implied = PRONOUN.search(text) or not (players or "percent" in text[quote.start : quote.end])
            speakers = _speakers(quote, names, carried if implied else []) + [Name(0, 0, TEAMS)] * grounded
            for name, row, figures in _owner(quote, speakers, values):
                mention = _mention(text, quote.start, quote.end, name if name in names else None)
                for statistic in figures:
                    mentions.setdefault((row, statistic), mention)
        for start, end, statistic, pair in margins(text) if grounded else ():
            if sorted(values.get((team, statistic), -1) for team in TEAMS) == pair:
                for team in TEAMS:
                    mentions.setdefault((team, statistic), _mention(text, start, end, None))
        recent = [entry for entry in recent if number - entry[0] < LOOK_BACK]
        recent += [(number, name) for name in reversed(players)]
    focused = (cells[focus] for focus in insights["focus"].to_pylist())
    return [mentions.get(((table, row), statistic), Mention()) for table, row, _, statistic, _ in focused]


def _mention(text: str, start: int, end: int, name: Name | None) -> Mention:
    """`name` is None when the sentence leaves it to be understood."""
    spans = [(start, end, "value")] + ([(name.start, name.end, "header")] if name else [])
    return Mention(1.0, "quoted", 1.0 if name else UNNAMED_MATCH, text, sorted(spans))


def _speakers(quote: Quote, names: list[Name], carried: list[Name]) -> list[Name]:
    """Whom a figure may belong to, likeliest first: the names before it, nearest first, then the others."""
    before = [name for name in reversed(names) if name.start < quote.start]
    return before + [name for name in names if name not in before] + carried


def _owner(
    quote: Quote, speakers: list[Name], values: dict[tuple[tuple[int, int], str], float]
) -> list[tuple[Name, tuple[int, int], dict[str, float]]]:
    """The first speaker whose line has the quoted figures; with "each" or "apiece", all of them."""
    owners = [
        (name, row, figures)
        for name in speakers
        for row in name.rows
        for figures in quote.readings
        if all(values.get((row, statistic)) == value for statistic, value in figures.items())
    ]
    return owners if quote.shared else owners[:1]


def _key(name: str) -> str:
    return NOT_A_LETTER.sub("", name.lower())


def _without_suffix(name: str) -> str:
    return " ".join(part for part in name.split() if _key(part) not in SUFFIXES)
