"""Columns and their labels in a sentence: "in the West", "for Tents", "where contract is monthly"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from insightrank.insights.figure_words import count
from insightrank.parse.caches import cached_by_label
from insightrank.parse.words import singular
from insightrank.read.records.column_names import (
    GROUPS,
    MEASURES,
    ROW_NUMBERS,
    is_only,
    mentions,
    name_words,
    word_set,
)

if TYPE_CHECKING:
    from insightrank.read.records.table import Records

PLACES = word_set(
    "region country state city town county district province continent area location territory zone "
    "neighborhood neighbourhood borough department market island nation"
)
# What a label can be one of, so that it needs no "where ... is".
THINGS = PLACES | word_set(
    "product category channel segment brand company firm team species source store shop branch station "
    "account manager agent party industry sector line item platform publisher airline model major entity "
    "player candidate division genre supplier customer vendor league"
)
KNOWN_WORDS = MEASURES | GROUPS | THINGS | word_set("of per in to name churn attrition")
COMPASS = word_set("north south east west midwest northeast northwest southeast southwest world")
SEXES = {"male": "males", "female": "females", "men": "men", "women": "women"}
YES, NO = {"yes", "y", "true", "t", "1"}, {"no", "n", "false", "f", "0"}
LONG_NAME = 50  # characters

JOINT = re.compile(r"_+|(?<=[a-z]{2})\.(?=[A-Za-z]{2})")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
NEEDS_ITS_COLUMN = re.compile(
    r"(?i)yes|no|true|false|none|other|unknown|low|medium|high|\w{4,}ed|pending|open"
)


@cached_by_label
def plain(name: str) -> str:
    """A column's name inside a sentence: "Unit_Price" is "unit price". "LatAm" keeps its capitals."""
    if name.endswith("?") or (len(name) > LONG_NAME and "?" in name):
        return f"“{name}”"
    is_known = mentions(name, KNOWN_WORDS)
    words = JOINT.sub(" ", CAMEL_HUMP.sub(" ", name) if is_known and " " not in name else name).split()
    known = [word.lower() in KNOWN_WORDS or singular(word.lower()) in KNOWN_WORDS for word in words]
    if is_known and (all(known) or (" " not in name and len(words) > 1)):
        return " ".join(word.lower() if word.istitle() and len(word) > 1 else word for word in words)
    if words and known[0] and words[0].istitle() and not (words[1:] and words[1].istitle()):
        words[0] = words[0].lower()
    return " ".join(words) or name


def yes_code(labels: Sequence[str]) -> int | None:
    """The place of "yes", if the labels are a yes and a no in any spelling."""
    lower = [label.lower() for label in labels[:3]]
    is_flag = len(lower) == 2 and YES & {*lower} and NO & {*lower}
    return int(lower[1] in YES) if is_flag else None


class Groups(NamedTuple):
    """How a sentence names the labels of one column."""

    column: str = ""  # in plain words; "" where the labels name the table's rows
    thing: str = ""  # "region", if that is what each label is
    shared: frozenset[str] = frozenset()  # labels that another column of things has too

    @property
    def plural(self) -> str:
        thing = self.thing or "group"
        return (
            thing
            if thing == "species"
            else re.sub(r"(?<=[^aeiou])y$", "ie", re.sub("(?<=ch)$", "e", thing)) + "s"
        )

    def among(self, number: int) -> str:
        """ "the five regions"."""
        return f"the {count(number)} {self.plural}" if self.thing or self.column else count(number)

    def called(self, label: str) -> str | None:
        """The label as a noun: "the West", "Tents", "team C". None if it means nothing without its column."""
        if label.lower() in SEXES:
            return SEXES[label.lower()]
        if not self.column:
            return label
        if not self.thing or label in self.shared or NEEDS_ITS_COLUMN.fullmatch(label):
            return None
        if label.lower() in COMPASS and self.thing in PLACES:
            return f"the {label}"
        letters = sum(map(str.isalpha, label))
        return label if letters > 2 or (letters == 2 and self.thing in PLACES) else f"{self.column} {label}"

    def where(self, label: str, again: bool = False) -> str:
        """ " in the West". `again` says that the sentence has named the column already."""
        if (called := self.called(label)) is None:
            return f" where {'it' if again else self.column} is {label}"
        return f" {'among' if label.lower() in SEXES else 'in' if self.thing in PLACES else 'for'} {called}"

    def members(self, label: str, noun: str) -> str:
        """ "female passengers", "orders in the West"."""
        if label.lower() in SEXES:
            return (
                f"{label.lower()} {noun}" if noun != "records" and "male" in label else SEXES[label.lower()]
            )
        return noun + self.where(label)


NAMED = Groups()


def _thing(column: str) -> str:
    words = [word if word == "species" else singular(word) for word in name_words(column)]
    words = words[:-1] if words[1:] and words[-1] == "name" else words
    return words[-1] if words and words[-1] in THINGS and len(words) < 3 else ""


class Phrases:
    """The words for one table of records."""

    def __init__(self, records: Records) -> None:
        self.noun = records.noun
        things = {own.name: _thing(own.name) for own in records.dimensions}
        uses = Counter(label for own in records.dimensions if things[own.name] for label in own.labels[:500])
        shared = frozenset(label for label, number in uses.items() if number > 1)
        per_period = records.rows / (len(records.time.labels) if records.time and records.exact else 1)
        largest = max(records.dimensions, key=lambda own: len(own.labels), default=None)
        members = things[largest.name] if largest and records.exact and records.time else ""
        self.across = f" across {Groups('', members).plural}" if members else ""  # of a panel's averages
        self._groups = {}
        for own in records.dimensions:
            thing, probe = things[own.name], own.labels[:: max(1, len(own.labels) // 50)]
            is_worded = 2 * sum(sum(map(str.isalpha, label)) > 1 for label in probe) > len(probe)
            names_rows = is_worded and len(own.labels) >= 0.9 * per_period and yes_code(own.labels) is None
            is_nameless = is_only(own.name, ROW_NUMBERS | {"column"})
            column = "" if is_worded and not thing and (names_rows or is_nameless) else plain(own.name)
            self._groups[own.name] = Groups(column, thing, frozenset() if names_rows else shared)

    def groups(self, dimension: str) -> Groups:
        return self._groups.get(dimension, NAMED)

    def where(self, filters: Mapping[str, str]) -> str:
        """ " for Tents in the West where size is large and paid is yes"."""
        parts = [self.groups(dimension).where(label) for dimension, label in filters.items()]
        short = sorted(part for part in parts if not part.startswith(" where "))
        clauses = [part.removeprefix(" where ") for part in parts if part not in short]
        return "".join(short) + (f" where {' and '.join(clauses)}" if clauses else "")
