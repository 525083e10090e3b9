"""Briefs as records: the rows of JSON, CSV and data frames, and DART's entries."""

from collections.abc import Iterator
from typing import Any

import orjson
import pyarrow as pa

from insightrank.brief.items import Brief, Item
from insightrank.output import export
from insightrank.rdf.entries import Annotation, Entry

PLACE = pa.struct([("row", pa.int32()), ("column", pa.int32())])

RANKING = pa.schema(
    [
        ("document", pa.string()),
        ("table", pa.int32()),
        ("title", pa.string()),
        ("section", pa.string()),
        ("id", pa.string()),
        ("rank", pa.int32()),
        ("score", pa.float64()),
        ("probability", pa.float64()),
        ("type", pa.string()),
        ("subject", pa.string()),
        ("filters", pa.map_(pa.string(), pa.string())),
        ("period_end", pa.date32()),
        ("period_months", pa.int32()),
        ("values", pa.list_(pa.float64())),
        ("value_labels", pa.list_(pa.string())),
        ("unit", pa.string()),
        ("cells", pa.list_(PLACE)),
        ("focus", PLACE),
        ("significance", pa.float64()),
        ("description", pa.string()),
        ("evidence", pa.string()),  # the sentence that quotes the figure
        ("state", pa.string()),
        ("mention", pa.string()),  # the sentence that names the item without its figure
        ("headline", pa.string()),
        ("restated", pa.bool_()),
        ("repeats", pa.list_(pa.int32())),
        ("explanation", pa.string()),  # the document's own words on why it moved
        ("cause", pa.string()),  # the part of them that gives the cause
        ("company", pa.string()),
        ("previous_state", pa.string()),
        ("revised_from", pa.float64()),
        ("worked_out", pa.bool_()),  # the figure that the description gives is calculated from its cells
        ("figures", pa.list_(pa.float64())),  # what was worked out, or the values with those of earlier years
        ("figure_labels", pa.list_(pa.string())),
        ("figure_unit", pa.string()),
        ("since", pa.string()),  # on a record of "Since the last filing": the kind of difference
        ("said_then", pa.string()),
        ("page", pa.int32()),  # in a PDF: of the figure
        ("text_page", pa.int32()),  # and of the sentence that quotes or names it
    ]
)


def to_json(brief: Brief) -> bytes:
    return export.json_lines(_table(brief))


def to_csv(brief: Brief) -> bytes:
    return export.to_csv(_table(brief))


def to_dart(brief: Brief) -> bytes:
    """A DART entry for each item: its cells as triples, with its description and any evidence."""
    return b",\n".join(orjson.dumps(entry.as_dict()) for entry in _entries(brief))


def _table(brief: Brief) -> pa.Table:
    return pa.Table.from_pylist(list(to_records(brief)), RANKING)


def to_records(brief: Brief) -> Iterator[dict[str, Any]]:
    """A dictionary with RANKING's fields for each item; then, with no rank, each difference and passage."""
    cells = brief.document.cells
    rows, columns = cells["row"].to_numpy(), cells["column"].to_numpy()

    blank = dict.fromkeys(RANKING.names) | {"document": brief.document.name}
    blank["company"] = brief.document.company or None

    def place(cell: int) -> dict[str, int]:
        return {"row": int(rows[cell]), "column": int(columns[cell])}

    def record(item: Item) -> dict[str, Any]:
        insight, table = item.insight, brief.table(item.insight.table)
        return {
            **blank,
            **{name: getattr(insight, name) for name in insight._fields if name in blank},
            "title": table.title,
            "section": table.section,
            "rank": item.rank,
            "score": item.score,
            "filters": dict(insight.filters or ()),
            "unit": cells["unit"][insight.focus].as_py(),
            "cells": [place(cell) for cell in insight.members],
            "focus": place(insight.focus),
            "description": item.description,
            "evidence": item.sentence if item.state == "quoted" else None,
            "state": item.state,
            "mention": item.sentence if item.state == "named" else None,
            "explanation": item.explanation,
            "cause": item.mention.cause_words if item.mention else None,
            "headline": item.headline,
            "restated": item.restated,
            "repeats": item.repeats,
            "page": brief.page(item),
            "text_page": brief.page_of(item.sentence),
            "worked_out": item.worked_out,
            **dict(zip(("figure_labels", "figures", "figure_unit"), (item.figures or ())[1:], strict=False)),
        }

    yield from map(record, brief.items)
    for kind, description, item, said_then in brief.since:
        told = {"rank": None, "description": description, "since": kind, "said_then": said_then}
        yield (record(item) if item else blank) | told
    for section, text in brief.passages:
        yield blank | {"type": "passage", "section": section, "description": text}


def _entries(brief: Brief) -> Iterator[Entry]:
    names = ["row_label", "row_path", "column_label", "text"]
    cells = brief.document.cells.select(names)
    for item in brief.items:
        insight = item.insight
        title = brief.table(insight.table).title
        triples = [("[TABLECONTEXT]", "[TITLE]", title)] if title else []
        for cell in cells.take(item.cells).to_pylist():
            subject = cell["row_label"] or next(filter(None, reversed(cell["row_path"] or [])), "Total")
            triples.append((subject, cell["column_label"] or "value", cell["text"]))
        sentences = [Annotation(item.description)]
        if item.state == "quoted" and item.sentence:
            sentences.append(Annotation(item.sentence, "document"))
        source = {"document": brief.document.name, "table": insight.table, "id": insight.id}
        yield Entry(list(dict.fromkeys(triples)), sentences, source)
