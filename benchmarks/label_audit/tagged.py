"""Facts that the filer tagged in inline XBRL both in a table and in a sentence: mentions known to be true."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import html

from benchmarks.label_audit.corpus import Filing
from insightrank.parse.words import words

NOT_A_DIGIT = re.compile(r"\D")
SENTENCE = re.compile(
    r"(?: \S+){7}(?:\.(?: [A-Z]|$)|:$)"
)  # a row label such as "net of $5 allowance" has no stop


class Tagged(NamedTuple):
    focuses: set[int]  # the cells that print it
    figure: str  # as the text prints it
    paragraph: str


def tagged_mentions(filing: Filing) -> Iterator[Tagged]:
    """Each concept and context with a figure other than zero in both places.

    Its cells are those with the tag's digits, end date and row label, so a wrong scale counts as a miss.
    """
    data = filing.path.read_bytes()
    if b"ix:nonfraction" not in data.lower():
        return
    root = html.fromstring(data)
    ends = {
        context.get("id"): (end.text or "").strip()
        for context in root.iter("xbrli:context")
        for end in context.iter("xbrli:enddate", "xbrli:instant")
    }
    cells = defaultdict(set)
    for place, cell in enumerate(
        filing.document.cells.select(["text", "period_end", "row_label"]).to_pylist()
    ):
        cells[_digits(cell["text"]), str(cell["period_end"])].add(
            (place, frozenset(words(cell["row_label"])))
        )

    in_tables: dict[tuple[str, str], set[int]] = defaultdict(set)
    in_text = {}
    for tag in root.iter("ix:nonfraction"):
        key, figure = (tag.get("name", ""), tag.get("contextref", "")), _text(tag)
        block = next(tag.iterancestors("p", "div", "td"), None)
        if (
            not _digits(figure).strip("0")
            or block is None
            or next(tag.iterancestors("ix:hidden"), None) is not None
        ):
            continue
        if SENTENCE.search(_text(block)):
            in_text[key] = figure, _text(block)
        elif (row := next(tag.iterancestors("tr"), None)) is not None:
            printed = {word for box in row for word in words(_text(box))}
            same = cells[_digits(figure), ends.get(key[1], "")]
            in_tables[key] |= {place for place, label in same if label <= printed}
    for key, (figure, paragraph) in in_text.items():
        if in_tables[key]:
            yield Tagged(in_tables[key], figure, paragraph)


def _text(element: Any) -> str:
    return " ".join(element.text_content().split())


def _digits(text: str) -> str:
    return NOT_A_DIGIT.sub("", text)
