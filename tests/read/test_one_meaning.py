"""A table, a figure and a sentence each mean one thing, wherever they are met."""

import csv
import io
from html import escape
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import insightrank
from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.insights import wording
from insightrank.output.ranking_records import to_records
from insightrank.parse.numbers import parse_number
from insightrank.parse.periods import MONTH_NAMES
from insightrank.parse.quoted_figures import find_figures
from insightrank.parse.scales import parse_scale
from insightrank.parse.totals import is_total
from insightrank.read.cell_records import cell_records, read_tables
from insightrank.read.files import read_bytes
from insightrank.read.records.figures import read_figures

RAW = Path(__file__).parents[2] / "data/raw"
HEADERS = [
    lambda n: str(2015 + n),
    lambda n: f"FY{15 + n}",
    lambda n: f"{2015 + n}/{16 + n}",
    lambda n: MONTH_NAMES[(9 + n) % 12][:3],
    lambda n: f"{MONTH_NAMES[n][:3]}-23",
    lambda n: f"{MONTH_NAMES[n]} 2023",
    lambda n: f"2023-{n + 1:02}",
    lambda n: f"2023-{n + 1:02}-01",
    lambda n: f"Q{n % 4 + 1} {2021 + n // 4}",
    lambda n: f"{2021 + n // 4}Q{n % 4 + 1}",
    lambda n: f"December 31, {2015 + n}",
    lambda n: f"sales_{2015 + n}",
    lambda n: f"Shop {'ABCDEFGH'[n]}",
]
LABELS = [["Tea", "Rye", "Oats", "Malt"], ["Revenue", "Cost of sales", "Gross profit", "Net income"]]
FIGURES = [
    str,
    lambda n: f"{n:,}",
    lambda n: f"${n:,}.50",
    lambda n: f"{n / 100:.1f}%",
    lambda n: f"({n:,})",
    lambda n: f"€{n / 10:.1f}m",
    lambda n: f"{n:,}.25".translate(str.maketrans(",.", ".,")),
    lambda n: f"{1000 + n:,}".replace(",", " "),
]


@st.composite
def tables(draw):
    header, labels, figure = (draw(st.sampled_from(choices)) for choices in (HEADERS, LABELS, FIGURES))
    width, height = draw(st.integers(2, 8)), draw(st.integers(2, 4))
    values = np.random.default_rng(draw(st.integers(0, 99))).integers(3, 9000, (height, width))
    rows = [[label, *map(figure, own.tolist())] for label, own in zip(labels, values, strict=False)]
    if total := draw(st.sampled_from(["", "Total", "Everything"])):
        rows.append([total, *map(figure, values.sum(0).tolist())])
    return [["Item", *map(header, range(width))], *rows]


def saved(rows):
    text, book, workbook = io.StringIO(), openpyxl.Workbook(), io.BytesIO()
    csv.writer(text).writerows(rows)
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(workbook)
    lines = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    page = f"<html><head><meta charset='utf-8'></head><body><table>{lines}</table></body></html>"
    return {"t.csv": text.getvalue().encode(), "t.xlsx": workbook.getvalue(), "t.html": page.encode()}


def meaning(data, name):
    cells = cell_records(read_tables(data, name)).drop_columns(["document", "section"]).to_pylist()
    (document,) = read_bytes(data, name)
    insights = [
        own | {"document": "", "section": ""} for own in to_records(compose(document, BriefSettings(None)))
    ]
    return cells, {own["id"]: (own["description"], own["values"], own["cells"]) for own in insights}


@settings(derandomize=True, max_examples=120, deadline=None)
@given(tables(), st.booleans())
def test_one_table_as_html_csv_and_xlsx_gives_the_same_cells_and_insights(rows, periods_down):
    rows = [list(row) for row in zip(*rows, strict=True)] if periods_down else rows
    as_csv, as_xlsx, as_html = (meaning(data, name) for name, data in saved(rows).items())
    assert as_csv[0]
    assert as_csv == as_xlsx
    assert as_csv == as_html


def test_months_run_on_over_the_turn_of_the_year_in_a_page_with_text():
    page = saved([["Item", "Nov", "Dec", "Jan"], ["Tea", "10", "20", "30"], ["Rye", "5", "4", "9"]])["t.html"]
    told = meaning(page.replace(b"<table>", b"<p>Tea did well, as it has before.</p><table>"), "t.html")[1]
    assert told["change-0-1-3"][0] == "Tea rose 50.0% to 30 in January, from 20 in December."


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.tuples(
        st.sampled_from(["", "-", "(", "$", "€ ", "-$", "$(", "HK$", "usd "]),
        st.from_regex(r"[0-9]{1,4}(?:[,. '][0-9]{1,3}){0,3}(?:e2)?", fullmatch=True),
        st.sampled_from(["", ")", "%", " €", "m", "M", "bn", " million", " kg", "-", "(1)", "*", "²"]),
    ).map("".join),
    st.sampled_from(["point", "comma"]),
)
def test_a_column_reads_each_figure_as_a_cell_does(text, decimal):
    number = parse_number(text, decimal, in_column=True)
    column = read_figures(pa.chunked_array([[text, "none"]]), decimal)
    assert column.values[0] == pytest.approx(
        number.value * (number.scale or 1) if number else np.nan, nan_ok=True
    )
    assert column.units == ([number.unit] if number and number.unit else [])


@pytest.mark.parametrize("text", ["$1.2 billion", "€11m", "$4bn", "£7k", "12.5%", "1,250", "$3 trillion"])
def test_a_sentence_reads_a_figure_as_a_cell_does(text):
    (figure,), number = find_figures(f"it came to {text} in all"), parse_number(text)
    assert figure.value == pytest.approx(number.value * (number.scale or 1))


@pytest.mark.parametrize(
    ("text", "value"), [("12²", 12), ("26, 478", 26478), ("250,000 500,000", None), ("3M", None)]
)
def test_figures_that_could_be_misread(text, value):
    assert (number.value if (number := parse_number(text)) else None) == value


@pytest.mark.parametrize(
    ("label", "total"),
    [
        ("Grand Total", True),
        ("North total", True),
        ("All regions", True),
        ("All other", False),
        ("% of total", False),
        ("Allentown", False),
    ],
)
def test_totals(label, total):
    assert is_total(label) is total


@pytest.mark.parametrize("name", ["sec/alderquist-instruments/10-K_2023-12-31.htm", "reports/report-01.html"])
def test_rewording_the_sentences_moves_no_probability_and_no_place(monkeypatch, name):
    before = insightrank.rank(RAW / name, top=None)
    monkeypatch.setattr(wording, "sentence", lambda text: f"It turns out, in so many words, that {text}")
    after = insightrank.rank(RAW / name, top=None)
    assert (before["description"] != after["description"]).all()
    assert before[["id", "probability", "score"]].equals(after[["id", "probability", "score"]])


@pytest.mark.parametrize(
    ("note", "code"),
    [
        ("(in NT$ millions)", "TWD"),
        ("in millions of Hong Kong dollars", "HKD"),
        ("($ in millions)", "$"),
        ("(in millions of euros)", "EUR"),
        ("in millions, Europe", None),
    ],
)
def test_a_scale_note_names_its_currency_as_a_cell_does(note, code):
    assert parse_scale(note).currency == code


def test_a_page_whose_tables_cannot_be_decoded_is_refused():
    page = "<html><body><table><tr><td><td>2022<td>2023<tr><td>Café<td>1,200<td>1,300</table></body></html>"
    with pytest.raises(insightrank.InputError, match="not UTF-8"):
        read_tables(page.encode("cp1252"), "page.html")
