"""Number formats, styles and merges mean the same in XLSX, XLS and ODS.

formats.xls and formats.ods are formats.xlsx as LibreOffice saves it. A hidden sheet comes first.
"""

import io
import zipfile
from pathlib import Path

import pytest

import insightrank
from insightrank.read.sheets.ods_looks import LENGTH
from insightrank.read.sheets.sheet import Style
from insightrank.read.sheets.workbook import read_workbook

CASES = Path(__file__).parent / "cases"
EVERY_KIND = pytest.mark.parametrize("name", ["formats.xlsx", "formats.xls", "formats.ods"])


def rows(sheet):
    return [list(row) for row in zip(*(column.to_pylist() for column in sheet.columns), strict=True)]


def ods(table, styles=""):
    """formats.ods with other contents."""
    saved = io.BytesIO()
    with zipfile.ZipFile(CASES / "formats.ods") as old, zipfile.ZipFile(saved, "w") as new:
        opening = old.read("content.xml").decode().partition("<office:scripts")[0]
        content = (
            f"{opening}<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
            f'<office:spreadsheet><table:table table:name="Rates">{table}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>"
        )
        for name in old.namelist():
            new.writestr(name, content if name == "content.xml" else old.read(name))
    return saved.getvalue()


@EVERY_KIND
def test_percentages_currencies_indents_and_merges(name):
    (sheet,) = read_workbook((CASES / name).read_bytes())
    assert rows(sheet)[3] == ["Tea", "12.5%", "40%", "€100", "€150"]
    assert sheet.styles == {
        (0, 1): Style(column_span=2),
        (0, 3): Style(column_span=2),
        (2, 0): Style(bold=True),
        (3, 0): Style(indent=1),
        (4, 0): Style(indent=1),
    }


@EVERY_KIND
def test_a_percentage_is_no_fraction(name):
    tea = insightrank.tables(CASES / name).query("row_label == 'Tea'")
    assert tea["value"].tolist() == [12.5, 40, 100, 150]
    assert tea["unit"].tolist() == ["percent", "percent", "EUR", "EUR"]


def test_repeated_rows_and_cells_of_ods_keep_their_places():
    table = (
        '<table:table-row table:number-rows-repeated="2">'
        '<table:table-cell office:value-type="percentage" office:value="0.5" '
        'table:number-columns-repeated="2"/>'
        '<table:table-cell office:value-type="float" office:value="0.5"/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="2"/>'
        '<table:table-cell office:value-type="currency" office:currency="GBP" office:value="-3"/>'
        "</table:table-row>"
    )
    *repeated, last = rows(read_workbook(ods(table))[0])
    assert repeated == [["50%", "50%", "0.5"]] * 2
    assert last == ["", "", "-£3"]


def test_a_cell_of_ods_takes_the_style_of_its_column():
    styles = (
        '<number:percentage-style style:name="N1"><number:text>%</number:text></number:percentage-style>'
        '<style:style style:name="ce1" style:family="table-cell" style:data-style-name="N1"/>'
    )
    cell = '<table:table-cell office:value-type="float" office:value="0.25"/>'
    table = (
        '<table:table-column/><table:table-column table:default-cell-style-name="ce1"/>'
        f"<table:table-row>{cell * 2}</table:table-row>"
    )
    assert rows(read_workbook(ods(table, styles))[0]) == [["0.25", "25%"]]


def test_lengths():
    assert [LENGTH.match(own).groups() for own in ("0.353cm", ".1in")] == [("0.353", "cm"), (".1", "in")]


@pytest.mark.parametrize("name", ["formats.xls", "formats.ods"])
def test_a_workbook_that_is_cut_short_is_refused(name):
    with pytest.raises(insightrank.InputError, match="not a readable workbook"):
        read_workbook((CASES / name).read_bytes()[:2000])
