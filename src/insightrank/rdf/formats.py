"""Entries as DART's JSON and XML, and as Turtle."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

import orjson

from insightrank.errors import InputError
from insightrank.rdf.entries import Entry
from insightrank.rdf.table import CONTEXT, TITLE

BASE = "urn:insightrank:"
ABSOLUTE_IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>\"{}|^`\\]*")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LONE_BAR = re.compile(r"(?<!\S)\|(?!\S)")


def to_json(entries: Iterable[Entry]) -> bytes:
    """One array, with an entry on each line."""
    written = io.BytesIO()  # not `join`: each of orjson's results keeps a buffer of several kB
    written.write(b"[")
    for number, entry in enumerate(entries):
        written.write((b",\n" if number else b"\n") + orjson.dumps(entry.as_dict()))
    written.write(b"\n]\n")
    return written.getvalue()


def to_xml(entries: Iterable[Entry]) -> bytes:
    """WebNLG's layout, as DART uses it. A control character that XML cannot hold becomes a space."""
    parts = ["<?xml version='1.0' encoding='utf-8'?>\n<benchmark>\n  <entries>\n"]
    for number, entry in enumerate(entries, 1):
        triples = "".join(f"        <mtriple>{_joined(own)}</mtriple>\n" for own in entry.tripleset)
        sentences = "".join(
            f'      <lex comment={quoteattr(source)} lid="Id{place}">{escape(text)}</lex>\n'
            for place, (text, source) in enumerate(entry.annotations, 1)
        )
        parts.append(
            f'    <entry category="MISC" eid="Id{number}" size="{len(entry.tripleset)}">\n'
            f"      <modifiedtripleset>\n{triples}      </modifiedtripleset>\n{sentences}    </entry>\n"
        )
    parts.append("  </entries>\n</benchmark>\n")
    return NOT_IN_XML.sub(" ", "".join(parts)).encode()


def _joined(triple: Iterable[str]) -> str:
    """A bar in a cell that would read as the separator becomes a broken bar."""
    parts = (LONE_BAR.sub("¦", NOT_IN_XML.sub(" ", part)) if "|" in part else part for part in triple)
    return escape(" | ".join(parts))


def check_base(base: str) -> None:
    if not ABSOLUTE_IRI.fullmatch(base):
        raise InputError(f"{base!r} is not an absolute IRI; give one such as https://example.org/tables/")


def to_turtle(entries: Iterable[Entry], base: str = BASE) -> bytes:
    """One graph. A value that has properties of its own is a resource, labelled with its text.

    Terms are rdflib's, written as they come: its `Graph` would first index every triple in memory.
    """
    from rdflib import RDFS, Literal, URIRef

    check_base(base)
    literal = lru_cache(1 << 16)(lambda text: Literal(text).n3())
    resource = lru_cache(1 << 12)(lambda path: URIRef(base + path).n3())
    statements: dict[str, None] = {}
    for entry in entries:
        for subject, predicate, value, is_resource in _statements(entry):
            verb = resource(predicate) if ":" not in predicate else predicate
            term = resource(value) if is_resource else literal(value)
            statements[f"{resource(subject)} {verb} {term} .\n"] = None
    return f"@prefix rdfs: <{RDFS}> .\n\n{''.join(statements)}".encode()


def _statements(entry: Entry) -> Iterator[tuple[str, str, str, bool]]:
    """Subject, predicate, object, and whether the object is a resource.

    A resource is named by its table and its path from the top of the tree, so that Chad's 2007 and Peru's
    2007 stay apart. The context is the table, unless it joins several columns: then it is the row.
    """
    owners = entry.owners or [None] * len(entry.tripleset)
    table = "table/" + "/".join(_segment(str(entry.fields.get(key, ""))) for key in ("document", "table"))
    title = next((n for n, triple in enumerate(entry.tripleset) if triple[:2] == (CONTEXT, TITLE)), -1)
    tops = sum(
        owner == title or (owner is None and triple[0] == CONTEXT and n != title)
        for n, (triple, owner) in enumerate(zip(entry.tripleset, owners, strict=True))
    )
    context = f"{table}/row={entry.fields.get('row')}" if tops > 1 else table
    paths: list[str] = []
    parents = set(owners)
    for number, ((entity, name, value), owner) in enumerate(zip(entry.tripleset, owners, strict=True)):
        if owner is not None:
            subject = paths[owner]
        elif entity == CONTEXT:
            subject = context
        else:
            subject = f"{table}/{_segment(entity)}"
            yield subject, "rdfs:label", entity, False
        predicate = f"property/{_segment(name)}"
        yield predicate, "rdfs:label", name, False
        paths.append(f"{subject}/{_segment(name)}={_segment(value)}" if number in parents else "")
        yield subject, predicate, paths[-1] or value, bool(paths[-1])
        if paths[-1]:
            yield paths[-1], "rdfs:label", value, False
        for annotation in entry.annotations if number == 0 else ():
            yield subject, "rdfs:comment", annotation.text, False


@lru_cache(1 << 16)
def _segment(text: str) -> str:
    """One step of a path. A parser would resolve "." and "..", which are also common cell values."""
    return quote(text, safe="") if text.strip(".") else "%2E" * len(text)
