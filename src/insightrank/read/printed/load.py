"""A filing or another printed report, in HTML or plain text, as a document."""

import re

from insightrank.document import PARAGRAPHS, Document, Grid, from_records
from insightrank.errors import InputError
from insightrank.read.collector import collector_paused
from insightrank.read.html.markup import html_blocks
from insightrank.read.layout.blocks import Block
from insightrank.read.layout.cells import grid_cells
from insightrank.read.layout.typed_figures import NOT_FIGURES, rewrite_typed_figures
from insightrank.read.options import TableOptions
from insightrank.read.printed.cover import Cover, read_cover
from insightrank.read.printed.reading_order import Flow, read_flow
from insightrank.read.printed.submission import open_submission
from insightrank.read.printed.titles import find_title, heading_of
from insightrank.read.text.fixed_width import text_blocks

# Plain-text filings have <TABLE> and <CAPTION> tags too, but none of these.
HTML_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|tr|td|font|h[1-6])[\s>]", re.IGNORECASE)
COLUMN_MARKS = re.compile(rb"<S> +<C>")  # a plain-text table's, also inside a bare <html> wrapper
MARKED_UP_BODY = re.compile(rb"<(?:td|pre)[\s>]", re.IGNORECASE)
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
        from_records(
            [(number, section, text, heading_of(text)) for number, (section, text) in lines], PARAGRAPHS
        ),
        company=cover.company,
        cik=cover.cik,
        form=cover.form,
        period_end=period_end,
        grids=flow.grids,
        dropped=flow.dropped,
    )


def read_pages(data: bytes) -> tuple[Flow, Cover]:
    parts, envelope = open_submission(data)
    blocks = [_blocks(part) for part in parts]
    cover = read_cover([block for part in blocks for block in part if isinstance(block, str)], data, envelope)
    return read_flow(blocks), cover


def filing_grids(data: bytes) -> list[Grid]:
    """Every table, numeric or not, titled by its caption or else by the nearest heading."""
    grids = []
    for part in open_submission(data)[0]:
        above: list[str] = []
        for block in _blocks(part, every_table=True):
            if isinstance(block, str):
                above.append(block)
            else:
                block.title = block.title or find_title(above)[0]
                grids.append(block)
                above = []
    return grids


def _blocks(part: bytes, every_table: bool = False) -> list[Block]:
    if HTML_TAG.search(part) and (MARKED_UP_BODY.search(part) or not COLUMN_MARKS.search(part)):
        return html_blocks(part, every_table)
    return text_blocks(part.decode("utf-8-sig", "replace"))
