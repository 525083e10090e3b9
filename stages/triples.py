"""Tables to triples, under inferred ontologies that are scored against the gold ones."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from insightrank.atomic import replacing
from insightrank.rdf.formats import to_json, to_turtle, to_xml
from insightrank.rdf.gold import edge_hits, poster_ontology, read_gold
from insightrank.rdf.infer import infer_ontology
from insightrank.rdf.ontology import dump
from insightrank.rdf.pivot import Pivot
from stages.shared.command import run, write_json


def triples(
    tables: Annotated[Path, typer.Argument(help="JSON Lines of tables, each with its gold `parents`.")],
    out: Annotated[Path, typer.Argument(help="The folder for the triples and their ontologies.")],
    metrics: Annotated[Path, typer.Argument(help="The metrics file.")],
) -> None:
    """Write triples.json, triples.xml, triples.ttl and ontologies.json."""
    golds = read_gold(tables)
    inferred = [(gold.table, infer_ontology(gold.table)) for gold in golds]
    entries = [entry for table, ontology in inferred for entry in Pivot(table, ontology).rows()]
    files = {
        "triples.json": to_json(entries),
        "triples.xml": to_xml(entries),
        "triples.ttl": to_turtle(entries),
    }
    for name, content in (files | {"ontologies.json": dump(inferred)}).items():
        with replacing(out / name) as partial:
            partial.write_bytes(content)
    scores = {
        name: round(fmean(hit for gold in golds for hit in edge_hits(gold, method(gold.table))), 4)
        for name, method in (("model", infer_ontology), ("heuristic", poster_ontology))
    }
    counts = {
        "tables": len(golds),
        "entries": len(entries),
        "triples": sum(len(e.tripleset) for e in entries),
    }
    write_json({**counts, "right_edges": scores}, metrics)


if __name__ == "__main__":
    run(triples)
