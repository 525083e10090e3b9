"""Text, sections, titles, envelopes and plain-text filings."""

import gzip
from datetime import date

import pytest

from insightrank.read.files import bytes_grids, read_bytes

SALES = (" | 2023 | 2022", "Sales | $1,200 | $900")

PLAIN = b"""<SEC-DOCUMENT>
COMPANY CONFORMED NAME: OLD MILL CO
CENTRAL INDEX KEY: 0000000042
CONFORMED PERIOD OF REPORT: 19971231
<DOCUMENT>
<TYPE>10-K
<TEXT>
     Sales of flour rose because the second mill ran for the whole of the year, and
<PAGE>
                                    7

prices held firm.

                        CONSOLIDATED STATEMENTS OF INCOME
                                 (In thousands)
<TABLE>
<CAPTION>
                                          Years Ended December 31,
                                          ------------------------
                                             1997          1996
                                          ---------     ---------
<S>                                       <C>           <C>
Net sales ..............................  $  12,500     $  11,000
Interest on the notes and
  other debt ...........................       (300)           --
                                          ---------     ---------
Earnings per share .....................  $    1.25     $     .98
</TABLE>
</TEXT>
</DOCUMENT>
"""


def texts(document):
    return document.paragraphs["text"].to_pylist()


def test_the_cover_names_the_filer(read):
    document = read(
        "<div style='display:none'><ix:nonNumeric name='dei:EntityCentralIndexKey'>0000000042</div>"
    )
    assert (document.kind, document.company, document.cik) == ("filing", "Example Widgets, Inc.", 42)
    assert (document.form, document.period_end) == ("10-K", date(2023, 12, 31))


def test_a_release_is_a_filing_and_other_pages_are_reports(read, table):
    boilerplate = (
        "Our risks are many, and are set out " * 2
        + "for the Securities and Exchange Commission on Form 10-K."
    )
    release = read("Example Reports First Quarter 2020 Results", boilerplate, form=None)
    assert (release.kind, release.form, release.company) == ("filing", "EX-99.1", "Example")
    assert (
        read("Farm output", "Sales rose in most of the provinces last year.", table(*SALES), form=None).kind
        == "report"
    )


def test_inline_elements_add_no_space(read):
    html = "<p>Rev<span>enue</span> was $<ix:nonFraction>5</ix:nonFraction>&nbsp;million,<br>a\n record.</p>"
    assert texts(read(html, form=None)) == ["Revenue was $5 million, a record."]


def test_hidden_elements_go_and_the_text_after_them_stays(read, table):
    html = "<div>One <i style='DISPLAY: none'>x</i>two<ix:header>y</ix:header><script>z</script> three"
    document = read(html, f"<div hidden style='display:none'>{table(*SALES)}</div>", form=None)
    assert (texts(document), document.cells.num_rows) == (["One two three"], 0)


def test_a_sentence_is_rejoined_across_a_page(read):
    parts = []
    for number in range(1, 8):
        parts += [f"In year {number} the sales of widgets rose because of", f"Example Widgets | {number}"]
        parts += ["Table of Contents", "higher prices."]
    assert (
        texts(read(*parts, form=None))[3] == "In year 4 the sales of widgets rose because of higher prices."
    )


def test_layout_tables_stay_text_and_each_table_is_read_once(read, table):
    bullet = table("• | Sales rose 5% to $1,200.", "(1) | Includes 53 weeks.")
    contents = table("Item 1. | Business | 3", "Item 7. | Discussion | 20")
    document = read(
        f"<table><tr><td><p>Results</p>{bullet}{contents}{table(*SALES)}<p>End.</p></table>", form=None
    )
    assert texts(document)[:3] == ["Results", "• Sales rose 5% to $1,200.", "(1) Includes 53 weeks."]
    assert (texts(document)[-1], document.cells["value"].to_pylist()) == ("End.", [1200, 900])


