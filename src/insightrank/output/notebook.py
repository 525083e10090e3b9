"""A ranking's data frame, displayed as a brief in a notebook."""

from functools import partial
from itertools import groupby
from pathlib import PurePath
from typing import Any

import pandas as pd

COLUMNS = [
    "document",
    "title",
    "rank",
    "description",
    "state",
    "evidence",
    "mention",
    "explanation",
    "headline",
]
MAX_ITEMS = 100  # a longer ranking is data rather than reading, and displays as a table


def shown_as_brief(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` itself, which a notebook will display as a brief of the rows that it holds at that time.

    The method belongs to this one object, so a slice, a copy or a pickle of it is a frame like any other.
    """
    object.__setattr__(frame, "_repr_html_", partial(_html, frame))
    return frame


def _html(frame: pd.DataFrame) -> str | None:
    if len(frame) > MAX_ITEMS or not (frame.columns.is_unique and set(COLUMNS) <= set(frame.columns)):
        return pd.DataFrame._repr_html_(frame)  # type: ignore[attr-defined]
    from insightrank.output.page import macros

    rows = [
        {name: value if isinstance(value, str | int) else "" for name, value in row.items()}
        for row in frame.to_dict("records")
    ]
    documents = [_document(list(own)) for _, own in groupby(rows, lambda row: row["document"])]
    return str(macros("notebook.html").brief(documents, frame.attrs.get("notes", [])))


def _document(rows: list[dict[Any, Any]]) -> tuple[str, list[tuple[bool, list[dict[Any, Any]]]]]:
    """Its heading, and its runs of headlines and of other items."""
    names = filter(None, [rows[0].get("company"), PurePath(str(rows[0]["document"])).name])
    parts = groupby(rows, lambda row: bool(row["headline"]))
    return " · ".join(names), [(is_headline, list(own)) for is_headline, own in parts]
