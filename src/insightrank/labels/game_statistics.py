"""The statistics that a sentence of a game summary quotes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from insightrank.parse.numbers import NUMBER_WORDS, ORDINALS
from insightrank.parse.words import lower_in_place

COUNTS = {word: value for value, word in enumerate(NUMBER_WORDS)} | {
    "no": 0, "a": 1, "an": 1, "a pair of": 2, "a couple of": 2, "a trio of": 3, "a dozen": 12,
}  # fmt: skip
STATISTICS = {
    "three-pointers made": r"(?:three|3)[- ]pointers?|threes|treys?|triples?(?!-)|from (?:deep|beyond|long)",
    "offensive rebounds": r"offensive(?: rebounds?| boards?|(?=\)))",
    "defensive rebounds": r"defensive (?:rebounds?|boards?)",
    "free throws made": r"free[- ]throws?(?! attempts)",
    "free throws attempted": r"free[- ]throw attempts",
    "field goals made": r"field goals?(?! attempts)",
    "field goals attempted": r"shots|(?:shot|field goal) attempts",
    "points": r"points?|pts",
    "rebounds": r"rebounds?|boards?|rebs?",
    "assists": r"assists?|dimes?|helpers?",
    "steals": r"steals?|swipes?|thefts?",
    "blocks": r"blocks?|blocked shots?|swats?|rejections?",
    "turnovers": r"turnovers?|giveaways?",
    "fouls": r"fouls?",
    "minutes": r"minutes?|mins?",
}
_WORDS = "|".join(sorted(COUNTS, key=len, reverse=True))
_NUMBER = rf"\d{{1,3}}|{_WORDS}"
_NOUNS = "|".join(f"({pattern})" for pattern in STATISTICS.values())
_ADJECTIVES = r"(?:(?:total|more|personal|made|additional|efficient|bench|\w+-high|\w+-best) )*"

# All of these read lower-case text.
COUNT = re.compile(rf"\b(?<![\d.]\.)(?<!\d-)(?<!-of-)(?<!-for-)({_NUMBER})[ -]{_ADJECTIVES}(?:{_NOUNS})\b")
VERB_COUNT = re.compile(
    rf"\b(?:(scor\w+|with|add\w+|had|pour\w+ in|chipp\w+ in|-high|-best)|(block\w+)|(over))"
    rf" ({_NUMBER})\b(?![-.]\d|-of| percent)"
)
SHOOTING = re.compile(
    rf"\b({_NUMBER})(?:-|[- ](?:of|for)[- ](?:his |their )?)({_NUMBER})\b(?= ?(fg|3pt|ft)?)"
)
PERCENT = re.compile(r"\b(\d{1,3}(?:\.\d)?)[ -]?(?:percent|%)")
SHARED = re.compile(r"\b(?:each|apiece|both|matching|identical|tied)\b")
OTHER_GAMES = re.compile(
    r"\baverag\w+|[^,]*\b(?:per game|(?:over|in) (?:his|their|the) (?:last|past|previous) \w+(?: games|[.,]))"
)
SHOT_PLACE = re.compile(
    r"(field|floor)|(three|3|arc|deep|long|distance|downtown)|(free|charity|stripe|the line)"
)
QUARTER = re.compile(r"\b(?:quarter|period|frame|outscor|in the (?:first|second|third|fourth)(?! half))")

_SHOTS = {"fg": "field goals", "3pt": "three-pointers", "ft": "free throws"}
_PERCENTAGES = ("field goal percentage", "three-point percentage", "free throw percentage")
_TEAM_PAIRS = {"points": "", "rebounds": "bound|board|glass", "assists": "assist", "turnovers": "turn"}
_QUARTERS = tuple(f"{nth}-quarter points" for nth in ORDINALS[:4])


class Quote(NamedTuple):
    """A figure or two of a sentence, and each way to read them as statistic -> value."""

    start: int
    end: int
    readings: list[dict[str, float]]
    shared: bool = False


def plain_quotes(text: str) -> Iterator[Quote]:
    """Digits followed by the name of a statistic: "27 points"."""
    lower = lower_in_place(text)
    return (quote for quote in _counts(lower, bool(SHARED.search(lower))) if lower[quote.start].isdigit())


def quotes(text: str) -> Iterator[Quote]:
    """Also "three boards", "a pair of steals", "scored 12", "6-of-13", "43 percent" and "(2-3)"."""
    lower = lower_in_place(text)
    if averages := OTHER_GAMES.search(lower):
        lower = lower[: averages.start()]
    shared = bool(SHARED.search(lower))
    counts = list(_counts(lower, shared))
    yield from counts
    for found in VERB_COUNT.finditer(lower):
        if not found[4].startswith(("a", "no")) and all(found.start(4) != quote.start for quote in counts):
            statistic = "points" if found[1] else "blocks" if found[2] else "minutes"
            yield Quote(*found.span(4), [{statistic: _value(found[4])}], shared)
    for found in PERCENT.finditer(lower):
        place = SHOT_PLACE.search(lower, found.end(), found.end() + 30)
        names = [_PERCENTAGES[place.lastindex - 1]] if place and place.lastindex else _PERCENTAGES
        yield Quote(*found.span(), [{name: int(float(found[1]) + 0.5)} for name in names])
    for found in SHOOTING.finditer(lower):
        first, second = _value(found[1]), _value(found[2])
        shots = [_SHOTS[found[3]]] if found[3] else _SHOTS.values()
        lines = [{f"{shot} made": first, f"{shot} attempted": second} for shot in shots]
        yield Quote(*found.span(), [*lines, {"wins": first, "losses": second}])


def margins(text: str) -> Iterator[tuple[int, int, str, list[float]]]:
    """(start, end, statistic, the two teams' figures in ascending order) for each way to read "97-85"."""
    lower = lower_in_place(text)
    for found in SHOOTING.finditer(lower):
        named = [statistic for statistic, cue in _TEAM_PAIRS.items() if re.search(cue, lower)]
        for statistic in (*named, *(_QUARTERS if QUARTER.search(lower) else ())):
            yield *found.span(), statistic, sorted([_value(found[1]), _value(found[2])])


def _counts(lower: str, shared: bool) -> Iterator[Quote]:
    names = list(STATISTICS)
    for found in COUNT.finditer(lower):
        assert found.lastindex
        statistic, value = names[found.lastindex - 2], _value(found[1])
        if not (found[1] in ("a", "an") and statistic in ("points", "minutes")):
            yield Quote(*found.span(), [{statistic: value}], shared)


def _value(number: str) -> float:
    return float(COUNTS.get(number, number))
