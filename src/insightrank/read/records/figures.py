"""Whole columns of text to numbers, by the grammar of `parse.numbers`. Among records a dash is blank."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.parse import numbers
from insightrank.parse.numbers import (
    EITHER_SIGN,
    FIGURE,
    GROUPING,
    MINUS,
    MISSING,
    RAISED,
    SHOWS_SIGN,
    STRAY_SPACE,
    Decimal,
    figure_pattern,
    read_marks,
)

SAMPLE_ROWS = 2_000
PLAIN = r"^-?\d{1,18}(?:\.\d{1,18})?$"
POINT_AS_THOUSANDS = r"^[1-9]\d{0,2}\.\d{3}$"
LARGEST = 1e100
VOTES = 50  # of a column, on the decimal sign
MIN_READABLE = 0.8  # of a column's filled cells, for it to be numeric


class Figures(NamedTuple):
    values: NDArray[np.float64]  # NaN where blank or unreadable
    units: list[str]  # those typed beside the figures, commonest first
    unreadable: list[int]  # rows that hold something else


def as_text(column: pa.ChunkedArray | pa.Array) -> pa.ChunkedArray:
    return pc.utf8_trim_whitespace(column.cast(pa.string())).fill_null("")


def spread(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """A column's filled cells as text, or an even sample of them."""
    samples = [column]
    if len(column) > SAMPLE_ROWS:
        rows = np.linspace(0, len(column) - 1, SAMPLE_ROWS).astype(np.int64)
        samples.insert(0, pa.chunked_array(_take_by_chunk(column, rows), column.type))
    for sample in map(as_text, samples):
        filled = sample.filter(pc.invert(pc.match_substring_regex(sample, MISSING)))
        if len(filled):
            break
    return filled[:SAMPLE_ROWS]


def _take_by_chunk(column: pa.ChunkedArray, rows: NDArray[np.int64]) -> list[pa.Array]:
    """Arrow's own `take` copies all the chunks into one first."""
    starts = np.cumsum([0, *map(len, column.chunks)])
    parts = np.split(rows, rows.searchsorted(starts[1:-1]))
    return [
        chunk.take(part - start) for chunk, part, start in zip(column.chunks, parts, starts, strict=False)
    ]


