"""What the product gives on the sample, so that no change to it goes unnoticed.

After a deliberate change, `python tests/pinned/test_pinned.py` writes `cells.json` and `shipped.json` again.
The files named `format-2-*` were written by release 0.1.0 and are never regenerated: users' files are not.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

import insightrank

HERE = Path(__file__).parent
RAW = HERE.parents[1] / "data/raw"
FILES = [*sorted(RAW.glob("sec/*/*")), *sorted(RAW.glob("reports/*")), RAW / "sbnation/test.json"]
FIELDS = "table row column row_label series text value scale unit basis period_end period_months total"
RANKED = [
    "sec/alderquist-instruments/10-K_2023-12-31.htm",
    "sec/fennwick-paper/10-K_1999-12-31.txt",
    "reports/report-01.html",
    "sbnation/test.json",
]
RELEASED = {"context-filings": RANKED[0], "tar-filings": RANKED[0], "tar-games": RANKED[3]}


def stored(name):
    return json.loads((HERE / name).read_text())


def cells(path):
    found = insightrank.tables(path)[FIELDS.split()]
    return f"{len(found)} cells, {sha256(found.to_csv(lineterminator=';').encode()).hexdigest()[:12]}"


def probabilities(name, model=None):
    """Of 25 changes and standings, spread over the first document."""
    ranked = insightrank.rank(RAW / name, top=None, model=model)
    ranked = ranked[
        ranked["document"].eq(ranked["document"][0]) & ranked["type"].isin(["change", "outstanding"])
    ]
    ranked = ranked.sort_values("id")[:: -(-len(ranked) // 25)]
    return dict(zip(ranked["id"], ranked["probability"].round(5), strict=True))


def test_the_samples_cells():
    assert {path.relative_to(RAW).as_posix(): cells(path) for path in FILES} == stored("cells.json")


@pytest.mark.parametrize("name", RANKED)
def test_the_shipped_models_probabilities(name):
    assert probabilities(name) == pytest.approx(stored("shipped.json")[name], abs=1e-3)


@pytest.mark.parametrize("model", RELEASED)
def test_a_released_model_file_ranks_as_it_did(model):
    found = probabilities(RELEASED[model], HERE / f"format-2-{model}.safetensors")
    # That context ranker read three features of the product's own sentences, which are no longer made.
    assert found == pytest.approx(stored("format-2.json")[model], abs=0.07 if "context" in model else 1e-4)


if __name__ == "__main__":
    pins = {
        "cells.json": {path.relative_to(RAW).as_posix(): cells(path) for path in FILES},
        "shipped.json": {name: probabilities(name) for name in RANKED},
    }
    for name, content in pins.items():
        (HERE / name).write_text(json.dumps(content, indent=1) + "\n")
