"""What the rows of a table of records are, and what each is called."""

from insightrank.parse.words import singular
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.roles import HAS_DIGITS
from insightrank.read.records.table import Dimension

MAX_NAME = 60  # characters, on average
THINGS = names.word_set(
    "order customer passenger employee patient student respondent user invoice transaction ticket "
    "incident account loan claim booking listing member player product trip visit applicant participant "
    "client subscriber donor shipment payment flight case game film movie book household"
)


def row_noun(columns: list[Column], skipped: dict[str, str]) -> str:
    """ "orders" where "Order ID" differs in every row; else "records"."""
    for column in columns:
        if skipped.get(column.name) == "an id" and names.names_a_code(column.name):
            thing = singular(names.name_words(column.name)[0])
            distinct = column.codes if column.kind == "labels" else column.values
            if thing in THINGS and len({*distinct[:50_000].tolist()}) == len(distinct[:50_000]):
                return f"{thing}s"
    return "records"


def row_names(columns: list[Column], skipped: dict[str, str]) -> Dimension | None:
    """A column of names or titles that has too many of them to be a dimension."""
    for column in columns:
        probe = column.labels[:: max(1, len(column.labels) // 50)]
        if probe and skipped.get(column.name) == "an id" and not names.names_a_code(column.name):
            is_coded = sum(map(bool, map(HAS_DIGITS.search, probe))) > len(probe) / 2
            if not is_coded and sum(map(len, probe)) <= MAX_NAME * len(probe):
                return Dimension(column.name, column.labels, column.codes)
    return None
