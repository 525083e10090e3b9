import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from rich.cells import cell_len

import insightrank
from insightrank.output.terminal import sparkline

ROOT = Path(__file__).parents[2]
FIELDS = (
    "document table title id rank score probability type subject filters period_end period_months values "
    "cells focus significance description evidence"
)


def test_json_and_csv_hold_the_same_public_fields(run, annual_report):
    path = annual_report()
    records = json.loads(run(path, "--format", "json")[1])
    rows = list(csv.DictReader(io.StringIO(run(path, "--format", "csv")[1])))
    assert 10 < len(records) == len(rows) <= 25
    assert list(records[0]) == list(rows[0])
    assert set(FIELDS.split()) <= set(records[0])
    revenue = records[0]
    assert (revenue["document"], revenue["period_end"], revenue["period_months"]) == (path, "2023-12-31", 12)
    assert revenue["values"] == [2.5e9, 2.758e9, 3.1e9]
    assert revenue["focus"] == revenue["cells"][-1] == {"row": 2, "column": 1}
    assert revenue["evidence"].startswith("Total revenue increased 12.4%")


def test_the_python_function_gives_what_the_command_does(run, annual_report):
    path = annual_report()
    frame = insightrank.rank(Path(path), top=7)
    assert frame["id"].tolist() == [
        record["id"] for record in json.loads(run(path, "--top", 7, "--format", "json")[1])
    ]


def test_a_data_frame_is_ranked():
    sales = pd.DataFrame(
        {"Brand": ["A", "B", "C"], "2015": [13, 51, 13], "2016": [14, 49, 20], "2017": [20, 60, 23]}
    )
    found = insightrank.rank(sales, top=None)
    assert [13, 14, 20] in found.loc[
        (found["type"] == "trend") & (found["subject"] == "A"), "values"
    ].tolist()


def test_a_game_is_ranked_by_player_and_statistic(run):
    path = next((ROOT / "data/raw/sbnation").glob("test*"))
    records = json.loads(run(path, "--top", 1, "--format", "json")[1])
    assert len({record["document"] for record in records}) == len(records) > 1
    assert all(record["subject"] in record["description"] for record in records)


def test_dart_entries_hold_the_cells_and_both_sentences(run, annual_report):
    (entry,) = json.loads(run(annual_report(), "--top", 1, "--format", "dart")[1])
    assert ["Total revenue", "Year Ended December 31, 2023", "$3,100"] in entry["tripleset"]
    assert [annotation["source"] for annotation in entry["annotations"]] == ["insightrank", "document"]


def test_piped_text_is_plain_and_fits_80_columns(run, annual_report):
    labels = {"Rent \x1b[31m\x9b2J[bold]red": ["900", "100", "80"], "売上高" * 30: ["800", "200", "70"]}
    status, text, _ = run(annual_report(**labels), "--top", 30)
    assert status == 0
    assert "[bold]red" in text
    assert not {"\x1b", "\x9b"} & set(text)
    assert max(map(cell_len, text.splitlines())) == 80


def test_a_terminal_gets_colour_unless_it_is_declined(run, annual_report, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[32mFigure quoted" in run(annual_report())[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run(annual_report())[1]


def test_a_label_that_is_a_formula_stays_text_in_csv(run, annual_report):
    path = annual_report(**{"=SUM(A1:A9) fees": ["900", "100", "80"]})
    rows = [
        row
        for row in csv.DictReader(io.StringIO(run(path, "--all", "--format", "csv")[1]))
        if "SUM" in row["subject"]
    ]
    assert {row[field][:2] for row in rows for field in ("subject", "description")} == {"'="}


def test_a_bad_file_is_named_and_the_others_are_done(run, annual_report, tmp_path):
    status, out, error = run(tmp_path / "missing.htm", annual_report(), "--format", "json", "--top", 10)
    assert (status, len(json.loads(out)), error.count("\n")) == (1, 10, 1)
    assert "missing.htm" in error


@pytest.mark.parametrize(
    "options", [["--top", "0"], ["--top", "3", "--all"], ["--model", "missing.safetensors"]]
)
def test_a_bad_option_gets_one_line(run, annual_report, options):
    status, out, error = run(annual_report(), *options)
    assert (status, out, error.count("\n")) == (1, "", 1)


def test_a_filing_with_nothing_to_compare_says_why(run, write_filing, html_table):
    path = write_filing(html_table("Balance Sheet", ["2023"], {"Cash": ["$5"], "Debt": ["3"]}))
    status, out, error = run(path, "--format", "json")
    assert (status, json.loads(out)) == (0, [])
    assert "two like periods" in error


def test_ranking_a_filing_imports_neither_spacy_nor_the_page(annual_report):
    command = [sys.executable, "-X", "importtime", "-m", "insightrank", "rank", annual_report()]
    finished = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT / "src")
    imported = {line.rpartition("|")[2].strip() for line in finished.stderr.splitlines()}
    assert "insightrank.output.terminal" in imported
    assert not imported & {"spacy", "jinja2", "rdflib", "openpyxl"}


@pytest.mark.parametrize(
    ("values", "bars"),
    [
        ([1, 4, 7], "▂▅█"),
        ([-7, 0], "▁█"),
        ([0, 0], "▁▁"),
        ([-1e308, 1e308], "▁█"),
        (list(range(15)), "▁▂▃▄▅▆▇█"),
    ],
)
def test_sparklines(values, bars):
    assert sparkline(values) == bars
