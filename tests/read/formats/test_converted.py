import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from insightrank.errors import InputError
from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_evidence
from insightrank.read.files import read_file
from insightrank.read.html import converted

REPORTS = Path(__file__).parents[3] / "data/raw/reports"
MARKDOWN = """# Sales by région

Sales in the north rose to 1,200.

| Region | 2023 | 2022 |
|---|---:|---:|
| North | **1,200** | 1,100 |
| South | 800 | 750 |
""".encode()
ARCHIVE = b"""From: <Saved by Blink>
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="edge"

--edge
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<html><head><meta charset=3D"utf-8"></head><body><table><tr><td><td>2023<td>2022<tr><td>R=C3=A9gion<td>1,2=
00<span class=3D"unseen">9</span><td>1,100</table></body></html>
--edge
Content-Type: text/css

.unseen { display: none; }
--edge--
""".replace(b"\n", b"\r\n")


def word(*rows):
    """A .docx with one table. Leading spaces indent a cell."""

    def cell(text):
        indent = f'<w:pPr><w:ind w:left="{100 * (len(text) - len(text.lstrip()))}"/></w:pPr>'
        return f"<w:tc><w:p>{indent}<w:r><w:t>{text.strip()}</w:t></w:r></w:p></w:tc>"

    table = "".join(f"<w:tr>{''.join(map(cell, row.split('|')))}</w:tr>" for row in rows)
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {space}><w:body><w:tbl>{table}</w:tbl></w:body></w:document>"
        )
    return data.getvalue()


def test_word_keeps_the_indents_that_nest_its_rows(fields):
    data = word("|2023|2022", "Pumps||", "  North|1,200|1,100", "  South|800|750", "Spares|300|280")
    assert fields("row_path value page", data)[2:5] == [
        (["Pumps", "South"], 800, None),
        (["Pumps", "South"], 750, None),
        (["Spares"], 300, None),
    ]


@pytest.mark.parametrize("name", ["notes.md", "-"])
def test_markdown_by_its_name_or_from_a_pipe(read, name):
    document = read(MARKDOWN, name)
    assert document.cells["value"].to_pylist() == [1200, 1100, 800, 750]
    assert document.tables["title"].to_pylist() == ["Sales by région"]


@pytest.mark.parametrize(
    "data",
    [
        ARCHIVE,
        ARCHIVE.replace(b"\r\n", b" \r"),
        ARCHIVE.replace(b"=C3=A9", b"=E9").replace(b"utf-8", b"cp1252").replace(b"<head>", b" " * 2000),
    ],
    ids=["as saved", "other line ends", "encoding declared late"],
)
def test_a_saved_page_is_decoded_and_keeps_its_hidden_parts_hidden(fields, data):
    assert fields("row_label value", data, "page.mhtml") == [("Région", 1200), ("Région", 1100)]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (word("a|1")[:-40], "a.docx", "Word file is damaged"),
        (word("a|<"), "a", "Word file is damaged"),
        (word(*["a|1"] * 99), "a.docx", "limit"),
        (b"\xd0\xcf\x11\xe0\0\0", "a.doc", "save it as .docx"),
        (b"Caf\xe9", "a.md", "UTF-8"),
        (ARCHIVE[:-30], "a.mhtml", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(read, monkeypatch, data, name, cause):
    monkeypatch.setattr(converted, "MAX_WORD_BYTES", 5000)
    with pytest.raises(InputError, match=cause):
        read(data, name)


def states(document):
    return find_evidence(document, find_insights(document))["state"].to_pylist()


def has_writer():
    office = shutil.which("soffice")
    return office and any(Path(office).resolve().parent.glob("*swlo*"))


@pytest.mark.skipif(not has_writer(), reason="needs LibreOffice Writer")
@pytest.mark.parametrize("suffix", ["docx", "pdf"])
def test_reports_saved_by_libreoffice_give_the_cells_and_labels_of_their_html(tmp_path, suffix):
    pages = sorted(REPORTS.glob("*.html"))[:8]
    command = ["soffice", f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}", "--headless"]
    options = ["--infilter=HTML (StarWriter)", "--convert-to", suffix, "--outdir", tmp_path]
    subprocess.run([*command, *options, *pages], check=True, capture_output=True)
    for page in pages:
        (html,), (saved,) = read_file(page), read_file(tmp_path / f"{page.stem}.{suffix}")
        assert html.cells.num_rows
        assert saved.cells.drop_columns(["page", "bold"]) == html.cells.drop_columns(["page", "bold"])
        assert states(saved) == states(html)
