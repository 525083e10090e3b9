"""HTML to blocks: paragraphs of text and the grids of tables, in reading order."""

import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from insightrank.read.blocks import Block, is_data
from insightrank.read.grid import Box, Grid
from insightrank.read.layout import align
from insightrank.read.limits import MAX_COLUMNS
from insightrank.read.plain import text_blocks

_BREAK = "\u2029"  # the paragraph separator, which `str.split` treats as a space
_TABLE = "\ufdd0"  # a noncharacter, left where a table was lifted out
_BLOCKS = "p,div,h1,h2,h3,h4,h5,h6,li,dt,dd,hr,center,blockquote,pre,table,caption,section,article"
_HIDDEN = 'script,style,title,template,ix\\:header,[hidden],[style*="display:none" i],[style*="display: none" i]'
_RAISED = 'sup,[style*="super" i],[style*="top:-"]'

EMPTY_RAW_TEXT_TAG = re.compile(rb"<(?:title|script|style)\b[^<>]{0,300}/>", re.IGNORECASE)
MARK = re.compile(r"(?:[(\[]? ?(?:\d\d?\b|[a-zA-Z]\b|[*†‡]) ?[)\]]?[, ]{0,2}){1,5}")
INDENT = re.compile(r"(?:^|;)\s*(padding-left|margin-left|text-indent|padding|margin)\s*:([^;]*)")
LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})([a-z%]*)")
BOLD = re.compile(r"font(?:-weight)?\s*:[^;]{0,40}?(?:bold|\b[6-9]00\b)")
_POINTS = {"px": 0.75, "in": 72.0, "em": 10.0, "cm": 28.0, "mm": 2.8, "%": 5.0, "pc": 12.0}


def html_blocks(data: bytes) -> list[Block]:
    """Paragraphs and tables of figures. A table that only lays out text becomes paragraphs."""
    body = _visible_body(data)
    lifted: list[list[Block]] = []
    for table, rows in _innermost_tables(body):
        boxes = _boxes(rows)
        if is_data(boxes):
            lifted.append([align(boxes, _caption(table))])
            table.replace_with(f"{_TABLE}{len(lifted) - 1}{_TABLE}")
    for node in reversed(body.css("pre")):
        if _TABLE not in (text := node.text()):
            lifted.append(text_blocks(_clean(text).replace("\xa0", " ")))
            node.replace_with(f"{_TABLE}{len(lifted) - 1}{_TABLE}")
    for cell in body.css("td,th"):
        _join_lines(cell)
    for row in body.css("tr"):
        row.insert_child(_BREAK)
    blocks: list[Block] = []
    for number, text in enumerate(_clean(body.text()).split(_TABLE)):
        if number % 2 and text.isdecimal() and len(text) < 9 and int(text) < len(lifted):
            blocks += lifted[int(text)]
            lifted[int(text)] = []
        else:
            blocks += [" ".join(words) for line in text.split(_BREAK) if (words := line.split())]
    return blocks


def html_grids(data: bytes) -> list[Grid]:
    """Every table that holds no other, whether of figures or of words."""
    grids = []
    for table, rows in _innermost_tables(_visible_body(data)):
        boxes = _boxes(rows)
        if is_data(boxes):
            grids.append(align(boxes, _caption(table)))
        elif any(boxes):
            heads = next((number for number, row in enumerate(rows) if row.css_first("td")), 0)
            grids.append(Grid(boxes, _caption(table), heads or 1))
    return grids


