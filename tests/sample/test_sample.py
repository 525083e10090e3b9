import gzip
from pathlib import Path
from random import Random

import pytest

from sample.__main__ import generate
from sample.filings import bank, maker
from sample.filings.books import QUARTERS, Period
from sample.filings.companies import COMPANIES

RAW = Path(__file__).parents[2] / "data" / "raw"


def content(name, data):
    """Builds of zlib compress differently, so gzipped files are compared unpacked."""
    return gzip.decompress(data) if name.endswith(".gz") else data


def test_the_committed_files_are_what_the_generator_writes():
    files = dict(generate())
    stale = [name for name in files if content(name, files[name]) != content(name, (RAW / name).read_bytes())]
    assert len(files) > 60
    assert stale == [], "run `python -m sample`"


def test_another_seed_gives_other_figures():
    assert next(generate(seed=1)) != next(generate(seed=2))


@pytest.mark.parametrize("company", COMPANIES, ids=lambda company: company.slug)
def test_the_books_balance_and_hold_a_jump_in_debt(company):
    books = (bank if company.is_bank else maker).keep_books(company, Random(0))
    assert all(quarter["assets"] == quarter["liabilities_and_equity"] for quarter in books.quarters)
    year = Period(QUARTERS - 1)
    assert books.value("opening_cash", year) + books.value("cash_change", year) == books.value(
        "closing_cash", year
    )
    assert books.value("debt", Period(year.last, 0)) > 1.8 * books.value("debt", Period(year.last - 4, 0))


def test_no_paragraph_mentions_the_debt():
    paragraphs = [
        line
        for path in RAW.glob("sec/*/*.htm")
        for line in path.read_text().splitlines()
        if line.startswith("<p>")
    ]
    assert len(paragraphs) > 100
    assert [line for line in paragraphs if "debt" in line.lower() or "borrow" in line.lower()] == []
