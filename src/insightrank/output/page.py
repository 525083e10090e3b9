"""Briefs as one self-contained HTML page."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from insightrank.brief.items import PASSAGES, STATE_NAMES, Brief
from insightrank.output.cards import UNKNOWN, Cards
from insightrank.output.charts import WIDTH

TEMPLATES = files("insightrank.output") / "templates"
STYLES, SCRIPTS = ("page.css", "card.css"), ("filters.js", "headlines.js", "sources.js")
HELD_BYTES = 2**22
STATES = STATE_NAMES | {UNKNOWN: "Not known"}
STATE_MEANINGS = {
    "quoted": "A sentence of the document gives the figure, its change or its percentage.",
    "named": "A sentence tells of this change without giving its figures.",
    "none": "No sentence was found that touches on it.",
    UNKNOWN: "It is not clear whether the text touches on it.",
}


class Part(NamedTuple):
    """One document's share of the page."""

    heading: str
    details: list[str]
    headlines: str  # HTML
    cards: str  # HTML
    sections: Counter[str]
    states: Counter[str]


def page_part(brief: Brief, files: int = 1) -> Part:
    """`files` is how many share the page."""
    cards, card = Cards(brief, files), macros("card.html")
    parts = cards.parts()
    entries = [entry for _, own in parts for entry in own]
    return Part(
        brief.heading,
        cards.details,
        card.headlines(cards),
        card.parts(cards, parts),
        Counter(entry.section for entry in entries),
        Counter(entry.state for entry in entries),
    )


def write_page(parts: Iterable[Part], out: BinaryIO) -> None:
    """A page that makes no request: its policy allows only the script and the styles inside it.

    The list of documents and the filters' counts come first, so the documents wait in a temporary file.
    """
    page, sections, states = macros("page.html"), Counter[str](), Counter[str]()
    style, script = (
        "".join((TEMPLATES / name).read_text("utf-8") for name in own) for own in (STYLES, SCRIPTS)
    )
    policy = f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}"
    first, count = None, 0
    with SpooledTemporaryFile(HELD_BYTES) as listed, SpooledTemporaryFile(HELD_BYTES) as later:
        for count, part in enumerate(parts, 1):
            first = first or part
            listed.write(page.listed(count, part).encode())
            if count > 1:
                later.write(page.document(count, part, is_alone=False).encode())
            sections.update(part.sections)
            states.update(part.states)
        title = first.heading if first and count == 1 else f"{count:,} documents"
        filters = page.filters(states, sections)
        out.write(page.opening(title, policy, style).encode())
        if count > 1:
            out.write(page.list_opening(title).encode())
            listed.seek(0)
            copyfileobj(listed, out)
            out.write(page.list_closing(filters).encode())
        if first:
            out.write(page.document(1, first, count == 1, filters if count == 1 else "").encode())
        later.seek(0)
        copyfileobj(later, out)
    out.write(page.closing(script, states).encode())


@cache
def macros(template: str) -> Any:
    environment = Environment(
        loader=PackageLoader("insightrank.output"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    names = {
        "state_names": STATES,
        "state_meanings": STATE_MEANINGS,
        "unknown": UNKNOWN,
        "passages_heading": PASSAGES,
        "chart_width": WIDTH,
    }
    return environment.get_template(template, globals=names).module


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
