"""How each cell of an ODS workbook is shown, and which are merged. calamine gives neither."""

import io
import re
import zipfile
from collections import defaultdict
from itertools import product
from xml.parsers import expat

from insightrank.parse.currencies import format_currency
from insightrank.read.sheets.limits import MAX_COLUMNS, MAX_WORKBOOK_CELLS, check_size
from insightrank.read.sheets.looks import PLAIN, Look, Shown

Attributes = dict[str, str]

LENGTH = re.compile(r"(\d*\.?\d+)(pt|cm|mm|in)")
POINTS_IN = {"pt": 1, "cm": 28.35, "mm": 2.835, "in": 72}
POINTS_AN_INDENT = 10
BOLD = frozenset({"bold", "600", "700", "800", "900"})
CELLS = frozenset({"table:table-cell", "table:covered-table-cell"})


def is_ods(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "content.xml" in archive.namelist()


def ods_looks(data: bytes) -> dict[str, Shown]:
    """By the name of each sheet."""
    reader = _Reader()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in ("styles.xml", "content.xml"):
            if part in archive.namelist():
                reader.read(archive.read(part))
    return reader.sheets


class _Reader:
    """Takes a file's elements in order: the number formats, the styles that use them, and then the cells."""

    def __init__(self) -> None:
        self.sheets: dict[str, Shown] = defaultdict(Shown)
        self.formats: dict[str, str] = defaultdict(str)  # what each prints beside a figure, as Excel would
        self.percentages: set[str] = set()
        self.styles: dict[str, Look] = {}
        self.sheet, self.column_styles = Shown(), list[str]()
        self.name = self.row_style = ""  # `name` is that of the format or style that is being read
        self.row = self.rows = self.column = 0

    def read(self, xml: bytes) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.Parse(xml, True)

    def _start(self, tag: str, given: Attributes) -> None:
        if tag in CELLS:
            self._cell(given)
        elif tag == "table:table-row":
            self.row, self.rows = self.row + self.rows, int(given.get("table:number-rows-repeated", 1))
            self.column, self.row_style = 0, given.get("table:default-cell-style-name", "")
        elif tag == "table:table-column":
            repeats = min(int(given.get("table:number-columns-repeated", 1)), MAX_COLUMNS)
            self.column_styles += [given.get("table:default-cell-style-name", "")] * repeats
        elif tag == "table:table":
            self.sheet, self.column_styles = self.sheets[given.get("table:name", "")], []
            self.row = self.rows = 0
        elif tag.startswith("number:"):
            self._format(tag, given)
        elif tag.startswith("style:"):
            self._style(tag, given)

    def _format(self, tag: str, given: Attributes) -> None:
        if tag.endswith("-style"):
            self.name = given.get("style:name", "")
            self.formats[self.name] = ""
        if tag == "number:percentage-style":
            self.percentages.add(self.name)
        elif tag == "number:text":
            self._add_text('"%s"')
        elif tag == "number:currency-symbol":
            self._add_text(f"[$%s-xx-{given['number:country']}]" if "number:country" in given else "[$%s]")

    def _add_text(self, template: str) -> None:
        """Adds the text of the element that has just begun to the format."""
        parts: list[str] = []

        def end(_tag: str) -> None:
            self.formats[self.name] += template.replace("%s", "".join(parts), 1)
            self.parser.CharacterDataHandler = self.parser.EndElementHandler = None

        self.parser.CharacterDataHandler, self.parser.EndElementHandler = parts.append, end

    def _style(self, tag: str, given: Attributes) -> None:
        if tag in ("style:style", "style:default-style", "style:page-layout"):
            self.name = given.get("style:name", "") if given.get("style:family") == "table-cell" else ""
            look = self.styles.get(given.get("style:parent-style-name", ""), PLAIN)
            if shown := given.get("style:data-style-name"):
                currency = format_currency(self.formats[shown])
                look = look._replace(currency=currency, is_percent=shown in self.percentages)
        elif self.name not in self.styles:
            return
        elif tag == "style:text-properties" and "fo:font-weight" in given:
            look = self.styles[self.name]._replace(bold=given["fo:font-weight"] in BOLD)
        elif tag == "style:paragraph-properties" and (left := LENGTH.match(given.get("fo:margin-left", ""))):
            indent = round(float(left[1]) * POINTS_IN[left[2]] / POINTS_AN_INDENT, 1)
            look = self.styles[self.name]._replace(indent=indent)
        else:
            return
        if self.name:
            self.styles[self.name] = look

    def _cell(self, given: Attributes) -> None:
        left = self.column
        self.column += int(given.get("table:number-columns-repeated", 1))
        if not (kind := given.get("office:value-type")):
            return
        height = int(given.get("table:number-rows-spanned", 1))
        width = int(given.get("table:number-columns-spanned", 1))
        if height * width > 1:
            self.sheet.merges.append(((self.row, left), (self.row + height - 1, left + width - 1)))
        check_size(self.row + self.rows, self.column, MAX_WORKBOOK_CELLS)
        for column in range(left, self.column):
            usual = self.row_style or "".join(self.column_styles[column : column + 1])
            look = self.styles.get(given.get("table:style-name", usual), PLAIN)
            if kind == "percentage":
                look = look._replace(is_percent=True)
            elif kind == "currency" and not look.currency:
                look = look._replace(currency=format_currency(f"[${given.get('office:currency', '')}]"))
            if look != PLAIN:
                self.sheet.looks |= dict.fromkeys(
                    product(range(self.row, self.row + self.rows), [column]), look
                )
