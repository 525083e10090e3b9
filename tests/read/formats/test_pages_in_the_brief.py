import json

import pytest
from typer.testing import CliRunner

from insightrank.cli.app import app

COVER = """
UNITED STATES SECURITIES AND EXCHANGE COMMISSION

FORM 10-K

For the fiscal year ended December 31, {year}

{name}

(Exact name of registrant as specified in its charter)
"""
TEXT = """
*Item 7. Management's Discussion and Analysis

Net sales increased 11% to $12.5 million in 2023, because the company sold more pumps to utilities.
"""
INCOME = """
*Consolidated Statements of Operations

(in thousands)

                              Year Ended December 31,
                              ------------------------
                                    {}          {}
Net sales                     $   {}    $   {}
Cost of sales                      {}         {}
Net income                    $    {}    $    {}
"""


@pytest.fixture
def rank(pdf, tmp_path):
    for year, name, figures in (
        (2023, "Quillmoor Works, Inc.", ("12,480", "11,210", "7,310", "6,950", "1,905", "1,760")),
        (2022, "Quillmoor Works, Inc.", ("11,210", "10,050", "6,950", "6,420", "1,760", "1,515")),
        (2021, "Tarnwick Foods Corp.", ("44,100", "43,020", "9,640", "9,270", "3,385", "3,140")),
    ):
        pages = COVER.format(year=year, name=name), TEXT, INCOME.format(year, year - 1, *figures)
        (tmp_path / f"{year}.pdf").write_bytes(pdf(*pages))
    return lambda *options: CliRunner().invoke(app, ["rank", str(tmp_path / "2023.pdf"), *options]).stdout


def test_each_view_gives_the_page_of_a_figure_and_of_its_sentence(rank):
    sales = json.loads(rank("--format", "json"))[0]
    assert (sales["page"], sales["text_page"]) == (3, 2)
    assert "Figure quoted (page 2)" in rank()
    page = rank("--format", "html")
    assert "page 3" in page
    assert "(page 2)</blockquote>" in page


def test_a_filings_brief_names_the_pages_that_have_no_text(pdf, tmp_path):
    figures = "12,480", "11,210", "7,310", "6,950", "1,905", "1,760"
    pages = COVER.format(year=2023, name="Quillmoor Works, Inc."), "", INCOME.format(2023, 2022, *figures)
    (tmp_path / "filing.pdf").write_bytes(pdf(*pages))
    assert "left out: 2" in CliRunner().invoke(app, ["rank", str(tmp_path / "filing.pdf")]).stderr


def test_a_pdf_has_a_history_of_pdfs(rank, tmp_path):
    sales = json.loads(rank("--format", "json", "--history", str(tmp_path)))[0]
    assert sales["figures"] == [10_050_000, 11_210_000, 12_480_000]
