"""HTML to blocks: paragraphs of text and the grids of tables, in reading order."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from insightrank.document import Box, Grid, Tag, new_box
from insightrank.parse.caches import cached_by_label
from insightrank.read.html.checks import check_markup
from insightrank.read.html.positioned import may_be_positioned, positioned_pages
from insightrank.read.html.xbrl import FACT, Facts, split_header
from insightrank.read.layout.align import align
from insightrank.read.layout.blocks import Block, is_data
from insightrank.read.layout.headers import RAISED_MARK
from insightrank.read.layout.typed_figures import without_continental_figures
from insightrank.read.limits import MAX_SPAN, check_table
from insightrank.read.placed.blocks import page_blocks
from insightrank.read.text.typed import text_blocks

_BREAK = "\u2029"  # the paragraph separator, which `str.split` treats as a space
_LIFTED = "\ufdd0"  # a noncharacter, left where a table was lifted out
_HEAD = 1 << 16  # bytes, within which a style sheet starts
_RARER_BLOCKS = "h1,h2,h3,h4,h5,h6,li,dt,dd,hr,center,blockquote,table,caption,section,article"
_UNSEEN = ("script", "style", "title", "template", "ix:header")
_RAISED = 'sup,span[style*="super" i],font[style*="super" i],span[style*="top:-"],font[style*="top:-"]'

HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
AT_RULE = re.compile(r"/\*.*?\*/|@[^{};]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", re.DOTALL)  # "@media print"
PLAIN_SELECTOR = re.compile(r"\w*[.#][A-Za-z_][\w-]*")
EMPTY_RAW_TEXT_TAG = re.compile(rb"<(?:title|script|style)\b[^<>]{0,300}/>", re.IGNORECASE)
INDENT = re.compile(r"(?:^|;)\s*(padding-left|margin-left|text-indent|padding|margin)\s*:([^;]*)")
LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})([a-z%]*)")
BOLD = re.compile(r"font(?:-weight)?\s*:[^;]{0,40}?(?:bold|\b[6-9]00\b)")
_POINTS = {"px": 0.75, "in": 72.0, "em": 10.0, "cm": 28.0, "mm": 2.8, "%": 5.0, "pc": 12.0}


def html_blocks(data: bytes, every_table: bool = False) -> list[Block]:
    """Paragraphs and tables of figures. A table of words becomes paragraphs, unless `every_table` is set."""
    data, facts = split_header(data)
    seen = check_markup(data)
    body = _visible_body(data, seen)
    tables, tags = _break_lines(body, facts)
    lifted: list[list[Block]] = []

    def lift(node: LexborNode, blocks: list[Block]) -> None:
        node.replace_with(f"{_LIFTED}{len(lifted)}{_LIFTED}")
        lifted.append(blocks)

    for table in _innermost(tables):
        rows = [row for group in table.iter() for row in group.iter() if row.tag == "tr"]
        boxes = _boxes(rows, tags) if every_table else without_continental_figures(_boxes(rows, tags))
        check_table(len(boxes), max(map(len, boxes), default=0))
        if is_data(boxes):
            lift(table, [align(boxes, _caption(table))])
        elif every_table and any(boxes):
            heads = next((number for number, row in enumerate(rows) if row.css_first("td")), 0)
            grid = Grid(boxes, _caption(table), heads or 1)
            check_table(len(boxes), grid.width)
            lift(table, [grid])
        else:
            table.replace_with(_layout_text(rows, boxes))
    for nodes, placed in list(positioned_pages(body, _clean)) if may_be_positioned(data) else ():
        lift(nodes[0], page_blocks([placed]))
        for node in nodes[1:]:
            node.decompose()
    for node in reversed(body.css("pre") if "pr" in seen else []):
        if _LIFTED not in (text := node.text()):
            lift(node, text_blocks(_clean(text).replace("\xa0", " ")))
    for node in body.css(",".join(["p,div,tr", *_present(_RARER_BLOCKS, seen)])):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    blocks: list[Block] = []
    page = _clean(body.text()).replace("\n", " ").replace("\xa0", " ")
    for number, text in enumerate(page.split(_LIFTED)):
        if number % 2 and text.isdecimal() and len(text) < 9 and int(text) < len(lifted):
            blocks += lifted[int(text)]
            lifted[int(text)] = []
        else:
            blocks += [_spaced(line) for line in map(str.strip, text.split(_BREAK)) if line]
    return blocks


def _present(selectors: str, seen: set[str]) -> list[str]:
    """The selectors whose tags may occur. Each one that is tried costs a test of every element."""
    return [selector for selector in selectors.split(",") if selector[:2] in seen]


def _visible_body(data: bytes, seen: set[str]) -> LexborNode:
    """The page without hidden elements and raised footnote marks."""
    # XHTML's <title/> would swallow the rest of the page when parsed as HTML.
    if EMPTY_RAW_TEXT_TAG.search(data, 0, 1 << 14):
        data = EMPTY_RAW_TEXT_TAG.sub(b"", data)
    tree = LexborHTMLParser(data, options=LexborDocumentOptions.WO_EVENTS, encoding=True)
    body = tree.body or tree.root
    assert body is not None
    if "st" in seen and b"<style" in data[:_HEAD].lower() and (by_class := _hiding_selectors(tree)):
        _remove(body.css(by_class), body)
    selectors = _present(",".join([*_UNSEEN, _RAISED]), seen)
    selectors += ['[hidden],[style*="hidden"]'] if b"hidden" in data else []
    matches = body.css(",".join(['[style*="none" i]', *selectors]).replace("ix:", "ix\\:"))
    _remove([node for node in matches if _is_unwanted(node)], body)
    return body


def _break_lines(body: LexborNode, facts: Facts | None) -> tuple[list[LexborNode], dict[int, Tag | None]]:
    """Turn line breaks into text. The same walk finds the tables, and the tags of their cells."""
    tables, tags = [], dict[int, Tag | None]()
    for node in body.css("br,table,table :is(p,div,li)" + ",ix\\:nonfraction" * bool(facts)):
        name = node.tag
        if facts and name == FACT:
            if cell := _cell_of(node):
                tags[cell] = None if cell in tags else facts.tag(node)
        elif name == "table":
            tables.append(node)
        elif name == "br":
            node.insert_before(_BREAK if (after := node.next) and after.tag == "br" else " ")
        elif node.prev is not None:  # only a line after the first needs a break, and most cells hold just one
            node.insert_before(_BREAK)
    return tables, tags


def _cell_of(fact: LexborNode) -> int | None:
    """The table cell that a tagged figure stands in, unless it is inside another tag."""
    node = fact.parent
    while node is not None and (name := node.tag) not in (FACT, "body"):
        if name in ("td", "th"):
            return node.mem_id
        node = node.parent
    return None


def _remove(nodes: list[LexborNode], body: LexborNode) -> None:
    """Once each and last first, so that none is touched after it, or its parent, is destroyed."""
    for node in reversed({node.mem_id: node for node in nodes}.values()):
        if node.tag in ("td", "th") and "visibility" in (node.attrs.get("style") or ""):
            node.inner_html = ""  # an invisible cell keeps its place
        elif node.mem_id != body.mem_id:
            node.decompose()


def _hiding_selectors(tree: LexborHTMLParser) -> str:
    """The classes and ids that the page's own style sheets hide."""
    rules = AT_RULE.sub("", " ".join(node.text() for node in tree.css("style"))).split("}")
    hidden = [names for names, _, style in (rule.partition("{") for rule in rules) if _hides(style)]
    return ",".join(
        name for name in map(str.strip, ",".join(hidden).split(",")) if PLAIN_SELECTOR.fullmatch(name)
    )


