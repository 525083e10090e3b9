"""Labels are put in one Unicode form."""

import pyarrow as pa

from insightrank.read.records.categories import encode_labels


def test_a_label_is_one_however_its_accent_is_typed():
    labels, codes = encode_labels(
        pa.chunked_array([["Cafe\u0301", "Caf\u00e9", "CAFE\u0301", "Caf\u00e9", "Bar"]])
    )
    assert (labels, codes.tolist()) == (["Bar", "Caf\u00e9"], [1, 1, 1, 1, 0])
