"""Stages on input and parameters that are wrong."""

import json
import shutil

import pandas as pd
import pytest
import yaml

FILING = "data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm"


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_an_unreadable_file_is_recorded_and_the_rest_are_read(project, tmp_path):
    raw = tmp_path / "raw"
    raw.mkdir()
    shutil.copy(project / FILING, raw / "good.htm")
    shutil.copy(project / "data/raw/sbnation/test.json", raw / "games.json")
    (raw / "report.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    (raw / "empty.htm").touch()
    (raw / ".DS_Store").write_bytes(b"\x00")
    project.stage("ingest", "sec", raw, tmp_path, tmp_path)
    assert pd.read_parquet(tmp_path / "documents.parquet")["document"].tolist() == ["good.htm"]
    reasons = pd.read_parquet(tmp_path / "unreadable.parquet").set_index("file")["reason"]
    assert "PDF" in reasons["report.pdf"]
    assert "empty" in reasons["empty.htm"]
    assert reasons["games.json"] == "it is a game, not a filing"
    assert json.loads((tmp_path / "ingest.json").read_text())["dropped"]["unreadable file"] == 3


def test_a_corpus_with_nothing_usable_is_an_error_that_keeps_the_earlier_output(project, tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/letter.htm").write_text("<html><body><p>No tables here.</p></body></html>")
    (tmp_path / "cells.parquet").write_text("earlier")
    result = project.stage("ingest", "sec", tmp_path / "raw", tmp_path, tmp_path, check=False)
    assert "holds no filing with a table of numbers" in one_line(result)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cells.parquet", "raw"]
    assert (tmp_path / "cells.parquet").read_text() == "earlier"


@pytest.mark.parametrize(
    ("stage", "section", "change", "message"),
    [
        ("significance", "significance", {"clusters": 0}, "significance.clusters must be at least 1"),
        ("significance", "significance", {"cluster": 3}, "significance has no parameter cluster"),
        ("split", "split", {"by": "year"}, "split.by: Input should be 'company', 'document' or 'time'"),
        ("train", "model", {"memory": "perhaps"}, "model.memory: Input should be a valid boolean"),
        ("label", "label", {"method": "exact"}, "label.method"),
    ],
)
def test_a_bad_parameter_gets_one_line(project, tmp_path, stage, section, change, message):
    params = yaml.safe_load((project / "params.yaml").read_text())
    params[section] |= change
    (project / "params.yaml").write_text(yaml.safe_dump(params))
    result = project.stage(stage, tmp_path, tmp_path, check=False)
    project.run("git", "checkout", "params.yaml")
    assert message in one_line(result)