def _is_unwanted(node: LexborNode) -> bool:
    attributes, tag = node.attributes, node.tag
    style = attributes.get("style") or ""
    if _hides(style) or tag in _UNSEEN or "hidden" in attributes:
        return True
    raised = tag == "sup" or (tag in ("span", "font") and ("top:-" in style or "super" in style.lower()))
    return raised and RAISED_MARK.fullmatch(node.text().strip()) is not None


@cached_by_label
def _hides(style: str) -> bool:
    return HIDING_STYLE.search(style) is not None


def _innermost(tables: list[LexborNode]) -> list[LexborNode]:
    outer = set()
    for table in tables:
        node = table.parent
        while node is not None and node.tag != "table":
            node = node.parent
        outer.add(node.mem_id if node else 0)
    return [table for table in tables if table.mem_id not in outer]


def _layout_text(rows: list[LexborNode], boxes: list[list[Box]]) -> str:
    """A table of words as a paragraph for each row, which keeps a bullet or "Item 7." with its text.

    A long row may hold paragraphs of its own, and keeps their breaks.
    """
    lines = []
    for row, filled in zip(rows, boxes, strict=True):
        if any(len(box.text) > 200 for box in filled):
            for node in row.css(_RARER_BLOCKS):
                node.insert_before(_BREAK)
                node.insert_after(_BREAK)
            lines.append(" ".join(cell.text().strip() for cell in row.iter() if cell.is_element_node))
        else:
            lines.append(" ".join([box.text for box in filled]))
    return _BREAK.join(["", *lines, ""])


