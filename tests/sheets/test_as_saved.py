"""A spreadsheet as people really save it reads as the clean one does."""

import io
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest
from openpyxl.styles import Alignment

from insightrank.errors import InputError
from insightrank.read.records.listing import with_record_cells
from insightrank.read.sheets.load import read_frame, sheet_grids

HEADER = "date,region,revenue\n"
ROWS = "2023-01-31,North,1234.5\n2023-02-28,Söuth,-20.25\n2023-03-31,North,3000\n2023-03-31,Söuth,7\n"
CLEAN = HEADER + ROWS


def content(document):
    (records,) = document.records
    (region,), (revenue,) = records.dimensions, records.measures
    months = [records.time.labels[code] for code in records.time.codes]
    return months, [region.labels[code] for code in region.codes], revenue.values.tolist(), revenue.summed


EXPECTED = (
    ["January 2023", "February 2023", "March 2023", "March 2023"],
    ["North", "Söuth", "North", "Söuth"],
    [1234.5, -20.25, 3000, 7],
    True,
)
SAVED = {
    "clean": CLEAN,
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR, no final line end": CLEAN.replace("\n", "\r").rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "decimal commas": CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("20.25", "20,25"),
    "spaces in thousands": CLEAN.replace(",", ";")
    .replace("1234.5", "1\u00a0234,5")
    .replace("20.25", "20,25"),
    "currency and brackets": CLEAN.replace("1234.5", '"$1,234.50"').replace("-20.25", "($20.25)"),
    "quote after a space": CLEAN.replace(",1234.5", ', "1,234.5"'),
    "minus sign": CLEAN.replace("-20.25", "−20.25"),
    "trailing minus": CLEAN.replace("-20.25", "20.25-"),
    "multiples and exponents": CLEAN.replace("3000", "3k").replace("1234.5", "1.2345E+03"),
    "title, gaps and notes": f"Sales\n\n{HEADER}\n{ROWS},,\n\nSource: the ledger, 2023\nProvisional\n",
    "export details": f"Exported,2024-01-01\nBy,ledger\n\n{CLEAN}",
    "group names": f"Details,,Values\n{CLEAN}",
    "units row": f"{HEADER},,$\n{ROWS}",
    "total row": f"{CLEAN}Total,,4221.25\n",
    "unlabelled total row": f"{CLEAN},,4221.25\n",
    "subtotals": f"{CLEAN},North Total,4234.5\n,Söuth Total,-13.25\n,Grand Total,4221.25\n",
    "spellings": CLEAN.replace("North,3", " NORTH. ,3").replace("ö", "o\u0308", 1),
    "day first": CLEAN.replace("2023-01-31", "31/01/2023").replace("2023-02-28", "28/02/2023"),
    "month first": CLEAN.replace("2023-01-31", "1/31/23").replace("2023-03-31", '"Mar 31, 2023"'),
    "times": CLEAN.replace("-31,", "-31T23:30:00+01:00,"),
    "serial dates": CLEAN.replace("2023-01-31", "44957")
    .replace("2023-02-28", "44985")
    .replace("2023-03-31", "45016"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_records_as_saved(read, text):
    assert content(read(text)) == EXPECTED


def test_every_container_gives_the_same_records(read, workbook):
    frame = pd.read_csv(io.StringIO(CLEAN), parse_dates=["date"])
    rows = [[], [None, *frame.columns], *([None, *row] for row in frame.itertuples(index=False))]
    assert content(read(workbook({"Notes": [["About"], ["Some words"]], "Data": rows}))) == EXPECTED
    assert content(read(frame.to_parquet())) == EXPECTED
    assert content(read(CLEAN.encode("cp1252"), encoding="cp1252")) == EXPECTED
    for variant in (
        frame,
        frame.set_index(["date", "region"]),
        frame.astype({"region": "category", "revenue": "Float64"}),
        frame.astype(object),
        frame.assign(date=frame["date"].dt.to_period("M"), tags=[[1], [2], [], None]),
        frame.assign(date=frame["date"].dt.tz_localize("Asia/Tokyo")),
    ):
        assert content(read_frame(variant)) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,sales\n01/02/2024,1\n03/02/2024,2\n", "01/02/2024 could have the day or the month first"),
        ("date,sales\n13/02/2024,1\n02/13/2024,2\n", "day first and with the month first"),
        ("item;sales\na;1.234\nb;2.500\n", "'1.234' could have a decimal sign or a thousands sign"),
        (HEADER + ROWS * 5 + "2023-04-30,North,1,250\n", "row 22 has 4 fields where the header has 3"),
        (HEADER + '2023-01-31,"North,1\n' + ROWS, "row 2 opens a quote"),
        (HEADER + '2023-01-31,North,"1\n' + ROWS, "row 2 opens a quote"),
    ],
)
def test_ambiguity_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_options_settle_ambiguity(read):
    text = "date;sales\n01/02/2024;1.234\n01/03/2024;2.500\n"
    (records,) = read(text, date_order="dmy", decimal="comma").records
    assert records.time.ends == [date(2024, 2, 29), date(2024, 3, 31)]
    assert records.measures[0].values.tolist() == [1234, 2500]


