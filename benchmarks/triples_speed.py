"""CPU time to convert every Wikipedia table, and a check that rdflib reads all of the Turtle back.

python -m benchmarks.triples_speed CORPUS/triples [--read-back]

No other tool infers ontologies, so the peer is the usual way to do the rest: `melt`, then an rdflib `Graph`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from time import process_time
from urllib.parse import quote

import pandas as pd
import typer
from rdflib import Graph, Literal, URIRef

from insightrank.rdf.api import Converted, TripleSettings, convert_file
from insightrank.rdf.formats import to_json, to_turtle, to_xml
from insightrank.rdf.infer import infer_ontology
from insightrank.rdf.pivot import Pivot

FILES = ("wtq_tables.jsonl", "wikisql_tables.jsonl")
PEER_STEP = 20  # the peer gets every twentieth table
TABLES_A_GRAPH = 500  # rdflib needs about 1 kB for each triple


def timed[Result](name: str, work: Callable[[], Result]) -> Result:
    start = process_time()
    result = work()
    print(f"{process_time() - start:6.1f} s  {name}", flush=True)
    return result


def our_turtle(converted: Sequence[Converted]) -> bytes:
    return to_turtle(
        entry for table, _, _ in converted for entry in Pivot(table, infer_ontology(table)).rows()
    )


def peer_turtle(converted: Sequence[Converted]) -> str:
    graph = Graph()
    for table, ontology, _ in converted:
        long = pd.DataFrame(table.rows, columns=pd.Index(table.names)).melt(
            next(iter(ontology)), value_name="\0"
        )
        for entity, name, value in long.itertuples(index=False):
            if value:
                graph.add((URIRef(f"urn:e:{quote(entity)}"), URIRef(f"urn:p:{quote(name)}"), Literal(value)))
    return graph.serialize(format="turtle")


def count_read_back(converted: Sequence[Converted]) -> int:
    """Every statement comes back, and with it the text of every entity, property and value."""
    statements = 0
    for start in range(0, len(converted), TABLES_A_GRAPH):
        batch = converted[start : start + TABLES_A_GRAPH]
        entries = [entry for table, ontology, _ in batch for entry in Pivot(table, ontology).rows()]
        graph = Graph("SimpleMemory").parse(data=to_turtle(entries), format="turtle")
        texts = {str(term) for term in graph.objects() if isinstance(term, Literal)}
        lost = {text for entry in entries for triple in entry.tripleset for text in triple} - texts
        assert lost <= {"[TABLECONTEXT]"}, lost
        statements += len(graph)
    return statements


def main(corpus: Path, read_back: bool = False) -> None:
    converted = timed(
        "read, and infer ontologies",
        lambda: [item for name in FILES for item in convert_file(corpus / name, TripleSettings(), print)],
    )
    entries = timed("pivot", lambda: [entry for item in converted for entry in item.entries])
    triples = sum(len(entry.tripleset) for entry in entries)
    print(f"{len(converted):,} tables, {len(entries):,} entries, {triples:,} triples")
    timed("write JSON", lambda: to_json(entries))
    timed("write XML", lambda: to_xml(entries))
    timed("write Turtle", lambda: to_turtle(entries))
    some = converted[::PEER_STEP]
    timed(f"{len(some):,} tables to Turtle, with inference", lambda: our_turtle(some))
    timed(f"{len(some):,} tables to Turtle with pandas and rdflib's Graph", lambda: peer_turtle(some))
    if read_back:
        print(f"rdflib read {count_read_back(converted):,} statements")


if __name__ == "__main__":
    typer.run(main)
