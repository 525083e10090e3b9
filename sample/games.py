"""Fictional basketball games in the schema of harvardnlp/boxscore-data."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any, NamedTuple

from sample.filings.books import share_out

SPLITS = {"train": 28, "valid": 6, "test": 6}
TEAMS = {
    "Otters": "Port Ansel",
    "Comets": "Highmarsh",
    "Foxes": "Redwater",
    "Pilots": "Cape Lorn",
    "Miners": "Stonehollow",
    "Herons": "Lake Verity",
    "Owls": "Eastwick Falls",
    "Rams": "Dunmore Ridge",
}
FIRST_NAMES = [
    "Arlo",
    "Bram",
    "Cato",
    "Dario",
    "Emeric",
    "Finn",
    "Goran",
    "Hollis",
    "Ivo",
    "Jory",
    "Kasim",
    "Lucan",
]
SURNAMES = [
    "Ashgrove",
    "Belcastle",
    "Corvane",
    "Dellworth",
    "Eskerly",
    "Farrowby",
    "Galdren",
    "Hathersage",
    "Inglemoor",
    "Jessamy",
    "Kilbrannon",
    "Lothbury",
    "Marrowick",
    "Netherby",
    "Orlovane",
    "Pemberlow",
    "Quillon",
    "Ravensworth",
    "Sallowby",
    "Thornquist",
    "Underhay",
    "Vantreight",
]
POSITIONS = ["F", "F", "C", "G", "G"]
MINUTES = [35, 32, 30, 34, 31, 24, 20, 19, 15, 0]
SMALL_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
# A writer adds these to a player's points from this figure up.
NOTABLE = {"REB": ("rebounds", 7), "AST": ("assists", 5), "STL": ("steals", 3), "BLK": ("blocks", 3)}
SHOTS = ("FG", "FG3", "FT")


class Side(NamedTuple):
    name: str
    players: dict[str, Counter[str]]

    @property
    def totals(self) -> Counter[str]:
        return sum(self.players.values(), Counter())


def files(random: Random) -> Iterator[tuple[str, bytes]]:
    surnames = random.sample(SURNAMES, len(SURNAMES))
    names = [f"{first} {last}" for first, last in product(FIRST_NAMES, surnames)]
    size = len(MINUTES)
    rosters = {
        team: [names[(place * size + n) * (len(SURNAMES) + 1) % len(names)] for n in range(size)]
        for place, team in enumerate(TEAMS)
    }
    record: Counter[tuple[str, bool]] = Counter()
    day = date(2016, 11, 1)
    for split, count in SPLITS.items():
        games = [_game(rosters, record, day + timedelta(days=n), random) for n in range(count)]
        day += timedelta(days=count)
        lines = ",\n".join(json.dumps(game, separators=(",", ":")) for game in games)
        yield f"{split}.json", f"[{lines}]\n".encode()


def _game(
    rosters: dict[str, list[str]], record: Counter[tuple[str, bool]], day: date, random: Random
) -> dict[str, Any]:
    sides: list[Side] = []
    while len({side.totals["PTS"] for side in sides}) < 2:  # no ties
        sides = [
            Side(team, {name: _play(place, random) for place, name in enumerate(rosters[team])})
            for team in random.sample(list(TEAMS), 2)
        ]
    winner, loser = sorted(sides, key=lambda side: -side.totals["PTS"])
    record.update([(winner.name, True), (loser.name, False)])
    game: dict[str, Any] = {"day": f"{day:%m_%d_%y}", "box_score": _box_score(sides)}
    for prefix, side in zip(("vis", "home"), sides, strict=True):
        line = _line_score(side, random) | {
            "WINS": record[side.name, True],
            "LOSSES": record[side.name, False],
        }
        game |= {f"{prefix}_name": side.name, f"{prefix}_city": TEAMS[side.name]}
        game[f"{prefix}_line"] = {f"TEAM-{key}": str(value) for key, value in line.items()}
    opening = (
        f"The {TEAMS[winner.name]} {winner.name} {random.choice(['defeated', 'beat', 'held off'])} the "
        f"{TEAMS[loser.name]} {loser.name} {winner.totals['PTS']} - {loser.totals['PTS']} on {day:%A} ."
    )
    paragraphs = [opening, _recap(winner, random), _recap(loser, random)]
    return game | {"summary": " *NEWPARAGRAPH* ".join(paragraphs).split()}


def _play(place: int, random: Random) -> Counter[str]:
    def count(trials: int, chance: float) -> int:
        return sum(random.random() < chance for _ in range(trials))

    minutes = MINUTES[place] and MINUTES[place] + random.randint(-4, 4)
    big, guard = place in (1, 2, 6), place in (3, 4, 5)
    rates = {
        "FG2A": random.uniform(0.1, 0.4),
        "FG3A": 0.03 if big else 0.13,
        "FTA": 0.1,
        "STL": 0.035,
        "TO": 0.06,
        "OREB": 0.08 if big else 0.02,
        "DREB": 0.22 if big else 0.1,
        "AST": 0.17 if guard else 0.06,
        "BLK": 0.05 if big else 0.01,
    }
    line = Counter({key: count(minutes, rate) for key, rate in rates.items()})
    twos, threes, free = count(line["FG2A"], 0.5), count(line["FG3A"], 0.36), count(line["FTA"], 0.77)
    line.update(MIN=minutes, PF=count(min(minutes, 6), 0.35), FGM=twos + threes, FG3M=threes, FTM=free)
    line.update(
        PTS=2 * twos + 3 * threes + free, REB=line["OREB"] + line["DREB"], FGA=line.pop("FG2A") + line["FG3A"]
    )
    return line


def _percentages(line: Counter[str]) -> dict[str, int]:
    return {f"{shot}_PCT": round(100 * line[f"{shot}M"] / max(line[f"{shot}A"], 1)) for shot in SHOTS}


def _box_score(sides: list[Side]) -> dict[str, dict[str, str]]:
    rows = [
        {
            "PLAYER_NAME": name,
            "FIRST_NAME": name.split()[0],
            "SECOND_NAME": name.split()[1],
            "TEAM_CITY": TEAMS[side.name],
            "START_POSITION": POSITIONS[place] if place < len(POSITIONS) else "N/A",
            **{
                key: str(value) if line["MIN"] else "N/A"
                for key, value in {**line, **_percentages(line)}.items()
            },
        }
        for side in sides
        for place, (name, line) in enumerate(side.players.items())
    ]
    return {key: {str(number): row[key] for number, row in enumerate(rows)} for key in rows[0]}


def _line_score(side: Side, random: Random) -> dict[str, int | str]:
    totals = side.totals
    quarters = share_out(totals["PTS"], {f"PTS_QTR{n}": random.uniform(0.75, 1.25) for n in range(1, 5)})
    figures = {key: totals[key] for key in ("PTS", "REB", "AST")} | {"TOV": totals["TO"]}
    return {"NAME": side.name, "CITY": TEAMS[side.name], **figures, **quarters, **_percentages(totals)}


def _recap(side: Side, random: Random) -> str:
    def spell(number: int) -> str:
        return SMALL_NUMBERS[number] if number < len(SMALL_NUMBERS) else str(number)

    best = sorted(side.players.items(), key=lambda item: -item[1]["PTS"] - item[1]["REB"] / 3)
    sentences = []
    for place, (name, line) in enumerate(best[: random.randint(2, 4)]):
        points = f"{spell(line['PTS'])} points"
        if random.random() < 0.4:
            points += f" ( {line['FGM']} - {line['FGA']} FG )"
        extras = [
            f"{spell(line[key])} {word}" for key, (word, least) in NOTABLE.items() if line[key] >= least
        ]
        figures = " and ".join(filter(None, [" , ".join([points, *extras[:-1]]), *extras[-1:]]))
        verb = (
            random.choice(["added", "finished with", "chipped in"]) if place else f"led the {side.name} with"
        )
        ending = random.choice([f"in {line['MIN']} minutes", "on the night", "over the course of the game"])
        sentences.append(f"{name} {verb} {figures} {ending} .")
    return " ".join(sentences)
