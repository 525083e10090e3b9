from datetime import date

import pyarrow as pa
import pytest

from insightrank.atomic import replacing
from insightrank.corpus.batches import Batch, stack, unstack
from insightrank.corpus.ingest import group_of
from insightrank.corpus.parquet import read_batches, write_batches
from insightrank.document import Document


def numbers(*values):
    return pa.table({"n": pa.array(values, pa.int64())})


def test_unstack_gives_each_document_its_own_rows():
    rows_of = unstack(stack({"b": numbers(1, 2), "empty": numbers(), "a": numbers(3)}))
    assert [rows_of(name)["n"].to_pylist() for name in ("a", "b", "empty")] == [[3], [1, 2], []]


def test_row_groups_stay_aligned_when_a_batch_has_no_rows(tmp_path):
    batches = [Batch({"documents": numbers(1), "cells": cells}) for cells in (numbers(), numbers(7, 8))]
    write_batches(batches, tmp_path)
    assert [batch.tables["cells"]["n"].to_pylist() for batch in read_batches(tmp_path, ["cells"])] == [
        [],
        [7, 8],
    ]


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "earlier")]


@pytest.mark.parametrize(
    ("name", "kind", "fields", "group"),
    [
        ("acme/2023/10-K.htm", "filing", {"cik": 7}, "acme"),
        ("10-K.htm", "filing", {"cik": 7, "company": "Acme"}, "7"),
        ("10-K.htm", "filing", {"company": "ACME Corp"}, "acme corp"),
        ("train.json#4", "game", {"company": "A at B", "period_end": date(2019, 1, 2)}, "A at B 2019-01-02"),
        ("q1.html", "report", {"company": "Acme"}, "q1.html"),
    ],
)
def test_groups(name, kind, fields, group):
    assert group_of(Document(name, kind, numbers(), numbers(), numbers(), **fields)) == group
