"""Tables with known ontologies, and how well inference recovers them."""

from pathlib import Path
from typing import NamedTuple

from insightrank.rdf.columns import profile
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.table import CONTEXT, Table
from insightrank.rdf.wikitables import json_records, json_table


class Gold(NamedTuple):
    table: Table
    parents: Ontology  # the known edges only
    subject: str | None = None


def read_gold(path: Path) -> list[Gold]:
    """JSON Lines of tables, each with `parents` or the place of its `subject_column`."""
    golds = []
    for number, record in enumerate(json_records(path.read_bytes())):
        table = json_table(record, number)
        table.origin["document"] = path.name
        subject = table.names[record["subject_column"]] if "subject_column" in record else None
        name = dict(zip(record.get("header") or [], table.names, strict=False))  # a blank is "" in the file
        edges = record.get("parents", {}).items()
        golds.append(
            Gold(table, {name[column]: name.get(parent, parent) for column, parent in edges}, subject)
        )
    return golds


def poster_ontology(table: Table) -> Ontology:
    """The baseline: the leftmost column of mostly distinct words, or else the first, is the only parent."""
    columns = profile(table)
    subject = table.names[(columns.wordy & (columns.distinct > 0.5)).argmax()]
    return {subject: None} | {name: subject for name in table.names if name != subject}


def edge_hits(gold: Gold, inferred: Ontology) -> list[bool]:
    """Whether each known edge is right. In DART, a column without a parent hangs from the context."""
    return [(inferred[column] or CONTEXT) == (parent or CONTEXT) for column, parent in gold.parents.items()]
