"""XLSB. No free program writes it, so the workbook is put together here, and LibreOffice checks it."""

import shutil
import subprocess
import zipfile
from struct import pack

import pytest

import insightrank

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PLAIN, PERCENT, EUROS, INDENTED, BOLD = range(5)
ROWS = [
    [("Item", PLAIN), ("Year", PLAIN)],
    [None, ("2022", PLAIN), ("2023", PLAIN)],
    [("Shop", BOLD)],
    [("Takings", INDENTED), (1200, EUROS), (1500, EUROS)],
    [("Returned", INDENTED), (0.25, PERCENT), (0.125, PERCENT)],
]


def record(kind, content=b""):
    def number(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    return number(kind) + number(len(content)) + content


def between(begin, *records, head=None):
    return (
        record(begin, pack("<I", len(records)) if head is None else head)
        + b"".join(records)
        + record(begin + 1)
    )


def text(string):
    return pack("<I", len(string)) + string.encode("utf-16-le")


def styles():
    def style(number_format=0, font=0, indent=0):
        return record(47, pack("<5H2B2H", 0, number_format, font, 0, 0, 0, indent, bool(indent), 63))

    fonts = (record(43, pack("<3H15x", 220, 0, weight) + text("Arial")) for weight in (400, 700))
    return between(
        278,
        between(615, record(44, pack("<H", 164) + text("#,##0 [$€-407]"))),
        between(611, *fonts),
        between(626, style()),
        between(617, style(), style(10), style(164), style(indent=1), style(font=1)),
        head=b"",
    )


def sheet():
    cells = []
    for number, row in enumerate(ROWS):
        cells.append(record(0, pack("<IIH7x", number, 0, 300)))
        for column, (value, style) in ((place, own) for place, own in enumerate(row) if own):
            kind, content = (6, text(value)) if isinstance(value, str) else (5, pack("<d", value))
            cells.append(record(kind, pack("<II", column, style) + content))
    merges = between(177, record(176, pack("<4I", 0, 0, 1, 2)))
    return between(
        129, record(148, pack("<4I", 0, 4, 0, 2)), between(145, *cells, head=b""), merges, head=b""
    )


def relations(**targets):
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'


@pytest.fixture
def workbook(tmp_path):
    sheets = between(143, record(156, pack("<II", 0, 1) + text("worksheet") + text("Shop")), head=b"")
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/>'
        "</Types>",
        "_rels/.rels": relations(officeDocument="xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": relations(worksheet="worksheets/sheet1.bin", styles="styles.bin"),
        "xl/workbook.bin": between(131, sheets, record(157, bytes(26)), head=b""),
        "xl/styles.bin": styles(),
        "xl/worksheets/sheet1.bin": sheet(),
    }
    with zipfile.ZipFile(tmp_path / "shop.xlsb", "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return tmp_path / "shop.xlsb"


def meaning(path):
    return [
        (*own.row_path, own.column_label, own.value, own.unit)
        for own in insightrank.tables(path).itertuples()
    ]


def test_percentages_currencies_indents_and_merges_are_read(workbook):
    assert meaning(workbook) == [
        ("Shop", "Takings", "Year 2022", 1200, "EUR"),
        ("Shop", "Takings", "Year 2023", 1500, "EUR"),
        ("Shop", "Returned", "Year 2022", 25, "percent"),
        ("Shop", "Returned", "Year 2023", 12.5, "percent"),
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_it_means_the_same_when_libreoffice_saves_it_as_xlsx(workbook, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path, workbook]
    subprocess.run(command, check=True, capture_output=True)
    assert meaning(workbook.with_suffix(".xlsx")) == meaning(workbook)
