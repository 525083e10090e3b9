"""Entries as DART's JSON and XML."""

from collections.abc import Iterable

import orjson

from insightrank.rdf.entries import Entry


def to_json(entries: Iterable[Entry]) -> bytes:
    """One array, with an entry on each line."""
    return b"[\n" + b",\n".join(orjson.dumps(entry.as_dict()) for entry in entries) + b"\n]\n"
