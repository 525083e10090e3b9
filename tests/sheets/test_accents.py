"""Labels and figures are put in one Unicode form, whichever version of Arrow is installed."""

import pyarrow as pa

from insightrank.read.records.categories import encode_labels
from insightrank.read.records.figures import in_normal_form


def test_a_label_is_one_however_its_accent_is_typed():
    labels, codes = encode_labels(
        pa.chunked_array([["Cafe\u0301", "Caf\u00e9", "CAFE\u0301", "Caf\u00e9", "Bar"]])
    )
    assert (labels, codes.tolist()) == (["Bar", "Caf\u00e9"], [1, 1, 1, 1, 0])


def test_chunks_blanks_and_plain_text_keep_their_places():
    texts = pa.chunked_array([["a", None], ["\uff11\uff12", "e\u0301"]])
    assert in_normal_form(texts, "NFKC").to_pylist() == ["a", None, "12", "\u00e9"]
