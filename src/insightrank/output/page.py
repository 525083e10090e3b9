"""Briefs as one self-contained HTML page."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from insightrank.brief.items import STATE_NAMES, Brief, Item
from insightrank.insights.tidy import tidy
from insightrank.output.charts import WIDTH, chart
from insightrank.output.source_rows import source_rows

TEMPLATES = files("insightrank.output") / "templates"
SOURCE_ROWS = 4000  # for the whole page, shared among its items so that `--all` still opens quickly
MAX_ROWS_AROUND = 30


def to_html(briefs: Sequence[Brief]) -> str:
    """A page that makes no request: its policy allows only the script and the styles inside it."""
    style, script = ((TEMPLATES / name).read_text("utf-8") for name in ("page.css", "page.js"))
    items = [(brief, item) for brief in briefs for item in (*brief.items, *brief.unmentioned)]
    around = max(1, min(MAX_ROWS_AROUND, SOURCE_ROWS // (2 * len(items) or 1)))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string((TEMPLATES / "page.html").read_text("utf-8")).render(
        briefs=briefs,
        sections=Counter(_section(brief, item) for brief, item in items),
        states=Counter(item.state for _, item in items if item.state),
        state_names=STATE_NAMES,
        view=lambda brief, item: _view(brief, item, around),
        chart_width=WIDTH,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
    )


def marked(sentence: str, spans: Sequence[dict[str, Any]]) -> list[tuple[str, str]]:
    """`sentence` in pieces, each with the kind of match that it is, or ""."""
    pieces, done = [], 0
    for span in sorted(spans, key=lambda span: span["start"]):
        if span["start"] >= done:
            pieces += [
                (sentence[done : span["start"]], ""),
                (sentence[span["start"] : span["end"]], span["kind"]),
            ]
            done = span["end"]
    return [piece for piece in (*pieces, (sentence[done:], "")) if piece[0]]


def _view(brief: Brief, item: Item, around: int) -> dict[str, Any]:
    insight = item.insight
    name = brief.table_name(insight["table"])
    return {
        "section": _section(brief, item),
        "table": tidy(name) if name.isupper() else name,
        "chart": chart(insight, brief.document.cells["unit"][insight["focus"]].as_py()),
        "evidence": marked(item.sentence, item.said["spans"] or []) if item.sentence else [],
        "rows": source_rows(brief, item, around),
    }


def _section(brief: Brief, item: Item) -> str:
    number = item.insight["table"]
    fallback = "Other" if brief.document.kind == "filing" else brief.table_name(number)
    return brief.table(number)["section"] or fallback


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
