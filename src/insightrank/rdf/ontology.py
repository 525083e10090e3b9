"""Column ontologies: which column is the parent of which, and the files that say so."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from insightrank.errors import InputError
from insightrank.rdf.table import CONTEXT, TITLE, Table

FILE_VERSION = 1
EXPECTED = 'expected a JSON object such as {"Capacity": "Stadium"}'

# Each column's parent, by name: a column, CONTEXT, TITLE, or None for a subject that is nothing's value.
Ontology = Mapping[str, str | None]


def check(ontology: Ontology, table: Table) -> None:
    """Raise an error that names an unknown column, a cycle, or a title that the table lacks."""
    if (name := unknown_column(ontology, table)) is not None:
        near = get_close_matches(name, table.names, 1)
        hint = f"did you mean {near[0]!r}?" if near else f"the columns are {', '.join(table.names[:20])}"
        raise InputError(f"the ontology names an unknown column, {name!r}; {hint}")
    if TITLE in ontology.values() and not table.title:
        raise InputError(f"the ontology uses {TITLE}, but the table has none; give one with --title")
    rooted: set[str] = set()
    for column in ontology:
        path: list[str] = []
        node: str | None = column
        while node is not None and node not in rooted:
            if node in path:
                raise InputError(
                    f"the ontology has a cycle: {' -> '.join([*path[path.index(node) :], node])}"
                )
            path.append(node)
            node = ontology.get(node)
        rooted.update(path)


def unknown_column(ontology: Ontology, table: Table) -> str | None:
    parents = (parent for parent in ontology.values() if parent not in (None, CONTEXT, TITLE))
    known = set(table.names)
    return next((name for name in (*ontology, *parents) if name not in known), None)


def tidy(value: Any) -> Ontology:
    """An ontology as a person typed it: spacing is free, and an empty parent is none."""
    if not isinstance(value, Mapping):
        raise InputError(f"the ontology is not usable: {EXPECTED}")
    for column, parent in value.items():
        if not isinstance(parent, str | None):
            raise InputError(f"the parent of {column!r} must be one column's name, {TITLE} or {CONTEXT}")
    return {
        " ".join(str(name).split()): " ".join((parent or "").split()) or None
        for name, parent in value.items()
    }


@dataclass(frozen=True)
class Ontologies:
    """What an ontology file holds: one ontology for any table that it fits, or one for each listed table."""

    shared: Ontology | None
    by_origin: dict[tuple[str, str], Ontology]
    by_columns: dict[frozenset[str], Ontology]  # finds a table again after its file has moved

    def find(self, table: Table) -> Ontology | None:
        if self.shared is not None:
            return self.shared if unknown_column(self.shared, table) is None else None
        return self.by_origin.get(_key(table.origin), self.by_columns.get(frozenset(table.names)))


def parse(source: bytes | Mapping[str, Any]) -> Ontologies:
    """An ontology file's bytes, or the same as a mapping."""
    try:
        value = (
            json.loads(source, object_pairs_hook=_without_repeats) if isinstance(source, bytes) else source
        )
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"the ontology is not valid JSON: {error}") from None
    if not (isinstance(value, Mapping) and isinstance(value.get("version"), int)):
        return Ontologies(tidy(value), {}, {})
    if value["version"] > FILE_VERSION:
        raise InputError("the ontology was saved by a newer insightrank; upgrade to read it")
    try:
        listed = [(_key(entry), tidy(entry["parents"])) for entry in value["tables"]]
    except KeyError, TypeError, AttributeError:
        raise InputError('the ontology needs a list of "tables", each with its "parents"') from None
    return Ontologies(None, dict(listed), {frozenset(ontology): ontology for _, ontology in reversed(listed)})


def dump(pairs: Iterable[tuple[Table, Ontology]]) -> bytes:
    """The plain `{"column": "parent"}` for one table, and a versioned list of them for several."""
    listed = [{**table.origin, "parents": ontology} for table, ontology in pairs]
    value = listed[0]["parents"] if len(listed) == 1 else {"version": FILE_VERSION, "tables": listed}
    return json.dumps(value, indent=2, ensure_ascii=False).encode() + b"\n"


def _key(origin: Mapping[str, Any]) -> tuple[str, str]:
    return str(origin.get("document")), str(origin.get("table"))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for name, item in pairs:
        if name in value:
            raise InputError(f"the ontology lists {name!r} twice; a repeated header is '{name} (2)'")
        value[name] = item
    return value
