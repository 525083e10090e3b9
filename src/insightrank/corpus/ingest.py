"""A folder of raw files to batches of documents."""

from collections import Counter
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pyarrow as pa

from insightrank.corpus.batches import DOCUMENTS, PARTS, Batch, stack
from insightrank.document import Document, Kind
from insightrank.errors import InputError, require
from insightrank.read.files import read_bytes
from insightrank.read.sources import files_below

BATCH_BYTES = 24 * 2**20
BATCH_DOCUMENTS = 50  # larger results are slow to cross a pipe
# The corpus decides whether a page is a filing or a report: an exhibit alone may not look like a filing.
READS_AS = {"filing": ("filing", "report"), "report": ("filing", "report"), "game": ("game",)}


class RawFile(NamedTuple):
    name: str  # below the corpus folder
    content: bytes | OSError


class Ingested(NamedTuple):
    batches: list[Batch]
    unreadable: dict[str, str]  # the reason, by file


def plan_batches(folder: Path) -> list[list[Path]]:
    """The folder's files in a fixed order, in runs of about `BATCH_BYTES`. Hidden files are not data."""
    require(folder.is_dir(), f"{folder} is not a folder; point raw.* in params.yaml at one")
    plan: list[list[Path]] = []
    room = 0
    for path in files_below(folder):
        if room <= 0 or len(plan[-1]) >= BATCH_DOCUMENTS:
            plan.append([])
            room = BATCH_BYTES
        plan[-1].append(path)
        room -= path.stat().st_size
    return plan


def load_files(paths: list[Path], folder: Path) -> list[RawFile]:
    def content(path: Path) -> bytes | OSError:
        try:
            return path.read_bytes()
        except OSError as error:
            return error

    return [RawFile(path.relative_to(folder).as_posix(), content(path)) for path in paths]


def ingest_files(kind: Kind, files: list[RawFile]) -> Ingested:
    documents: list[Document] = []
    unreadable = {}
    for file in files:
        try:
            documents += _read(file, kind)
        except InputError as error:
            unreadable[file.name] = str(error)
    runs = range(0, len(documents), BATCH_DOCUMENTS)
    return Ingested([_batch(documents[start : start + BATCH_DOCUMENTS]) for start in runs], unreadable)


def group_of(document: Document) -> str:
    """What the split keeps together: a game's summaries, a first-level folder, or a loose filing's filer."""
    if document.kind == "game":
        return f"{document.company} {document.period_end or document.name}"
    folder, *below = PurePosixPath(document.name).parts
    if below or document.kind != "filing":
        return folder
    return str(document.cik or document.company.casefold() or document.name)


def _read(file: RawFile, kind: Kind) -> list[Document]:
    if isinstance(file.content, OSError):
        raise InputError(file.content.strerror)
    documents = list(read_bytes(file.content, file.name))
    for document in documents:
        require(document.kind in READS_AS[kind], f"it is a {document.kind}, not a {kind}")
        document.kind, document.grids = kind, []
    return documents


def _batch(documents: list[Document]) -> Batch:
    records = [
        {
            "document": each.name,
            "group": group_of(each),
            "fingerprint": sha256(each.cells["value"].to_numpy().tobytes()).hexdigest()[:16],
            **{name: getattr(each, name) for name in DOCUMENTS.names[3:]},
        }
        for each in documents
    ]
    tables = {part: stack({each.name: getattr(each, part) for each in documents}) for part in PARTS}
    counts = Counter({f"kept/{part}": len(table) for part, table in tables.items()})
    counts["kept/documents"] = len(documents)
    counts["kept/documents with no table"] = sum(not each.cells.num_rows for each in documents)
    for each in documents:
        counts.update({f"dropped/{reason}": count for reason, count in each.dropped.items()})
    return Batch({"documents": pa.Table.from_pylist(records, DOCUMENTS), **tables}, counts)
