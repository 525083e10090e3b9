"""Columns of text to numbers, however their figures were typed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.parse.numbers import Decimal

CURRENCIES = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW"}
CURRENCY_CODES = "USD|EUR|GBP|JPY|INR|KRW|CHF|CAD|AUD|NZD|CNY|SEK|NOK|DKK|PLN|BRL|MXN|ZAR"
MULTIPLES = {"k": 1e3, "K": 1e3, "M": 1e6, "mn": 1e6, "million": 1e6, "B": 1e9, "bn": 1e9, "billion": 1e9}
SAMPLE_ROWS = 2_000
MIN_READABLE = 0.8  # of a column's filled cells, for it to be numeric

SPACES = " \u00a0\u202f\u2009"

# Arrow's RE2 runs these over whole columns.
FIGURE = (
    rf"^(?P<before>[-+−–(]?[{SPACES}]?(?P<currency>[A-Z]{{0,2}}\$|[€£¥₹₩]|{CURRENCY_CODES})?[{SPACES}]?[-+−–(]?)"
    rf"(?P<digits>\d(?:[\d.,]|['’{SPACES}]\d\d\d)*|[.,]\d+)(?P<exponent>[eE][-+]?\d+)?"
    rf"\)?[{SPACES}]?(?P<unit>[%$€£¥₹₩]|°[CF]?|[A-Za-z]{{1,7}})?(?P<after>[-−)]?)$"
)
MISSING = r"(?i)^(?:|[-–—?.]|\.\.\.?|--|n/?a|n\.a\.|nan|null|none|[-+]?inf(?:inity)?|#[a-z/0]+[!?]?)$"
DECIMAL_SIGNS: dict[Decimal, str] = {
    "comma": r"\d,\d{1,2}(?:\D*$)|\d,\d{4}|\d[^\d,]?\d{3},\d+\D*$|^\D*0,\d|^\D*\d{1,3}(?:\.\d{3}){2}",
    "point": r"^[^.]*\.\d{1,2}(?:\D*$)|^[^.]*\.\d{4}|\d[^\d.]?\d{3}\.\d+\D*$|^\D*0\.\d|\d,\d{3},\d{3}",
}
EITHER_SIGN = r"^\D*\d{1,3}[.,]\d{3}\D*$"
NUMBER = r"^(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$"
GROUPING: dict[Decimal, str] = {"point": "[,'’ ]", "comma": "[.'’ ]"}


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


def holds_figures(sample: pa.ChunkedArray) -> bool:
    """Whether the filled cells in `sample` are figures, but for a few. "12A" and "14C" are labels."""
    parts = pc.extract_regex(pc.utf8_normalize(sample, "NFKC"), FIGURE).drop_null()
    suffixes = set(pc.struct_field(parts, "unit").unique().to_pylist()) - {"", *MULTIPLES, *CURRENCIES}
    enough = len(parts) >= MIN_READABLE * len(sample) or len(parts) == len(sample) - 1 > 1
    return len(parts) > 0 and enough and len(suffixes) < 3


def decimal_sign(samples: Sequence[pa.ChunkedArray]) -> Decimal | None:
    """The decimal sign that most figures show, or None when none does: "1,234" could be either."""
    votes: Counter[Decimal] = Counter()
    for sample in samples:
        figures = sample.filter(pc.match_substring_regex(sample, FIGURE))
        for sign, pattern in DECIMAL_SIGNS.items():
            votes[sign] += pc.sum(pc.match_substring_regex(figures, pattern), min_count=0).as_py()
    return votes.most_common(1)[0][0] if votes.total() else None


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


def read_figures(column: pa.ChunkedArray, decimal: Decimal) -> Figures:
    if decimal == "point":
        try:
            return Figures(finite(pc.if_else(pc.equal(column, ""), None, column)), [], [])
        except pa.ArrowInvalid:
            pass  # not all are plain numbers
    encoded = pc.dictionary_encode(column).combine_chunks()
    texts, codes = pc.utf8_normalize(encoded.dictionary, "NFKC"), encoded.indices.to_numpy()
    parts = pc.extract_regex(texts, FIGURE)
    part = {field.name: pc.struct_field(parts, field.name).fill_null("") for field in parts.type}

    digits = pc.replace_substring(pc.replace_substring_regex(part["digits"], GROUPING[decimal], ""), ",", ".")
    number = pc.binary_join_element_wise(digits, part["exponent"], "")
    other_sign = pc.match_substring_regex(texts, DECIMAL_SIGNS["comma" if decimal == "point" else "point"])
    readable = pc.and_not(pc.match_substring_regex(number, NUMBER), other_sign)
    signs = pc.binary_join_element_wise(part["before"], part["after"], "")
    negative = pc.match_substring_regex(signs, "[-−–(]").to_numpy(zero_copy_only=False)
    multiple = pc.index_in(part["unit"], pa.array(MULTIPLES)).fill_null(-1).to_numpy()
    values = finite(pc.if_else(readable, number, None)) * np.array([*MULTIPLES.values(), 1])[multiple]

    marks = pa.concat_arrays([part["currency"], part["unit"].filter(multiple < 0)])
    units: Counter[str] = Counter()
    for mark in marks.value_counts().to_pylist():
        if mark["values"]:
            units[unit_of(mark["values"])] += mark["counts"]
    unreadable = np.isnan(values) & ~pc.match_substring_regex(texts, MISSING).to_numpy(zero_copy_only=False)
    return Figures(
        np.where(negative, -values, values)[codes],
        [unit for unit, _ in units.most_common()],
        np.flatnonzero(unreadable[codes]).tolist(),
    )


def unit_of(mark: str) -> str:
    return "percent" if mark == "%" else CURRENCIES.get(mark, mark)


def finite(column: pa.ChunkedArray | pa.Array) -> NDArray[np.float64]:
    """`column` as floats, with NaN for a null, an infinity and what would overflow when squared."""
    values = column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    huge = np.abs(values) > 1e100
    return np.where(huge, np.nan, values) if huge.any() else values