def are_figures(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Whether each text is a figure with digits, under either decimal sign."""
    return pc.and_(
        pc.match_substring_regex(_normalised(texts), FIGURE), pc.match_substring_regex(texts, r"\d")
    )


def holds_figures(sample: pa.ChunkedArray) -> bool:
    """Whether the filled cells in `sample` are figures, but for a few. "12A" and "14C" are labels."""
    if pc.all(pc.match_substring_regex(sample, PLAIN)).as_py():  # most are, and the whole grammar is slow
        return True
    texts = _normalised(sample)
    parts = pc.extract_regex(texts.filter(pc.match_substring_regex(texts, FIGURE)), FIGURE)
    marks = (read_marks("", suffix) for suffix in pc.struct_field(parts, "suffix").unique().to_pylist())
    words = {own.unit for own in marks if own.unit and not own.money}
    enough = len(parts) >= MIN_READABLE * len(sample) or len(parts) == len(sample) - 1 > 1
    return len(parts) > 0 and enough and len(words) < 3


def decimal_sign(samples: Sequence[pa.ChunkedArray]) -> Decimal | None:
    """The decimal sign that most figures show, or None when none does."""
    shows_one = "|".join(SHOWS_SIGN.values())
    telling = (sample.filter(pc.match_substring_regex(sample, shows_one))[:VOTES] for sample in samples)
    return numbers.decimal_sign(text for own in telling for text in own.to_pylist())


def require_unambiguous(samples: Sequence[pa.ChunkedArray]) -> Decimal:
    """For figures whose decimal sign is unknown: any sign, provided that it makes no difference."""
    for sample in samples:
        either = sample.filter(pc.match_substring_regex(sample, EITHER_SIGN))
        if len(either):
            raise InputError(
                f"{either[0].as_py()!r} could have a decimal sign or a thousands sign; "
                "pass --decimal point or --decimal comma"
            )
    return "point"


def may_group_by_points(samples: Sequence[pa.ChunkedArray]) -> bool:
    """Whether "1.200" stands among whole numbers such as 950, so that its point may mark thousands."""
    texts = pa.chunked_array([chunk for sample in samples for chunk in sample.chunks], pa.string())
    pointed = texts.filter(pc.match_substring_regex(texts, r"^-?\d*\.\d+$"))
    if not pc.all(pc.match_substring_regex(pointed, POINT_AS_THOUSANDS)).as_py():
        return False
    whole = finite(texts.filter(pc.match_substring_regex(texts, r"^\d{1,18}$")))
    return bool(len(whole) > 1 and whole.max() < 1000 and np.median(whole) > 20 * finite(pointed).min() > 0)


def read_figures(column: pa.ChunkedArray, decimal: Decimal) -> Figures:
    if decimal == "point":
        try:
            plain = pc.if_else(pc.equal(column, ""), None, column).cast(pa.float64(), safe=False)
            return Figures(finite(plain), [], too_large(plain))
        except pa.ArrowInvalid:
            pass  # not all are plain numbers
    encoded = pc.dictionary_encode(column).combine_chunks()
    texts, codes = _normalised(encoded.dictionary), encoded.indices.to_numpy()
    parts = pc.extract_regex(texts, figure_pattern(decimal))
    part = {field.name: pc.struct_field(parts, field.name).fill_null("") for field in parts.type}
    digits = pc.replace_substring(pc.replace_substring_regex(part["digits"], GROUPING[decimal], ""), ",", ".")
    sizes = finite(pc.if_else(pc.equal(digits, ""), None, _joined(digits, part["exponent"])))
    sizes = np.where(np.isnan(sizes) & _flags(pc.not_equal(part["currency"], "")), 0, sizes)  # "$-"
    negative = _flags(
        pc.match_substring_regex(_joined(part["before"], part["after"], part["trailing"]), MINUS)
    )
    written = pc.binary_join_element_wise(part["currency"], part["suffix"], " ").dictionary_encode()
    marks = [read_marks(*text.split(" ")) for text in written.dictionary.to_pylist()]
    mark = written.indices.to_numpy()
    values = np.where(negative, -sizes, sizes) * np.array([own.scale or 1 for own in marks])[mark]
    units: Counter[str] = Counter()
    for own, count in zip(marks, np.bincount(mark, ~np.isnan(values)).tolist(), strict=True):
        is_stray = (
            not own.money and own.unit != "percent" and count < 0.2 * len(values) > 10
        )  # a few typed it
        if own.unit and count and not is_stray:
            units[own.unit] += count
    unreadable = np.isnan(values) & ~_flags(pc.match_substring_regex(texts, MISSING))
    return Figures(
        values[codes], [unit for unit, _ in units.most_common()], np.flatnonzero(unreadable[codes]).tolist()
    )


def _normalised(texts: pa.ChunkedArray | pa.Array) -> pa.ChunkedArray:
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.utf8_normalize(pc.replace_substring_regex(texts, RAISED, ""), "NFKC")
    has_spaces = pc.any(pc.match_substring(texts, " ")).as_py()
    return pc.replace_substring_regex(texts, STRAY_SPACE, r"\1\2\3") if has_spaces else texts


def _joined(*texts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(*texts, "")


def _flags(flags: pa.Array) -> NDArray[np.bool_]:
    return flags.to_numpy(zero_copy_only=False)


def too_large(column: pa.ChunkedArray | pa.Array) -> list[int]:
    """The rows of the numbers that `finite` blanks for their size."""
    sizes = np.abs(column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))
    return np.flatnonzero((sizes > LARGEST) & np.isfinite(sizes)).tolist()


def finite(column: pa.ChunkedArray | pa.Array) -> NDArray[np.float64]:
    """`column` as floats, with NaN for a null, an infinity and what would overflow when squared."""
    values = column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    huge = np.abs(values) > LARGEST
    return np.where(huge, np.nan, values) if huge.any() else values
