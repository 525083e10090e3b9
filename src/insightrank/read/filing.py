"""A filing or another printed report, in HTML or plain text, as a document."""

import re

from insightrank.read.cells import from_records, grid_cells
from insightrank.read.cover import read_cover
from insightrank.read.document import PARAGRAPHS, Document
from insightrank.read.blocks import Block
from insightrank.read.flow import read_flow
from insightrank.read.grid import Grid
from insightrank.read.markup import html_blocks, html_grids
from insightrank.read.plain import text_blocks
from insightrank.read.submission import open_submission

# Plain-text filings have <TABLE> and <CAPTION> tags too, but none of these.
HTML_TAG = re.compile(rb"<(?:!doctype html|html|body|div|p|tr|td|font|h[1-6])[\s>]", re.IGNORECASE)


def read_filing(data: bytes, name: str) -> Document:
    parts, envelope = open_submission(data)
    blocks = [_blocks(part) for part in parts]
    cover = read_cover([block for part in blocks for block in part if isinstance(block, str)], data, envelope)
    flow = read_flow(blocks)
    tables, cells, period_end = grid_cells(flow.grids, flow.contexts, cover.period_end, cover.annual)
    return Document(
        name,
        "filing" if cover.is_filing else "report",
        tables,
        cells,
        from_records(flow.paragraphs, PARAGRAPHS),
        company=cover.company,
        cik=cover.cik,
        form=cover.form,
        period_end=period_end,
        grids=flow.grids,
        dropped=flow.dropped,
    )


def filing_grids(data: bytes) -> list[Grid]:
    """Every table, numeric or not."""
    grids: list[Grid] = []
    for part in open_submission(data)[0]:
        grids += html_grids(part) if HTML_TAG.search(part) else read_flow([_blocks(part)]).grids
    return grids


def _blocks(part: bytes) -> list[Block]:
    return html_blocks(part) if HTML_TAG.search(part) else text_blocks(part.decode("utf-8-sig", "replace"))
