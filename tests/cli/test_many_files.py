"""Folders, pipes and lists; workers; and the choice of format and model."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import insightrank
from insightrank.ranking.predict import SHIPPED
from insightrank.read import files

RAW = Path(__file__).parents[2] / "data/raw"
GAMES = RAW / "sbnation/test.json"


@pytest.fixture
def folder(run):
    Path("in/deep").mkdir(parents=True)
    for old, new in [
        ("stadiums.csv", "in/z.csv"),
        ("filing.htm", "in/deep/b.htm"),
        ("report.html", "in/a.html"),
    ]:
        Path(old).rename(new)
    Path("in/.DS_Store").write_bytes(b"\0")
    Path("in/~$z.xlsx").write_bytes(b"\0")
    return ["in/a.html", "in/deep/b.htm", "in/z.csv"]


@pytest.mark.parametrize("command", ["rank", "tables"])
def test_a_folder_gives_its_files_in_order_on_any_number_of_workers(run, folder, monkeypatch, command):
    outputs = []
    for workers, given in (("1", folder), ("2", ["in"])):
        monkeypatch.setenv("INSIGHTRANK_WORKERS", workers)
        outputs.append(run(command, *given, "--format", "json"))
    assert outputs[0][1].splitlines() == outputs[1][1].splitlines()
    assert outputs[0][::2] == outputs[1][::2]
    assert list(dict.fromkeys(record["document"] for record in json.loads(outputs[0][1]))) == folder


def test_a_bad_file_among_good_ones_is_named_by_a_worker(run, folder, monkeypatch):
    monkeypatch.setenv("INSIGHTRANK_WORKERS", "2")
    Path("in/b.htm").touch()
    status, output, errors = run("tables", "in", "--format", "csv")
    assert (status, errors) == (1, "error: in/b.htm: the file is empty\n")
    assert pd.read_csv(io.StringIO(output))["document"].unique().tolist() == folder


def test_python_takes_a_list_or_a_folder_in_a_script_with_no_main_guard(folder):
    script = "import insightrank\nprint(*insightrank.rank(['in/deep', 'in/a.html'], top=1)['document'])"
    Path("script.py").write_text(script)
    environment = os.environ | {"INSIGHTRANK_WORKERS": "2", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "script.py"], env=environment, text=True)
    assert printed == "in/deep/b.htm in/a.html\n"
    assert insightrank.tables(Path("in"))["document"].unique().tolist() == folder


@pytest.mark.parametrize(
    ("given", "message"), [([], "empty"), (3, "not int"), (["in/z.csv", "empty"], "empty: ")]
)
def test_python_says_what_is_wrong_with_a_list(folder, given, message):
    Path("empty").touch()
    with pytest.raises(insightrank.InputError, match=message):
        insightrank.rank(given)


def test_an_arrow_table_ranks_as_its_frame():
    frame = pd.read_csv(RAW / "tables/sales.csv")
    assert insightrank.rank(pa.table(frame)).equals(insightrank.rank(frame))


@pytest.mark.parametrize(
    "name", ["filing.htm", "stadiums.csv", RAW / "sec/fennwick-paper/10-K_1999-12-31.txt", GAMES]
)
def test_standard_input_and_a_pipe_read_as_the_file_does(run, monkeypatch, name):
    def cells(source):
        return [record | {"document": ""} for record in json.loads(run("tables", source, "--format=json")[1])]

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(name).read_bytes())))
    with subprocess.Popen(["cat", name], stdout=subprocess.PIPE) as cat:
        assert cells("-") == cells(f"/dev/fd/{cat.stdout.fileno()}") == cells(name) != []


def test_an_empty_folder_is_an_error(run):
    Path("none").mkdir()
    assert run("rank", "none") == (1, "", "error: the folder none holds no files\n")


@pytest.mark.parametrize(
    ("suffix", "start"), [("json", "[\n{"), ("CSV", '"document"'), ("html", "<!doctype"), ("txt", "Ald")]
)
def test_rank_follows_the_outputs_suffix(run, suffix, start):
    assert run("rank", "filing.htm", "-o", f"out.{suffix}")[0] == 0
    assert Path(f"out.{suffix}").read_text().lower().startswith(start.lower())


@pytest.mark.parametrize(
    ("name", "model"),
    [("filing.htm", "games"), ("filing.htm", "reports"), ("report.html", "filings"), (GAMES, "filings")],
)
def test_a_model_of_another_kind_is_an_error(run, name, model):
    status, output, errors = run("rank", name, "--model", SHIPPED / f"{model}.safetensors")
    assert (status, output) == (1, "")
    assert f"learned from {model}" in errors


def test_a_released_games_model_is_known_by_its_words(run):
    model = Path(__file__).parents[1] / "pinned/format-2-tar-games.safetensors"
    assert "learned from games" in run("rank", "filing.htm", "--model", model)[2]


def test_a_file_over_the_limit_is_refused_before_it_is_read():
    file = io.BytesIO(b"<html>" + b" " * 10**6)
    with pytest.raises(insightrank.InputError, match="limit of 256 MB"):
        files.load_stream(file, "huge.htm", size=2**30)
    assert file.tell() == files.HEAD_BYTES


def test_the_games_of_one_file_share_the_pages_source_rows(run):
    games = json.loads(GAMES.read_text())
    Path("one.json").write_text(json.dumps(games[:1]))
    Path("many.json").write_text(json.dumps((games * 40)[:40]))
    one, many = (run("rank", name, "--format", "html")[1].count("<tr") for name in ("one.json", "many.json"))
    assert one < many < 40 * one / 2
