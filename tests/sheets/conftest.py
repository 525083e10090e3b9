import io

import openpyxl
import pytest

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
