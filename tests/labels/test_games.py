import orjson
import pytest

from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import LabelSettings, label_insights
from insightrank.read.games import read_games
from insightrank.text.sentences import split_sentences

COLUMNS = ["PLAYER_NAME", "TEAM_CITY", "PTS", "REB", "AST", "STL", "FGM", "FGA", "FG3M", "FG3A"]
PLAYERS = [
    ["Dorian Velk", "Alder", 24, 11, 6, 2, 9, 17, 3, 5],
    ["Tobin Marsh Jr.", "Alder", 14, 11, 1, 0, 6, 13, 0, 2],
    ["Ilan Quarry", "Brill", 14, 3, 6, 1, 5, 8, 1, 4],
]


def quoted(summary, method="grounded"):
    """The (name, statistic) pairs that a summary of one fictional game quotes."""
    record = {
        "home_name": "Otters",
        "home_city": "Alder",
        "vis_name": "Kites",
        "vis_city": "Brill",
        "home_line": {
            "TEAM-PTS": 97,
            "TEAM-REB": 48,
            "TEAM-FG_PCT": 43,
            "TEAM-PTS_QTR1": 25,
            "TEAM-WINS": 4,
            "TEAM-LOSSES": 1,
        },
        "vis_line": {"TEAM-PTS": 85, "TEAM-REB": 40, "TEAM-FG3_PCT": 43, "TEAM-PTS_QTR1": 22},
        "box_score": {
            name: {str(row): str(line[place]) for row, line in enumerate(PLAYERS)}
            for place, name in enumerate(COLUMNS)
        },
        "summary": summary,
    }
    [game] = read_games(orjson.dumps([record]), "games.json")
    insights = find_insights(game)
    labels = label_insights(game, insights, split_sentences(game)[0], LabelSettings(method))
    cells = game.cells.take(insights["focus"]).filter(labels["label"].cast("bool")).to_pylist()
    return {(cell["row_label"].split()[0], cell["column_label"]) for cell in cells}


@pytest.mark.parametrize("method", ["grounded", "similarity"])
def test_each_statistic_goes_to_the_player_it_follows(method):
    summary = "Velk had 24 points, while Marsh added 14 points and 11 rebounds."
    assert quoted(summary, method) == {("Dorian", "points"), ("Tobin", "points"), ("Tobin", "rebounds")}


@pytest.mark.parametrize("method", ["grounded", "similarity"])
def test_a_misspelt_name_and_a_wrong_figure(method):
    assert quoted("Dorien Velck's 24-point night came with 12 rebounds.", method) == {("Dorian", "points")}


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        (
            "Velk starred. He added six assists and a pair of steals.",
            {("Dorian", "assists"), ("Dorian", "steals")},
        ),
        ("Quarry and Marsh scored 14 apiece.", {("Ilan", "points"), ("Tobin", "points")}),
        ("Marsh went 6-of-13.", {("Tobin", "field goals made"), ("Tobin", "field goals attempted")}),
        ("Velk (3-5 3Pt) sat.", {("Dorian", "three-pointers made"), ("Dorian", "three-pointers attempted")}),
        ("The Otters (4-1) rest.", {("Otters", "wins"), ("Otters", "losses")}),
        ("The hosts won, 97-85.", {("Otters", "points"), ("Kites", "points")}),
        ("They won the boards 48-40.", {("Otters", "rebounds"), ("Kites", "rebounds")}),
        (
            "It was 25-22 after a quarter.",
            {("Otters", "first-quarter points"), ("Kites", "first-quarter points")},
        ),
        ("Brill shot 43 percent from deep.", {("Kites", "three-point percentage")}),
    ],
)
def test_what_only_the_grounded_label_reads(summary, expected):
    assert quoted(summary) == expected
    assert quoted(summary, "similarity") == set()


@pytest.mark.parametrize(
    "summary",
    [
        "Velk is averaging 24 points.",
        "Velk has 11 rebounds over his last two games.",
        "Nobody had 24 points.",
    ],
)
def test_other_games_and_nobodys_figures_are_not_quotations(summary):
    assert quoted(summary) == set()