def _caption(table: LexborNode) -> str:
    return next((" ".join(node.text().split()) for node in table.iter() if node.tag == "caption"), "")


def _spaced(line: str) -> str:
    plain = not ("  " in line or "\t" in line or "\r" in line) and (line.isascii() or line.isprintable())
    return line if plain else " ".join(line.split())


def _clean(text: str) -> str:
    return text.replace("\u200b", "").replace("\ufeff", "").replace("\xad", "")


def _boxes(rows: list[LexborNode], tags: dict[int, Tag | None]) -> list[list[Box]]:
    grid = []
    held: dict[int, tuple[int, int]] = {}  # a column that a cell from above fills: until which row, how wide
    for number, row in enumerate(rows):
        boxes: list[Box] = []
        column = 0
        for cell in row.iter():
            attributes = cell.attributes
            while held and column in held and held[column][0] > number:
                column += held[column][1]
            span = row_span = 1
            if attributes:
                if "colspan" in attributes:
                    span = _span(attributes["colspan"])
                if "rowspan" in attributes:
                    row_span = min(_span(attributes["rowspan"]), len(rows) - number)
                    held[column] = number + row_span, span
                    check_table(len(rows), len(held))
            elif not cell.is_element_node:
                continue
            printed = cell.text()
            if printed and (text := printed.strip()):
                if not text.isprintable() or "  " in text:
                    text = " ".join(_clean(text).split())
                tag = tags.get(cell.mem_id) if tags else None
                if boxes and text:
                    boxes.append(new_box((column, text, span, row_span, 0.0, False, tag)))
                elif text:
                    boxes.append(new_box((column, text, span, row_span, *_look(cell, printed), tag)))
            column += span
        grid.append(boxes)
    return grid


@cached_by_label
def _span(value: str | None) -> int:
    digits = LENGTH.search(value or "")
    return min(max(int(float(digits[1])), 1), MAX_SPAN) if digits else 1


def _look(cell: LexborNode, printed: str) -> tuple[float, bool]:
    """The indent, in points, and the weight of a cell's first words."""
    indent, bold = 0.0, False
    if printed[0].isspace():
        lead = printed[: len(printed) - len(printed.lstrip())]
        indent = 2.5 * (lead.count("\xa0") + 2 * lead.count("\u2002") + 4 * lead.count("\u2003"))
    node: LexborNode | None = cell
    while node is not None:
        if not node.is_element_node:
            node = node.next if node.is_empty_text_node else None
            continue
        if style := node.attrs.get("style"):
            left, heavy = _style(style)
            indent += left
            bold = bold or heavy
        elif node.tag in ("b", "strong"):
            bold = True
        node = node.first_child
    return indent // 1, bold


@cached_by_label
def _style(style: str) -> tuple[float, bool]:
    style = style.lower()
    lefts = {}
    for name, value in INDENT.findall(style):
        if lengths := LENGTH.findall(value):
            size, unit = lengths[(0, 1, 1, 3)[min(len(lengths), 4) - 1]]
            lefts[name.removesuffix("-left")] = float(size) * _POINTS.get(unit, 1.0)
    return sum(lefts.values()), BOLD.search(style) is not None
