"""The words of an insight's header, beside its table's others and the document's labels and headings."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.parse.words import words
from insightrank.stats.groups import Floats, Groups, divide


def header_features(document: Document, insights: pa.Table, primary: Floats) -> dict[str, Floats]:
    """A short header, in words that the filer uses all the time, is the likeliest to recur in a sentence."""
    table = insights["table"].to_numpy()
    owner, word, vocabulary = _distinct_words(insights["header"])
    headings = document.paragraphs["heading"].drop_null()
    _, heading_word, heading_vocabulary = _distinct_words(headings)
    uses = dict(zip(heading_vocabulary, np.bincount(heading_word).tolist(), strict=True))
    is_figure = np.array([own[0].isdigit() for own in vocabulary], dtype=bool)[word]
    # A heading's figures are the text's, and would give the label away.
    in_headings = np.array([uses.get(own, 0) for own in vocabulary], dtype=float)[word] * ~is_figure
    in_tables = Groups(word).distinct(table[owner])
    in_own_table = Groups(word, table[owner]).size / Groups(table).size[owner]

    def total(values: np.ndarray) -> Floats:
        return np.bincount(owner, values.astype(float), len(table)).astype(float)

    def least(values: Floats) -> Floats:
        smallest = np.zeros(len(table))
        smallest[owner] = Groups(owner).min(values)
        return smallest

    length = total(np.ones(len(owner)))
    lists = Groups(table, primary)
    headed, spread = divide(total(in_headings > 0), length), divide(total(np.log(in_tables)), length)
    return {
        "header_words": length,
        "header_words_rank": lists.rank(-length),
        "header_words_share": lists.share(length),
        "header_words_over_fewest": length - lists.min(length),
        "header_figures": total(is_figure),
        "header_words_in_headings": headed,
        "header_words_in_headings_rank": lists.rank(headed),
        "header_words_in_no_heading": total(in_headings == 0),
        "header_heading_uses": divide(total(np.log1p(in_headings)), length),
        "header_fewest_heading_uses": least(in_headings),
        "header_spread": spread,
        "header_spread_rank": lists.rank(spread),
        "header_least_spread": least(in_tables),
        "header_shared_in_table": divide(total(in_own_table), length),
        "header_least_shared_in_table": least(in_own_table),
    }


def _distinct_words(texts: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """(text, word) for each distinct word of each text, as positions in `texts` and in the vocabulary."""
    encoded = texts.combine_chunks().dictionary_encode()
    bags = [list(dict.fromkeys(words(text))) for text in encoded.dictionary.to_pylist()]
    each = pa.array(bags, pa.list_(pa.string())).take(encoded.indices)
    coded = each.flatten().dictionary_encode()
    return pc.list_parent_indices(each).to_numpy(), coded.indices.to_numpy(), coded.dictionary.to_pylist()
