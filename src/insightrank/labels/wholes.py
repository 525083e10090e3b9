"""Rows that a writer may discuss through others: within a net figure, or within a larger whole."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose

from insightrank.document import Document
from insightrank.labels.facts import Fact
from insightrank.labels.naming import Header, strong_terms, terms

MUCH, ROUNDING = 0.4, 0.005  # of a total's change, and of the total
MOST_APART = 3  # facts
ONE_WAY = terms("proceeds payments repayments purchases sales maturities issuance borrowings principal")
DEBT = terms("debt notes credit loans paper borrowings")


def gross_pairs(facts: Sequence[Fact], statements: Sequence[str | None]) -> Iterator[tuple[int, int, Fact]]:
    """An inflow and an outflow of one thing in a cash flow statement, and their net as a fact."""
    flows = [
        place
        for place, fact in enumerate(facts)
        if statements[fact.table] == "cash" and fact.earlier is not None
    ]
    for position, first in enumerate(flows):
        for second in flows[position + 1 : position + 1 + MOST_APART]:
            one, other = facts[first], facts[second]
            if (one.table, one.period_months) != (
                other.table,
                other.period_months,
            ) or one.value * other.value >= 0:
                continue
            if shared := netted_terms(one.naming.headers[0], other.naming.headers[0]):
                header = dict.fromkeys(shared, 1.0)
                naming = one.naming._replace(headers=[header], terms=frozenset(header), is_movement=True)
                earlier = (one.earlier or 0) + (other.earlier or 0)
                yield (
                    first,
                    second,
                    one._replace(value=one.value + other.value, earlier=earlier, naming=naming),
                )
                break


def netted_terms(one: Header, other: Header) -> set[str]:
    """What two labels are both flows of, if anything."""
    own, others = (set(strong_terms(header.keys())) for header in (one, other))
    if not (own & (ONE_WAY | DEBT) and others & (ONE_WAY | DEBT)):
        return set()
    return terms("debt") if own & DEBT and others & DEBT else (own & others) - ONE_WAY


def relatives(document: Document, facts: Sequence[Fact]) -> Iterator[tuple[int, int]]:
    """Pairs of facts such that to discuss either may be to discuss the other.

    They are a row's quarter and its year to date, or a total and a part that makes much of its change.
    """
    cells = document.cells.select(["row", "column", "total"]).take([fact.cell for fact in facts])
    rows: dict[tuple[int, int], int] = {}
    parts: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place, (fact, row, column, is_total) in enumerate(
        zip(facts, *cells.to_pydict().values(), strict=True)
    ):
        if fact.earlier is None:
            continue
        first = rows.setdefault((fact.table, row), place)
        if facts[first].period_months != fact.period_months:
            yield first, place
        if not is_total:
            parts[fact.table, column].append(place)
            continue
        above = parts.pop((fact.table, column), [])
        if isclose(sum(facts[part].value for part in above), fact.value, rel_tol=ROUNDING):
            yield from ((part, place) for part in above if _change(facts[part]) >= MUCH * _change(fact))


def _change(fact: Fact) -> float:
    return abs(fact.value - (fact.earlier or 0))
