import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import insightrank
from insightrank.errors import InputError
from insightrank.rdf.infer import infer_ontology
from insightrank.rdf.pivot import Pivot
from insightrank.rdf.table import CONTEXT, TITLE, Table, unique_names

POSTER = {"Stadium": "Team", "City": "Team", "Capacity": "Stadium", "Opened": "Stadium"}
HEADER = ["Team", "Stadium", "Capacity", "Opened", "City"]
ROW = ["Otters", "Quay", "900", "1931", "Ansel"]


def rows(ontology, *lines, title=""):
    return [entry.tripleset for entry in Pivot(Table.from_text(HEADER, lines, title), ontology).rows()]


@pytest.mark.parametrize("ontology", [POSTER, None], ids=["given", "inferred"])
def test_the_posters_table_gives_the_posters_triples(stadiums, ontology):
    entries = insightrank.triples(stadiums, ontology)
    assert [len(entry["tripleset"]) for entry in entries] == [4, 4, 4]
    assert {tuple(triple) for entry in entries for triple in entry["tripleset"]} == {
        ("Amsterdam Admirals", "Stadium", "Amsterdam ArenA"),
        ("Amsterdam Admirals", "Stadium", "Olympisch Stadion"),
        ("Amsterdam Admirals", "City", "Amsterdam, The Netherlands"),
        ("Barcelona Dragons", "Stadium", "Mini Estadi"),
        ("Barcelona Dragons", "City", "Barcelona, Spain"),
        ("Amsterdam ArenA", "Capacity", "51,859"),
        ("Amsterdam ArenA", "Opened", "1996"),
        ("Olympisch Stadion", "Capacity", "31,600"),
        ("Olympisch Stadion", "Opened", "1928"),
        ("Mini Estadi", "Capacity", "15,276"),
        ("Mini Estadi", "Opened", "1982"),
    }


def test_an_empty_cell_gives_no_triple_and_loses_no_other_value():
    assert rows(POSTER, ["Otters", "", "900", "", ""], ["Foxes"], []) == [
        [(CONTEXT, "Team", "Otters"), (CONTEXT, "Capacity", "900")],
        [(CONTEXT, "Team", "Foxes")],
    ]


def test_the_title_and_the_context_can_be_parents():
    assert rows({"Team": TITLE, "City": CONTEXT}, ROW, title="League") == [
        [(CONTEXT, TITLE, "League"), (CONTEXT, "City", "Ansel"), ("League", "Team", "Otters")]
    ]


@pytest.mark.parametrize(
    ("nodes", "triples", "extended"),
    [
        ({1, 2}, [("Quay", "Capacity", "900")], False),
        (
            {2, 4},
            [("Otters", "Stadium", "Quay"), ("Otters", "City", "Ansel"), ("Quay", "Capacity", "900")],
            True,
        ),
        ({3}, [("Quay", "Opened", "1931")], True),
        ({0}, [(CONTEXT, "Team", "Otters")], False),
        ({0, 5}, [(CONTEXT, TITLE, "League"), (CONTEXT, "Team", "Otters")], False),
    ],
)
def test_highlights_are_joined_by_the_smallest_subtree(nodes, triples, extended):
    entry, added = Pivot(Table(HEADER, [ROW], "League"), POSTER).connect(ROW, nodes)
    assert (entry.tripleset, added) == (triples, extended)


@pytest.mark.parametrize(
    ("ontology", "message"),
    [
        ({"City": "Team", "Team": "Stadium", "Stadium": "Team"}, "cycle: Team -> Stadium -> Team"),
        ({"Team": "Team"}, "cycle: Team -> Team"),
        ({"Capacty": "Stadium"}, "unknown column, 'Capacty'; did you mean 'Capacity'"),
        ({"City": "Zone"}, "unknown column, 'Zone'; the columns are Team, Stadium"),
        ({"Team": TITLE}, "give one with --title"),
    ],
)
def test_a_bad_ontology_is_named(ontology, message):
    with pytest.raises(InputError, match=message):
        rows(ontology, ROW)


def test_repeated_and_blank_headers_have_addresses_but_stay_as_written():
    table = Table.from_text(["Gold", "Time", "", "Time"], [["Ann", "9.8", "Bo", "9.9"]])
    [entry] = Pivot(table, {"Time": "Gold", "Column 3": "Gold", "Time (2)": "Column 3"}).rows()
    assert entry.tripleset == [("Ann", "Time", "9.8"), ("Ann", "Column 3", "Bo"), ("Bo", "Time", "9.9")]
    assert unique_names(["A", "A", "A (2)", "B\nC", TITLE]) == ["A", "A (3)", "A (2)", "B C", "[TITLE] (2)"]


TEXTS = st.sampled_from(["", "1", "2", "1999", "Name", "Team", "Ann Lee", "Quay", TITLE, "x\ny"])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(TEXTS, min_size=1, max_size=7), st.lists(st.lists(TEXTS, max_size=7), max_size=20), TEXTS)
def test_an_inferred_ontology_is_a_tree_that_keeps_every_cell(header, lines, title):
    table = Table.from_text(header, lines, title)
    entries = {entry.fields["row"]: entry.tripleset for entry in Pivot(table, infer_ontology(table)).rows()}
    for number, row in enumerate(table.rows):
        stated = {text for entity, _, value in entries.get(number, []) for text in (entity, value)}
        assert set(row) - {""} <= stated <= {*row, title, CONTEXT} - {""}
