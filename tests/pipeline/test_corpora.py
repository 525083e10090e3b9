"""The converters of the public releases, on fictional files in their formats."""

import json
import tarfile
from pathlib import Path

import insightrank
from experiments import corpora

GAMES = Path(__file__).parents[2] / "data/raw/sbnation"


def node(row, *children):
    return {"row_index": row, "column_index": 0 if row >= 0 else -1, "children": list(children)}


def sample(source, sentence, *places):
    links = {"quantity_link": {"[ANSWER]": dict.fromkeys(places, 1.0)}}
    return {"table_id": "7_tab1", "table_source": source, "sub_sentence": sentence, "linked_cells": links}


def test_an_archive_of_games_is_unpacked(tmp_path):
    with tarfile.open(tmp_path / "sbnation.tar.bz2", "w:bz2") as archive:
        archive.add(GAMES, "sbnation")
    corpora.games(tmp_path / "sbnation.tar.bz2", tmp_path / "games")
    assert {path.name: path.read_bytes() for path in (tmp_path / "games").iterdir()} == {
        path.name: path.read_bytes() for path in GAMES.iterdir()
    }


def test_a_hitab_table_keeps_its_spans_its_tree_and_the_places_of_its_marks(tmp_path):
    texts = [["", "pupils", ""], ["", "girls", "boys"], ["schools", "150", "130"]]
    table = {
        "title": "pupils <18",
        "texts": [*texts, ["urban", "110", "105"], ["rural", "40", "25"]],
        "merged_regions": [{"first_row": 0, "last_row": 0, "first_column": 1, "last_column": 2}],
        "left_root": node(-1, node(2, node(3), node(4))),
    }
    (tmp_path / "tables/raw").mkdir(parents=True)
    (tmp_path / "tables/raw/7_tab1.json").write_text(json.dumps(table))
    dev = [sample("nsf", "rural schools had 25 boys.", "(4, 2)"), sample("totto", "from wikipedia.")]
    (tmp_path / "dev_samples.jsonl").write_text("\n".join(map(json.dumps, dev)))
    (tmp_path / "test_samples.jsonl").write_text(
        json.dumps(sample("nsf", "rural schools had 25 boys.", "(2, 2)"))
    )
    corpora.reports(tmp_path, tmp_path / "out")
    (mark,) = map(json.loads, (tmp_path / "out/report-marks.jsonl").read_text().splitlines())
    assert mark["cells"] == [{"row": 2, "column": 2}, {"row": 4, "column": 2}]
    cell = (
        insightrank.tables(tmp_path / "out/reports" / mark["document"])
        .query("row == 4 and column == 2")
        .iloc[0]
    )
    assert (cell.title, cell.column_label, list(cell.row_path), cell.value) == (
        "pupils <18",
        "pupils boys",
        ["schools", "rural"],
        25,
    )
