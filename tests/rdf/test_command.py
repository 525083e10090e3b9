import json
from pathlib import Path

import pytest
from rdflib import Graph

from stages.triples import triples as stage

VERSION_1 = """{"version": 1, "tables": [
  {"document": "stadiums.csv", "table": 0, "parents": {"Stadium": null, "Team": "Stadium"}},
  {"document": "old/isles.csv", "table": 0, "parents": {"Isle": "Port", "Port": null}}
]}"""


def test_a_saved_ontology_can_be_edited_and_passed_back(run, stadiums):
    first = run("triples", stadiums, "--save-ontology", "o.json")
    assert run("triples", stadiums, "--ontology", "o.json") == first
    edited = json.loads(Path("o.json").read_text()) | {"City": "Stadium"}
    Path("o.json").write_text(json.dumps(edited), encoding="utf-8-sig")
    assert ["Mini Estadi", "City", "Barcelona, Spain"] in run(
        "triples", stadiums, "--ontology", "o.json"
    ).entries[2]["tripleset"]


def test_an_ontology_file_of_several_tables_in_version_1(run, stadiums):
    Path("isles.csv").write_text("Isle,Port\nTolm,Ansel\n")
    Path("o.json").write_text(VERSION_1)
    result = run("triples", stadiums, "isles.csv", "--ontology", "o.json", "--save-ontology", "again.json")
    assert [entry["tripleset"] for entry in result.entries[2:]] == [
        [["Mini Estadi", "Team", "Barcelona Dragons"]],
        [["Ansel", "Isle", "Tolm"]],
    ]
    assert (
        result.err == "warning: stadiums.csv: columns that the ontology leaves out: Capacity, Opened, City\n"
    )
    assert json.loads(Path("again.json").read_text()) == json.loads(VERSION_1.replace("old/", ""))


@pytest.mark.parametrize(
    ("ontology", "message"),
    [
        ('{"City": "Teem"}', "stadiums.csv: the ontology names an unknown column, 'Teem'"),
        ('{"City": "Team",}', "not valid JSON"),
        ('{"City": "Team", "City": "Stadium"}', "lists 'City' twice"),
        ('{"City": ["Team"]}', "the parent of 'City' must be"),
        ('["City"]', "expected a JSON object"),
        ('{"version": 2}', "newer insightrank"),
        ('{"version": 1, "tables": [3]}', 'needs a list of "tables"'),
        ('{"version": 1, "tables": []}', "lists none of its tables"),
    ],
)
def test_a_bad_ontology_file_gets_one_line(run, stadiums, ontology, message):
    Path("o.json").write_text(ontology)
    result = run("triples", stadiums, "--ontology", "o.json")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err


def test_one_bad_file_leaves_the_others_done(run, stadiums):
    result = run("triples", "absent.csv", stadiums)
    assert (result.status, len(result.entries)) == (1, 3)
    assert result.err.startswith("error: absent.csv:")


def test_the_outputs_suffix_chooses_the_format(run, stadiums):
    assert run("triples", stadiums, "-o", "out.ttl").status == 0
    assert len(Graph().parse("out.ttl")) == 11 + 5 + 4  # triples, and labels of entities and of properties
    assert run("triples", stadiums, "--format", "xml").out.count("<mtriple>") == 12


@pytest.mark.parametrize(
    "options", [["--save-ontology", "stadiums.csv"], ["--ontology", "o.json", "-o", "o.json"]]
)
def test_no_input_is_overwritten(run, stadiums, options):
    Path("o.json").write_text("{}")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "is also an input" in run("triples", stadiums, *options).err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_the_stage_converts_the_sample_and_scores_it(tmp_path):
    stage(Path(__file__).parents[2] / "data/raw/triples/tables.jsonl", tmp_path, tmp_path / "metrics.json")
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert metrics["entries"] == len(json.loads((tmp_path / "triples.json").read_bytes())) == 24
    assert metrics["right_edges"]["model"] > metrics["right_edges"]["heuristic"]
