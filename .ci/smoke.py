"""Run each command, format and Python function of the installed package, writing into the current folder.

It imports only what the plain install brings. `.ci/lowest` runs it.
"""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas as pd
import rdflib

import insightrank

ROOT = Path(__file__).resolve().parents[1]
RAW = ROOT / "data/raw"
FILING = RAW / "sec/alderquist-instruments/10-K_2023-12-31.htm"
SALES = RAW / "tables/sales.csv"
STADIUMS = RAW / "triples/stadiums.csv"
COMMAND = shutil.which("insightrank", path=sysconfig.get_path("scripts")) or "insightrank"

ROWS = [
    ["Region", "2022", "2023"],
    ["North", "1,200", "1,500"],
    ["South", "900", "700"],
    ["West", "400", "450"],
]
PROSE = "Sales in the North rose to 1,500 in 2023, as two new stores opened there during the spring."
FIGURES = [1200, 1500, 900, 700, 400, 450]


def run(*arguments: str | Path, expect: str = "", status: int = 0) -> str:
    """Standard output. `expect` must be in it or in standard error, and no library may warn."""
    print("insightrank", *arguments, flush=True)
    done = subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, done.stderr
    assert "Warning:" not in done.stderr and "Traceback" not in done.stderr, done.stderr
    assert expect in done.stdout + done.stderr, done.stdout + done.stderr
    return done.stdout


def write_markdown(path: Path) -> None:
    lines = [f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]]]
    path.write_text("\n".join([PROSE, "", *lines]))


def write_docx(path: Path) -> None:
    def paragraph(text: str) -> str:
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    rows = ["".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in ROWS]
    body = f"{paragraph(PROSE)}<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(path, "w") as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        )


def write_pdf(path: Path) -> None:
    placed = [(50, 740, PROSE)] + [
        (50 + 120 * column, 700 - 14 * row, cell)
        for row, cells in enumerate(ROWS)
        for column, cell in enumerate(cells)
    ]
    stream = "\n".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in placed)
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R "
        "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
        f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n")  # PDFium rebuilds the index


def check_usage() -> None:
    run("--help", expect="triples")
    run("rank", "--help", expect="--history")
    run("rank", expect="FILE", status=2)
    run("fetch", "--help", expect="--identity")


def check_filings() -> None:
    run("rank", FILING, expect="Net income")
    ranked = json.loads(run("rank", FILING, "--history", FILING.parent, "--format", "json"))
    assert all(any(insight[field] for insight in ranked) for field in ("evidence", "previous_state"))
    run("rank", FILING, "--history", FILING.parent, "--format", "html", expect="<svg")
    run("rank", FILING, "--format", "csv", expect="description")
    run("rank", FILING, "--format", "dart", expect="tripleset")
    run("tables", FILING, expect="Net income")
    run("tables", FILING, "-o", "tables.xlsx")
    assert len(openpyxl.load_workbook("tables.xlsx").sheetnames) > 1


def check_other_files() -> None:
    sales = pd.read_csv(SALES, parse_dates=["Date"])
    sales.to_excel("sales.xlsx", index=False, engine="xlsxwriter")
    sales.to_parquet("sales.parquet")
    run("rank", SALES, expect="Sales in the West fell 44.1%")
    run("rank", SALES, "--about", "Units", "--format", "html", expect="<svg")
    assert run("rank", "sales.xlsx", "sales.parquet").count("Sales in the West fell 44.1%") == 2
    run("rank", RAW / "sbnation/test.json", expect="points")
    for name, write in {"a.md": write_markdown, "a.docx": write_docx, "a.pdf": write_pdf}.items():
        write(Path(name))
        run("rank", name, "--format", "json", expect=PROSE)
        assert insightrank.tables(name)["value"].tolist() == FIGURES


def check_triples() -> None:
    triple = '["Harbour Park","Capacity","18,400"]'
    run("triples", STADIUMS, "--save-ontology", "ontology.json", expect=triple)
    run("triples", STADIUMS, "--ontology", "ontology.json", "--format", "xml", expect="Capacity | 18,400")
    graph = rdflib.Graph().parse(data=run("triples", STADIUMS, "--format", "ttl"), format="turtle")
    assert rdflib.Literal("18,400") in graph.objects()
    run("sheet", STADIUMS, "-o", "sheet.xlsx")
    run("triples", "sheet.xlsx", expect=triple)


def check_functions() -> None:
    assert insightrank.rank(FILING, top=5, history=FILING.parent)["rank"].count() == 5
    ranking = insightrank.rank(pd.read_csv(SALES))
    assert ranking["description"].str.contains("West fell 44.1%").any()
    assert "West fell" in ranking._repr_html_()
    accented = insightrank.rank(pd.read_csv(SALES).replace("North", "Nörth"))
    assert "Nörth" in accented["subject"].tolist(), "a label's letters were decomposed"
    assert insightrank.tables(FILING)["value"].notna().all()
    assert len(insightrank.triples(pd.read_csv(STADIUMS))) == 4


if __name__ == "__main__":
    assert not Path(insightrank.__file__).is_relative_to(ROOT / "src"), "this is the checkout, not an install"
    for check in (check_usage, check_filings, check_other_files, check_triples, check_functions):
        check()
