"""The poster's algorithm: a subtable for each parent column, pivoted on that column into triples."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from insightrank.rdf.entries import Entry
from insightrank.rdf.ontology import Ontology, check
from insightrank.rdf.table import CONTEXT, TITLE, Table


class Edge(NamedTuple):
    parent: int
    property: str
    child: int


class Pivot:
    """An ontology as a tree. Its nodes are the columns, then the title, then the context at the root."""

    def __init__(self, table: Table, ontology: Ontology) -> None:
        check(ontology, table)
        self.table = table
        self.title, self.context = len(table.names), len(table.names) + 1
        node = {name: number for number, name in enumerate([*table.names, TITLE, CONTEXT])}
        self.parents = [node[ontology.get(name) or CONTEXT] for name in table.names] + [self.context]
        self.stated = {node[name] for name, parent in ontology.items() if parent}
        if table.title and not {CONTEXT, TITLE}.isdisjoint(ontology.values()):
            self.stated.add(self.title)
        children: list[list[int]] = [[] for _ in node]
        for child in [self.title, *range(self.title)]:
            children[self.parents[child]].append(child)
        self.order = children[self.context]
        for parent in self.order:  # grows as it goes: subtables from the top down
            self.order += children[parent]

    def rows(self) -> Iterator[Entry]:
        """An entry for each row, with a triple for each edge of the ontology whose value is not empty."""
        edges = self._edges(self.stated)
        owners = _owners(edges)
        subjects = {edge.parent for edge in edges} - self.stated - {self.context}
        for number, row in enumerate(self.table.rows):
            texts = [*row, self.table.title, CONTEXT]
            fields = {**self.table.origin, "row": number}
            if all(row):
                entry = Entry([(texts[p], name, texts[c]) for p, name, c in edges], [], fields, owners)
            else:
                # A subject with no parent and no filled child would otherwise be in no triple.
                alone = subjects - {edge.parent for edge in edges if texts[edge.child]}
                entry = _entry(self._edges(self.stated | alone) if alone else edges, texts, fields)
            if entry.tripleset and any(row):
                yield entry

    def connect(self, row: list[str], nodes: Collection[int]) -> tuple[Entry, bool]:
        """The smallest subtree that holds the nodes, and whether others had to be added to connect them.

        A lone node comes with its parent, as one node makes no triple.
        """
        paths = [self._path(node) for node in nodes]
        shared = set.intersection(*paths) if len(paths) > 1 else paths[0] - set(nodes)
        edges = self._edges(set.union(*paths) - shared)
        extended = any(edge.parent not in nodes and edge.parent != self.context for edge in edges)
        return _entry(edges, [*row, self.table.title, CONTEXT], dict(self.table.origin)), extended

    def _path(self, node: int) -> set[int]:
        path = {node}
        while node != self.context:
            path.add(node := self.parents[node])
        return path

    def _edges(self, children: Collection[int]) -> list[Edge]:
        properties = [*self.table.header, TITLE]
        return [
            Edge(self.parents[child], properties[child], child) for child in self.order if child in children
        ]


def _entry(edges: list[Edge], texts: list[str], fields: dict[str, object]) -> Entry:
    """A value whose parent's cell is empty has only the implicit subject, the last of `texts`."""
    context = len(texts) - 1
    kept = [Edge(p if texts[p] else context, name, c) for p, name, c in edges if texts[c]]
    return Entry([(texts[p], name, texts[c]) for p, name, c in kept], [], fields, _owners(kept))


def _owners(edges: list[Edge]) -> list[int | None]:
    place = {edge.child: number for number, edge in enumerate(edges)}
    return [place.get(edge.parent) for edge in edges]
