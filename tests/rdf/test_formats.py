from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import RDFS, Graph, Literal

from insightrank.errors import InputError
from insightrank.rdf.entries import Annotation, Entry
from insightrank.rdf.formats import to_json, to_turtle, to_xml
from insightrank.rdf.pivot import Pivot
from insightrank.rdf.table import CONTEXT, Table

ENTRY = Entry([("A & B", "Size", "<3\x01")], [Annotation("A & B is small.")], {"row": 0})
PANEL = [["Chad", "2007", "10"], ["Peru", "2007", "28"], ["Peru", "2008", "29"]]


def graph(table, ontology):
    return Graph().parse(
        data=to_turtle(Pivot(table, ontology).rows(), "http://example.org/"), format="turtle"
    )


def select(graph, pattern):
    query = f"PREFIX p: <http://example.org/property/> SELECT ?a ?b ?c WHERE {{ {pattern} }}"
    return sorted([str(term) for term in row] for row in graph.query(query))


def test_json_is_darts():
    assert to_json([ENTRY]).decode().splitlines()[1] == (
        '{"tripleset":[["A & B","Size","<3\\u0001"]],'
        '"annotations":[{"source":"insightrank","text":"A & B is small."}],"row":0}'
    )


def test_xml_is_darts():
    [entry] = ElementTree.fromstring(to_xml([ENTRY])).findall("entries/entry")
    assert entry.attrib == {"category": "MISC", "eid": "Id1", "size": "1"}
    assert entry.findtext("modifiedtripleset/mtriple") == "A & B | Size | <3 "
    assert (entry.find("lex").attrib, entry.findtext("lex")) == (
        {"comment": "insightrank", "lid": "Id1"},
        "A & B is small.",
    )


def test_a_bar_in_a_cell_is_not_xmls_separator():
    entry = Entry([("Home | Away", "Score |", "3|1")], [], {})
    triple = ElementTree.fromstring(to_xml([entry])).findtext(".//mtriple")
    assert triple.split(" | ") == ["Home ¦ Away", "Score ¦", "3|1"]


def test_turtle_keeps_apart_equal_values_of_different_subjects():
    chain = graph(Table(["Country", "Year", "People"], PANEL), {"Year": "Country", "People": "Year"})
    assert select(chain, "?x rdfs:label ?a; p:Year [ rdfs:label ?b; p:People ?c ]") == PANEL


def test_turtle_makes_each_row_an_implicit_subject():
    names = ["Country", "Year", "People"]
    flat = graph(Table(names, PANEL), dict.fromkeys(names, CONTEXT))
    assert select(flat, "?row p:Country ?a; p:Year ?b; p:People ?c") == PANEL


def test_turtle_keeps_sentences():
    assert list(Graph().parse(data=to_turtle([ENTRY])).objects(None, RDFS.comment)) == [
        Literal("A & B is small.")
    ]


TEXT = st.text(st.sampled_from("ab\"'\\\n\r\t .<>#%/=:é\u2028\x00"), min_size=1, max_size=6)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(TEXT, min_size=3, max_size=3), TEXT)
def test_any_text_comes_back_from_turtle(row, header):
    read = graph(Table(["A", "B", "C" + header], [row]), {"B": "A", " ".join(f"C{header}".split()): "B"})
    assert {str(term) for term in read.objects() if isinstance(term, Literal)} == {*row, "B", "C" + header}


@pytest.mark.parametrize("base", ["tables/", "http://example.org/a b", "http://example.org/> <x"])
def test_a_base_must_be_an_absolute_iri(base):
    with pytest.raises(InputError, match="not an absolute IRI"):
        to_turtle([], base)
