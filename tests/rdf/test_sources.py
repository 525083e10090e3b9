import json
from pathlib import Path

import pandas as pd
import pytest

import insightrank
from insightrank.errors import InputError
from insightrank.rdf.sources import read_tables

SONG = [["Song", "Note"], ['"Tide" (live)', "a\\b|c\nd"]]
WTQ_CSV = '"Song","Note"\n"\\"Tide\\" (live)","a\\\\b|c\nd"\n'
WTQ_TSV = 'Song\tNote\n"Tide" (live)\ta\\\\b\\pc\\nd\n'


def read(text, name):
    return read_tables(text.encode(), name)


@pytest.mark.parametrize(("name", "text"), [("7.csv", WTQ_CSV), ("7.tsv", WTQ_TSV)])
def test_wikitablequestions_tables_load_with_their_titles(tmp_path, name, text):
    page = tmp_path / "page" / "204-page" / "7.json"
    page.parent.mkdir(parents=True)
    page.write_text('{"title": "Sea songs", "tableIndex": 0}')
    [table] = read(text, str(tmp_path / "csv" / "204-csv" / name))
    assert ([table.header, *table.rows], table.title) == (SONG, "Sea songs")


def test_backslashes_are_escapes_only_where_the_file_needs_them_to_be():
    assert read(WTQ_CSV, "copied.csv")[0].rows == SONG[1:]
    assert read('"Drive","Path"\n"C","\\\\host\\dir\\"\n', "paths.csv")[0].rows == [["C", "\\\\host\\dir\\"]]


def test_wikisql_tables_load_with_their_ids_titles_and_numbers():
    records = [
        {
            "id": "1-77-1",
            "page_title": "Isles",
            "header": ["Isle", "Area"],
            "rows": [["Tolm", 12.5], ["Vey", 3]],
        },
        {
            "id": "1-77-2",
            "types": ["text"],
            "header": ["Isle"],
            "rows": [[None], ["Skarra"]],
            "caption": "Others",
        },
    ]
    first, second = read("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), "dev.tables.jsonl")
    assert (first.origin["table"], first.title, first.rows) == (
        "1-77-1",
        "Isles",
        [["Tolm", "12.5"], ["Vey", "3"]],
    )
    assert (second.title, second.rows) == ("Others", [[""], ["Skarra"]])


def test_html_spans_and_stacked_headers():
    [table] = read(
        "<table><tr><th rowspan=2>Team<th colspan=2>Goals<tr><th>Home<th>Away"
        "<tr><td rowspan=2>Otters<td>31<td>12<tr><td>28<td>9<tr><td>Foxes<td colspan=2>withdrew</table>",
        "page.html",
    )
    assert table.header == ["Team", "Goals Home", "Goals Away"]
    assert table.rows == [["Otters", "31", "12"], ["Otters", "28", "9"], ["Foxes", "withdrew", ""]]


def test_a_row_of_units_joins_the_header():
    [table] = read("Isle,Area,Settled\n,km2,-\nTolm,12.5,1840\nVey,3.1,1902\nSkarra,8.8,1790\n", "isles.csv")
    assert table.header == ["Isle", "Area km2", "Settled"]


def test_a_data_frame():
    frame = pd.DataFrame({"Isle": ["Tolm", "Vey"], "People": [120, None]})
    entries = insightrank.triples(frame, {"People": "Isle"})
    assert entries[0] == {"tripleset": [["Tolm", "People", "120"]], "annotations": [], "row": 0}


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("Team,City\n", "a.csv", "no table with a header and a row"),
        ("<p>Only words.</p>", "a.html", "no table with a header and a row"),
        (
            '{"header": ["A"], "rows": [["1"]]}\n{"header": ["A"], "ro',
            "a.jsonl",
            "line 2 is not a whole JSON",
        ),
        ('{"header": ["A"], "rows": ["1"]}', "a.json", 'table 1 needs a "header" list'),
        ('"insightrank sheet, version 1",x\nParent,\n', "a.csv", "saved without its highlights"),
    ],
)
def test_bad_input_gets_one_line(text, name, message):
    with pytest.raises(InputError, match=message):
        read(text, name)


def test_one_wide_row_among_many_is_refused_before_they_are_padded():
    record = {"header": ["A"], "rows": [["x"] * 2_000, *[[]] * 200_000]}
    with pytest.raises(InputError, match="rows of 2,000 columns, over the limit"):
        read(json.dumps(record), "a.json")


def test_the_samples_csv_and_json_agree():
    sample = Path(__file__).parents[2] / "data" / "raw" / "triples"
    from_csv = insightrank.triples(sample / "stadiums.csv", title="Coastal League grounds")
    from_json = insightrank.triples(sample / "tables.jsonl")[:4]
    assert [entry["tripleset"] for entry in from_csv] == [entry["tripleset"] for entry in from_json]