@pytest.mark.parametrize("header", [[], [SALES[0]]])
def test_a_table_continued_after_a_page_break_is_one_table(read, table, header):
    second = table(*header, "Costs | 700 | 600")
    document = read("Results", "(in millions)", table(*SALES), "41", "<hr>", "Results (continued)", second)
    assert document.tables["title"].to_pylist() == ["Results"]
    assert document.cells["value"].to_pylist()[2:] == [700e6, 600e6]


def test_titles_are_headings_and_sections_are_items_and_notes(read, table):
    document = read(
        "Item 7. Management's Discussion and Analysis", "Net Sales",
        "Sales rose 33% to $1,200, as follows:", table(*SALES),
        "Item 7", "Item 8. Financial Statements", "Note 1 Debt 52",
        "Example Widgets, Inc. Consolidated Statements of Income", "Years ended December 31", table(*SALES),
        "Notes to Consolidated Financial Statements", "1. Segments", "(7) Other Items",
        "Rent is paid monthly.", table(*SALES),
    )  # fmt: skip
    assert [(row["title"], row["section"]) for row in document.tables.to_pylist()] == [
        ("Net Sales", "Item 7. Management's Discussion and Analysis"),
        ("Consolidated Statements of Income", "Financial Statements"),
        ("(7) Other Items", "1. Segments"),
    ]


def test_a_submission_is_its_main_document_and_annual_report(page, table):
    parts = {
        b"10-K": page("Item 7. Discussion", "See Exhibit 13."),
        b"EX-10": page("A contract.", table(" | 2023", "Fee | $5,000"), form=None),
        b"EX-13": page("Results of Operations", "Sales rose.", table(*SALES), form=None),
    }
    data = b"".join(b"<DOCUMENT>\n<TYPE>%b\n<TEXT>%b</TEXT></DOCUMENT>" % part for part in parts.items())
    document = next(read_bytes(gzip.compress(data), "saved-without-a-suffix"))
    assert document.cells["value"].to_pylist() == [1200, 900]
    assert document.paragraphs.to_pylist()[-1]["section"] == "Management's Discussion and Analysis"
    assert "A contract." not in texts(document)


@pytest.mark.parametrize(
    "saved", [lambda data: data, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")]
)
def test_a_plain_text_filing(saved):
    document = next(read_bytes(saved(PLAIN), "old.txt"))
    cells = document.cells.to_pylist()
    assert (document.company, document.cik, document.form) == ("OLD MILL CO", 42, "10-K")
    assert [cell["value"] for cell in cells] == [12.5e6, 11e6, -300e3, 0, 1.25, 0.98]
    assert cells[2]["row_label"] == "Interest on the notes and other debt"
    assert (cells[1]["period_end"], cells[1]["period_months"]) == (date(1996, 12, 31), 12)
    assert document.tables["title"].to_pylist() == ["CONSOLIDATED STATEMENTS OF INCOME"]
    assert texts(document)[0].endswith("of the year, and prices held firm.")


def test_a_fixed_width_table_inside_html(read):
    fixed = PLAIN[PLAIN.index(b"<CAPTION>") + 9 : PLAIN.index(b"</TABLE>")].decode().replace("<", "&lt;")
    assert read(f"<pre>{fixed}</pre>").cells["value"].to_pylist()[:2] == [12500, 11000]


def test_xhtml_with_an_empty_title(table):
    data = f"<?xml version='1.0'?><html><head><title/></head><body>{table(*SALES)}</body></html>".encode()
    assert next(read_bytes(data, "a.htm")).cells.num_rows == 2


def test_every_table_is_a_grid_for_triples(page, table):
    grids = bytes_grids(
        page("<h2>Teams</h2>", table("Team | City", "Owls | Leeds"), table(*SALES), form=None), "a.htm"
    )
    assert (grids[0].title, grids[0].text()) == ("Teams", [["Team", "City"], ["Owls", "Leeds"]])
    assert grids[1].text()[1] == ["Sales", "$1,200", "$900"]


def test_a_long_filing_reads_as_its_parts_do(read, table):
    part = ["Sales", "(in millions)", table(*SALES), "Sales rose. " * 400]
    short, long = read(*part), read(*part * 2200)
    assert long.cells["value"].to_pylist() == short.cells["value"].to_pylist() * 2200
