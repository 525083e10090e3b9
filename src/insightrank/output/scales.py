"""A table's scale and unit, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from insightrank.parse.currencies import DOLLAR, is_money
from insightrank.parse.numbers import SCALES

SCALE_NAMES = {size: f"{name}s" for name, size in SCALES.items()}
UNIT_NAMES = {"USD": "US dollars", "EUR": "euros", "GBP": "pounds", DOLLAR: "dollars"}
NO_UNIT = ("", "ratio", "count", "number")

Measure = tuple[float | None, str | None]  # a cell's scale and unit


def usual_scale(scales: Iterable[float | None]) -> str:
    """ "in millions" for the commonest scale above one, or ""."""
    sizes = (size for size, _ in Counter(scales).most_common() if size and size in SCALE_NAMES)
    return next((f"in {SCALE_NAMES[size]}" for size in sizes), "")


def measures_in_words(table: Sequence[Measure], marked: Sequence[Measure]) -> str:
    """What the `marked` cells are in, after what most amounts of the `table` are in if that differs."""
    own = " and ".join(dict.fromkeys(map(_in_words, marked)))
    amounts = Counter(measure for measure in table if measure[0] in SCALE_NAMES)
    usual = _in_words(amounts.most_common(1)[0][0]) if amounts else own
    text = own if usual == own else f"{usual}; marked figures {own}"
    return text[:1].upper() + text[1:]


def _in_words(measure: Measure) -> str:
    scale, (base, _, per) = measure[0], (measure[1] or "").partition("/")
    unit = "" if base in NO_UNIT else UNIT_NAMES.get(base, base)
    if per:
        return f"in {unit} per {per}" if unit else f"per {per}"
    if scale and scale in SCALE_NAMES:
        return f"in {SCALE_NAMES[scale]} of {unit}" if unit else f"in {SCALE_NAMES[scale]}"
    if not unit:
        return "as printed, with no scale or unit found"
    return f"in {unit}" + " as printed, with no scale found" * (scale is None and is_money(base))
