import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import insightrank
from insightrank.read.options import TableOptions
from insightrank.read.sheets.load import read_sheets


@pytest.fixture
def read():
    def read(data, **options):
        data = data.encode() if isinstance(data, str) else data
        return next(read_sheets(data, "table", TableOptions(**options)))

    return read


@pytest.fixture
def workbook():
    def workbook(sheets, style=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        style(book)
        saved = io.BytesIO()
        book.save(saved)
        return saved.getvalue()

    return workbook


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def rank(tmp_path):
    """(the sentences, the notes) of a table saved as CSV."""

    def rank(columns):
        pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
        ranking = insightrank.rank(tmp_path / "table.csv", 10)
        return " ".join(ranking["description"]), " ".join(ranking.attrs["notes"])

    return rank
