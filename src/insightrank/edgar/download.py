"""A filing's file, in the layout that the pipeline reads: `<company>/<form>_<period>_<accession>.htm`."""

import re
from pathlib import Path
from urllib.parse import quote

from insightrank.atomic import replacing
from insightrank.edgar.catalogue import Filing
from insightrank.edgar.client import Client, Missing

NOT_IN_NAME = re.compile(r"[^A-Za-z0-9]+")
READABLE = (".htm", ".html", ".txt")
# A 10-K that says this may keep its statements and discussion in an exhibit.
POINTS_TO_EXHIBIT = re.compile(
    rb"(?i)exhibit(?:\s|&\w{2,5};|&#\w{2,4};)+13\b|annual\s+report\s+to\s+(?:its\s+)?s(?:hare|tock)"
)


def company_folder(out: Path, company: str) -> Path:
    return out / (NOT_IN_NAME.sub("-", company).strip("-").lower()[:48] or "unnamed")


def already_saved(folder: Path, accession: str) -> Path | None:
    """Files are written whole or not at all, so one that is there is complete."""
    return next(folder.glob(f"[!.]*_{accession}.*"), None)


def download(client: Client, filing: Filing, folder: Path, exhibits: bool = False) -> Path:
    """Save the main document; or the whole submission, where that is needed or asked for with `exhibits`."""
    if saved := already_saved(folder, filing.accession):
        return saved
    filer = f"/Archives/edgar/data/{filing.cik}"
    archive = f"{filer}/{filing.accession.replace('-', '')}"
    main, whole = None, None
    exhibits = exhibits or filing.form.startswith("8-K")  # an 8-K only announces its earnings release
    if filing.document.lower().endswith(READABLE) and not exhibits:
        main = _first(client, f"{archive}/{quote(filing.document, safe='')}")
    if main is None or (filing.form.startswith("10-K") and POINTS_TO_EXHIBIT.search(main)):
        whole = _first(client, f"{archive}/{filing.accession}.txt", f"{filer}/{filing.accession}.txt")
    if (content := whole or main) is None:
        raise Missing(f"EDGAR lists {filing.accession}, but has no document for it")
    suffix = ".txt" if whole or filing.document.lower().endswith(".txt") else ".htm"
    form = NOT_IN_NAME.sub("-", filing.form)
    path = folder / f"{form}_{filing.period or filing.filed}_{filing.accession}{suffix}"
    with replacing(path) as partial:
        partial.write_bytes(content)
    return path


def _first(client: Client, *paths: str) -> bytes | None:
    for path in paths:
        try:
            return client.get("www", path)
        except Missing:
            continue
    return None