def test_text_among_figures_is_blank_and_reported(read):
    (records,) = read(CLEAN.replace("3000", "about 3000") + "2023-03-31,North,#N/A\n").records
    assert np.isnan(records.measures[0].values).tolist() == [False, False, True, False, True]
    assert "revenue: cells such as 'about 3000' are not figures, and count as blank: 1" in records.notes


def test_tables_are_found_under_and_beside_each_other():
    text = (
        "Stock\nitem,count,,town,people\na,1,,Ely,5\nb,2,,Rye,6\nc,3,,Wem,7\nNote: rounded\n"
        "\nPrices\n\nitem,price\na,3\n\nb,4\n"
    )
    stock, towns, prices = sheet_grids(text.encode())
    assert (stock.title, stock.text()) == ("Stock", [["item", "count"], ["a", "1"], ["b", "2"], ["c", "3"]])
    assert towns.text()[:2] == [["town", "people"], ["Ely", "5"]]
    assert (prices.title, prices.text()) == ("Prices", [["item", "price"], ["a", "3"], ["b", "4"]])


def fields(document, *names):
    return [tuple(cell.values()) for cell in document.cells.select(names).to_pylist()]


@pytest.mark.parametrize(
    ("header", "labels", "first_end"),
    [
        ("item,2023-01,2023-02", ["January 2023", "February 2023"], date(2023, 1, 31)),
        ("item,Jan-23,Feb-23", ["January 2023", "February 2023"], date(2023, 1, 31)),
        ("item,2023-01-01,2023-02-01", ["January 2023", "February 2023"], date(2023, 1, 31)),
        ("item,Jan,Feb", ["January", "February"], None),
        (",2023,\nitem,Q1,Q2", ["Q1 2023", "Q2 2023"], None),
        ("item,sales_2022,sales_2023", ["2022", "2023"], None),
    ],
)
def test_periods_across_a_summary(read, header, labels, first_end):
    document = read(f"{header}\nTea,1999,2e3\nRye,4,5\n")
    assert fields(document, "period_label", "value")[:2] == [(labels[0], 1999), (labels[1], 2000)]
    assert document.cells["period_end"][0].as_py() == first_end


def test_a_summary_with_decimal_commas_and_its_labels_last(read):
    document = read("2022;2023;item\n1.200,5;12,5 %;Tea\n4;5;Rye\n")
    assert fields(document, "row_label", "value")[:2] == [("Tea", 1200.5), ("Tea", 12.5)]


