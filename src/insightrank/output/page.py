"""Briefs as one self-contained HTML page."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple

from jinja2 import Environment, StrictUndefined

from insightrank.brief.items import STATE_NAMES, Brief, Item
from insightrank.labels.schema import Span
from insightrank.output.charts import WIDTH, chart
from insightrank.output.source_rows import source_rows
from insightrank.parse.labels import tidy

TEMPLATES = files("insightrank.output") / "templates"
SOURCE_ROWS = 4000  # for the whole page, shared among its items so that `--all` still opens quickly
MAX_ROWS_AROUND = 30
HELD_BYTES = 2**22


class Part(NamedTuple):
    """One document's share of the page."""

    heading: str
    header: str  # HTML
    cards: str  # HTML
    sections: Counter[str]
    states: Counter[str]


def page_part(brief: Brief, files: int = 1) -> Part:
    """`files` is how many share the page."""
    items, documents = [*brief.items, *brief.unmentioned], files * brief.documents_in_file
    around = max(1, min(MAX_ROWS_AROUND, SOURCE_ROWS // (2 * len(items) * documents or 1)))
    macros = _macros()
    return Part(
        brief.heading,
        macros.header(brief),
        macros.cards(brief, lambda item: _view(brief, item, around)),
        Counter(_section(brief, item) for item in items),
        Counter(item.state for item in items if item.state),
    )


def write_page(parts: Iterable[Part], out: BinaryIO) -> None:
    """A page that makes no request: its policy allows only the script and the styles inside it.

    The filters at its top count all the cards, so those wait in a temporary file.
    """
    macros, sections, states = _macros(), Counter[str](), Counter[str]()
    style, script = ((TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    title = first_header = ""
    with SpooledTemporaryFile(HELD_BYTES) as cards:
        for count, part in enumerate(parts, 1):
            title, first_header = (f"{count} documents", first_header) if count > 1 else part[:2]
            cards.write(f"{part.header if count > 1 else ''}{part.cards}".encode())
            sections.update(part.sections)
            states.update(part.states)
        out.write(
            f"{macros.opening(title, policy, style)}{first_header}{macros.filters(states, sections)}".encode()
        )
        cards.seek(0)
        copyfileobj(cards, out)
    out.write(macros.closing(script).encode())


@cache
def _macros() -> Any:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    names = {"state_names": STATE_NAMES, "chart_width": WIDTH}
    return environment.from_string((TEMPLATES / "page.html").read_text("utf-8"), names).module


def marked(sentence: str, spans: Sequence[Span]) -> list[tuple[str, str]]:
    """`sentence` in pieces, each with the kind of match that it is, or ""."""
    pieces, done = [], 0
    for start, end, kind in sorted(spans):
        if start >= done:
            pieces += [(sentence[done:start], ""), (sentence[start:end], kind)]
            done = end
    return [piece for piece in (*pieces, (sentence[done:], "")) if piece[0]]


def _view(brief: Brief, item: Item, around: int) -> dict[str, Any]:
    insight = item.insight
    name = brief.table_name(insight.table)
    return {
        "section": _section(brief, item),
        "table": tidy(name) if name.isupper() else name,
        "chart": chart(insight, brief.document.cells["unit"][insight.focus].as_py()),
        "quotes": _quotes(item),
        "rows": source_rows(brief, item, around),
    }


def _quotes(item: Item) -> list[list[tuple[str, str]]]:
    """The evidence, and the explanation with its cause marked. Where one holds the other, they are one."""
    if not (item.mention and item.sentence):
        return []
    spans, explanation = list(item.mention.spans), item.explanation
    if not (explanation and item.mention.cause):
        return [marked(item.sentence, spans)]
    start, end = item.mention.cause
    if not explanation.startswith(item.sentence):
        return [marked(item.sentence, spans), marked(explanation, [(start, end, "cause")])]
    edges = [start, *(edge for span in sorted(spans) if start <= span[0] < end for edge in span[:2]), end]
    return [
        marked(
            explanation,
            [
                *spans,
                *((*gap, "cause") for gap in zip(edges[::2], edges[1::2], strict=True) if gap[0] < gap[1]),
            ],
        )
    ]


def _section(brief: Brief, item: Item) -> str:
    number = item.insight.table
    fallback = "Other" if brief.document.kind == "filing" else brief.table_name(number)
    return brief.table(number).section or fallback


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
