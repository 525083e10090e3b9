"""Score the cells read from PDFs against the inline XBRL tags of the same filings in HTML.

    python -m benchmarks.pdf_key twins PDFS FILINGS [--misses FILE]
    python -m benchmarks.pdf_key printed FILINGS OUT [--part test] [--limit 200] [--misses FILE]

`twins` takes published PDFs. `printed` has Chromium print one tagged filing of each company to OUT, and
keeps those that are there already. Figures are matched and judged as in `benchmarks.answer_key`.
"""

import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson
import pypdfium2
import typer

from benchmarks.answer_key import XBRL_HEADER, filings, judge, match, strip_tags, tagged_facts
from insightrank.evaluation.split import part_of
from insightrank.read.files import read_bytes

AMOUNT = re.compile(r"\d{1,3}(?:,\d{3})+")
TAG = re.compile(r"<[^>]*>")
SHARED = 0.8  # of the amounts in the HTML, that its twin prints too
MEASURES = (
    ("found", "found", "tagged"),
    ("found at the right size", "size", "tagged"),
    ("of those, with the sign as printed", "size and sign", "size"),
    ("of those, with the right period", "size and period", "size"),
    ("of those, with any period", "size and dated", "size"),
)

app = typer.Typer()


def find_twins(pdfs: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each PDF with the filing, of a company whose name starts like the PDF's, that has the same amounts."""
    for pdf in sorted(pdfs.glob("*.pdf")):
        name = pdf.name.partition("_")[0]
        companies = [own for own in folder.iterdir() if _is_named(own.name, name)]
        text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))
        own = set(AMOUNT.findall(text))
        for path in sorted(path for company in companies for path in company.glob("*.htm*")):
            other = set(AMOUNT.findall(TAG.sub(" ", path.read_text(errors="replace"))))
            if len(own & other) > SHARED * len(other):
                yield pdf, path
                break


def _is_named(company: str, name: str) -> bool:
    words = company.split("-")
    return "".join(words).startswith(name) or "".join(word[:1] for word in words).startswith(name)


def is_tagged(path: Path) -> bool:
    return XBRL_HEADER.search(path.read_bytes()) is not None


def print_filings(folder: Path, out: Path, part: str, limit: int) -> list[tuple[Path, Path]]:
    from playwright.sync_api import sync_playwright

    chosen: dict[str, Path] = {}
    for path in filings(folder, "all"):
        company = path.parent.name
        if len(chosen) < limit and company not in chosen and part_of(company) == part and is_tagged(path):
            chosen[company] = path
    pairs = [(out / f"{company}_{path.stem}.pdf", path) for company, path in chosen.items()]
    if missing := [(pdf, path) for pdf, path in pairs if not pdf.exists()]:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_context(offline=True, java_script_enabled=False).new_page()
            for pdf, path in missing:
                page.goto(path.resolve().as_uri(), timeout=0)
                page.pdf(path=pdf, margin=dict.fromkeys(("top", "right", "bottom", "left"), "0.4in"))  # type: ignore[arg-type]
    return pairs


def score(pairs: Sequence[tuple[Path, Path]], misses: Path | None) -> None:
    """Beside the PDFs, their HTML without its tags: what is left when the tables' structure is given."""
    counts: dict[str, Counter[str]] = {"PDF": Counter(), "HTML": Counter()}
    missed = []
    for pdf, html in pairs:
        data = html.read_bytes()
        facts = [fact for fact in tagged_facts(data) if fact.alone]
        for name, content in (("PDF", pdf.read_bytes()), ("HTML", strip_tags(data))):
            cells = next(read_bytes(content, name, with_text=False)).cells.to_pylist()
            for fact, cell in match(facts, cells):
                verdict = judge(fact, cell)
                counts[name].update(verdict)
                counts[name].update(
                    f"size and {own}" for own in verdict if verdict[own] and verdict.get("size")
                )
                if name == "PDF" and (wrong := [own for own, right in verdict.items() if not right]):
                    missed.append({"file": str(pdf), "wrong": wrong, "fact": fact._asdict(), "cell": cell})
    print(f"    PDF    HTML  of {counts['PDF']['tagged']:,} tagged figures in {len(pairs)} filings")
    for label, name, base in MEASURES:
        print(*(f"{own[name] / max(own[base], 1):7.2%}" for own in counts.values()), "", label)
    if misses:
        misses.write_bytes(b"\n".join(map(orjson.dumps, missed)))


@app.command()
def twins(pdfs: Path, folder: Path, misses: Path | None = None) -> None:
    score([(pdf, html) for pdf, html in find_twins(pdfs, folder) if is_tagged(html)], misses)


@app.command()
def printed(
    folder: Path, out: Path, part: str = "test", limit: int = 200, misses: Path | None = None
) -> None:
    score(print_filings(folder, out, part, limit), misses)


if __name__ == "__main__":
    app()
