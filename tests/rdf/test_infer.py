from itertools import product

import numpy as np
import pytest
from safetensors.numpy import save

from insightrank.errors import InputError
from insightrank.rdf.columns import CONTENT, read_header
from insightrank.rdf.features import describe
from insightrank.rdf.fit import Example, fit
from insightrank.rdf.gold import Gold, edge_hits, poster_ontology
from insightrank.rdf.infer import infer_ontology
from insightrank.rdf.model import load_model
from insightrank.rdf.table import CONTEXT, Table


def table(text, title=""):
    header, *rows = (line.strip().split(",") for line in text.strip().splitlines())
    return Table.from_text(header, rows, title)


RACE = (
    "Rank,Code,Athlete,Country\n1,IMA,Ilse Marrow,Norway\n2,OGA,Oona Galdren,Kenya\n3,PQU,Petra Quill,Kenya"
)


def test_the_subject_need_not_come_first_and_hangs_from_the_context_of_a_title():
    expected = {"Athlete": None, "Rank": "Athlete", "Country": "Athlete"}
    assert expected.items() <= infer_ontology(table(RACE)).items()
    assert infer_ontology(table(RACE, "City marathon"))["Athlete"] == CONTEXT


def test_a_subject_of_two_columns_becomes_a_chain():
    places = {"Chad": "Africa", "Peru": "Americas", "Mali": "Africa"}
    rows = [
        [c, places[c], str(y), str(y * 977 + len(places[c]) * ord(c[0]))]
        for c, y in product(places, range(2000, 2006))
    ]
    ontology = infer_ontology(Table(["Country", "Continent", "Year", "Population"], rows))
    assert ontology == {"Country": None, "Continent": "Country", "Year": "Country", "Population": "Year"}


def test_rows_that_no_columns_identify_have_an_implicit_subject():
    rows = [[["Tents", "Boots"][n % 2], ["North", "South", "East"][n % 3], f"{n * 37}.50"] for n in range(30)]
    assert infer_ontology(Table(["Product", "Region", "Sales"], rows)) == dict.fromkeys(
        ["Product", "Region", "Sales"], CONTEXT
    )


def test_a_dependency_that_many_rows_bear_out_makes_a_deeper_tree():
    shops = [("Harbour", "Skarra"), ("Market", "Tolm"), ("Mill", "Vey"), ("Bridge", "Tolm")]
    rows = [[f"Customer {chr(65 + n)}", *shops[n % 4], str(n * 37)] for n in range(24)]
    ontology = infer_ontology(Table(["Name", "Outlet", "Zone", "Spend"], rows))
    assert (ontology["Outlet"], ontology["Zone"]) == ("Name", "Outlet")


def test_columns_past_those_that_the_model_sees_hang_from_the_subject():
    wide = Table(
        ["Name", *(f"Q{n}" for n in range(200))], [[name, *map(str, range(200))] for name in ("Ann", "Bo")]
    )
    assert infer_ontology(wide)["Q199"] == "Name"


def test_the_posters_heuristic_and_its_score():
    ontology = poster_ontology(table(RACE))
    assert ontology == {"Athlete": None, "Rank": "Athlete", "Code": "Athlete", "Country": "Athlete"}
    assert edge_hits(Gold(table(RACE), {"Athlete": CONTEXT, "Code": "Rank"}), ontology) == [True, False]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1998–99", "year"),
        ("4 May 2011", "date"),
        ("2011-05-04", "date"),
        ("3rd", "integer"),
        ("$1,200", "number"),
        ("78.29 m", "number"),
        ("www.example.org", "address"),
        ("GUM", "code"),
        ("Mayfield 2", "words"),
        ("—", "other"),
    ],
)
def test_what_a_cell_holds(text, kind):
    assert CONTENT.match(text).lastgroup == kind


def test_header_words_are_split_and_stemmed():
    assert read_header("totalGoals_for (%)").words == ("total", "goal", "for", "%")


def test_a_fitted_model_learns_its_edges_and_survives_its_file(tmp_path):
    odd = table("Zib,Zab,Zob\nred,ant,one\nblue,bee,two")
    model = fit([Example(describe(odd), {0: 2, 1: 0, 2: -1})] * 20 + [Example(describe(table(RACE)), {}, 2)])
    (tmp_path / "model").write_bytes(model.to_bytes())
    assert infer_ontology(odd, load_model(tmp_path / "model")) == {"Zob": None, "Zib": "Zob", "Zab": "Zib"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"not a model", "is not an ontology model"),
        (
            save(dict.fromkeys(["columns", "words", "pairs"], np.zeros(1)), {"ontology": '{"version": 9}'}),
            "format 9",
        ),
    ],
    ids=["damaged", "newer"],
)
def test_an_unusable_model_file_is_named(tmp_path, content, message):
    (tmp_path / "model").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "model")