def test_a_pivot_table_keeps_both_labels(read):
    document = read("Region,Product,2022,2023\nNorth,Tea,1,2\n,Rye,3,4\nNorth Total,,4,6\nSouth,Tea,5,6\n")
    assert fields(document, "row_path", "total")[::2] == [
        (["North", "Tea"], False),
        (["North", "Rye"], False),
        (["North Total"], True),
        (["South", "Tea"], False),
    ]


def test_a_financial_statement_is_a_filing(read, workbook):
    def style(book):
        sheet = book["Income"]
        sheet.merge_cells("B3:C3")
        sheet["B7"].number_format = sheet["C7"].number_format = "0.0%"
        sheet["A7"].alignment = Alignment(indent=1)
        book["Scratch"].sheet_state = "hidden"

    rows = [
        ["Statements of Operations"],
        ["(in thousands)"],
        [None, "Year ended December 31,"],
        [None, 2023, 2022],
        ["Revenue", 1250, 1010],
        ["Gross profit", 550, 410],
        ["Gross margin", 0.44, 0.406],
        ["Net income", 210, -12],
    ]
    document = read(workbook({"Income": rows, "Scratch": [["a", "b"], ["c", 1]]}, style))
    assert (document.kind, len(document.grids)) == ("filing", 1)
    assert fields(document, "value", "period_end")[::2] == [
        (value, date(2023, 12, 31)) for value in (1_250_000, 550_000, 44, 210_000)
    ]
    assert read("item,2022,2023\nTea,1,2\nRevenue,3,4\n").kind == "spreadsheet"


def test_every_sheet_is_read(read, workbook):
    months = [["month", "sales"], [datetime(2023, 1, 1), 5], [datetime(2023, 2, 1), 6]]
    document = read(workbook({"Months": months, "Items": [["item", 2022, 2023], ["Tea", 1, 2]]}))
    assert document.tables["section"].to_pylist() == ["Months", "Items"]
    assert [records.table for records in document.records] == [0]
    assert fields(document, "table", "value") == [(1, 1), (1, 2)]


def test_records_are_listed_as_cells(read):
    assert with_record_cells(read(CLEAN)).grids[0].text()[1] == ["2023-01-31", "North", "1234.5"]
    cells = fields(with_record_cells(read(CLEAN)), "row", "column", "row_label", "value", "period_end")
    assert cells[:2] == [
        (1, 2, "North", 1234.5, date(2023, 1, 31)),
        (2, 2, "Söuth", -20.25, date(2023, 2, 28)),
    ]


def test_the_date_of_an_export_dates_no_figure(read):
    document = read(
        "Last updated,2022-06-30\n\nland,2019,2020\nWorld,9,8\nHigh income,4,3\nEly,2,1\nRye,5,7\nWem,6,6\n"
    )
    assert fields(document, "period_label", "total")[::2] == [("2019", True)] * 2 + [("2019", False)] * 3


def test_a_columns_scale_holds_for_figures_with_cents(read):
    document = read("player,Pay in thousand U.S. dollars\nAsh,5600.0\nElm,2197.5\nOak,56.25\n")
    assert document.cells["value"].to_pylist() == [5_600_000, 2_197_500, 56_250]


@pytest.mark.parametrize("in_parts", [False, True])
def test_an_empty_column_of_dates_is_skipped(in_parts):
    frame = pd.read_csv(io.StringIO(CLEAN), parse_dates=["date"])
    if in_parts:
        dates = frame.pop("date").dt
        frame = frame.assign(year=dates.year, month=dates.month)
    document = read_frame(frame.assign(cancelled_at=pd.NaT))
    assert content(document) == content(read_frame(frame))
    assert "cancelled_at (empty)" in document.records[0].notes[-1]


@pytest.mark.parametrize("codes", [("USD", "EUR", "GBP"), ("SEK", "NOK", "CHF")])
def test_amounts_in_different_currencies_are_kept_apart(codes):
    frame = pd.DataFrame({"paid in": codes * 20, "sales": 100 + 7.5 * np.arange(60)})
    (currency,) = read_frame(frame).records[0].dimensions
    assert currency.apart
