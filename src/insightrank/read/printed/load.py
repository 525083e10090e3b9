"""A filing or another printed report, in HTML, PDF or plain text, as a document."""

import re
from dataclasses import replace

from insightrank.document import PARAGRAPHS, Document, Grid, from_records
from insightrank.errors import InputError
from insightrank.read.collector import collector_paused
from insightrank.read.html.markup import html_blocks
from insightrank.read.layout.blocks import Block, Paragraph
from insightrank.read.layout.cells import grid_cells
from insightrank.read.layout.typed_figures import NOT_FIGURES, rewrite_typed_figures
from insightrank.read.options import TableOptions
from insightrank.read.placed.blocks import page_blocks
from insightrank.read.printed.cover import Cover, read_cover
from insightrank.read.printed.reading_order import Flow, read_flow
from insightrank.read.printed.submission import open_submission
from insightrank.read.printed.titles import find_title, heading_of
from insightrank.read.text.typed import text_blocks

# Plain-text filings have <TABLE> and <CAPTION> tags too, but none of these.
HTML_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|tr|td|font|h[1-6])[\s>]", re.IGNORECASE)
COLUMN_MARKS = re.compile(rb"<S> +<C>")  # a plain-text table's, also inside a bare <html> wrapper
MARKED_UP_BODY = re.compile(rb"<(?:td|pre)[\s>]", re.IGNORECASE)
PDF_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-")
UNDECODED = "\ufffd"


@collector_paused()
def read_filing(
    data: bytes, name: str, options: TableOptions | None = None, with_text: bool = True
) -> Document:
    flow, cover = read_pages(data)
    if not cover.is_filing and any(
        UNDECODED in box.text for grid in flow.grids for row in grid.rows for box in row
    ):
        raise InputError(
            "has tables that are not UTF-8 text, and declares no other encoding; save it as UTF-8"
        )
    if not cover.is_filing and (strays := sum(map(rewrite_typed_figures, flow.grids))):
        flow.dropped[NOT_FIGURES] += strays
    order = options.date_order if options else None
    tables, cells, is_accounts, period_end = grid_cells(
        flow.grids, flow.contexts, cover.period_end, cover.annual, cover.is_filing, order, cover.currency
    )
    lines = enumerate(flow.paragraphs if with_text or not is_accounts else [])
    return Document(
        name,
        "filing" if is_accounts else "report",
        tables,
        cells,
        from_records([(number, section, *_paragraph(text)) for number, (section, text) in lines], PARAGRAPHS),
        company=cover.company,
        cik=cover.cik,
        form=cover.form,
        period_end=period_end,
        grids=flow.grids,
        dropped=flow.dropped,
        notes=flow.notes,
    )


def _paragraph(text: str) -> tuple[str, str | None, int | None]:
    if isinstance(text, Paragraph):
        return text, text if text.stands_out else heading_of(text), text.page
    return text, heading_of(text), None


def read_pages(data: bytes, first: int | None = None) -> tuple[Flow, Cover]:
    """Of a PDF, only the `first` pages are read if that is given."""
    blocks, envelope, notes = _parts(data, first=first)
    cover = read_cover([block for part in blocks for block in part if isinstance(block, str)], data, envelope)
    return replace(read_flow(blocks), notes=notes), cover


def filing_grids(data: bytes) -> list[Grid]:
    """Every table, numeric or not, titled by its caption or else by the nearest heading."""
    grids = []
    for part in _parts(data, every_table=True)[0]:
        above: list[str] = []
        for block in part:
            if isinstance(block, str):
                above.append(block)
            else:
                block.title = block.title or find_title(above)[0]
                grids.append(block)
                above = []
    return grids


def _parts(
    data: bytes, every_table: bool = False, first: int | None = None
) -> tuple[list[list[Block]], Cover, list[str]]:
    """The blocks of each document in the file, what its envelope says, and notes on what is left out."""
    if PDF_OPENING.match(data):
        from insightrank.read.pdf.load import pdf_pages

        pages, notes = pdf_pages(data, first)
        return [page_blocks(pages)], Cover(), notes
    parts, envelope = open_submission(data)
    return [_blocks(part, every_table) for part in parts], envelope, []


def _blocks(part: bytes, every_table: bool) -> list[Block]:
    if HTML_TAG.search(part) and (MARKED_UP_BODY.search(part) or not COLUMN_MARKS.search(part)):
        return html_blocks(part, every_table)
    return text_blocks(part.decode("utf-8-sig", "replace"))
