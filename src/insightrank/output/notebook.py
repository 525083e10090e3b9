"""A ranking's data frame, displayed as a brief in a notebook."""

from collections import defaultdict
from functools import partial
from itertools import groupby
from pathlib import PurePath
from typing import Any

import pandas as pd

from insightrank.brief.items import PASSAGES, SINCE

NEEDED = {"document", "rank", "description"}
MAX_ITEMS = 100  # a longer ranking is data rather than reading, and displays as a table

Row = dict[str, str]


def shown_as_brief(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` itself, which a notebook will display as a brief of the rows that it holds at that time.

    The method belongs to this one object, so a slice, a copy or a pickle of it is a frame like any other.
    """
    object.__setattr__(frame, "_repr_html_", partial(_html, frame))
    return frame


def _html(frame: pd.DataFrame) -> str | None:
    if len(frame) > MAX_ITEMS or not (frame.columns.is_unique and NEEDED.issubset(frame.columns)):
        return pd.DataFrame._repr_html_(frame)  # type: ignore[attr-defined]
    from insightrank.output.page import macros

    rows = [_row(record) for record in frame.to_dict("records")]
    documents = [_document(list(own)) for _, own in groupby(rows, lambda row: row["document"])]
    return str(macros("notebook.html").brief(documents, frame.attrs.get("notes", [])))


def _row(record: dict[Any, Any]) -> Row:
    """Its fields as text. One that is missing or null is ""."""
    row = defaultdict(str, {name: value for name, value in record.items() if isinstance(value, str)})
    rank = record["rank"]
    row["rank"] = f"{rank:.0f}" if isinstance(rank, int | float) and rank > 0 else ""
    row["worked_out"] = "Worked out from the cells" if record.get("worked_out") is True else ""
    return row


def _document(rows: list[Row]) -> tuple[str, list[tuple[str, list[Row]]]]:
    """Its heading, and its rows under theirs."""
    names = filter(None, [rows[0]["company"], PurePath(rows[0]["document"]).name])
    return " · ".join(names), [(heading, list(own)) for heading, own in groupby(rows, _heading)]


def _heading(row: Row) -> str:
    if row["since"] or row["type"] == "passage":
        return SINCE if row["since"] else PASSAGES
    return "Headlines" if row["headline"] else "Insights"