def _visible_body(data: bytes) -> LexborNode:
    # XHTML's <title/> would swallow the rest of the page when parsed as HTML.
    if EMPTY_RAW_TEXT_TAG.search(data, 0, 1 << 14):
        data = EMPTY_RAW_TEXT_TAG.sub(b"", data)
    tree = LexborHTMLParser(data, options=LexborDocumentOptions.WO_EVENTS, encoding=True)
    body = tree.body or tree.root
    assert body is not None
    for node in reversed(body.css(_HIDDEN)):
        if node.mem_id != body.mem_id:
            node.decompose()
    for node in reversed(body.css(_RAISED)):
        if node.tag in ("sup", "span", "font") and MARK.fullmatch(node.text().strip()):
            node.decompose()
    for node in body.css("br"):
        node.insert_before(_BREAK if (after := node.next) and after.tag == "br" else " ")
    for node in body.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    return body


def _innermost_tables(body: LexborNode) -> Iterator[tuple[LexborNode, list[LexborNode]]]:
    tables = body.css("table")
    outer = set()
    for inner in body.css("table table"):
        node = inner.parent
        while node is not None and node.tag != "table":
            node = node.parent
        outer.add(node.mem_id if node else 0)
    for table in tables:
        if table.mem_id not in outer:
            yield table, table.css("tr")


def _caption(table: LexborNode) -> str:
    return next((" ".join(node.text().split()) for node in table.iter() if node.tag == "caption"), "")


def _join_lines(cell: LexborNode) -> None:
    """Keep a short cell of a layout table, such as a bullet or "Item 7.", on one line with the next."""
    text = cell.text()
    if len(text) < 200 and _TABLE not in text:
        cell.replace_with(" ".join(text.split()) + " ") if not cell.css_first("table") else None
    else:
        cell.insert_child(" ")


def _clean(text: str) -> str:
    return text.replace("\u200b", "").replace("\ufeff", "").replace("\xad", "")


def _boxes(rows: list[LexborNode]) -> list[list[Box]]:
    grid = []
    held: dict[int, tuple[int, int]] = {}  # a column that a cell from above fills: until which row, how wide
    for number, row in enumerate(rows):
        boxes: list[Box] = []
        column = 0
        for cell in row.iter():
            attributes = cell.attributes
            while held and column in held and held[column][0] > number:
                column += held[column][1]
            span = _span(attributes["colspan"]) if "colspan" in attributes else 1
            row_span = 1
            if "rowspan" in attributes:
                row_span = min(_span(attributes["rowspan"]), len(rows) - number)
                held[column] = number + row_span, span
            printed = cell.text()
            if printed and (text := " ".join((printed if printed.isascii() else _clean(printed)).split())):
                if boxes:
                    boxes.append(Box(column, text, span, row_span))
                else:
                    boxes.append(Box(column, text, span, row_span, *_look(cell, printed)))
            column += span
        grid.append(boxes)
    return grid


@lru_cache(maxsize=256)
def _span(value: str | None) -> int:
    digits = LENGTH.search(value or "")
    return min(max(int(float(digits[1])), 1), MAX_COLUMNS) if digits else 1


def _look(cell: LexborNode, printed: str) -> tuple[float, bool]:
    """The indent, in points, and the weight of a cell's first words."""
    lead = printed[: len(printed) - len(printed.lstrip())]
    indent = 2.5 * (lead.count("\xa0") + 2 * lead.count("\u2002") + 4 * lead.count("\u2003")) if lead else 0.0
    bold = False
    node: LexborNode | None = cell
    while node is not None and node.is_element_node:
        if style := node.attrs.get("style"):
            left, heavy = _style(style)
            indent += left
            bold = bold or heavy
        bold = bold or node.tag in ("b", "strong")
        node = next(node.iter(), None)
    return round(indent), bold


@lru_cache(maxsize=1 << 12)
def _style(style: str) -> tuple[float, bool]:
    style = style.lower()
    lefts = {}
    for name, value in INDENT.findall(style):
        if lengths := LENGTH.findall(value):
            size, unit = lengths[(0, 1, 1, 3)[min(len(lengths), 4) - 1]]
            lefts[name.removesuffix("-left")] = float(size) * _POINTS.get(unit, 1.0)
    return sum(lefts.values()), BOLD.search(style) is not None
