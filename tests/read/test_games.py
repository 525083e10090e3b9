import bz2
import io
import json
import tarfile
from datetime import date

import pytest

from insightrank.errors import InputError
from insightrank.read import games
from insightrank.read.games import join_tokens, read_games


def game(**changes):
    players = [
        ("Ivo Netherby Jr.", "Redwater", "F", "21", "0", "0"),
        ("Cato Quillon", "Highmarsh", "N/A", "8", "4", "75"),
        ("Finn Jessamy", "Highmarsh", "N/A", "N/A", "N/A", "N/A"),
    ]
    keys = ["PLAYER_NAME", "TEAM_CITY", "START_POSITION", "PTS", "FTA", "FT_PCT"]
    box = {key: {str(n): players[n][place] for n in (2, 0, 1)} for place, key in enumerate(keys)}
    return {
        "vis_name": "Foxes",
        "vis_city": "Redwater",
        "home_name": "Comets",
        "home_city": "Highmarsh",
        "vis_line": {"TEAM-PTS": "21", "TEAM-PTS_QTR1": None},
        "home_line": {"TEAM-PTS": "8", "TEAM-WINS": "3"},
        "day": "02_03_17",
        "box_score": box,
        "summary": ["Foxes", "won", ".", "*NEWPARAGRAPH*", "*NEWPARAGRAPH*", "Comets", "lost", "."],
    } | changes


def read(value):
    return list(read_games(json.dumps(value).encode(), "games.json"))


def archive(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def test_a_game_becomes_a_box_score_line_scores_and_paragraphs():
    [document] = read(game())
    assert (document.name, document.company) == ("games.json#0", "Foxes at Comets")
    assert document.period_end == date(2017, 2, 3)
    assert document.paragraphs["text"].to_pylist() == ["Foxes won.", "Comets lost."]
    cells = document.cells.to_pylist()
    assert [
        (cell["table"], cell["row_path"], cell["series"], cell["value"], cell["bold"]) for cell in cells
    ] == [
        (0, ["Foxes", "Ivo Netherby Jr."], "points", 21, True),
        (0, ["Foxes", "Ivo Netherby Jr."], "free throws attempted", 0, True),
        (0, ["Comets", "Cato Quillon"], "points", 8, False),
        (0, ["Comets", "Cato Quillon"], "free throws attempted", 4, False),
        (0, ["Comets", "Cato Quillon"], "free throw percentage", 75, False),
        (1, ["Foxes"], "points", 21, False),
        (1, ["Comets"], "points", 8, False),
        (1, ["Comets"], "wins", 3, False),
    ]
    for cell in cells:
        assert document.grids[cell["table"]].text()[cell["row"]][cell["column"]] == cell["text"]


@pytest.mark.parametrize(("points", "teams"), [("6", ["Comets", "Foxes"]), ("7", ["Twinton", "Twinton"])])
def test_teams_of_one_city_are_told_apart_by_their_points_or_not_at_all(points, teams):
    box = {
        "PLAYER_NAME": {str(n): f"Player {n}" for n in range(12)},
        "TEAM_CITY": {str(n): "Twinton" for n in range(12)},
        "START_POSITION": {str(n): "N/A" if n % 6 == 5 else "G" for n in range(12)},
        "PTS": {str(n): "1" if n < 6 else "2" for n in range(12)},
    }
    [document] = read(
        game(box_score=box, vis_city="Twinton", home_city="Twinton", home_line={"TEAM-PTS": points})
    )
    assert [row[0] for row in document.grids[0].text()[1:]] == [teams[0]] * 6 + [teams[1]] * 6


def test_a_city_spelled_two_ways_still_names_its_team():
    [document] = read(game(vis_city="RW", home_city=" Highmarsh\u00a0"))
    assert [row[0] for row in document.grids[0].text()[1:]] == ["Foxes", "Comets", "Comets"]


def test_malformed_games_are_counted_and_the_others_keep_their_numbers():
    documents = read([3, game(), game(box_score=[]), game(summary=[1]), game(day=None)])
    assert [(document.name[-2:], document.dropped.total()) for document in documents] == [
        ("#1", 3),
        ("#4", 0),
    ]


def test_an_archive_is_read_in_memory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    one = json.dumps([game()]).encode()
    data = archive({"x/valid.json": one, "../test.json": one, "x/._valid.json": b"\0", "x/README": b"text"})
    assert [document.name for document in read_games(data, "a")] == ["a#0", "a#1"]
    assert list(tmp_path.iterdir()) == [] and not (tmp_path.parent / "test.json").exists()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not valid UTF-8 JSON"),
        (b'[{"home_name": ', "not valid UTF-8 JSON"),
        (b"[]", "it is empty"),
        (b'{"rows": 1}', "has no 'vis_name'"),
        (archive({"a.json": b"[]"})[:40], "not a whole .tar.bz2"),
        (bz2.compress(b"\0" * (3 << 20)), "unpacks to over 1 MB"),
    ],
)
def test_bad_input_gets_one_line(data, message, monkeypatch):
    monkeypatch.setattr(games, "MAX_ARCHIVE_BYTES", 1 << 20)
    with pytest.raises(InputError, match=message):
        list(read_games(data, "x"))


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("25 points ( 10 - of - 14 FG , 3 - 5 3Pt ) .", "25 points (10-of-14 FG, 3-5 3Pt)."),
        ("Dario 's side did n't trail ; the Owls ' did", "Dario's side didn't trail; the Owls' did"),
        ("`` Fine , '' he said -- at .500 and 45 %", "“Fine,” he said — at .500 and 45%"),
    ],
)
def test_tokens_are_joined_as_they_were_written(tokens, text):
    assert join_tokens(tokens.split()) == text
