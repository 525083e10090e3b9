import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Color, PatternFill

import insightrank
from insightrank.rdf.workbook.align import seems_used

YELLOW = PatternFill("solid", fgColor="FFFF00")
CAPACITY = "Amsterdam ArenA holds 51,859 people."
JOINED = "The ground that opened in 1982 is in Barcelona."
PAIRS = [
    (CAPACITY, [["Amsterdam ArenA", "Capacity", "51,859"]], False),
    (
        JOINED,
        [
            ["Barcelona Dragons", "Stadium", "Mini Estadi"],
            ["Barcelona Dragons", "City", "Barcelona, Spain"],
            ["Mini Estadi", "Opened", "1982"],
        ],
        True,
    ),
]


def annotate(texts, highlights="", fill=YELLOW):
    book = openpyxl.load_workbook("book.xlsx")
    for address, text in texts.items():
        book.active[address] = text
    for address in highlights.split():
        book.active[address].fill = fill
    book.save("book.xlsx")


def pairs(entries):
    return [(e["annotations"][0]["text"], e["tripleset"], e["subtree_was_extended"]) for e in entries]


@pytest.fixture
def book(run, stadiums):
    assert run("sheet", stadiums, "--title", "NFL Europe", "-o", "book.xlsx").status == 0
    return "book.xlsx"


def test_sentences_and_highlights_become_pairs(run, book):
    annotate({"A5": CAPACITY, "A7": JOINED}, "C5 D5 E7 F7")
    result = run("triples", book)
    assert (pairs(result.entries), result.err) == (PAIRS, "")
    assert [entry["highlighted"] for entry in result.entries] == [["Stadium", "Capacity"], ["Opened", "City"]]


def test_an_edited_parent_and_a_highlighted_title_count(run, book):
    annotate({"F3": "[TITLE]", "A7": "NFL Europe played in Barcelona."}, "F7 G7")
    assert run("triples", book).entries[0]["tripleset"] == [["NFL Europe", "City", "Barcelona, Spain"]]


def test_what_does_not_line_up_is_reported_by_sheet_and_row(run, book):
    annotate({"A5": CAPACITY, "A7": JOINED, "D7": None, "A9": "A stray sentence."}, "C6 B7 D7 E7")
    annotate({}, "C5", PatternFill("solid", fgColor=Color(theme=0)))  # white
    result = run("triples", book)
    assert len(result.entries) == 1
    assert result.err.replace("warning: book.xlsx: sheet '1 NFL Europe', ", "").splitlines() == [
        f"row 5: a sentence without highlights: {CAPACITY!r}",
        "row 6: highlights without a sentence (Stadium)",
        "row 7: the highlighted cell under 'Capacity' is empty",
        "row 9: a sentence without highlights: 'A stray sentence.'",
    ]


def test_an_unused_highlight_is_kept_and_doubted(book):
    annotate({"A5": CAPACITY}, "C5 E5")
    with pytest.warns(UserWarning, match="row 5: the sentence does not seem to use '1996' .Opened."):
        assert insightrank.triples(book)[0]["tripleset"] == [["Amsterdam ArenA", "Opened", "1996"]]


def test_an_untouched_workbook_gives_its_tables_rows(run, book, stadiums):
    direct = run("triples", stadiums, "--title", "NFL Europe").entries
    assert [entry["tripleset"] for entry in run("triples", book).entries] == [e["tripleset"] for e in direct]


def test_version_1_still_reads_with_inserted_rows_and_a_hidden_or_added_sheet(run, stadiums):
    book = openpyxl.Workbook()
    book.active.append(["Remember to finish by Friday"])
    sheet = book.create_sheet("isles")
    sheet.sheet_state = "hidden"
    for row in [
        [],
        ["insightrank sheet, version 1"],
        ["Choices", "Isle", "People"],
        ["Parent", None, None, "Isle"],
        ["Sentence", "Isle", None, "People"],
        ["Tolm has 120 people.", "Tolm", None, 120],
    ]:
        sheet.append(row)
    sheet["B6"].fill = sheet["D6"].fill = YELLOW
    book.save("old.xlsx")
    result = run("triples", "old.xlsx")
    assert pairs(result.entries) == [("Tolm has 120 people.", [["Tolm", "People", "120"]], False)]
    assert "sheet 'Sheet' is not a table to annotate" in result.err


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"B3": "Capacity"}, "sheet '1 NFL Europe': the ontology has a cycle"),
        ({"A4": None}, "sheet '1 NFL Europe' has lost the label"),
        ({"A1": "insightrank sheet, version 2"}, "newer insightrank"),
    ],
)
def test_a_broken_sheet_is_named(run, book, texts, message):
    annotate(texts)
    result = run("triples", book)
    assert result.status == 1 and message in result.err


def test_annotations_are_not_overwritten(run, book, stadiums):
    annotate({"A5": CAPACITY})
    before = Path(book).read_bytes()
    assert "may hold annotations" in run("sheet", stadiums, "-o", book).err
    assert Path(book).read_bytes() == before


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_the_workbook_reads_the_same_after_libreoffice_saves_it(run, stadiums, tmp_path):
    Path("odd.csv").write_text("Name,Score,Code,Score\n=1+1,3-2,007,1e5\nAnn Lee,1/2,TRUE,50%\n")
    run("sheet", stadiums, "odd.csv", "--title", "a/b: [c]'", "-o", "book.xlsx")
    annotate({"A5": CAPACITY, "A7": JOINED}, "C5 D5 E7 F7")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "book.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    result = run("triples", "saved/book.xlsx")
    assert (pairs(result.entries), result.err) == (PAIRS, "")
    odd = openpyxl.load_workbook("saved/book.xlsx").worksheets[1]
    assert [(cell.value, cell.data_type) for cell in odd[5][1:5]] == [
        (t, "s") for t in ("=1+1", "3-2", "007", "1e5")
    ]


@pytest.mark.parametrize(
    ("value", "sentence", "used"),
    [
        ("2386", "It enrols 2,386 students.", True),
        ("4", "They came fourth.", True),
        ("Germany", "She is German.", True),
        ("Joël Camathias", "Joel won.", True),
        ("June 15, 1976", "He was born in 1976.", True),
        ("1996", "It opened in 1998.", False),
        ("3", "They won 33 games.", False),
        ("The Netherlands", "The team moved.", False),
    ],
)
def test_whether_a_sentence_uses_a_value(value, sentence, used):
    assert seems_used(value, sentence) is used
