"""`insightrank tables` and `insightrank.tables`."""

import csv
import io
import json
from datetime import date
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
from typer.testing import CliRunner

import insightrank
from insightrank.cli.app import app
from insightrank.document import from_records
from insightrank.output.export import json_lines, to_csv

SAMPLE = Path(__file__).parents[3] / "data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm"


@pytest.fixture
def filing(tmp_path, page, table):
    html = table(
        "(in millions) | Year Ended December 31,>2", " | 2023 | 2022",
        "Sales | $1,200.5 | $(900.0)", "=1+1\x1b[2J | 12.5% | —",
    )  # fmt: skip
    path = tmp_path / "filing.htm"
    path.write_bytes(page("Results: Q/A", html))
    return str(path)


def run(*arguments):
    return CliRunner().invoke(app, ["tables", *arguments])


def test_text_shows_the_table_as_printed(filing):
    output = run(filing).stdout
    assert "Table 0: Results: Q/A (in millions)" in output
    assert ["Sales", "$1,200.5", "$(900.0)"] in [line.split() for line in output.splitlines()]
    assert "\x1b" not in output


def test_json_and_csv_have_the_same_records(filing):
    records = json.loads(run(filing, filing, "--format", "json").stdout)
    rows = list(csv.DictReader(io.StringIO(run(filing, filing, "--format", "csv").stdout)))
    expected = {
        "document": filing, "table": 0, "title": "Results: Q/A", "row": 2, "column": 2, "row_label": "Sales",
        "row_path": ["Sales"], "column_label": "Year Ended December 31, 2022", "text": "$(900.0)",
        "value": -900e6, "scale": 1e6, "unit": "USD", "basis": None, "period_end": "2022-12-31",
        "period_months": 12,
    }  # fmt: skip
    assert records[1].items() >= expected.items()
    assert (len(rows), list(rows[0])) == (8, list(records[0]))
    assert [float(row["value"]) for row in rows] == [record["value"] for record in records]


def test_the_workbook_holds_real_numbers_and_no_formula(filing, tmp_path):
    run(filing, "-o", str(tmp_path / "out.xlsx"))
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["0 Results QA"]
    assert [cell.value for cell in sheet[6]] == ["Sales", 1_200_500_000, -900_000_000]
    assert sheet["B6"].number_format == '"$"#,##0.0,,_);"$"(#,##0.0,,)'
    assert (sheet["A7"].data_type, sheet["B7"].value) == ("s", 0.125)
    assert list(map(str, sheet.merged_cells.ranges)) == ["B4:C4"]


def test_the_workbook_opens_on_an_index_with_the_statements_first(tmp_path):
    run(str(SAMPLE), "-o", str(tmp_path / "out.xlsx"))
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    header, *rows = book.active.rows
    assert (book.active.title, header[1].value) == ("Index", "Title")
    statements = [row[2].value or "" for row in rows]
    assert {"Income statement", "Balance sheet", "Cash flow statement"} == set(statements[:3])
    assert not all(statements)
    assert [row[1].hyperlink.location for row in rows] == [f"'{name}'!A1" for name in book.sheetnames[1:]]
    assert [row[1].value for row in rows] == [sheet["A1"].value for sheet in book.worksheets[1:]]
    assert book.worksheets[1]["A3"].hyperlink.location == "'Index'!A1"


def test_a_title_stays_text_in_the_index(tmp_path, table):
    path, html = tmp_path / "report.html", table(" | 2023 | 2022", "Sales | 12 | 9", "Costs | 7 | 6")
    path.write_text(html.replace("<table>", "<table><caption>=SUM(Results)</caption>"))
    run(str(path), "-o", str(tmp_path / "out.xlsx"))
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx")["Index"]["B2"]
    assert (cell.data_type, cell.value) == ("s", "=SUM(Results)")


def test_a_bad_file_is_named_and_the_others_are_done(filing, tmp_path):
    result = run(str(tmp_path / "missing.htm"), filing, "--format", "json")
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 4)
    assert "missing.htm" in result.stderr


def test_a_file_without_tables_says_so(tmp_path):
    (tmp_path / "note.txt").write_text("Nothing to count here.")
    result = run(str(tmp_path / "note.txt"), "--format", "json")
    assert (json.loads(result.stdout), "no table of figures" in result.stderr) == ([], True)


def test_the_function_gives_a_frame(filing):
    first = insightrank.tables(filing).iloc[0]
    assert (first["value"], first["period_end"], first["period_months"]) == (
        1_200_500_000,
        date(2023, 12, 31),
        12,
    )
    assert first["row_path"] == ["Sales"]


def test_csv_keeps_formulas_as_text():
    texts = ["=1+1", "@SUM(A1)", "+cmd", "-2+3", "-2-3", "- Europe", "\tx", "-1,200.5", "+25%", "--", "a=b"]
    rows = csv.reader(io.StringIO(to_csv(pa.table({"text": texts})).decode()))
    assert [row[0] for row in rows][1:] == ["'" + text for text in texts[:7]] + texts[7:]


def test_json_has_a_record_on_each_line():
    records = pa.table(
        {"text": ['},{"'] * 2500, "map": pa.array([{"a": "b"}] * 2500, pa.map_(pa.string(), pa.string()))}
    )
    assert json.loads(b"[%b]" % json_lines(records)) == [{"text": '},{"', "map": {"a": "b"}}] * 2500
    assert json_lines(records).count(b"\n") == 2499


def test_records_become_the_table_that_arrow_would_build():
    kinds = [pa.int32(), pa.float64(), pa.bool_(), pa.date32(), pa.string(), pa.list_(pa.string())]
    schema = pa.schema(zip("abcdef", kinds, strict=True))
    records = [(-1, 0.5, True, date(1969, 12, 31), "é", ["x", ""]), (None, None, False, None, None, [])]
    assert from_records(records, schema) == pa.table(list(zip(*records, strict=True)), schema=schema)
    assert from_records([], schema) == schema.empty_table()
