"""The one writer of workbooks. It seals each, so that a later run can tell if anyone has worked in it."""

import io
import re
import zipfile
from hashlib import sha256
from pathlib import Path
from typing import Any

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's, for a sheet and a cell
NAME_LENGTH = 31
NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")


class Workbook:
    def __init__(self) -> None:
        import xlsxwriter

        self._saved = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._saved, {"in_memory": True})
        self._formats: dict[tuple[tuple[str, Any], ...], Any] = {}

    def add_sheet(self, number: int | None, title: str) -> Any:
        """An XlsxWriter worksheet, named as far as Excel allows. Give each its own `number`, or one none."""
        name = f"{'' if number is None else number} {NOT_IN_SHEET_NAMES.sub('', title)}"
        return self._book.add_worksheet(name.lstrip()[:NAME_LENGTH].strip())

    def link(self, sheet: Any, row: int, column: int, text: str, target: Any) -> None:
        """A cell of `text` that leads to the sheet `target`."""
        look = self.style(font_color="#2457C5", underline=1)
        sheet.write_url(row, column, f"internal:'{target.name}'!A1", look)
        sheet.write_string(row, column, text, look)

    def style(self, **properties: Any) -> Any:
        key = tuple(properties.items())
        if key not in self._formats:
            self._formats[key] = self._book.add_format(properties)
        return self._formats[key]

    def to_bytes(self) -> bytes:
        self._book.close()
        with zipfile.ZipFile(self._saved, "a") as archive:
            archive.comment = _seal(archive)
        return self._saved.getvalue()


def is_sealed(path: Path) -> bool:
    """Whether `path` is exactly as `Workbook` wrote it. Saving it in any program breaks the seal."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _seal(archive)
    except zipfile.BadZipFile:
        return False


def _seal(archive: zipfile.ZipFile) -> bytes:
    contents = repr([(member.filename, member.CRC) for member in archive.infolist()])
    return f"insightrank {sha256(contents.encode()).hexdigest()}".encode()
