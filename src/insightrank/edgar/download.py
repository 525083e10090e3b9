"""A filing's file, in the layout that the pipeline reads: `<company>/<form>_<period>_<accession>.htm`."""

import re
from pathlib import Path
from urllib.parse import quote

from insightrank.atomic import replacing
from insightrank.edgar.catalogue import Filing
from insightrank.edgar.client import Client, Missing
from insightrank.read.printed.submission import ENVELOPE, ENVELOPE_BYTES, prints_statements

NOT_IN_NAME = re.compile(r"[^A-Za-z0-9]+")
READABLE = (".htm", ".html", ".txt")
WRAPPERS = ("8-K", "6-K", "40-F")  # forms that only announce their exhibits
EXHIBIT_99 = re.compile(rb"(?i)exhibits?(?:\s|&#?\w{2,5};)+99\b")
# A 10-K that says this may keep its statements and discussion in an exhibit.
POINTS_TO_EXHIBIT = re.compile(
    rb"(?i)exhibit(?:\s|&\w{2,5};|&#\w{2,4};)+13\b|annual\s+report\s+to\s+(?:its\s+)?s(?:hare|tock)"
)


def company_folder(out: Path, company: str) -> Path:
    return out / (NOT_IN_NAME.sub("-", company).strip("-").lower()[:48] or "unnamed")


def already_saved(folder: Path, accession: str, whole: bool) -> Path | None:
    """Files are written whole or not at all. A main document does not do where the `whole` is needed."""
    return next((path for path in _saved(folder, accession) if not whole or _is_submission(path)), None)


def _saved(folder: Path, accession: str) -> list[Path]:
    return sorted(folder.glob(f"[!.]*_{accession}.*"))


def _is_submission(path: Path) -> bool:
    with path.open("rb") as file:
        return ENVELOPE.search(file.read(ENVELOPE_BYTES)) is not None


def download(client: Client, filing: Filing, folder: Path, exhibits: bool = False) -> Path:
    """Save the main document; or the whole submission, where that is needed or asked for with `exhibits`.

    The submission takes the place of a main document that was saved earlier, which it holds.
    """
    exhibits = exhibits or filing.form.startswith(WRAPPERS)
    if saved := already_saved(folder, filing.accession, exhibits):
        return saved
    filer = f"/Archives/edgar/data/{filing.cik}"
    archive = f"{filer}/{filing.accession.replace('-', '')}"
    main, whole = None, None
    if filing.document.lower().endswith(READABLE) and not exhibits:
        main = _first(client, f"{archive}/{quote(filing.document, safe='')}")
    if main is None or (filing.form.startswith(("10-K", "20-F")) and _points_to_exhibit(main)):
        whole = _first(client, f"{archive}/{filing.accession}.txt", f"{filer}/{filing.accession}.txt")
    if (content := whole or main) is None:
        raise Missing(f"EDGAR lists {filing.accession}, but has no document for it")
    suffix = ".txt" if whole or filing.document.lower().endswith(".txt") else ".htm"
    form = NOT_IN_NAME.sub("-", filing.form)
    path = folder / f"{form}_{filing.period or filing.filed}_{filing.accession}{suffix}"
    with replacing(path) as partial:
        partial.write_bytes(content)
    for earlier in _saved(folder, filing.accession):
        if earlier.stem == path.stem and earlier.suffix == ".htm" != path.suffix:
            earlier.unlink()
    return path


def _points_to_exhibit(main: bytes) -> bool:
    return bool(POINTS_TO_EXHIBIT.search(main) or (EXHIBIT_99.search(main) and not prints_statements(main)))


def _first(client: Client, *paths: str) -> bytes | None:
    for path in paths:
        try:
            return client.get("www", path)
        except Missing:
            continue
    return None
